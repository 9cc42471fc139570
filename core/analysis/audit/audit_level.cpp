#include "core/analysis/audit/audit_level.hpp"

#include "core/controllers/link/linked_controller.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/scene/fields/items.hpp"
#include "core/simulation/motion.hpp"
#include "core/text/strings.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>
#include <set>

namespace pushback {
namespace {

/// Seconds. A platform that takes longer still is as good as stopped.
double audited_delay(const Object& object) {
    return std::min(route_delay(object), 300.0);
}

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

std::shared_ptr<const Scene> level_alone(const Scene& source, const AuditOptions& options) {
    Scene scene;
    scene.name = source.name;
    scene.settings = source.settings;
    scene.objects = source.objects;
    scene.movers = source.movers;
    scene.hazard = source.hazard;
    scene.hazard.probes.clear();
    scene.hazard.view = {};
    scene.goals = source.goals;
    scene.pits = source.pits;
    remove_items(scene, company_of(source, audited_mover(source, options.mover)));
    Mover& mover = scene.movers[0];
    if (options.speed && gait_of(mover, scene.settings).by_stick)
        mover.character.walk_speed = mover.character.run_speed = *options.speed;
    mover.input.clear();
    mover.take.clear();
    mover.takes.clear();
    mover.profile = {};
    mover.respawns = false;
    mover.hazard.sights.clear();
    mover.hazard.attacks.clear();
    for (Object& object : scene.objects)
        object.source = {};
    return std::make_shared<const Scene>(std::move(scene));
}

Gait gait_of_keys(const std::vector<InputKey>& input) {
    constexpr double usual = 4; // m/s
    double speed = 0;
    double jump = 0;
    for (const InputKey& key : input) {
        speed = std::max(speed, glm::length(horizontal(key.velocity.value_or(Vec3(0)))));
        jump = std::max(jump, key.jump);
    }
    // At a crawl, the budget would go on the first few metres.
    speed = speed > 0 ? std::max(speed, 1.0) : usual;
    return {speed, speed, jump > 0 ? jump : usual};
}

} // namespace

Gait gait_of(const Mover& mover, const Settings& settings, const AuditOptions& options) {
    const Character& character = mover.character;
    const double fastest = std::max({character.walk_speed, character.run_speed, 0.1});
    Gait gait{character.walk_speed > 0 ? character.walk_speed : fastest, fastest,
              character.jump_speed(settings.gravity), true, true};
    const auto is_played = [](const InputKey& key) { return key.stick || key.buttons; };
    if (character == Character() && mover.profile.file.empty() && !mover.input.empty() &&
        std::ranges::none_of(mover.input, is_played))
        gait = gait_of_keys(mover.input);
    if (options.speed) gait.speed = gait.run = *options.speed;
    gait.by_button = gait.by_button && !options.jump;
    gait.jump = character.gravity(settings.gravity) > 0 ? options.jump.value_or(gait.jump) : 0;
    return gait;
}

AuditLevel::AuditLevel(const Scene& source, const AuditOptions& options)
    : AuditLevel(level_alone(source, options),
                 gait_of(source.movers[audited_mover(source, options.mover)], source.settings, options)) {}

AuditLevel::AuditLevel(std::shared_ptr<const Scene> alone, const Gait& asked)
    : scene(std::move(alone)), start(scene), body(start.body(0)),
      shape(make_convex(body.shape, {Vec3(0), body.rotation}, nullptr)), extent(shape.bounds().max),
      gait(asked), pits(scene->pits), gravity(mover().character.gravity(scene->settings.gravity)) {
    if (const ControllerInfo& controller = controller_of(body).info(); !controller.copyable)
        throw InputError("an audit goes on from thousands of places, and the state of the controller " +
                         in_quotes(controller.name) + " cannot be copied");
    require_stateless_engine(body, "An audit");
    const Vec3& origin = scene->movers[0].position;
    box = {origin, origin};
    for (const Object& object : scene->objects)
        box = merged(box, bounds(object.shape, object.pose()));
    for (const Pit& pit : scene->pits)
        box = merged(box, pit_bounds(pit));
    const bool sprung =
        std::ranges::any_of(scene->hazard.traps, [](const Trap& trap) { return !trap.actions.empty(); });
    changes = sprung || std::ranges::any_of(scene->objects, changes_by_itself);
    // Another's controller may look at any part of the level.
    if (changes && !sprung && std::ranges::none_of(scene->objects, is_switched_or_carried) &&
        !body.controller && !mover().turns_with_ground)
        timetables = std::make_shared<TimetableShelf>();
    for (const Object& object : scene->objects)
        delay = std::max(delay, audited_delay(object));
    const double side = std::max(1.4 * std::min(extent.x, extent.z), 0.05);
    cell_size = {side, std::clamp(body.settings.step_height, 0.1, 1.0), side};
    // Off round numbers, so that no floor or wall of the usual kind lies along a boundary between cells.
    cell_origin = origin - cell_size * Vec3(0.47, 0.37, 0.53);
}

int AuditLevel::frames_in(double seconds) const {
    return static_cast<int>(std::clamp(std::ceil(seconds * rate()), 1.0, 20000.0));
}

double AuditLevel::delay_under(const MoverState& state) const {
    const ColliderId ground = state.support.collider;
    return state.grounded() && ground < scene->objects.size() ? audited_delay(scene->objects[ground]) : 0;
}

double AuditLevel::braking_distance(const MoverState& state) const {
    const double braking = body.settings.friction > 0 ? body.settings.friction : body.settings.acceleration;
    return braking > 0 ? length_squared(horizontal(state.walk)) / (2 * braking) : 0;
}

bool AuditLevel::ground_ahead(const World& world, const Vec3& position, const Vec3& by) const {
    const double depth = extent.y + body.settings.skin + body.settings.step_height + glm::length(by) / 2;
    return line(world, position + by, up * -depth) || line(world, position, by);
}

AuditCell AuditLevel::cell_at(const Vec3& position) const {
    return {glm::clamp(glm::floor((position - cell_origin) / cell_size), -1e9, 1e9)};
}

Vec3 AuditLevel::middle_of(const AuditCell& cell) const {
    return cell_origin + (Vec3(cell) + 0.5) * cell_size;
}

bool AuditLevel::lost(const World& world, const MoverState& state) const {
    const Vec3& at = state.position;
    if (gravity <= 0) return !meets(grown(box, extent * 2.0 + 1.0), {at, at});
    if (state.ground != Ground::air || at.y > box.min.y - extent.y - 1) return false;
    return !changes || !line(world, at, up * -1000.0); // a lift may have gone below where it began
}

std::uint64_t cell_key(const AuditCell& cell, std::uint8_t phase) {
    const auto bits = [](int value, int count) {
        return static_cast<std::uint64_t>(value) & ((std::uint64_t{1} << count) - 1);
    };
    return bits(cell.x, 21) | bits(cell.z, 21) << 21 | bits(cell.y, 15) << 42 | bits(phase, 7) << 57;
}

Shape padded(Shape shape, double metres) {
    shape.radius = std::max(shape.radius + metres, 1e-4);
    shape.height = std::max(shape.height + 2 * metres, 2 * shape.radius);
    shape.size = glm::max(shape.size + 2 * metres, Vec3(1e-4));
    return shape;
}

Vec3 turned(const Vec3& heading, double degrees) {
    const double angle = glm::radians(degrees);
    return heading * maths::cos(angle) + glm::cross(up, heading) * maths::sin(angle);
}

int octant_of(const Vec3& direction) {
    return static_cast<int>(std::lround(maths::atan2(direction.z, direction.x) * 4 / std::numbers::pi) & 7);
}

} // namespace pushback
