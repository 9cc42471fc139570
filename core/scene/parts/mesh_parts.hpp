// The named parts of meshes, and meshes that objects share.
#pragma once

#include "pushback/scene.hpp"

#include <functional>
#include <span>

namespace pushback {

using MeshPointer = std::shared_ptr<const TriangleMesh>;
using Corners = std::array<std::uint32_t, 3>;

/// With the parts that were left out.
const MeshPointer& whole_mesh(const MeshPointer& mesh);
/// Null if the triangle is in no named part.
const MeshPart* part_at(const TriangleMesh& mesh, int triangle);
/// The name of the part that a collider's triangle is in. Empty if there is none.
std::string mesh_part_name(const Scene& scene, const Part& part);
std::span<const Corners> part_triangles(const TriangleMesh& mesh, std::size_t part);
/// Those before the first part.
std::span<const Corners> unnamed_triangles(const TriangleMesh& mesh);

/// Copies only the vertices that the triangles use.
void append_triangles(TriangleMesh& to, const std::vector<Vec3>& vertices,
                      std::span<const Corners> triangles);
/// The whole mesh, less the parts that the patterns choose. Those stay in its list, with no triangles.
/// Throws InputError if nothing would be left.
MeshPointer without_parts(const MeshPointer& mesh, std::span<const std::string> patterns);
/// A changed copy. The parts that were left out get the same change.
MeshPointer changed_mesh(const TriangleMesh& mesh, const std::function<void(TriangleMesh&)>& change);

/// Makes the objects whose meshes are equal hold one.
void share_equal_meshes(Scene& scene);
/// The same run, told by the numbers of triangles.
Scene without_part_names(Scene scene);

} // namespace pushback
