// The hazard world's share of a simulation.
#pragma once

#include "core/simulation/motion.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// Object n becomes collider n.
std::vector<Collider> scene_colliders(const Scene& scene);
Filter mover_filter(const Scene& scene, const Mover& mover);

/// Copied with the simulation, so it keeps no pointer to the scene, the world or the frame.
class HazardRun {
public:
    /// Fills in frame 0.
    void start(const Scene& scene, World& world, Motions& motions, Frame& frame);
    /// Before anything moves. `frame` still holds the last positions, under the new number.
    void before_step(const Scene& scene, World& world, Motions& motions, Frame& frame);
    /// After objects have moved, and before movers do.
    void after_motion(const Scene& scene, World& world);
    /// After objects and movers have moved. `from` holds where each mover began the step.
    void after_step(const Scene& scene, World& world, Motions& motions, std::span<const Vec3> from,
                    Frame& frame);
};

} // namespace pushback
