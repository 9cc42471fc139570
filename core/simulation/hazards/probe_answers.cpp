#include "core/simulation/hazards/probe_answers.hpp"

#include "core/simulation/character/posture.hpp"
#include "core/simulation/turning.hpp"

#include <algorithm>

namespace pushback {
namespace {

class Prober {
public:
    Prober(const Scene& scene, const HazardPlan& plan, const World& world, const Frame& frame,
           std::size_t index)
        : scene_(scene), plan_(plan), world_(world), frame_(frame), probe_(scene.hazard.probes[index]),
          own_(plan.probes[index]) {}

    ProbeAnswer answer() const {
        ProbeAnswer answer;
        const ProbeKind kind = probe_.kind;
        const bool two_ends = kind == ProbeKind::line || kind == ProbeKind::shot || kind == ProbeKind::route;
        answer.from = carried(two_ends ? probe_.from : probe_.position);
        answer.to = two_ends ? carried(probe_.to) : answer.from;
        switch (kind) {
        case ProbeKind::near_walls:
            near_walls(answer);
            break;
        case ProbeKind::line:
            line(answer);
            break;
        case ProbeKind::level:
            level(answer);
            break;
        case ProbeKind::shot:
            shot(answer);
            break;
        case ProbeKind::distance:
            distance(answer);
            break;
        case ProbeKind::culling:
            culling(answer);
            break;
        case ProbeKind::route:
            route(answer);
            break;
        }
        return answer;
    }

private:
    Vec3 carried(const Vec3& point) const {
        return carried_pose(scene_, world_, frame_, own_.parent, {point}).position;
    }

    Shape shape_of(ColliderId id) const {
        if (!is_mover(id)) return world_.collider(id).shape;
        return shape_in(scene_.movers[id & ~mover_bit], frame_.movers[id & ~mover_bit]);
    }

    Pose pose_of(ColliderId id) const {
        if (!is_mover(id)) return world_.collider(id).pose;
        const MoverFrame& mover = frame_.movers[id & ~mover_bit];
        return {mover.state.position, turned_rotation(plan_.movers[id & ~mover_bit].rotation, mover)};
    }

    void near_walls(ProbeAnswer& answer) const {
        NearWalls near = query_near_walls(world_, answer.from, probe_.radius, probe_.keep_off, own_.filter);
        answer.hits = std::move(near.walls);
        answer.reaction = near.reaction;
    }

    void line(ProbeAnswer& answer) const {
        const std::optional<SurfacePoint> hit = query_line(world_, answer.from, answer.to, own_.filter);
        if (!hit) return;
        answer.hits = {*hit};
        answer.triangle = triangle_place(world_, *hit);
    }

    void level(ProbeAnswer& answer) const {
        const Level level = query_level(world_, answer.from, own_.filter);
        answer.floor = level.floor;
        answer.ceiling = level.ceiling;
    }

    /// A mover that carries parts is hit on those, which are in the world, and not on its own shape.
    std::optional<SurfacePoint> first_mover(const Vec3& from, const Vec3& to) const {
        std::optional<SurfacePoint> first;
        double soonest = 2;
        for (ColliderId mover = 0; mover < scene_.movers.size(); ++mover) {
            const ColliderId id = mover | mover_bit;
            if (id == own_.root || !plan_.movers[mover].parts.empty()) continue;
            const auto impact = sweep(Shape::make_sphere(1e-9), {from}, to - from, shape_of(id), pose_of(id));
            if (!impact || impact->time >= soonest) continue;
            soonest = impact->time;
            const Vec3 leg = (to - from) * soonest;
            first = SurfacePoint{id, shape_of(id).kind, {}, from + leg, leg, impact->contact.normal, -1};
        }
        return first;
    }

    void shot(ProbeAnswer& answer) const {
        const ShotPath path = query_shot(world_, answer.from, answer.to, probe_.bounces, own_.filter);
        answer.to = path.end;
        answer.stopped = path.stopped;
        Vec3 start = answer.from;
        for (std::size_t leg = 0; leg < path.hits.size() + (path.stopped ? 0 : 1); ++leg) {
            const Vec3 end = leg < path.hits.size() ? path.hits[leg].point : path.end;
            if (const std::optional<SurfacePoint> victim = first_mover(start, end)) {
                answer.hits.push_back(*victim);
                answer.to = victim->point;
                answer.stopped = true;
                return;
            }
            if (leg < path.hits.size()) answer.hits.push_back(path.hits[leg]);
            start = end;
        }
    }

    void distance(ProbeAnswer& answer) const {
        if (own_.a == no_collider || own_.b == no_collider) return;
        const Shape a = shape_of(own_.a);
        const Shape b = shape_of(own_.b);
        const Contact contact = separation(a, pose_of(own_.a), b, pose_of(own_.b));
        answer.distance = contact.distance;
        answer.normal = contact.normal;
        answer.from = contact.point + contact.normal * contact.distance;
        answer.to = contact.point;
        if (probe_.move == Vec3(0)) return;
        if (const auto impact = sweep(a, pose_of(own_.a), probe_.move, b, pose_of(own_.b)))
            answer.touch = impact->time;
    }

    void culling(ProbeAnswer& answer) const {
        const CullingReport report = world_.explain_culling(culling_region(probe_, answer.from), own_.filter);
        answer.candidates = static_cast<int>(report.candidates.size());
        answer.tests = static_cast<int>(report.tests);
    }

    void route(ProbeAnswer& answer) const {
        const ZoneMap& zones = plan_.zones;
        answer.route = zones.route(zones.locate(answer.from).zone, zones.locate(answer.to).zone);
        for (std::size_t i = 1; i < answer.route.size(); ++i)
            answer.distance += glm::distance(scene_.hazard.zones[answer.route[i - 1]].position,
                                             scene_.hazard.zones[answer.route[i]].position);
    }

    const Scene& scene_;
    const HazardPlan& plan_;
    const World& world_;
    const Frame& frame_;
    const Probe& probe_;
    const HazardPlan::ProbePlan& own_;
};

/// The mover that a shot ended in, or in a part of.
ColliderId shot_victim(const HazardPlan& plan, const ProbeAnswer& shot) {
    if (!shot.stopped) return no_collider;
    const ColliderId last = shot.hits.back().collider;
    const auto part = std::ranges::find(plan.children, last, &HazardPlan::Child::object);
    const ColliderId root = part == plan.children.end() ? last : part->root;
    return is_mover(root) ? root : no_collider;
}

/// A probe that a mover carries starts inside that mover's figure, so the figure is hidden from it.
ProbeAnswer answer_past_own_figure(const Scene& scene, const HazardPlan& plan, World& world,
                                   const Frame& frame, std::size_t index) {
    std::vector<std::pair<ColliderId, Surface>> hidden;
    if (const ColliderId root = plan.probes[index].root; is_mover(root))
        for (const ColliderId part : plan.movers[root & ~mover_bit].parts)
            hidden.emplace_back(part, world.collider(part).surface);
    for (const auto& [part, surface] : hidden)
        world.set_surface(part, {surface.attributes | attribute::skip, surface.group, surface.sound});
    ProbeAnswer answer = Prober(scene, plan, world, frame, index).answer();
    for (const auto& [part, surface] : hidden)
        world.set_surface(part, surface);
    return answer;
}

} // namespace

Aabb culling_region(const Probe& probe, const Vec3& position) {
    return {position - probe.radius, position + probe.radius};
}

void answer_probes(const Scene& scene, const HazardPlan& plan, World& world, Frame& frame) {
    frame.hazard.probes.resize(plan.probes.size());
    for (std::size_t index = 0; index < plan.probes.size(); ++index) {
        ProbeAnswer& answer = frame.hazard.probes[index];
        const ColliderId last_victim = shot_victim(plan, answer);
        answer = answer_past_own_figure(scene, plan, world, frame, index);
        const ColliderId victim = shot_victim(plan, answer);
        if (victim == no_collider || victim == last_victim) continue;
        const ColliderId struck = answer.hits.back().collider;
        frame.events.push_back({EventKind::hit, collider_name(scene, victim), scene.hazard.probes[index].id,
                                struck == victim ? "" : collider_name(scene, struck), answer.to});
    }
}

} // namespace pushback
