#include "core/analysis/audit/timetable.hpp"

#include "core/geometry/reach.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

bool runs(const Motion& motion) {
    return motion.moves() && !motion.waits;
}

/// Holds all that an object covers, however long it goes on.
Aabb route_bounds(const Object& object) {
    const Motion& motion = object.motion;
    if (motion.velocity != Vec3(0)) return {Vec3(-endless), Vec3(endless)};
    const Aabb own = motion.spin != Vec3(0)
                         ? box_along(object.position, object.position, reach_of(object.shape))
                         : bounds(object.shape, object.pose());
    Aabb all = own;
    for (const Vec3& stop : motion.waypoints)
        all = merged(all, shifted(own, stop - object.position));
    return all;
}

} // namespace

Timetable::Timetable(const Scene& scene, World world) : scene_(&scene), world_(std::move(world)) {
    std::vector<BoxTree::Item> routes;
    for (ColliderId id = 0; id < scene.objects.size(); ++id) {
        const Object& object = scene.objects[id];
        const Motion& motion = object.motion;
        if (!runs(motion)) continue;
        routes.push_back({FloatBox(route_bounds(object)), static_cast<std::uint32_t>(platforms_.size())});
        platforms_.push_back({id, Itinerary(object)});
        const double speed = (motion.waypoints.empty() ? 0 : motion.speed) + glm::length(motion.velocity) +
                             glm::radians(glm::length(motion.spin)) * reach_of(object.shape);
        fastest_ = std::max(fastest_, speed / scene.settings.rate);
    }
    routes_ = BoxTree(std::move(routes));
}

Pose Timetable::pose_of(const Platform& platform, int frame) const {
    const Object& source = scene_->objects[platform.object];
    return frame > 0 ? platform.itinerary.after(source, frame / scene_->settings.rate) : source.pose();
}

Pose Timetable::pose_of(ColliderId object, int frame) const {
    const Object& source = scene_->objects[object];
    if (!runs(source.motion)) return source.pose();
    return pose_of(*std::ranges::lower_bound(platforms_, object, {}, &Platform::object), frame);
}

void Timetable::bring(Platform& platform, int frame) {
    const ColliderId id = platform.object;
    const int was = std::exchange(platform.frame, frame);
    if (was == frame) return;
    world_.place(id, was == frame - 1 ? world_.collider(id).pose : pose_of(platform, frame - 1));
    if (frame > 0) world_.move(id, pose_of(platform, frame));
}

const World& Timetable::whole(int frame) {
    for (Platform& platform : platforms_)
        bring(platform, frame);
    return world_;
}

const World& Timetable::near(int frame, const Vec3& place, double reach) {
    // It may be carried, and squeezed out at three times a platform's speed.
    const double across = reach + 4 * fastest_;
    routes_.query(FloatBox(grown({place, place}, {across, endless, across})),
                  [&](std::uint32_t platform) { bring(platforms_[platform], frame); });
    return world_;
}

std::shared_ptr<Timetable> TimetableShelf::borrow(const Scene& scene, const World& start) {
    std::unique_ptr<Timetable> lent;
    if (const std::lock_guard lock(mutex_); !spare_.empty()) {
        lent = std::move(spare_.back());
        spare_.pop_back();
    }
    if (!lent) lent = std::make_unique<Timetable>(scene, start);
    return {lent.release(), [this](Timetable* done) {
                const std::lock_guard lock(mutex_);
                spare_.emplace_back(done);
            }};
}

} // namespace pushback
