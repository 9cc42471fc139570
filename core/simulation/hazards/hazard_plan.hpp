// A scene's hazard world with its names looked up, made once and shared by every copy of a simulation.
#pragma once

#include "core/world/attribute_names.hpp"
#include "pushback/simulation.hpp"
#include "pushback/zones.hpp"

namespace pushback {

/// The bits that a scene's world gives to its own attribute names.
AttributeNames scene_attribute_names(const Scene& scene);

bool watches_role(const std::vector<Role>& watched, Role role);

/// Objects and movers are both named by ColliderId here; movers have mover_bit.
struct HazardPlan {
    struct Action {
        ObjectAction action = ObjectAction::start;
        ColliderId object = no_collider;
        Vec3 by{0};
    };
    struct TimedAction {
        int frame = 0;
        Action action;
    };
    struct Child {
        ColliderId object = 0;
        ColliderId parent = 0;
        ColliderId root = 0; ///< the end of the chain of parents
    };
    struct ProbePlan {
        Filter filter;
        ColliderId parent = no_collider;
        ColliderId root = no_collider;
        ColliderId a = no_collider;
        ColliderId b = no_collider;
    };
    struct TrapPlan {
        Shape inner; ///< a hair smaller, so that sliding along a side is not entering
        Pose pose;
        Aabb box;
        ColliderId parent = no_collider;
        std::size_t first_action = 0; ///< in trap_actions; one for each of its actions
    };
    struct MoverPlan {
        Quat rotation{1, 0, 0, 0};
        double reach = 0; ///< from its centre to its farthest point
        Filter sight;
        std::vector<ColliderId> parts; ///< the solid objects that it carries
    };

    /// Null for a scene that uses none of the hazard world.
    static std::shared_ptr<const HazardPlan> make(const Scene& scene);

    std::vector<ProbePlan> probes;
    std::vector<TrapPlan> traps;
    std::vector<MoverPlan> movers;
    std::vector<Action> trap_actions;
    std::vector<TimedAction> changes; ///< in frame order
    std::vector<Child> children;      ///< parents first
    std::vector<ColliderId> switched; ///< the objects of HazardFrame::objects
    ZoneMap zones;
    bool bearings = false; ///< something needs the movers' facings or zones
    bool traps_move = false;
};

/// Where a mover stands, turned the way that it faces.
Pose facing_pose(const Frame& frame, std::size_t mover);
/// Where an attack is in a frame, on a mover with this facing_pose().
Pose attack_pose(const Attack& attack, const Pose& mover, int frame);
/// What gives cover from a mover's sight.
Filter sight_filter(const Mover& mover);
/// Where something that stood at `pose` in frame 0 is now, if `parent` has carried it.
Pose carried_pose(const Scene& scene, const World& world, const Frame& frame, ColliderId parent,
                  const Pose& pose);
/// The same, given where the parent was and is.
Pose carried_pose(const Pose& parent_then, const Pose& parent_now, const Pose& pose);
bool is_switched_off(const World& world, ColliderId object);

} // namespace pushback
