// Objects that move, spin or follow waypoints.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// What stays the same all through an object's motion.
class Itinerary {
public:
    explicit Itinerary(const Object& object);
    /// Where that object is after `seconds`. Worked out afresh, so that errors never add up.
    Pose after(const Object& object, double seconds) const;

private:
    /// The commonest motion: to one waypoint and back, and no more. It is copied here, because reading
    /// thousands of objects costs more than the sums do.
    struct Shuttle {
        Vec3 from{0};
        Vec3 by{0};
        double speed = 0;
    };

    Quat rotation_;
    double length_ = 0; ///< metres, one way or once round
    std::optional<Shuttle> shuttle_;
};

inline bool is_switched_or_carried(const Object& object) {
    return !object.hazard.changes.empty() || !object.hazard.parent.empty();
}
inline bool changes_by_itself(const Object& object) {
    return object.motion.moves() || is_switched_or_carried(object);
}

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
    /// For an object that has been given another place or route.
    void read_again(const Scene& scene, ColliderId object);
    /// Moves the running objects on by one frame.
    void advance(const Scene& scene, World& world);

private:
    struct Clock {
        ColliderId object = 0;
        int frames = 0;
        bool running = true;
        Itinerary itinerary;
    };
    Clock* clock_of(ColliderId object);

    std::vector<Clock> clocks_;
};

} // namespace pushback
