// The triangles of another tool's 3D file.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

inline constexpr std::size_t most_model_triangles = 10000000;

struct Model {
    TriangleMesh mesh;
    /// Each of the file's objects, as a run of the mesh's triangles.
    struct Piece {
        std::string name;
        std::size_t first_triangle = 0;
    };
    std::vector<Piece> pieces;
};

/// Those that read_model() knows, as in ".obj".
std::vector<std::string> model_extensions();

/// An OBJ, glTF, GLB or FBX file with its nodes' transforms applied, then scaled and stood upright.
/// It has at least one triangle. Throws InputError.
Model read_model(const std::filesystem::path& file, double scale = 1, UpAxis up = UpAxis::y);

/// OBJ has a reader of its own, which keeps doubles and names the line of a fault. Assimp does neither.
Model parse_obj(std::string_view text, const std::string& name);
Model read_with_assimp(const std::filesystem::path& file);

/// Appends the triangles of a polygon of the mesh's vertices, which need not be convex.
void add_polygon(TriangleMesh& mesh, std::vector<std::uint32_t> corners);
/// For each triangle, a number from 0 that is shared by those joined to it at corners in the same place.
std::vector<std::size_t> joined_groups(const std::vector<Vec3>& vertices,
                                       std::span<const std::array<std::uint32_t, 3>> triangles);

} // namespace pushback
