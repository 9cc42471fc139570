#include "app/editor/commands/icons.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/pivots.hpp"
#include "app/features/hazards/hazard_editing.hpp"
#include "pushback/zones.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

using Gesture = Placeable::Gesture;

std::vector<ItemRef> place_trap(Scene& scene, const Placement& where) {
    const ItemRef item = add_item(scene, "traps", "trap");
    Trap& trap = scene.hazard.traps[item.index];
    trap.shape = Shape::make_box(dragged_size(where, 2, 2));
    trap.position = tidy((where.at + where.to) / 2.0 + Vec3(0, 1, 0));
    return {item};
}

/// A new zone takes the group of the last, and becomes a neighbour of those that it shares a side with.
std::vector<ItemRef> place_zone(Scene& scene, const Placement& where) {
    std::vector<Zone>& zones = scene.hazard.zones;
    const ZoneMap before(zones);
    const ItemRef item = add_item(scene, "zones", "zone");
    Zone& zone = zones[item.index];
    const Vec3 size = dragged_size(where, zone.width, zone.height);
    zone.width = size.x;
    zone.depth = size.z;
    zone.position = tidy((where.at + where.to) / 2.0);
    if (item.index > 0) zone.group = zones[item.index - 1].group;
    const Aabb own = zone_bounds(zone);
    for (int other = 0; other < static_cast<int>(item.index); ++other) {
        const Aabb box = zone_bounds(zones[other]);
        const Vec3 shared = glm::min(own.max, box.max) - glm::max(own.min, box.min);
        const bool touches =
            std::min({shared.x, shared.y, shared.z}) > -1e-6 && std::max(shared.x, shared.z) > 1e-6;
        const std::size_t most = before.links(other).empty() ? max_neighbours : max_link_zone_neighbours;
        if (touches && zones[other].group == zone.group && before.neighbours(other).size() < most &&
            zone.neighbours.size() < max_neighbours)
            zone.neighbours.push_back(zones[other].id);
    }
    return {item};
}

ItemRef place_person(Scene& scene, const char* id, const Placement& where) {
    ItemRef item = add_item(scene, "movers", id);
    Mover& mover = scene.movers[item.index];
    mover.shape = Shape::make_capsule(0.3, 1.8);
    mover.position = tidy(where.at + Vec3(0, mover.shape.height / 2 + mover.solver.skin, 0));
    mover.hazard.rules.role = Role::enemy;
    return item;
}

std::vector<ItemRef> place_guard(Scene& scene, const Placement& where) {
    const ItemRef item = place_person(scene, "guard", where);
    MoverHazard& guard = scene.movers[item.index].hazard;
    Sight sight;
    sight.watches = {Role::player};
    if (const Vec3 span = where.to - where.at; std::hypot(span.x, span.z) > 0.5) {
        sight.range = std::round(std::hypot(span.x, span.z) * 10) / 10;
        guard.facing = std::round(glm::degrees(std::atan2(span.x, span.z)));
    }
    guard.sights = {sight};
    return {item};
}

/// A hidden capsule does the walking, and the limbs that it carries are what can be hit.
std::vector<ItemRef> place_figure(Scene& scene, const Placement& where) {
    struct Limb {
        const char* name;
        double radius, height, x, y, lean;
    };
    constexpr Limb limbs[] = {
        {"head", 0.13, 0.3, 0, 1.65, 0},         {"torso", 0.18, 0.7, 0, 1.17, 0},
        {"left-arm", 0.06, 0.68, 0.3, 1.13, 15}, {"right-arm", 0.06, 0.68, -0.3, 1.13, -15},
        {"left-leg", 0.085, 0.9, 0.12, 0.46, 3}, {"right-leg", 0.085, 0.9, -0.12, 0.46, -3}};
    const ItemRef item = place_person(scene, "figure", where);
    scene.movers[item.index].hidden = true;
    const std::string id = scene.movers[item.index].id;
    for (const Limb& limb : limbs) {
        const std::size_t index = add_item(scene, "objects", id + "-" + limb.name).index;
        Object& part = scene.objects[index];
        part.shape = Shape::make_capsule(limb.radius, limb.height);
        part.position = tidy(where.at + Vec3(limb.x, limb.y, 0));
        part.rotation.z = limb.lean;
        part.hazard.parent = id;
    }
    return {item};
}

std::vector<ItemRef> place_fence(Scene& scene, const Placement& where) {
    const ItemRef item = add_item(scene, "objects", "fence");
    scene.objects[item.index].shape = Shape::make_wall(where.at, where.to, 2.5);
    centre_origin(scene.objects[item.index]);
    scene.objects[item.index].attributes = {"no_enemy_sight", "no_bullet"};
    return {item};
}

} // namespace

void add_hazard_placeables(Registry& registry) {
    const char* const world = "Hazard world";
    const std::vector<Placeable> placeables{
        {"trap", "Trap", world, icon::flag, "Click two opposite corners of a volume that reports movers",
         place_trap, Gesture::two_clicks},
        {"zone", "Zone", world, icon::map, "Click two opposite corners. Zones that touch become neighbours",
         place_zone, Gesture::two_clicks},
        {"guard", "Guard", world, icon::eye, "Click where it stands, then as far as it sees", place_guard,
         Gesture::two_clicks},
        {"fence", "Fence", world, "\uf292", "A wall that stops walkers, and lets sight and bullets through",
         place_fence, Gesture::chain},
        {"figure", "Capsule figure", world, "\uf1ae",
         "A mover that carries limbs for shots and attacks to hit", place_figure},
    };
    registry.placeables.insert(registry.placeables.end(), placeables.begin(), placeables.end());
}

} // namespace pushback
