// Objects that are switched, added, removed, moved or carried during a run.
#pragma once

#include "core/simulation/hazards/hazard_plan.hpp"
#include "core/simulation/motion.hpp"

namespace pushback {

class DynamicObjects {
public:
    DynamicObjects(const Scene& scene, const HazardPlan& plan, World& world, Frame& frame)
        : scene_(scene), plan_(plan), world_(world), frame_(frame) {}

    void start();
    void apply(const HazardPlan::Action& action, Motions& motions);
    /// Moves the children of objects, so that they carry and push as their parents do.
    void follow_objects();
    void follow_movers();

private:
    Presence& presence(ColliderId object);
    void set_presence(ColliderId object, Presence wanted);
    void switch_with_children(ColliderId object, ObjectAction action);
    Pose pose_of(const HazardPlan::Child& child) const;

    const Scene& scene_;
    const HazardPlan& plan_;
    World& world_;
    Frame& frame_;
};

} // namespace pushback
