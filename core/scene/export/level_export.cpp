#include "core/scene/export/level_export.hpp"

#include "core/geometry/triangles.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/import/collision_names.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pushback {
namespace {

/// Metres that a round shape's faces may lie inside it. The rest of the millimetre is for glTF's floats.
constexpr double export_sag = 0.0007;

/// The middle of a face that spans the angle a each way is about r a^2 / 4 too deep.
int sides_for_export(const Object& object) {
    if (object.shape.kind != ShapeKind::sphere && object.shape.kind != ShapeKind::capsule) return 4;
    const double sides = 4 * std::ceil(std::numbers::pi / 4 * std::sqrt(object.shape.radius / export_sag));
    if (sides * sides > 2e6)
        throw InputError(in_quotes(object.id) +
                         " is too large to be made of triangles to 1 mm. The limit is a radius of 140 m");
    return std::max(16, static_cast<int>(sides));
}

std::string obj_name(const std::string& id) {
    std::string name = printable(id);
    // These would begin a comment, or join the next line.
    std::ranges::replace_if(name, [](char it) { return it == '#' || it == '\\'; }, '_');
    return name;
}

std::string level_obj(const Scene& scene) {
    std::string text = "# Made by Pushback. Metres, with Y up.\n";
    std::size_t first = 1;
    for (const Object& object : scene.objects) {
        text += "o " + obj_name(object.id) + "\n";
        const Pose pose = object.pose();
        for (const auto& [part, mesh] : exported_pieces(object)) {
            if (!part.empty()) text += "g " + obj_name(part) + "\n";
            for (const Vec3& vertex : mesh.vertices) {
                const Vec3 at = glm::round(pose.to_world(vertex) * 1e6) / 1e6 + Vec3(0);
                text += fmt::format("v {} {} {}\n", number_text(at.x), number_text(at.y), number_text(at.z));
            }
            for (const auto& [a, b, c] : mesh.triangles)
                text += fmt::format("f {} {} {}\n", first + a, first + b, first + c);
            first += mesh.vertices.size();
        }
    }
    return text;
}

std::vector<Phrase> level_export_notes(const Scene& scene, std::size_t bytes) {
    std::vector<Phrase> notes;
    if (std::ranges::any_of(scene.objects, [](const Object& object) { return object.motion.moves(); }))
        notes.push_back({"Objects that move are written where they start.", {}});
    const auto marked = std::ranges::find_if(
        scene.objects, [](const Object& object) { return collision_mark(object.id) != CollisionMark::none; });
    if (marked != scene.objects.end())
        notes.push_back(
            {"Names such as {0} mark what collides. To bring all of it back, import it with names ignored.",
             {in_quotes(marked->id)}});
    if (bytes > largest_file)
        notes.push_back({"The file is too large to be imported again. GLB is the smallest kind.", {}});
    return notes;
}

} // namespace

std::vector<ExportedPiece> exported_pieces(const Object& object) {
    if (mesh_is_missing(object))
        throw InputError(in_quotes(object.id) + " cannot be exported, because its file is missing");
    std::vector<ExportedPiece> pieces;
    const TriangleMesh* named = object.shape.kind == ShapeKind::mesh ? object.shape.mesh.get() : nullptr;
    if (named != nullptr && named->parts.size() > 1) {
        append_triangles(pieces.emplace_back().mesh, named->vertices, unnamed_triangles(*named));
        for (std::size_t i = 0; i < named->parts.size(); ++i) {
            pieces.emplace_back().part = named->parts[i].name;
            append_triangles(pieces.back().mesh, named->vertices, part_triangles(*named, i));
        }
    } else {
        pieces.push_back({"", shape_triangles(object.shape, sides_for_export(object))});
    }
    for (ExportedPiece& piece : pieces)
        std::erase_if(piece.mesh.triangles, [&at = piece.mesh.vertices](const Corners& it) {
            return !has_area(at[it[0]], at[it[1]], at[it[2]]);
        });
    std::erase_if(pieces, [](const ExportedPiece& piece) { return piece.mesh.triangles.empty(); });
    return pieces;
}

std::vector<Phrase> export_level(const Scene& scene, const std::filesystem::path& file,
                                 const std::vector<std::filesystem::path>& inputs, std::string_view option) {
    const std::string extension = lower_case(file.extension().string());
    const bool obj = extension == ".obj";
    guard_output(option, file, obj ? output_kind::obj : output_kind::gltf, inputs);
    if (!obj && extension != ".gltf" && extension != ".glb")
        throw InputError(printable(file.string()) + ": the name must end in .gltf, .glb or .obj");
    if (scene.objects.empty()) throw InputError("the scene has no 3D objects, so there is nothing to export");
    const std::string bytes = obj ? level_obj(scene) : level_gltf(scene, extension == ".glb");
    make_folder(file.parent_path());
    write_file(file, bytes);
    return level_export_notes(scene, bytes.size());
}

} // namespace pushback
