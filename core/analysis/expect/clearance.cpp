#include "core/analysis/expect/clearance.hpp"

#include "core/analysis/expect/transit.hpp"
#include "core/geometry/convex.hpp"
#include "core/world/world_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

constexpr double allowed_depth = 0.001; ///< metres

/// Small enough that it is free wherever the whole body counts as clear.
Shape slimmed(Shape shape) {
    const auto less = [](double length) { return std::max(length - 4 * allowed_depth, length / 2); };
    const double radius = less(2 * shape.radius) / 2;
    shape.height -= 2 * (shape.radius - radius);
    shape.radius = radius;
    shape.size = {less(shape.size.x), less(shape.size.y), less(shape.size.z)};
    return shape;
}

Collider mover_collider(const Frame& frame, const Simulation& level, std::size_t mover) {
    const Body& body = level.body(mover);
    return {body.shape, {frame.movers[mover].state.position, body.rotation}};
}

bool movers_collide(const Scene& scene, std::size_t a, std::size_t b) {
    return a != b && scene.movers[a].solid && scene.movers[b].solid;
}

/// What the mover is deepest in, and how deep.
std::pair<ColliderId, double> deepest_overlap(const Frame& frame, const Simulation& level, MoverMap& ways,
                                              std::size_t mover) {
    const Collider own = mover_collider(frame, level, mover);
    std::pair deepest(no_collider, 0.0);
    const auto consider = [&](ColliderId id, const Contact& contact) {
        if (contact.depth() > deepest.second) deepest = {id, contact.depth()};
    };
    for (const WorldHit& hit : level.world().overlaps(own.shape, own.pose, level.body(mover).solids()))
        consider(hit.collider, hit.contact);
    for (const std::size_t other : ways.near(bounds(own.shape, own.pose))) {
        if (!movers_collide(level.scene(), mover, other)) continue;
        const Collider theirs = mover_collider(frame, level, other);
        if (const auto contact = overlap(own.shape, own.pose, theirs.shape, theirs.pose))
            consider(mover_bit | static_cast<ColliderId>(other), *contact);
    }
    return deepest;
}

/// The transit as something that moved meanwhile saw it. None if they were never near.
std::optional<Transit> seen_from(const Pose& was, const Collider& now, Transit transit) {
    const Vec3 from = now.pose.to_world(was.to_local(transit.from));
    transit.asked -= horizontal(from - transit.from);
    transit.from = from;
    const Aabb swept = merged(bounds(transit.shape, {from, transit.rotation}),
                              bounds(transit.shape, {transit.to, transit.rotation}));
    return meets(swept, bounds(now.shape, now.pose)) ? std::optional(transit) : std::nullopt;
}

bool crosses_alone(World world, ColliderId id, const Transit& transit) {
    constexpr Attributes every = ~Attributes{0}; // which no other collider has
    world.set_surface(id, {.attributes = every});
    return collider_crossed(world, {.ignore = 0, .require = every}, transit) != no_collider;
}

} // namespace

struct ClearWatch::Before {
    int number = 0;
    World world;
    std::vector<Collider> movers;
    std::vector<bool> grounded;
    std::vector<Vec3> carried; ///< m/s that each had, beside its input
};

void ClearWatch::remember(const Frame& frame, const Simulation& level) {
    Before now{frame.number, level.world()};
    for (std::size_t i = 0; i < frame.movers.size(); ++i) {
        const MoverState& own = level.frame().movers[i].state;
        now.movers.push_back(mover_collider(frame, level, i));
        now.grounded.push_back(frame.movers[i].state.grounded());
        now.carried.push_back(own.velocity + own.ground_velocity);
    }
    before_ = std::make_shared<const Before>(std::move(now));
}

void ClearWatch::survey(const Frame& frame, const Simulation& level) {
    if (std::exchange(surveyed_, frame.number) == frame.number) return;
    if (before_ && before_->number != frame.number - 1) before_.reset();
    for (std::size_t i = 0; i < frame.movers.size(); ++i) {
        const Vec3& at = frame.movers[i].state.position;
        ways_.place(
            i, box_along(before_ ? before_->movers[i].pose.position : at, at, reach_of(level.body(i).shape)));
    }
    if (!before_) return;
    const World& world = level.world();
    still_ = world;
    changed_.clear();
    for (const LooseEntry* entry : world.data().loose.by_id()) {
        const Collider& then = before_->world.collider(entry->id);
        if (entry->removed || (entry->collider.pose == then.pose && entry->collider.surface == then.surface))
            continue;
        still_.remove(entry->id);
        changed_.push_back(entry->id);
    }
}

ColliderId ClearWatch::crossed(const Frame& frame, const Simulation& level, std::size_t mover) {
    const Scene& scene = level.scene();
    const Body& body = level.body(mover);
    const Collider& was = before_->movers[mover];
    const Vec3& at = frame.movers[mover].state.position;
    if (scene.movers[mover].respawns && glm::distance(at, scene.movers[mover].position) < allowed_depth)
        return no_collider;

    // One that crouches or stands is followed at its smaller height.
    const bool grew = was.shape.height < body.shape.height || was.shape.size.y < body.shape.size.y;
    const glm::dvec2& input = level.frame().movers[mover].state.asked;
    const Transit transit{slimmed(grew ? was.shape : body.shape),
                          body.rotation,
                          was.pose.position,
                          at,
                          (Vec3(input.x, 0, input.y) + horizontal(before_->carried[mover])) /
                              scene.settings.rate,
                          before_->grounded[mover] ? std::max(body.settings.step_height, allowed_depth) : 0};

    const World& world = level.world();
    const Filter solids = body.solids();
    for (const ColliderId id : changed_) {
        const Collider& now = world.collider(id);
        const Collider& then = before_->world.collider(id);
        if (!solids.accepts(now.shape.kind, now.surface) || !solids.accepts(then.shape.kind, then.surface))
            continue;
        if (const auto seen = seen_from(then.pose, now, transit); seen && crosses_alone(world, id, *seen))
            return id;
    }
    for (const std::size_t other : ways_.near(box_along(transit.from, at, reach_of(body.shape)))) {
        if (!movers_collide(scene, mover, other)) continue;
        const Collider now = mover_collider(frame, level, other);
        if (scene.movers[other].respawns && now.pose.position == scene.movers[other].position) continue;
        if (const auto seen = seen_from(before_->movers[other].pose, now, transit);
            seen && collider_crossed(World({now}), {}, *seen) != no_collider)
            return mover_bit | static_cast<ColliderId>(other);
    }
    return collider_crossed(still_, solids, transit);
}

std::optional<Phrase> ClearWatch::fault(const Frame& frame, const Simulation& level, std::size_t mover) {
    survey(frame, level);
    const Scene& scene = level.scene();
    const std::string number = std::to_string(frame.number);
    const std::string& id = scene.movers[mover].id;
    if (const auto [collider, depth] = deepest_overlap(frame, level, ways_, mover); depth > allowed_depth)
        return Phrase{"frame {0}: {1} is {2} mm inside {3}",
                      {number, id, fmt::format("{:.1f}", depth * 1000), collider_name(scene, collider)}};
    if (!before_) return {};
    if (const ColliderId collider = crossed(frame, level, mover); collider != no_collider)
        return Phrase{"frame {0}: {1} has passed through {2}", {number, id, collider_name(scene, collider)}};
    return {};
}

} // namespace pushback
