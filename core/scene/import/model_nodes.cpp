#include "core/scene/import/model_nodes.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

Vec3 to_seven_digits(const Vec3& column) {
    const double length = glm::length(column);
    if (length < 1e-12 || length > 1e6) return column;
    // By tens, and not by pow(), which differs between systems. The steps lie away from round numbers.
    double tens = 1;
    while (length * tens < 0.7e6)
        tens *= 10;
    return glm::round(column * tens) / tens + Vec3(0);
}

} // namespace

NodePlacing node_placing(const ModelFile::Node& node) {
    const glm::dmat3 linear(node.transform);
    glm::dmat3 axes(1);
    // A mirror goes into the stretch, along X.
    const Vec3 across = glm::cross(linear[1], linear[2]);
    if (glm::length(across) > 1e-9 * glm::length(linear[1]) * glm::length(linear[2])) {
        axes[0] = glm::normalize(across);
        axes[1] = glm::normalize(linear[1]);
        axes[2] = glm::cross(axes[0], axes[1]);
    }
    glm::dmat3 stretch = glm::transpose(axes) * linear;
    for (int i = 0; i < 3; ++i)
        stretch[i] = to_seven_digits(stretch[i]);
    return {{Vec3(node.transform[3]), glm::quat_cast(axes)}, glm::dmat4(stretch)};
}

NodeMeshes::Key NodeMeshes::key_of(const ModelFile::Node& node) {
    const glm::dmat4 m = node_placing(node).stretch;
    return {node.shape,
            node.piece.mark,
            {m[0].x, m[0].y, m[0].z, m[1].x, m[1].y, m[1].z, m[2].x, m[2].y, m[2].z}};
}

MeshPointer NodeMeshes::mesh_of(const ModelFile::Node& node) {
    MeshPointer& known = meshes_[key_of(node)];
    if (!known) {
        // It goes by its objects' names, and has none of its own.
        const ModelFile::Node alone{{.mark = node.piece.mark}, node.shape, node_placing(node).stretch};
        known = Shape::make_mesh(join_nodes(*file_, {&alone, 1}, scale_, up_, follow_marks_).mesh).mesh;
    }
    return known;
}

} // namespace pushback
