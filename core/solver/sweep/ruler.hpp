// Measures a steep face on the level itself, as a ruler would. The mover's shape and speed, and whatever
// else it touches, have no say, which is why a step is the same step beside a wall.
#pragma once

#include "core/solver/move.hpp"

namespace pushback {

/// Metres by which a height may be over a setting and still count as equal to it.
inline constexpr double height_slack = 1e-5;

/// Metres, along a slope of max_slope. A ledge that is narrower is no tread, and does not end a riser.
inline constexpr double tread = 0.06;

/// A stretch of surface that is too steep to stand on, between two that are not.
struct Riser {
    Vec3 top{0};
    double base = 0;

    double height() const { return top.y - base; }
};

/// The level direction that a surface faces.
inline Vec3 out_from(const Vec3& normal) {
    return horizontal(normal) == Vec3(0) ? Vec3(1, 0, 0) : glm::normalize(horizontal(normal));
}

/// The rise for each metre moved, of a plane with this normal.
inline Vec3 gradient_of(const Vec3& normal) {
    return normal.y == 1 ? -horizontal(normal) : horizontal(normal) / -normal.y; // spares a division
}

/// Whether a normal is that of one of a part's flat faces, and not of an edge or of something round.
bool is_face(const Move& move, const Part& part, const Vec3& normal);

/// Follows the surface up from a point on it to where it stops rising steeply, or to just past `highest`.
/// `out` is level, and points away from the surface.
Vec3 find_top(Move& move, Vec3 point, const Vec3& out, double highest);

/// The riser that `top` crowns and `met` lies on or under, down to `lowest` at most. A foot can reach across
/// several, so of all that begin within `back` metres of it, this gives the height of the tallest.
Riser find_riser(Move& move, const Vec3& top, const Vec3& met, const Vec3& out, double lowest, double back);

} // namespace pushback
