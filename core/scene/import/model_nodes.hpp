// A model's nodes one at a time, each about its own origin, so that those which place one shape share it.
#pragma once

#include "core/scene/import/model.hpp"

#include <map>

namespace pushback {

/// A node's transform: first `stretch`, which a pose cannot express, and then `pose`.
struct NodePlacing {
    Pose pose;
    glm::dmat4 stretch{1};
};
/// The stretch is rounded to seven digits, so that copies which differ only by rounding have the same.
NodePlacing node_placing(const ModelFile::Node& node);

class NodeMeshes {
public:
    /// Nodes with equal keys have one mesh.
    using Key = std::tuple<std::size_t, CollisionMark, std::array<double, 9>>;
    static Key key_of(const ModelFile::Node& node);

    /// `file` must outlive this.
    NodeMeshes(const ModelFile& file, double scale, UpAxis up_axis, bool follow_marks)
        : file_(&file), scale_(scale), up_(up_axis), follow_marks_(follow_marks) {}

    /// Stretched, scaled and stood upright. Throws InputError.
    MeshPointer mesh_of(const ModelFile::Node& node);

private:
    const ModelFile* file_;
    double scale_;
    UpAxis up_;
    bool follow_marks_;
    std::map<Key, MeshPointer> meshes_;
};

} // namespace pushback
