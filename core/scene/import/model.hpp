// The triangles of another tool's 3D file.
#pragma once

#include "core/scene/parts/mesh_parts.hpp"

#include <glm/ext/matrix_double4x4.hpp>

#include <functional>

namespace pushback {

inline constexpr std::size_t most_model_triangles = 10000000;

/// What an object's name says about its collision.
enum class CollisionMark : std::uint8_t {
    none,
    triangles,           ///< -col, -colonly
    hull,                ///< -convcol, -convcolonly
    hulls_for_mesh,      ///< UCX_, UBX_, USP_, UCP_: a hull of each part, in place of the mesh that it names
    ghost,               ///< -navmesh
    ghost_with_children, ///< -noimp
};

struct Model {
    TriangleMesh mesh;
    /// Each of the file's objects, as a run of the mesh's triangles.
    struct Piece {
        std::string name;
        std::size_t first_triangle = 0;
        CollisionMark mark = CollisionMark::none;
        std::string path = {};  ///< as in MeshPart
        std::string label = {}; ///< the name, made unique in the file

        MeshPart part() const { return {label, static_cast<int>(first_triangle), path == label ? "" : path}; }
    };
    std::vector<Piece> pieces;

    std::span<const Corners> triangles_of(std::size_t piece) const;
};

/// A model as its file has it: each shape once, however many nodes place it.
struct ModelFile {
    struct Node {
        Model::Piece piece;
        std::size_t shape = 0;
        glm::dmat4 transform{1};
        ShapeKind kind = ShapeKind::mesh; ///< a collider may be any solid, which its shape then approaches
        Vec3 size{0};                     ///< of a box, a sphere or a capsule: full lengths
    };
    std::string name; ///< for messages
    std::vector<TriangleMesh> shapes;
    std::vector<Vec3> common_vertices; ///< OBJ has one list for all its shapes, and they have none
    std::vector<Node> nodes;           ///< what is seen
    // What the file's physics says.
    std::vector<Node> colliders;
    std::vector<std::string> triggers;
    std::vector<std::string> moving_bodies;

    const std::vector<Node>& solid_nodes() const { return colliders.empty() ? nodes : colliders; }
};

/// Those that read_model_file() knows, as in ".obj".
std::vector<std::string> model_extensions();

/// An OBJ, glTF, GLB or FBX file. Colliders are read only `with_physics`. Throws InputError.
ModelFile read_model_file(const std::filesystem::path& file, bool with_physics = false);
/// With the nodes' transforms applied, then scaled and stood upright. It has at least one triangle. Throws
/// InputError.
Model join_nodes(const ModelFile& file, std::span<const ModelFile::Node> nodes, double scale, UpAxis up,
                 bool follow_marks);
Vec3 stood_upright(const Vec3& point, UpAxis up);

std::vector<Vec3> distinct_points(std::vector<Vec3> points);
/// The hull of a piece, or with `each_part` of each of its joined parts.
std::vector<TriangleMesh> piece_hulls(const Model& model, std::size_t piece, bool each_part);
/// For each triangle, a number from 0 that is shared by those joined to it at corners in the same place.
std::vector<std::size_t> joined_groups(const std::vector<Vec3>& vertices, std::span<const Corners> triangles);

// The readers. They leave names in the file's own encoding.

/// OBJ has a reader of its own, which keeps doubles and names the line of a fault. Assimp does neither.
Model parse_obj(std::string_view text, const std::string& name);
ModelFile read_gltf(std::string_view bytes, const std::filesystem::path& file, bool with_physics);
ModelFile read_with_assimp(std::string_view bytes, const std::filesystem::path& file);

// What the readers share.

/// Calls `read` in a child process. The rest is what the reader was given. The file's name is put before the
/// message of an InputError.
ModelFile read_isolated(std::string_view bytes, const std::filesystem::path& file, bool with_physics,
                        const std::function<ModelFile()>& read);
/// For start_program().
void repeat_model_read(std::string_view request);
/// The path of a node below another.
std::string path_below(const std::string& path, const std::string& name);
/// Appends the triangles of a polygon of the mesh's vertices, which need not be convex.
void add_polygon(TriangleMesh& mesh, std::vector<std::uint32_t> corners);
/// The number that the artist typed: 0.1, and not 0.10000000149.
double widened_float(float number);
/// To nine decimals, so that the scene reads 90 and not 89.99999999999999.
Vec3 without_noise(const Vec3& numbers);
/// Throws InputError unless it is below `count`. `whose` is for the message: "a face's".
std::size_t checked_index(double index, std::size_t count, const char* whose);
std::string over_triangle_limit();

} // namespace pushback
