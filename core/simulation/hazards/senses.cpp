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

} // namespace

void test_sights(const Scene& scene, const HazardPlan& plan, const World& world, Frame& frame) {
    const SeenPairs earlier = seen_pairs(frame.hazard.looks);
    frame.hazard.looks.clear();
    const int movers = static_cast<int>(scene.movers.size());
    for (int watcher = 0; watcher < movers; ++watcher) {
        const std::vector<Sight>& sights = scene.movers[watcher].hazard.sights;
        for (int index = 0; index < static_cast<int>(sights.size()); ++index) {
            const Sight& sight = sights[index];
            const Pose pose = facing_pose(frame, watcher);
            for (int target = 0; target < movers; ++target) {
                if (target == watcher || !watches_role(sight.watches, scene.movers[target].hazard.rules.role))
                    continue;
                frame.hazard.looks.push_back(
                    {watcher, index, target,
                     query_sight(world, pose.to_world(sight.eye), pose.rotation * Vec3(0, 0, 1), sight.range,
                                 sight.angle, frame.movers[target].state.position,
                                 plan.movers[watcher].sight)});
            }
        }
    }
    const SeenPairs now = seen_pairs(frame.hazard.looks);
    report_sight_changes(scene, EventKind::sight, now, earlier, frame);
    report_sight_changes(scene, EventKind::sight_lost, earlier, now, frame);
}

void swing_attacks(const Scene& scene, const HazardPlan& plan, const World& world,
                   std::span<const Pose> before, Blows& blows, Frame& frame) {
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
            for (int target = 0; target < movers; ++target) {
                if (target == mover || !watches_role(attack.hits, scene.movers[target].hazard.rules.role) ||
                    blows.contains({mover, index, target}))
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
