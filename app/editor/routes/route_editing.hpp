// A platform's waypoints in the editor.
#pragma once

#include "app/editor/commands/registry.hpp"

namespace pushback {

/// From an object's position to its middle. Routes are shown through the middle, since the position of a
/// wall or a hull may be far outside it.
Vec3 route_offset(const Object& object);
/// The first goes above the object, which makes a lift. Others go beside the last.
void add_waypoint(Object& object);
/// Keeps a route in step with a change made to one field: waypoints follow a new position, a first one starts
/// near the object, and a removed one takes its pause along.
void follow_route_change(Object& object, const Vec3& old_position, const Motion& old_motion);
void add_route_handles(const Scene& scene, std::size_t object, std::vector<Handle>& handles);

} // namespace pushback
