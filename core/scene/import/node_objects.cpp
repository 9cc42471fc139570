// A model as an object for each of its nodes.
#include "core/scene/import/node_objects.hpp"

#include "core/scene/fields/fields.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/import/model_nodes.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace pushback {
namespace {

/// Below both of these, one object is handier and costs little.
constexpr std::size_t many_copies = 100;
constexpr std::size_t many_copied_triangles = 100000;

/// With a '/' at its end, or empty.
std::string_view path_above(const Model::Piece& piece) {
    return std::string_view(piece.path)
        .substr(0, piece.path.size() - std::min(piece.path.size(), piece.name.size()));
}

/// Of the part of the path that all share. It would make a group that every click selects.
std::size_t common_path_length(std::span<const ModelFile::Node> nodes) {
    std::string_view common = nodes.empty() ? "" : path_above(nodes[0].piece);
    for (const ModelFile::Node& node : nodes)
        while (!path_above(node.piece).starts_with(common))
            common = common.substr(0, common.substr(0, common.size() - 1).rfind('/') + 1);
    return common.size();
}

/// A primitive stays one, unless it is stretched out of its kind.
Shape convex_of_node(const ModelFile& file, const ModelFile::Node& node, const glm::dmat3& stretch) {
    const Vec3 by = glm::abs(Vec3(stretch[0].x, stretch[1].y, stretch[2].z));
    const Vec3 size = without_noise(node.size * by);
    const double slack = 1e-5 * glm::length(by);
    const bool square = glm::length(Vec3(stretch[0].y, stretch[0].z, stretch[2].y)) < slack &&
                        std::min({size.x, size.y, size.z}) > 0;
    const bool even = square && glm::distance(by, Vec3(by.y)) < slack;
    if (node.kind == ShapeKind::box && square) return Shape::make_box(size);
    if (node.kind == ShapeKind::sphere && even) return Shape::make_sphere(size.x / 2);
    if (node.kind == ShapeKind::capsule && even)
        return Shape::make_capsule(size.x / 2, std::max(size.x, size.y));
    std::vector<Vec3> points = file.shapes[node.shape].vertices;
    for (Vec3& point : points)
        point = without_noise(stretch * point);
    return Shape::make_hull(distinct_points(convex_hull(distinct_points(std::move(points))).vertices));
}

void check_node_reach(const ModelFile& file, const ModelFile::Node& node, double scale) {
    double reach = 1 + glm::length(node.size);
    if (node.kind == ShapeKind::hull)
        for (const Vec3& vertex : file.shapes[node.shape].vertices)
            reach = std::max(glm::length(vertex), reach);
    double far = glm::length(node.transform[3]);
    for (int i = 0; i < 3; ++i)
        far += reach * glm::length(node.transform[i]);
    if (std::isfinite(far) && far * scale <= largest_number) return;
    throw InputError(file.name + ": the place of " + in_quotes(node.piece.label) +
                     " is not a number, or is more than " + number_text(largest_number) +
                     " m from the origin");
}

} // namespace

bool repeats_shapes(const ModelFile& file) {
    std::map<NodeMeshes::Key, std::size_t> copies;
    std::size_t copied_triangles = 0;
    for (const ModelFile::Node& node : file.nodes) {
        if (!std::isfinite(glm::determinant(node.transform))) return false;
        const std::size_t count = ++copies[NodeMeshes::key_of(node)];
        if (count > 1) copied_triangles += file.shapes[node.shape].triangles.size();
        if (count >= many_copies || copied_triangles >= many_copied_triangles) return true;
    }
    return false;
}

void add_node_objects(SourceLevel& level, const ModelFile& file, std::span<const ModelFile::Node> nodes,
                      const LevelRequest& request) {
    const ImportOptions& options = request.options;
    if (nodes.size() > scene_record().find("objects")->most)
        throw InputError(file.name + ": it has more parts than a scene can have objects");
    const MeshSource source{file_name_from(request.folder, request.file), request.scale, options.up,
                            !options.ignore_names};
    const Quat upright =
        glm::quat_cast(glm::dmat3(stood_upright({1, 0, 0}, options.up), stood_upright({0, 1, 0}, options.up),
                                  stood_upright({0, 0, 1}, options.up)));
    const std::size_t root = common_path_length(nodes);
    NodeMeshes meshes(file, request.scale, options.up, !options.ignore_names);
    for (const ModelFile::Node& node : nodes) {
        request.report(0.5 +
                       0.5 * static_cast<double>(&node - nodes.data()) / static_cast<double>(nodes.size()));
        check_node_reach(file, node, request.scale);
        const auto [pose, stretch] = node_placing(node);
        const Model::Piece& piece = node.piece;
        Object object;
        object.id = piece.label;
        object.group = path_above(piece).substr(root);
        if (object.group.ends_with('/')) object.group.pop_back();
        object.position = without_noise(stood_upright(pose.position, options.up) * request.scale);
        Quat rotation = upright * pose.rotation;
        if (node.kind == ShapeKind::mesh) {
            object.shape = {.kind = ShapeKind::mesh, .mesh = meshes.mesh_of(node)};
            rotation *= glm::conjugate(upright); // the mesh is upright already
            if (!options.embed) (object.source = source).part = piece.label;
        } else {
            object.shape = convex_of_node(file, node, glm::dmat3(stretch) * request.scale);
            Problems problems;
            check_shape(object.shape, "", problems);
            if (problems.first_error() != nullptr) {
                level.left_out.push_back({piece.label, "a collider of no size"});
                continue;
            }
        }
        object.rotation = without_noise(degrees_from_rotation(rotation));
        level.objects.push_back(std::move(object));
    }
}

} // namespace pushback
