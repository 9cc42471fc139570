#include "core/simulation/hazards/hazard_plan.hpp"

#include "core/geometry/reach.hpp"
#include "core/simulation/hazards/hazard_run.hpp"
#include "core/simulation/motion.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace pushback {
namespace {

bool starts_switched_off(const Object& object) {
    return object.hazard.absent || std::ranges::find(object.attributes, "skip") != object.attributes.end();
}

bool has_senses(const Mover& mover) {
    return !mover.hazard.sights.empty() || !mover.hazard.attacks.empty();
}

/// Objects and movers by id.
class IdIndex {
public:
    explicit IdIndex(const Scene& scene) : scene_(scene) {}

    ColliderId find(const std::string& id) {
        if (id.empty()) return no_collider;
        if (places_.empty()) {
            for (ColliderId object = 0; object < scene_.objects.size(); ++object)
                places_.emplace(scene_.objects[object].id, object);
            for (ColliderId mover = 0; mover < scene_.movers.size(); ++mover)
                places_.emplace(scene_.movers[mover].id, mover | mover_bit);
        }
        const auto found = places_.find(id);
        return found == places_.end() ? no_collider : found->second;
    }

    /// The end of the chain of parents, and its length. A loop, which the reader refuses, is cut short.
    std::pair<ColliderId, int> root(ColliderId id) {
        int depth = 0;
        for (; id < scene_.objects.size() && depth < 64; ++depth) {
            const ColliderId parent = find(scene_.objects[id].hazard.parent);
            if (parent == no_collider) break;
            id = parent;
        }
        return {id, depth};
    }

private:
    const Scene& scene_;
    std::unordered_map<std::string_view, ColliderId> places_;
};

Shape shrunk_trap(Shape shape) {
    constexpr double share = 1 - 1e-7;
    shape.radius *= share;
    shape.height *= share;
    shape.size *= share;
    return shape;
}

void plan_objects(const Scene& scene, IdIndex& ids, HazardPlan& plan) {
    std::multimap<int, HazardPlan::Action> by_frame;
    for (ColliderId id = 0; id < scene.objects.size(); ++id) {
        const Object& object = scene.objects[id];
        for (const ObjectChange& change : object.hazard.changes)
            by_frame.emplace(change.frame, HazardPlan::Action{change.action, id, change.by});
        if (const ColliderId parent = ids.find(object.hazard.parent); parent != no_collider)
            plan.children.push_back({id, parent, ids.root(id).first});
        if (starts_switched_off(object)) plan.switched.push_back(id);
    }
    for (const auto& [frame, action] : by_frame)
        plan.changes.push_back({frame, action});
    std::ranges::sort(plan.children, {}, [&](const HazardPlan::Child& child) {
        return std::pair(ids.root(child.object).second, child.object);
    });
}

void plan_traps(const Scene& scene, IdIndex& ids, HazardPlan& plan) {
    for (const Trap& trap : scene.hazard.traps) {
        const ColliderId parent = ids.find(trap.parent);
        plan.traps.push_back({shrunk_trap(trap.shape), trap.pose(), bounds(trap.shape, trap.pose()), parent,
                              plan.trap_actions.size()});
        plan.traps_move |= parent != no_collider;
        plan.bearings |= is_mover(parent);
        for (const TrapAction& action : trap.actions)
            plan.trap_actions.push_back({action.action, ids.find(action.object), action.by});
    }
}

/// Whatever is switched takes its children with it.
void plan_switched(const Scene& scene, HazardPlan& plan) {
    std::unordered_set<ColliderId> switched(plan.switched.begin(), plan.switched.end());
    const auto note = [&](const HazardPlan::Action& action) {
        using enum ObjectAction;
        if (action.object < scene.objects.size() && action.action != start && action.action != stop &&
            action.action != move)
            switched.insert(action.object);
    };
    for (const HazardPlan::Action& action : plan.trap_actions)
        note(action);
    for (const HazardPlan::TimedAction& change : plan.changes)
        note(change.action);
    for (const HazardPlan::Child& child : plan.children)
        if (switched.contains(child.parent)) switched.insert(child.object);
    plan.switched.assign(switched.begin(), switched.end());
    std::ranges::sort(plan.switched);
}

void plan_probes(const Scene& scene, IdIndex& ids, HazardPlan& plan) {
    const AttributeNames names = scene_attribute_names(scene);
    for (const Probe& probe : scene.hazard.probes) {
        QueryRules rules = probe.rules;
        if (probe.kind == ProbeKind::shot && rules.role == Role::none) rules.role = Role::bullet;
        const ColliderId parent = ids.find(probe.parent);
        plan.probes.push_back(
            {names.filter(rules), parent, ids.root(parent).first, ids.find(probe.a), ids.find(probe.b)});
        plan.bearings |= is_mover(parent);
    }
}

void plan_movers(const Scene& scene, HazardPlan& plan) {
    for (const Mover& mover : scene.movers) {
        plan.movers.push_back({mover.pose().rotation, reach_of(mover.shape), sight_filter(mover), {}});
        plan.bearings |= has_senses(mover);
    }
    for (const HazardPlan::Child& child : plan.children) {
        if (!is_mover(child.root)) continue;
        plan.bearings = true;
        if (scene.objects[child.object].hazard.solid)
            plan.movers[child.root & ~mover_bit].parts.push_back(child.object);
    }
}

} // namespace

AttributeNames scene_attribute_names(const Scene& scene) {
    AttributeNames names;
    for (const Object& object : scene.objects)
        names.learn(object.attributes);
    return names;
}

bool watches_role(const std::vector<Role>& watched, Role role) {
    return watched.empty() || std::ranges::find(watched, role) != watched.end();
}

std::vector<Collider> scene_colliders(const Scene& scene) {
    AttributeNames names;
    IdIndex ids(scene);
    std::vector<Collider> colliders;
    colliders.reserve(scene.objects.size());
    for (const Object& object : scene.objects) {
        const ObjectHazard& hazard = object.hazard;
        Attributes bits = object.attributes.empty() ? 0 : names.learn(object.attributes);
        if (hazard.absent) bits |= attribute::skip;
        if ((bits & attribute::skip) != 0 || changes_by_itself(object)) bits |= attribute::dynamic;
        if (!hazard.solid) bits |= attribute::skip;
        if (!hazard.parent.empty() && is_mover(ids.root(ids.find(hazard.parent)).first))
            bits |= attribute::carried;
        colliders.push_back(
            {object.shape, object.pose(), {bits, hazard.group, hazard.sound, object.one_way}});
    }
    for (const Trap& trap : scene.hazard.traps)
        for (const TrapAction& action : trap.actions)
            if (const ColliderId id = ids.find(action.object); id < colliders.size())
                colliders[id].surface.attributes |= attribute::dynamic;
    return colliders;
}

Filter mover_filter(const Scene& scene, const Mover& mover) {
    const QueryRules& rules = mover.hazard.rules;
    const auto is_own = [](const std::string& name) { return find_fixed_attribute(name) == nullptr; };
    // Learning the scene's names reads every object, so it is left out unless they are needed.
    bool own = false;
    for (const auto* names : {&rules.ignore, &rules.only, &rules.wall_ignore, &rules.floor_ignore})
        own = own || std::ranges::any_of(*names, is_own);
    Filter filter = (own ? scene_attribute_names(scene) : AttributeNames()).filter(rules);
    filter.ignore |= attribute::carried;
    return filter;
}

std::shared_ptr<const HazardPlan> HazardPlan::make(const Scene& scene) {
    auto plan = std::make_shared<HazardPlan>();
    IdIndex ids(scene);
    plan_objects(scene, ids, *plan);
    const HazardScene& hazard = scene.hazard;
    if (plan->changes.empty() && plan->children.empty() && plan->switched.empty() && hazard.probes.empty() &&
        hazard.traps.empty() && hazard.zones.empty() && std::ranges::none_of(scene.movers, has_senses))
        return nullptr;
    plan->zones = ZoneMap(hazard.zones);
    plan->bearings = !hazard.zones.empty();
    plan_traps(scene, ids, *plan);
    plan_switched(scene, *plan);
    plan_probes(scene, ids, *plan);
    plan_movers(scene, *plan);
    return plan;
}

Pose facing_pose(const Frame& frame, std::size_t mover) {
    return {frame.movers[mover].state.position,
            rotation_from_degrees({0, frame.hazard.movers[mover].facing, 0})};
}

Pose attack_pose(const Attack& attack, const Pose& mover, int frame) {
    const double done = attack.last > attack.first
                            ? static_cast<double>(frame - attack.first) / (attack.last - attack.first)
                            : 0;
    return {mover.to_world(attack.position + attack.thrust * done),
            mover.rotation * rotation_from_degrees(attack.rotation)};
}

Filter sight_filter(const Mover& mover) {
    QueryRules rules;
    rules.role = Role::sight;
    rules.groups = mover.hazard.rules.groups;
    return AttributeNames().filter(rules);
}

Pose carried_pose(const Pose& parent_then, const Pose& parent_now, const Pose& pose) {
    if (parent_then == parent_now) return pose;
    return {parent_now.to_world(parent_then.to_local(pose.position)),
            parent_now.rotation * glm::conjugate(parent_then.rotation) * pose.rotation};
}

Pose carried_pose(const Scene& scene, const World& world, const Frame& frame, ColliderId parent,
                  const Pose& pose) {
    if (parent == no_collider) return pose;
    if (!is_mover(parent))
        return carried_pose(scene.objects[parent].pose(), world.collider(parent).pose, pose);
    const Mover& mover = scene.movers[parent & ~mover_bit];
    return carried_pose({mover.position, rotation_from_degrees({0, mover.hazard.facing, 0})},
                        facing_pose(frame, parent & ~mover_bit), pose);
}

bool is_switched_off(const World& world, ColliderId object) {
    return (world.collider(object).surface.attributes & attribute::skip) != 0;
}

} // namespace pushback
