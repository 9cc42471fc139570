#include "core/simulation/motion.hpp"

#include "core/geometry/maths/rotations.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

std::size_t plain_legs(const Motion& motion) {
    return motion.waypoints.size() + (motion.repeat == Repeat::loop ? 1 : 0);
}

const Vec3& plain_stop(const Object& object, std::size_t i) {
    return i == 0 || i > object.motion.waypoints.size() ? object.position : object.motion.waypoints[i - 1];
}

/// Metres from the start of a way, after going `distance` back and forth along it.
double folded(double distance, double length) {
    return length - std::abs(length - std::fmod(distance, 2 * length));
}

Vec3 along_waypoints(const Object& object, double length, double distance) {
    const Motion& motion = object.motion;
    const std::size_t legs = plain_legs(motion);
    const auto stop = [&](std::size_t i) -> const Vec3& { return plain_stop(object, i); };
    if (length == 0) return object.position;
    if (motion.repeat == Repeat::loop) distance = std::fmod(distance, length);
    if (motion.repeat == Repeat::back_and_forth) distance = folded(distance, length);
    for (std::size_t leg = 0; leg < legs; ++leg) {
        const double span = glm::distance(stop(leg), stop(leg + 1));
        if (distance < span) return stop(leg) + (stop(leg + 1) - stop(leg)) * (distance / span);
        distance -= span;
    }
    return stop(legs);
}

/// A pause at one stop, and the way to the next: speeding up evenly, cruising, and slowing down.
struct RouteLeg {
    Vec3 from{0};
    Vec3 to{0};
    double pause = 0;
    double span = 0;
    double top = 0;    ///< m/s, less than the motion's speed on a leg too short to reach it
    double ramp = 0;   ///< seconds to reach that
    double travel = 0; ///< seconds

    /// Legs are counted along one round, which for back and forth includes the way back.
    RouteLeg(const Object& object, std::size_t leg) {
        const Motion& motion = object.motion;
        const std::size_t last = motion.waypoints.size();
        const auto stop = [&](std::size_t i) {
            return i <= last ? i : motion.repeat == Repeat::loop ? 0 : 2 * last - i;
        };
        const auto place = [&](std::size_t i) { return i == 0 ? object.position : motion.waypoints[i - 1]; };
        from = place(stop(leg));
        to = place(stop(leg + 1));
        pause = pause_at(motion, stop(leg));
        span = glm::distance(from, to);
        top = motion.ease > 0 ? std::min(motion.speed, std::sqrt(span * motion.speed / motion.ease))
                              : motion.speed;
        if (top == 0) return;
        ramp = motion.ease * top / motion.speed;
        travel = span / top + ramp;
    }

    /// Metres, for a time from 0 to just under `travel`.
    double gone(double seconds) const {
        const double left = travel - seconds;
        if (seconds < ramp) return top * seconds * seconds / (2 * ramp);
        if (left < ramp) return span - top * left * left / (2 * ramp);
        return top * (seconds - ramp / 2);
    }
};

std::size_t legs_in_round(const Motion& motion) {
    const std::size_t count = motion.waypoints.size();
    return motion.repeat == Repeat::once ? count : motion.repeat == Repeat::loop ? count + 1 : 2 * count;
}

/// Godot's platform.gd makes the same sums in the same order.
Vec3 along_timed_route(const Object& object, double seconds) {
    const std::size_t legs = legs_in_round(object.motion);
    double round = 0;
    for (std::size_t i = 0; i < legs; ++i) {
        const RouteLeg leg(object, i);
        round += leg.pause + leg.travel;
    }
    if (round == 0 || object.motion.speed == 0) return object.position;
    if (object.motion.repeat != Repeat::once) seconds = std::fmod(seconds, round);
    for (std::size_t i = 0; i < legs; ++i) {
        const RouteLeg leg(object, i);
        seconds -= leg.pause;
        if (seconds < 0) return leg.from;
        if (seconds < leg.travel) return leg.from + (leg.to - leg.from) * (leg.gone(seconds) / leg.span);
        seconds -= leg.travel;
    }
    return RouteLeg(object, legs - 1).to;
}

bool keeps_one_speed(const Motion& motion) {
    return motion.pause == 0 && motion.pauses.empty() && motion.ease == 0;
}

} // namespace

double pause_at(const Motion& motion, std::size_t stop) {
    return stop > 0 && stop <= motion.pauses.size() ? motion.pauses[stop - 1] : motion.pause;
}

double route_delay(const Object& object) {
    double delay = 0;
    for (std::size_t i = 0; !object.motion.waypoints.empty() && i < legs_in_round(object.motion); ++i) {
        const RouteLeg leg(object, i);
        delay += leg.pause + leg.ramp;
    }
    return delay;
}

Itinerary::Itinerary(const Object& object) : rotation_(object.pose().rotation) {
    for (std::size_t leg = 0; leg < plain_legs(object.motion); ++leg)
        length_ += glm::distance(plain_stop(object, leg), plain_stop(object, leg + 1));
    const Motion& motion = object.motion;
    if (length_ > 0 && motion.waypoints.size() == 1 && motion.repeat == Repeat::back_and_forth &&
        keeps_one_speed(motion) && motion.velocity == Vec3(0) && motion.spin == Vec3(0))
        shuttle_ = {object.position, motion.waypoints[0] - object.position, motion.speed};
}

Pose Itinerary::after(const Object& object, double seconds) const {
    if (shuttle_)
        if (const double gone = folded(shuttle_->speed * seconds, length_); gone < length_)
            return {shuttle_->from + shuttle_->by * (gone / length_), rotation_};
    const Motion& motion = object.motion;
    Pose pose{object.position, rotation_};
    if (!motion.waypoints.empty())
        pose.position = keeps_one_speed(motion) ? along_waypoints(object, length_, motion.speed * seconds)
                                                : along_timed_route(object, seconds);
    pose.position += motion.velocity * seconds;
    if (const double rate = motion.spin != Vec3(0) ? glm::length(motion.spin) : 0; rate > 0)
        pose.rotation =
            maths::turn_about(glm::radians(std::fmod(rate * seconds, 720.0)), motion.spin / rate) *
            pose.rotation;
    return pose;
}

Motions::Motions(const Scene& scene) {
    for (ColliderId id = 0; id < scene.objects.size(); ++id)
        if (const Motion& motion = scene.objects[id].motion; motion.moves())
            clocks_.push_back({id, 0, !motion.waits, Itinerary(scene.objects[id])});
}

Motions::Clock* Motions::clock_of(ColliderId object) {
    const auto clock = std::ranges::lower_bound(clocks_, object, {}, &Clock::object);
    return clock != clocks_.end() && clock->object == object ? &*clock : nullptr;
}

void Motions::set_running(ColliderId object, bool running) {
    if (Clock* clock = clock_of(object)) clock->running = running;
}

void Motions::read_again(const Scene& scene, ColliderId object) {
    if (Clock* clock = clock_of(object)) clock->itinerary = Itinerary(scene.objects[object]);
}

void Motions::advance(const Scene& scene, World& world) {
    for (Clock& clock : clocks_)
        if (clock.running)
            world.move(clock.object, clock.itinerary.after(scene.objects[clock.object],
                                                           ++clock.frames / scene.settings.rate));
}

} // namespace pushback
