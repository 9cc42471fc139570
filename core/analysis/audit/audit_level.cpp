#include "core/analysis/audit/audit_level.hpp"

#include "core/controllers/link/linked_controller.hpp"
#include "core/scene/fields/items.hpp"
#include "core/text/strings.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <set>

namespace pushback {
namespace {

std::size_t audited_mover(const Scene& scene, const std::string& id) {
    if (scene.movers.empty()) throw InputError("an audit starts from a mover, and the scene has none");
    std::vector<std::string> ids;
    for (const Mover& mover : scene.movers) {
        if (id.empty() || mover.id == id) return ids.size();
        ids.push_back(mover.id);
    }
    throw InputError("there is no mover " + in_quotes(id) + "." + did_you_mean(id, ids));
}

/// The other movers go, and so does all that any mover carries.
std::vector<ItemRef> company_of(const Scene& scene, std::size_t kept) {
    std::vector<ItemRef> items;
    std::set<std::string> carriers;
    for (std::size_t i = 0; i < scene.movers.size(); ++i) {
        carriers.insert(scene.movers[i].id);
        if (i != kept) items.push_back({"movers", i});
    }
    for (std::size_t before = 0; before != carriers.size();) {
        before = carriers.size();
        for (std::size_t i = 0; i < scene.objects.size(); ++i)
            if (carriers.contains(scene.objects[i].hazard.parent) &&
                carriers.insert(scene.objects[i].id).second)
                items.push_back({"objects", i});
    }
    return items;
}

std::shared_ptr<const Scene> level_alone(const Scene& source, const std::string& mover) {
    Scene scene;
    scene.name = source.name;
    scene.settings = source.settings;
    scene.objects = source.objects;
    scene.movers = source.movers;
    scene.hazard = source.hazard;
    scene.hazard.probes.clear();
    scene.hazard.view = {};
    remove_items(scene, company_of(source, audited_mover(source, mover)));
    scene.movers[0].input.clear();
    scene.movers[0].hazard.sights.clear();
    scene.movers[0].hazard.attacks.clear();
    for (Object& object : scene.objects)
        object.source = {};
    return std::make_shared<const Scene>(std::move(scene));
}

} // namespace

Gait gait_of(const Mover& mover) {
    Gait own{0, 0};
    for (const InputKey& key : mover.input) {
        own.speed = std::max(own.speed, glm::length(horizontal(key.velocity.value_or(Vec3(0)))));
        own.jump = std::max(own.jump, key.jump);
    }
    // At a crawl, the budget would go on the first few metres.
    return {own.speed > 0 ? std::max(own.speed, 1.0) : Gait().speed, own.jump > 0 ? own.jump : Gait().jump};
}

AuditLevel::AuditLevel(const Scene& source, const AuditOptions& options)
    : scene(level_alone(source, options.mover)), start(scene), body(start.body(0)),
      shape(make_convex(body.shape, {Vec3(0), body.rotation}, nullptr)), extent(shape.bounds().max),
      gait(gait_of(source.movers[audited_mover(source, options.mover)])) {
    if (const ControllerInfo& controller = controller_of(body).info(); !controller.copyable)
        throw InputError("an audit goes on from thousands of places, and the state of the controller " +
                         in_quotes(controller.name) + " cannot be copied");
    require_stateless_engine(body, "An audit");
    gait = {options.speed.value_or(gait.speed),
            scene->settings.gravity > 0 ? options.jump.value_or(gait.jump) : 0};
    const Vec3& origin = scene->movers[0].position;
    box = {origin, origin};
    for (const Object& object : scene->objects)
        box = merged(box, bounds(object.shape, object.pose()));
    changes =
        std::ranges::any_of(scene->objects, changes_by_itself) ||
        std::ranges::any_of(scene->hazard.traps, [](const Trap& trap) { return !trap.actions.empty(); });
    const double side = std::max(1.4 * std::min(extent.x, extent.z), 0.05);
    cell_size = {side, std::clamp(body.settings.step_height, 0.1, 1.0), side};
    // Off round numbers, so that no floor or wall of the usual kind lies along a boundary between cells.
    cell_origin = origin - cell_size * Vec3(0.47, 0.37, 0.53);
}

int AuditLevel::frames_in(double seconds) const {
    return static_cast<int>(std::clamp(std::ceil(seconds * rate()), 1.0, 20000.0));
}

AuditCell AuditLevel::cell_at(const Vec3& position) const {
    return {glm::clamp(glm::floor((position - cell_origin) / cell_size), -1e9, 1e9)};
}

Vec3 AuditLevel::middle_of(const AuditCell& cell) const {
    return cell_origin + (Vec3(cell) + 0.5) * cell_size;
}

bool AuditLevel::lost(const World& world, const MoverState& state) const {
    const Vec3& at = state.position;
    if (scene->settings.gravity <= 0) return !meets(grown(box, extent * 2.0 + 1.0), {at, at});
    if (state.ground != Ground::air || at.y > box.min.y - extent.y - 1) return false;
    return !changes || !line(world, at, up * -1000.0); // a lift may have gone below where it began
}

std::uint64_t cell_key(const AuditCell& cell, std::uint8_t phase) {
    const auto bits = [](int value, int count) {
        return static_cast<std::uint64_t>(value) & ((std::uint64_t{1} << count) - 1);
    };
    return bits(cell.x, 21) | bits(cell.z, 21) << 21 | bits(cell.y, 16) << 42 | bits(phase, 6) << 58;
}

bool changes_by_itself(const Object& object) {
    return object.motion.moves() || !object.hazard.changes.empty() || !object.hazard.parent.empty();
}

Shape padded(Shape shape, double metres) {
    shape.radius = std::max(shape.radius + metres, 1e-4);
    shape.height = std::max(shape.height + 2 * metres, 2 * shape.radius);
    shape.size = glm::max(shape.size + 2 * metres, Vec3(1e-4));
    return shape;
}

Vec3 turned(const Vec3& heading, double degrees) {
    const double angle = glm::radians(degrees);
    return heading * std::cos(angle) + glm::cross(up, heading) * std::sin(angle);
}

} // namespace pushback
