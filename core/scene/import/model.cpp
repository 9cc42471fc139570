#include "core/scene/import/model.hpp"

#include "core/scene/fields/fields.hpp"
#include "core/scene/import/collision_names.hpp"
#include "core/system/browser.hpp"
#include "core/text/files.hpp"
#include "core/text/legacy_text.hpp"
#include "core/text/strings.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace pushback {
namespace {

/// Parts may each hold a copy of one long list of vertices.
constexpr std::size_t most_model_vertices = 6 * most_model_triangles;

ModelFile file_of_obj(Model model) {
    ModelFile file{.common_vertices = std::move(model.mesh.vertices)};
    for (std::size_t i = 0; i < model.pieces.size(); ++i) {
        const std::span<const Corners> triangles = model.triangles_of(i);
        file.shapes.push_back({{}, {triangles.begin(), triangles.end()}});
        file.nodes.push_back({model.pieces[i], i});
    }
    return file;
}

ModelFile model_in_file(const std::filesystem::path& file, const std::string& extension,
                        const std::string& name, bool with_physics) {
    std::string bytes = read_bytes(file);
    if (bytes.empty()) throw InputError(name + ": the file is empty");
    if (bytes.starts_with("version https://git-lfs"))
        throw InputError(name + ": this is a Git LFS pointer. Fetch the model with git lfs pull");
    if (!bytes.starts_with("Kaydara") && !bytes.starts_with("glTF")) bytes = decode_text(bytes);
    if (extension == ".obj") return file_of_obj(parse_obj(bytes, name));
    // Only a browser's worker holds these readers, so that they are downloaded when first needed.
    if constexpr (in_browser) return read_isolated(bytes, file, with_physics, {});
    return extension == ".fbx" ? read_with_assimp(bytes, file) : read_gltf(bytes, file, with_physics);
}

void decode_node_names(std::vector<ModelFile::Node>& nodes) {
    std::string all;
    for (const ModelFile::Node& node : nodes)
        all += node.piece.name + '\n';
    const LegacyText legacy(all);
    for (ModelFile::Node& node : nodes)
        for (std::string* text : {&node.piece.name, &node.piece.path})
            *text = legacy.utf8(*text);
}

/// "House/Door", of "Town/House/Door".
std::string name_with_parent(const Model::Piece& piece) {
    if (piece.path.size() < piece.name.size() + 2) return piece.name;
    return piece.path.substr(piece.path.rfind('/', piece.path.size() - piece.name.size() - 2) + 1);
}

/// A name that repeats is told apart by its parent's, or else by a number: "Crate~2".
void label_nodes(std::vector<ModelFile::Node>& nodes) {
    std::map<std::string, int> uses;
    for (const ModelFile::Node& node : nodes) {
        ++uses[lower_case(node.piece.name)];
        if (const std::string longer = name_with_parent(node.piece); longer != node.piece.name)
            ++uses[lower_case(longer)];
    }
    std::map<std::string, int> numbers;
    for (ModelFile::Node& node : nodes) {
        Model::Piece& piece = node.piece;
        const std::string stem = piece.name.empty() ? "unnamed" : piece.name;
        piece.label = uses[lower_case(piece.name)] > 1 ? name_with_parent(piece) : piece.name;
        if (!piece.name.empty() && uses[lower_case(piece.label)] == 1) continue;
        do
            piece.label = stem + "~" + std::to_string(++numbers[lower_case(stem)]);
        while (uses.contains(lower_case(piece.label)));
    }
}

/// Makes room for the copies, which a small file can ask any number of.
void reserve_for_nodes(TriangleMesh& mesh, const ModelFile& file, std::span<const ModelFile::Node> nodes) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (const ModelFile::Node& node : nodes) {
        vertices += file.shapes[node.shape].vertices.size();
        triangles += file.shapes[node.shape].triangles.size();
    }
    if (triangles > most_model_triangles || vertices > most_model_vertices)
        throw InputError(file.name + ": cannot read the model: " + over_triangle_limit());
    if (triangles == 0)
        throw InputError(file.name + ": there are no faces in it, so nothing to collide with");
    mesh.vertices.reserve(vertices);
    mesh.triangles.reserve(triangles);
}

/// A mirrored copy still faces outwards.
void append_placed(TriangleMesh& mesh, const TriangleMesh& shape, const glm::dmat4& transform) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec3& vertex : shape.vertices)
        mesh.vertices.emplace_back(transform * glm::dvec4(vertex, 1));
    const bool mirrored = glm::determinant(transform) < 0;
    for (const auto& [a, b, c] : shape.triangles)
        mesh.triangles.push_back({first + (mirrored ? c : a), first + b, first + (mirrored ? a : c)});
}

} // namespace

std::vector<std::string> model_extensions() {
    return {".obj", ".gltf", ".glb", ".fbx"};
}

ModelFile read_model_file(const std::filesystem::path& file, bool with_physics) {
    const std::string name = printable(file.string());
    const std::string extension = lower_case(file.extension().string());
    if (std::ranges::count(model_extensions(), extension) == 0)
        throw InputError(name + ": not a kind of model that can be read. Export it as OBJ, glTF, GLB or FBX");
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored))
        throw InputError(name + ": cannot read: it is not an ordinary file");
    ModelFile model = model_in_file(file, extension, name, with_physics);
    model.name = name;
    for (std::vector<ModelFile::Node>* nodes : {&model.nodes, &model.colliders}) {
        std::erase_if(*nodes,
                      [&](const ModelFile::Node& it) { return model.shapes[it.shape].triangles.empty(); });
        decode_node_names(*nodes);
        label_nodes(*nodes);
    }
    return model;
}

Vec3 stood_upright(const Vec3& point, UpAxis up) {
    if (up == UpAxis::z) return {point.x, point.z, -point.y};
    return up == UpAxis::x ? Vec3(-point.y, point.x, point.z) : point;
}

Model join_nodes(const ModelFile& file, std::span<const ModelFile::Node> nodes, double scale, UpAxis up,
                 bool follow_marks) {
    const std::string& name = file.name;
    Model model;
    reserve_for_nodes(model.mesh, file, nodes);
    for (const ModelFile::Node& node : nodes) {
        model.pieces.emplace_back(node.piece).first_triangle = model.mesh.triangles.size();
        if (file.common_vertices.empty() || nodes.size() == file.nodes.size())
            append_placed(model.mesh, file.shapes[node.shape], node.transform);
        else
            append_triangles(model.mesh, file.common_vertices, file.shapes[node.shape].triangles);
    }
    if (model.mesh.vertices.empty()) model.mesh.vertices = file.common_vertices;

    for (Vec3& vertex : model.mesh.vertices) {
        vertex = stood_upright(vertex, up) * scale + Vec3(0); // The sum turns -0 into 0.
        const double reach = glm::length(vertex);
        if (!std::isfinite(reach) || reach > largest_number)
            throw InputError(name + ": a vertex is not a number, or is more than " +
                             number_text(largest_number) + " m from the origin");
    }

    if (follow_marks) apply_collision_marks(model);
    if (model.mesh.triangles.empty())
        throw InputError(name + ": by the names of its objects, nothing in it collides. Rename them, import "
                                "it with --ignore-names, or set \"collision_names\" to false");
    if (nodes.size() > 1 || !nodes[0].piece.name.empty())
        for (const Model::Piece& piece : model.pieces)
            model.mesh.parts.push_back(piece.part());
    return model;
}

} // namespace pushback
