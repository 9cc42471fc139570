// Objects that move, spin or follow waypoints.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// Where an object is after `seconds` of its motion. Worked out afresh, so that errors never add up.
Pose pose_after(const Object& object, double seconds);

/// Seconds that a motion stands at a stop: 0 is the object's own position, and the waypoints follow.
double pause_at(const Motion& motion, std::size_t stop);
/// Seconds that pauses and easing add to one round of an object's route.
double route_delay(const Object& object);

/// The clocks of a scene's moving objects.
class Motions {
public:
    Motions() = default;
    explicit Motions(const Scene& scene);

    /// Starts or pauses an object's motion. An object with none is left alone.
    void set_running(ColliderId object, bool running);
    /// Moves the running objects on by one frame.
    void advance(const Scene& scene, World& world);

private:
    struct Clock {
        ColliderId object = 0;
        int frames = 0;
        bool running = true;
    };
    std::vector<Clock> clocks_;
};

} // namespace pushback
