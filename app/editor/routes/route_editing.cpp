#include "app/editor/routes/route_editing.hpp"

#include "app/editor/items/handles.hpp"
#include "app/editor/items/item_parts.hpp"

#include <algorithm>

namespace pushback {

Vec3 route_offset(const Object& object) {
    const Aabb box = bounds(object.shape, {Vec3(0), object.pose().rotation});
    return (box.min + box.max) / 2.0;
}

void add_waypoint(Object& object) {
    std::vector<Vec3>& waypoints = object.motion.waypoints;
    waypoints.push_back(
        tidy(waypoints.empty() ? object.position + Vec3(0, 2, 0) : waypoints.back() + Vec3(2, 0, 0)));
}

void follow_route_change(Object& object, const Vec3& old_position, const Motion& old_motion) {
    Motion& motion = object.motion;
    const std::vector<Vec3>& before = old_motion.waypoints;
    if (motion.waypoints == before) {
        for (Vec3& waypoint : motion.waypoints)
            if (object.position != old_position) waypoint = tidy(waypoint + object.position - old_position);
    } else if (before.empty() && motion.waypoints == std::vector{Vec3(0)}) {
        motion.waypoints.clear();
        add_waypoint(object);
    } else if (motion.waypoints.size() + 1 == before.size() && motion.pauses == old_motion.pauses) {
        const auto removed = std::ranges::mismatch(before, motion.waypoints).in1 - before.begin();
        if (removed < std::ssize(motion.pauses)) motion.pauses.erase(motion.pauses.begin() + removed);
    }
    if (motion.pauses.size() == old_motion.pauses.size() + 1 && motion.pauses.back() == 0)
        motion.pauses.back() = motion.pause;
}

void add_route_handles(const Scene& scene, std::size_t object, std::vector<Handle>& handles) {
    const Object& platform = scene.objects[object];
    const std::vector<Vec3>& waypoints = platform.motion.waypoints;
    if (waypoints.empty()) return;
    const Vec3 middle = route_offset(platform);
    // Clear of the dot at the middle, even on a thin platform.
    const Vec3 above(middle.x, bounds(platform.shape, {Vec3(0), platform.pose().rotation}).max.y + 0.5,
                     middle.z);
    for (std::size_t i = 0; i < std::min(waypoints.size(), most_point_handles); ++i) {
        const auto drag = [object, i](const Vec3& offset) {
            return [object, i, offset](Scene& edited, const Vec3& to) {
                edited.objects[object].motion.waypoints[i] = tidy(to - offset);
            };
        };
        handles.push_back({"Waypoint", waypoints[i] + middle, drag(middle)});
        handles.push_back({"Waypoint height",
                           waypoints[i] + above,
                           drag(above),
                           Handle::Path::axis,
                           {0, 1, 0},
                           waypoints[i] + middle});
    }
}

} // namespace pushback
