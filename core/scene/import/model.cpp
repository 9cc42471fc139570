#include "core/scene/import/model.hpp"

#include "core/scene/fields/fields.hpp"
#include "core/scene/import/collision_names.hpp"
#include "core/text/files.hpp"
#include "core/text/legacy_text.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

Model model_in_file(const std::filesystem::path& file, const std::string& extension,
                    const std::string& name) {
    std::string bytes = read_bytes(file);
    if (bytes.empty()) throw InputError(name + ": the file is empty");
    if (bytes.starts_with("version https://git-lfs"))
        throw InputError(name + ": this is a Git LFS pointer. Fetch the model with git lfs pull");
    if (!bytes.starts_with("Kaydara") && !bytes.starts_with("glTF")) bytes = decode_text(bytes);
    if (extension == ".obj") return parse_obj(bytes, name);
    return extension == ".fbx" ? read_with_assimp(bytes, file) : read_gltf(bytes, file);
}

void decode_piece_names(std::vector<Model::Piece>& pieces) {
    std::string all;
    for (const Model::Piece& piece : pieces)
        all += piece.name + '\n';
    const LegacyText legacy(all);
    for (Model::Piece& piece : pieces)
        piece.name = legacy.utf8(piece.name);
}

} // namespace

std::vector<std::string> model_extensions() {
    return {".obj", ".gltf", ".glb", ".fbx"};
}

Model read_model(const std::filesystem::path& file, double scale, UpAxis up, bool follow_marks) {
    const std::string name = printable(file.string());
    const std::string extension = lower_case(file.extension().string());
    if (std::ranges::count(model_extensions(), extension) == 0)
        throw InputError(name + ": not a kind of model that can be read. Export it as OBJ, glTF, GLB or FBX");
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored))
        throw InputError(name + ": cannot read: it is not an ordinary file");
    Model model = model_in_file(file, extension, name);
    if (model.mesh.triangles.empty())
        throw InputError(name + ": there are no faces in it, so nothing to collide with");

    for (Vec3& vertex : model.mesh.vertices) {
        if (up == UpAxis::z) vertex = {vertex.x, vertex.z, -vertex.y};
        if (up == UpAxis::x) vertex = {-vertex.y, vertex.x, vertex.z};
        vertex = vertex * scale + Vec3(0); // The sum turns -0 into 0.
        const double reach = glm::length(vertex);
        if (!std::isfinite(reach) || reach > largest_number)
            throw InputError(name + ": a vertex is not a number, or is more than " +
                             number_text(largest_number) + " m from the origin");
    }
    decode_piece_names(model.pieces);
    if (follow_marks) model.left_out = apply_collision_marks(model);
    if (model.mesh.triangles.empty())
        throw InputError(name + ": by the names of its objects, nothing in it collides. Rename them, import "
                                "it with --ignore-names, or set \"collision_names\" to false");
    return model;
}

} // namespace pushback
