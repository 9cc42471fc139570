#include "core/simulation/hazards/senses.hpp"

#include "core/simulation/character/posture.hpp"
#include "core/simulation/turning.hpp"

#include <algorithm>

namespace pushback {
namespace {

using SeenPairs = std::set<std::pair<int, int>>;

/// Watcher and target. A mover with two cones sees what either does.
SeenPairs seen_pairs(const std::vector<SightTest>& looks) {
    SeenPairs pairs;
    for (const SightTest& look : looks)
        if (look.sighting.verdict == SightVerdict::seen) pairs.emplace(look.watcher, look.target);
    return pairs;
}

void report_sight_changes(const Scene& scene, EventKind kind, const SeenPairs& these,
                          const SeenPairs& but_not, Frame& frame) {
    for (const auto& pair : these)
        if (!but_not.contains(pair))
            frame.events.push_back({kind, scene.movers[pair.second].id, scene.movers[pair.first].id, "",
                                    frame.movers[pair.second].state.position});
}

struct Blow {
    Vec3 point{0};
    std::string part;
};

/// A mover that carries parts is hit on those, and not on its own shape.
std::optional<Blow> land_blow(const Scene& scene, const HazardPlan& plan, const World& world,
                              const Passage& weapon, int target, const Pose& then, const Pose& now,
                              const MoverFrame& state) {
    const HazardPlan::MoverPlan& mover = plan.movers[target];
    if (mover.parts.empty()) {
        const Quat rotation = turned_rotation(mover.rotation, state);
        const auto point = first_touch(
            weapon,
            {shape_in(scene.movers[target], state), {then.position, rotation}, {now.position, rotation}});
        return point ? std::optional(Blow{*point, ""}) : std::nullopt;
    }
    std::optional<Blow> nearest;
    const auto reach = [&](const Vec3& point) { return glm::distance(point, weapon.before.position); };
    for (const ColliderId id : mover.parts) {
        if (is_switched_off(world, id)) continue;
        const Collider& part = world.collider(id);
        const auto point = first_touch(weapon, {part.shape, carried_pose(now, then, part.pose), part.pose});
        if (point && (!nearest || reach(*point) < reach(nearest->point)))
            nearest = Blow{*point, scene.objects[id].id};
    }
    return nearest;
}

Sighting look_at(const Sight& sight, const Pose& watcher, const Vec3& target, const World& world,
                 const Filter& filter) {
    return query_sight(world, watcher.to_world(sight.eye), watcher.rotation * Vec3(0, 0, 1), sight.range,
                       sight.angle, target, filter);
}

bool is_target(const Scene& scene, const std::vector<Role>& roles, int own, int other) {
    return other != own && watches_role(roles, scene.movers[other].hazard.rules.role);
}

} // namespace

double body_reach(const HazardPlan& plan, const World& world, const Frame& frame, std::size_t mover) {
    double reach = plan.movers[mover].reach;
    for (const ColliderId id : plan.movers[mover].parts) {
        const Collider& part = world.collider(id);
        reach = std::max(reach, glm::distance(part.pose.position, frame.movers[mover].state.position) +
                                    reach_of(part.shape));
    }
    return reach;
}

std::vector<SightTest> every_look(const Scene& scene, const Frame& frame, std::size_t watcher) {
    static const World unasked; // what is too far needs no test of cover
    const auto own = static_cast<int>(watcher);
    const auto listed = std::ranges::equal_range(frame.hazard.looks, own, {}, &SightTest::watcher);
    auto next = listed.begin();
    std::vector<SightTest> looks;
    const std::vector<Sight>& sights = scene.movers[watcher].hazard.sights;
    for (int index = 0; index < static_cast<int>(sights.size()); ++index) {
        const Pose pose = facing_pose(frame, watcher);
        for (int target = 0; target < static_cast<int>(scene.movers.size()); ++target)
            if (next != listed.end() && next->sight == index && next->target == target)
                looks.push_back(*next++);
            else if (is_target(scene, sights[index].watches, own, target))
                looks.push_back(
                    {own, index, target,
                     look_at(sights[index], pose, frame.movers[target].state.position, unasked, {})});
    }
    return looks;
}

void test_sights(const Scene& scene, const HazardPlan& plan, const World& world, Looks looks, MoverMap& ways,
                 Frame& frame) {
    const SeenPairs earlier = seen_pairs(frame.hazard.looks);
    frame.hazard.looks.clear();
    for (int watcher = 0; watcher < static_cast<int>(scene.movers.size()); ++watcher) {
        const std::vector<Sight>& sights = scene.movers[watcher].hazard.sights;
        for (int index = 0; index < static_cast<int>(sights.size()); ++index) {
            const Sight& sight = sights[index];
            const Pose pose = facing_pose(frame, watcher);
            const Vec3 eye = pose.to_world(sight.eye);
            for (const std::uint32_t number :
                 ways.near(box_along(eye, eye, looks == Looks::all ? endless : sight.range))) {
                const auto target = static_cast<int>(number);
                if (!is_target(scene, sight.watches, watcher, target)) continue;
                const Sighting sighting = look_at(sight, pose, frame.movers[target].state.position, world,
                                                  plan.movers[watcher].sight);
                if (looks == Looks::all || sighting.verdict != SightVerdict::too_far)
                    frame.hazard.looks.push_back({watcher, index, target, sighting});
            }
        }
    }
    const SeenPairs now = seen_pairs(frame.hazard.looks);
    report_sight_changes(scene, EventKind::sight, now, earlier, frame);
    report_sight_changes(scene, EventKind::sight_lost, earlier, now, frame);
}

void swing_attacks(const Scene& scene, const HazardPlan& plan, const World& world,
                   std::span<const Pose> before, MoverMap& ways, Blows& blows, Frame& frame) {
    frame.hazard.swings.clear();
    const int movers = static_cast<int>(scene.movers.size());
    for (int mover = 0; mover < movers; ++mover) {
        const std::vector<Attack>& attacks = scene.movers[mover].hazard.attacks;
        for (int index = 0; index < static_cast<int>(attacks.size()); ++index) {
            const Attack& attack = attacks[index];
            if (frame.number < attack.first || frame.number > attack.last) continue;
            const bool swept = attack.swept && frame.number > attack.first && frame.number > 0;
            const Pose after = attack_pose(attack, facing_pose(frame, mover), frame.number);
            Swing swing{mover, index, swept ? attack_pose(attack, before[mover], frame.number - 1) : after,
                        after};
            for (const std::uint32_t number :
                 ways.near(box_along(swing.before.position, after.position, reach_of(attack.shape)))) {
                const auto target = static_cast<int>(number);
                if (!is_target(scene, attack.hits, mover, target) || blows.contains({mover, index, target}))
                    continue;
                const Pose now = facing_pose(frame, target);
                const auto blow = land_blow(scene, plan, world, {attack.shape, swing.before, swing.after},
                                            target, swept ? before[target] : now, now, frame.movers[target]);
                if (!blow) continue;
                blows.insert({mover, index, target});
                swing.hit = true;
                frame.events.push_back({EventKind::hit, scene.movers[target].id, scene.movers[mover].id,
                                        blow->part, blow->point});
            }
            frame.hazard.swings.push_back(swing);
        }
    }
}

} // namespace pushback
