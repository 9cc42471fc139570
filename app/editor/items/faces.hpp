// The flat faces of shapes, and solids made from planes.
#pragma once

#include "pushback/geometry.hpp"

namespace pushback {

struct FlatFace {
    Vec3 normal{0, 1, 0};      ///< unit, outwards
    std::vector<Vec3> corners; ///< in order round it

    Vec3 middle() const;
};

/// Of a wall, a floor, a box or a hull.
std::vector<FlatFace> flat_faces(const Shape& shape, const Pose& pose = {});

/// In the order of box_corner().
std::vector<Vec3> corners_of_box(const Aabb& box);

/// The places where dot(place, normal) is at most `limit`.
struct HalfSpace {
    Vec3 normal{0, 1, 0};
    double limit = 0;
};

std::vector<HalfSpace> half_spaces(const std::vector<FlatFace>& faces);
/// The corners of the solid that is in all of them, if it is within `reach` of the origin.
std::vector<Vec3> corners_within(const std::vector<HalfSpace>& sides, double reach);

/// The axes of a box that stands on a surface, turned no more than they must be.
struct SurfaceFrame {
    explicit SurfaceFrame(const Vec3& normal);

    Pose pose;       ///< at the world's origin
    int axis = 1;    ///< the one that is normal to the surface
    double side = 1; ///< -1 if that points into it
};

} // namespace pushback
