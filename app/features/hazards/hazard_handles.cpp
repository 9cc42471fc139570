// Picking and dragging zones, sight cones and attacks.
#include "app/editor/commands/icons.hpp"
#include "app/editor/editor.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/picking.hpp"
#include "app/features/hazards/hazard_editing.hpp"
#include "core/simulation/hazards/hazard_plan.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// By its outline and its middle, so that the floor and all on it can still be picked.
std::vector<PickShape> zone_pick_shapes(const Editor& editor, const ItemRef& item) {
    const Zone& zone = editor.scene().hazard.zones[item.index];
    const Vec3 x(std::max(zone.width / 2 - 0.08, 0.0), 0, 0);
    const Vec3 z(0, 0, std::max(zone.depth / 2 - 0.08, 0.0));
    const Vec3& at = zone.position;
    return {pick_rod(at, at), pick_rod(at - x - z, at + x - z), pick_rod(at + x - z, at + x + z),
            pick_rod(at + x + z, at - x + z), pick_rod(at - x + z, at - x - z)};
}

void add_zone_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles) {
    const Zone& zone = editor.scene().hazard.zones[item.index];
    const auto side = [&](const char* name, double Zone::* member, const Vec3& axis, double share) {
        const Vec3 from = zone.position + axis * (zone.*member) * share;
        const auto drag = [index = item.index, member, axis, from, share](Scene& scene, const Vec3& to) {
            Zone& edited = scene.hazard.zones[index];
            const double length = std::max(tidy(edited.*member + glm::dot(to - from, axis)), 0.1);
            edited.position = tidy(edited.position + axis * (length - edited.*member) * (1 - share));
            edited.*member = length;
        };
        handles.push_back({name, from, drag, Handle::Path::axis, axis});
    };
    for (const double sign : {1.0, -1.0}) {
        side("Width", &Zone::width, {sign, 0, 0}, 0.5);
        side("Depth", &Zone::depth, {0, 0, sign}, 0.5);
    }
    side("Height", &Zone::height, {0, 1, 0}, 1);
}

double degrees_towards(const Vec3& local) {
    return std::round(glm::degrees(std::atan2(local.x, local.z)));
}

void add_sight_handles(std::size_t mover, std::size_t index, const Sight& sight, const Pose& body,
                       std::vector<Handle>& handles) {
    const Pose eye{body.to_world(sight.eye), body.rotation};
    handles.push_back(
        {"Sight range and facing", eye.to_world({0, 0, sight.range}), [=](Scene& scene, const Vec3& to) {
             MoverHazard& edited = scene.movers[mover].hazard;
             const Vec3 local = eye.to_local(to);
             edited.sights[index].range = std::max(std::round(std::hypot(local.x, local.z) * 10) / 10, 0.1);
             edited.facing = std::remainder(edited.facing + degrees_towards(local), 360.0);
         }});
    const double half = glm::radians(sight.angle / 2);
    handles.push_back({"Sight angle", eye.to_world(Vec3(std::sin(half), 0, std::cos(half)) * sight.range),
                       [=](Scene& scene, const Vec3& to) {
                           scene.movers[mover].hazard.sights[index].angle =
                               std::max(2 * std::abs(degrees_towards(eye.to_local(to))), 2.0);
                       }});
}

void add_attack_handles(std::size_t mover, std::size_t index, const Attack& attack, const Pose& body,
                        std::vector<Handle>& handles) {
    const Vec3 start = body.to_world(attack.position);
    handles.push_back({"Attack position", start, [=](Scene& scene, const Vec3& to) {
                           scene.movers[mover].hazard.attacks[index].position = tidy(body.to_local(to));
                       }});
    if (attack.thrust == Vec3(0)) return;
    handles.push_back(
        {"Attack thrust", body.to_world(attack.position + attack.thrust), [=](Scene& scene, const Vec3& to) {
             Attack& edited = scene.movers[mover].hazard.attacks[index];
             edited.thrust = tidy(body.to_local(to) - edited.position);
         }});
}

/// These stand where the mover is in the frame shown, since that is where they are drawn.
void add_sense_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles) {
    const Frame& frame = editor.playback.simulation().frame();
    if (item.index >= frame.hazard.movers.size()) return;
    const MoverHazard& mover = editor.scene().movers[item.index].hazard;
    const Pose body = facing_pose(frame, item.index);
    for (std::size_t index = 0; index < mover.sights.size(); ++index)
        add_sight_handles(item.index, index, mover.sights[index], body, handles);
    for (std::size_t index = 0; index < mover.attacks.size(); ++index)
        add_attack_handles(item.index, index, mover.attacks[index], body, handles);
}

} // namespace

void add_hazard_behaviours(Registry& registry) {
    registry.behaviours.push_back({"zones", icon::map, zone_pick_shapes, add_zone_handles, {}});
    registry.behaviours.push_back({"traps", icon::flag, {}, {}, {}});
    registry.behaviours.push_back({"groups", icon::folder, {}, {}, {}});
    registry.behaviours.push_back({"movers", icon::mover, {}, add_sense_handles, {}});
}

} // namespace pushback
