#include "core/simulation/hazards/hazard_run.hpp"

#include "core/geometry/maths/maths.hpp"
#include "core/simulation/character/posture.hpp"
#include "core/simulation/hazards/dynamic_objects.hpp"
#include "core/simulation/hazards/probe_answers.hpp"
#include "core/simulation/hazards/senses.hpp"
#include "core/simulation/turning.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

void face_movers(const Scene& scene, Frame& frame) {
    constexpr double standing = 1e-6; // m/s
    for (std::size_t index = 0; index < frame.hazard.movers.size(); ++index) {
        const MoverHazard& mover = scene.movers[index].hazard;
        const Vec3& walk = frame.movers[index].state.walk;
        double& facing = frame.hazard.movers[index].facing;
        if (mover.faces_walk && std::abs(walk.x) + std::abs(walk.z) > standing)
            facing = glm::degrees(maths::atan2(walk.x, walk.z));
        else if (mover.turn != 0)
            facing = std::remainder(facing + mover.turn / scene.settings.rate, 360.0);
    }
}

} // namespace

void HazardRun::start(const Scene& scene, World& world, Motions& motions, Frame& frame) {
    if (!plan_) return;
    spent_.resize(plan_->trap_actions.size());
    last_zones_.resize(scene.movers.size(), -1);
    std::vector<Vec3> positions;
    for (const Mover& mover : scene.movers) {
        positions.push_back(mover.position);
        if (plan_->bearings) frame.hazard.movers.push_back({mover.hazard.facing});
    }
    DynamicObjects(scene, *plan_, world, frame).start();
    before_step(scene, world, motions, frame);
    observe(scene, world, positions, frame);
}

void HazardRun::before_step(const Scene& scene, World& world, Motions& motions, Frame& frame) {
    if (!plan_) return;
    DynamicObjects objects(scene, *plan_, world, frame);
    for (const std::size_t action : due_)
        objects.apply(plan_->trap_actions[action], motions);
    due_.clear();
    const auto& changes = plan_->changes;
    for (; next_change_ < changes.size() && changes[next_change_].frame <= frame.number; ++next_change_)
        objects.apply(changes[next_change_].action, motions);
}

void HazardRun::after_motion(const Scene& scene, World& world) {
    if (!plan_ || plan_->children.empty()) return;
    Frame unused; // what objects carry does not depend on the movers
    DynamicObjects(scene, *plan_, world, unused).follow_objects();
}

void HazardRun::after_step(const Scene& scene, World& world, std::span<const Vec3> from, Frame& frame) {
    if (!plan_) return;
    face_movers(scene, frame);
    DynamicObjects(scene, *plan_, world, frame).follow_movers();
    observe(scene, world, from, frame);
}

void HazardRun::observe(const Scene& scene, World& world, std::span<const Vec3> from, Frame& frame) {
    for (std::size_t mover = 0; mover < from.size() && (plan_->bearings || !plan_->traps.empty()); ++mover) {
        // One that has just respawned was last seen elsewhere, and blows are swept from there.
        const double reach = body_reach(*plan_, world, frame, mover);
        const Aabb way = box_along(from[mover], frame.movers[mover].state.position, reach);
        const Vec3& seen = last_poses_.empty() ? from[mover] : last_poses_[mover].position;
        ways_.place(mover, merged(way, box_along(seen, seen, reach)));
    }
    spring_traps(scene, world, from, frame);
    if (!scene.hazard.zones.empty()) track_zones(scene, frame);
    if (plan_->bearings) {
        test_sights(scene, *plan_, world, looks_, ways_, frame);
        swing_attacks(scene, *plan_, world, last_poses_, ways_, blows_, frame);
        last_poses_.resize(scene.movers.size());
        for (std::size_t mover = 0; mover < scene.movers.size(); ++mover)
            last_poses_[mover] = facing_pose(frame, mover);
    }
    answer_probes(scene, *plan_, world, frame);
}

void HazardRun::track_zones(const Scene& scene, Frame& frame) {
    const std::vector<Zone>& zones = scene.hazard.zones;
    for (std::size_t mover = 0; mover < scene.movers.size(); ++mover) {
        Bearing& bearing = frame.hazard.movers[mover];
        const Vec3& position = frame.movers[mover].state.position;
        const ZoneFix fix = plan_->zones.track(bearing.zone, position, plan_->movers[mover].sight.groups);
        bearing = {bearing.facing, fix.address, fix.zone, fix.searched};

        // Between two zones, a mover still counts as being in the one that it left.
        const bool outside = fix.zone < 0 || decode_address(fix.address).b == outside_zones;
        const int last = last_zones_[mover];
        const int now = outside ? -1 : (fix.inside() ? fix.zone : last);
        last_zones_[mover] = now;
        if (now != last && frame.number > 0)
            frame.events.push_back({EventKind::zone, scene.movers[mover].id, now < 0 ? "" : zones[now].id,
                                    last < 0 ? "" : zones[last].id, position});
    }
}

void HazardRun::spring_traps(const Scene& scene, const World& world, std::span<const Vec3> from,
                             Frame& frame) {
    const std::vector<TrapVisit> earlier = std::exchange(frame.hazard.visits, {});
    std::vector<int> movers;
    if (plan_->traps_move) frame.hazard.traps.resize(plan_->traps.size());
    for (int index = 0; index < static_cast<int>(plan_->traps.size()); ++index) {
        const Trap& trap = scene.hazard.traps[index];
        const HazardPlan::TrapPlan& planned = plan_->traps[index];
        const Pose now = carried_pose(scene, world, frame, planned.parent, planned.pose);
        const Pose then = plan_->traps_move && frame.number > 0 ? frame.hazard.traps[index] : now;
        if (plan_->traps_move) frame.hazard.traps[index] = now;
        const Aabb box = planned.parent == no_collider
                             ? planned.box
                             : box_along(then.position, now.position, reach_of(trap.shape));
        const std::span<const std::uint32_t> near = ways_.near(box);
        movers.assign(near.begin(), near.end());
        // One that was inside may have been put far away.
        for (const TrapVisit& visit : std::ranges::equal_range(earlier, index, {}, &TrapVisit::trap))
            if (const auto place = std::ranges::lower_bound(movers, visit.mover);
                place == movers.end() || *place != visit.mover)
                movers.insert(place, visit.mover);
        for (const int mover : movers) {
            const HazardPlan::MoverPlan& body = plan_->movers[mover];
            const Vec3& at = frame.movers[mover].state.position;
            if (planned.parent == (mover | mover_bit) ||
                !watches_role(trap.watches, scene.movers[mover].hazard.rules.role) ||
                (body.sight.groups != 0 && (body.sight.groups >> trap.group & 1) == 0))
                continue;
            const Shape shape = shape_in(scene.movers[mover], frame.movers[mover]);
            const Quat rotation = turned_rotation(body.rotation, frame.movers[mover]);
            const TrapVisit visit{index, mover};
            const bool was_in = std::ranges::binary_search(earlier, visit);
            if (overlap(shape, {at, rotation}, planned.inner, now)) {
                frame.hazard.visits.push_back(visit);
                spring(scene, visit, was_in ? TrapMoment::stay : TrapMoment::enter, at, frame);
            } else if (was_in) {
                spring(scene, visit, TrapMoment::leave, at, frame);
            } else if (const auto crossing = first_touch({shape, {from[mover], rotation}, {at, rotation}},
                                                         {planned.inner, then, now})) {
                spring(scene, visit, TrapMoment::enter, *crossing, frame);
                spring(scene, visit, TrapMoment::leave, at, frame);
            }
        }
    }
}

void HazardRun::spring(const Scene& scene, const TrapVisit& visit, TrapMoment moment, const Vec3& at,
                       Frame& frame) {
    constexpr std::array kinds{EventKind::trap_enter, EventKind::trap_stay, EventKind::trap_leave};
    const Trap& trap = scene.hazard.traps[visit.trap];
    frame.events.push_back(
        {kinds[static_cast<std::size_t>(moment)], scene.movers[visit.mover].id, trap.id, "", at});
    for (std::size_t index = 0; index < trap.actions.size(); ++index) {
        const std::size_t action = plan_->traps[visit.trap].first_action + index;
        if (trap.actions[index].when != moment || (trap.once && spent_[action])) continue;
        spent_[action] = true;
        due_.push_back(action);
    }
}

} // namespace pushback
