// Godot's shapes as Pushback's, which have no scale.
#pragma once

#include "pushback/scene.hpp"

#include <glm/ext/matrix_double3x3.hpp>

namespace pushback {

struct GodotShape {
    std::string type; ///< its class, such as BoxShape3D
    double radius = 0;
    double height = 0;
    /// A box's size; a point of a plane and its normal; a hull's points; or three for each triangle.
    std::vector<Vec3> points;
    /// What has been made of the triangles, for each stretch, so that placements share it.
    std::vector<std::pair<glm::dmat3, Shape>> meshes;
};

/// Gives the item this shape, under a transform that may scale, shear and mirror. False if that leaves
/// nothing to collide with.
bool place_godot_shape(Item& item, GodotShape& shape, const glm::dmat3& basis, const Vec3& origin);

} // namespace pushback
