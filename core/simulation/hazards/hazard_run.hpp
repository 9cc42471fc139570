// The hazard world's share of a simulation.
#pragma once

#include "core/simulation/motion.hpp"
#include "core/simulation/mover_map.hpp"
#include "pushback/simulation.hpp"

#include <set>

namespace pushback {

/// Object n becomes collider n.
std::vector<Collider> scene_colliders(const Scene& scene);
Filter mover_filter(const Scene& scene, const Mover& mover);

struct HazardPlan;

/// Copied with the simulation, so it keeps no pointer to the scene, the world or the frame.
class HazardRun {
public:
    HazardRun(std::shared_ptr<const HazardPlan> plan, Looks looks) : plan_(std::move(plan)), looks_(looks) {}

    /// Fills in frame 0.
    void start(const Scene& scene, World& world, Motions& motions, Frame& frame);
    /// Before anything moves. `frame` still holds the last positions, under the new number.
    void before_step(const Scene& scene, World& world, Motions& motions, Frame& frame);
    /// After objects have moved, and before movers do.
    void after_motion(const Scene& scene, World& world);
    /// After objects and movers have moved. `from` holds where each mover began the step.
    void after_step(const Scene& scene, World& world, std::span<const Vec3> from, Frame& frame);

private:
    void observe(const Scene& scene, World& world, std::span<const Vec3> from, Frame& frame);
    void track_zones(const Scene& scene, Frame& frame);
    void spring_traps(const Scene& scene, const World& world, std::span<const Vec3> from, Frame& frame);
    void spring(const Scene& scene, const TrapVisit& visit, TrapMoment moment, const Vec3& at, Frame& frame);

    std::shared_ptr<const HazardPlan> plan_; ///< null when the scene uses none of this
    Looks looks_;
    MoverMap ways_; ///< all that each mover has covered in this step
    std::size_t next_change_ = 0;
    std::vector<std::size_t> due_; ///< the traps' actions that the next step begins with
    std::vector<bool> spent_;      ///< for each of those actions, whether it has ever been due
    std::vector<int> last_zones_;  ///< the zone that each mover was last inside
    std::vector<Pose> last_poses_;
    std::set<std::array<int, 3>> blows_;
};

} // namespace pushback
