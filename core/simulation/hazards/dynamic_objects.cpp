#include "core/simulation/hazards/dynamic_objects.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Only `add` brings back what is absent.
Presence presence_after(Presence now, ObjectAction action) {
    if (action == ObjectAction::remove) return Presence::absent;
    if (action == ObjectAction::add) return now == Presence::absent ? Presence::on : now;
    if (now == Presence::absent) return now;
    if (action == ObjectAction::toggle) return now == Presence::on ? Presence::off : Presence::on;
    return action == ObjectAction::switch_on ? Presence::on : Presence::off;
}

} // namespace

Presence& DynamicObjects::presence(ColliderId object) {
    return std::ranges::lower_bound(frame_.hazard.objects, object, {}, &DynamicObject::object)->presence;
}

// An absent object stays in the world, switched off, so that its motion and its children go on.
void DynamicObjects::set_presence(ColliderId object, Presence wanted) {
    presence(object) = wanted;
    const bool off = wanted != Presence::on || !scene_.objects[object].hazard.solid;
    if (off == is_switched_off(world_, object)) return;
    Surface surface = world_.collider(object).surface;
    surface.attributes ^= attribute::skip;
    world_.set_surface(object, surface);
}

void DynamicObjects::switch_with_children(ColliderId object, ObjectAction action) {
    set_presence(object, presence_after(presence(object), action));
    std::vector<ColliderId> switched{object};
    for (const HazardPlan::Child& child : plan_.children) {
        if (std::ranges::find(switched, child.parent) == switched.end()) continue;
        switched.push_back(child.object);
        set_presence(child.object, presence_after(presence(child.object), action));
    }
}

void DynamicObjects::start() {
    for (const ColliderId object : plan_.switched)
        frame_.hazard.objects.push_back({object, Presence::on});
    for (const ColliderId id : plan_.switched) {
        const Object& object = scene_.objects[id];
        if (object.hazard.absent)
            switch_with_children(id, ObjectAction::remove);
        else if (std::ranges::find(object.attributes, "skip") != object.attributes.end())
            switch_with_children(id, ObjectAction::switch_off);
    }
}

void DynamicObjects::apply(const HazardPlan::Action& action, Motions& motions) {
    if (action.object >= scene_.objects.size()) return;
    if (action.action == ObjectAction::start || action.action == ObjectAction::stop) {
        motions.set_running(action.object, action.action == ObjectAction::start);
    } else if (action.action == ObjectAction::move) {
        Pose pose = world_.collider(action.object).pose;
        pose.position += action.by;
        world_.place(action.object, pose);
        for (const HazardPlan::Child& child : plan_.children)
            if (child.root == action.object) world_.place(child.object, pose_of(child));
    } else {
        switch_with_children(action.object, action.action);
    }
}

Pose DynamicObjects::pose_of(const HazardPlan::Child& child) const {
    return carried_pose(scene_, world_, frame_, child.root, scene_.objects[child.object].pose());
}

void DynamicObjects::follow_objects() {
    for (const HazardPlan::Child& child : plan_.children) {
        if (is_mover(child.root)) continue;
        const Pose pose = pose_of(child);
        if (pose != world_.collider(child.object).pose) world_.move(child.object, pose);
    }
}

void DynamicObjects::follow_movers() {
    for (const HazardPlan::Child& child : plan_.children)
        if (is_mover(child.root)) world_.place(child.object, pose_of(child));
}

} // namespace pushback
