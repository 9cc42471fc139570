#include "core/simulation/motion.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace pushback {
namespace {

Vec3 along_waypoints(const Object& object, double distance) {
    const Motion& motion = object.motion;
    const std::size_t legs = motion.waypoints.size() + (motion.repeat == Repeat::loop ? 1 : 0);
    const auto stop = [&](std::size_t i) -> const Vec3& {
        return i == 0 || i > motion.waypoints.size() ? object.position : motion.waypoints[i - 1];
    };
    double length = 0;
    for (std::size_t leg = 0; leg < legs; ++leg)
        length += glm::distance(stop(leg), stop(leg + 1));
    if (length == 0) return object.position;
    if (motion.repeat == Repeat::loop) distance = std::fmod(distance, length);
    if (motion.repeat == Repeat::back_and_forth)
        distance = length - std::abs(length - std::fmod(distance, 2 * length));
    for (std::size_t leg = 0; leg < legs; ++leg) {
        const double span = glm::distance(stop(leg), stop(leg + 1));
        if (distance < span) return stop(leg) + (stop(leg + 1) - stop(leg)) * (distance / span);
        distance -= span;
    }
    return stop(legs);
}

} // namespace

Pose pose_after(const Object& object, double seconds) {
    const Motion& motion = object.motion;
    Pose pose = object.pose();
    if (!motion.waypoints.empty()) pose.position = along_waypoints(object, motion.speed * seconds);
    pose.position += motion.velocity * seconds;
    if (const double rate = glm::length(motion.spin); rate > 0)
        pose.rotation = glm::angleAxis(glm::radians(std::fmod(rate * seconds, 720.0)), motion.spin / rate) *
                        pose.rotation;
    return pose;
}

Motions::Motions(const Scene& scene) {
    for (ColliderId id = 0; id < scene.objects.size(); ++id)
        if (const Motion& motion = scene.objects[id].motion; motion.moves())
            clocks_.push_back({id, 0, !motion.waits});
}

void Motions::set_running(ColliderId object, bool running) {
    const auto clock = std::ranges::lower_bound(clocks_, object, {}, &Clock::object);
    if (clock != clocks_.end() && clock->object == object) clock->running = running;
}

void Motions::advance(const Scene& scene, World& world) {
    for (Clock& clock : clocks_)
        if (clock.running)
            world.move(clock.object,
                       pose_after(scene.objects[clock.object], ++clock.frames / scene.settings.rate));
}

} // namespace pushback
