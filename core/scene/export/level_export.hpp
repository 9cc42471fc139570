// A scene's objects as a model for other programs, each under its id and within 1 mm of its true surface.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// Writes glTF, GLB or OBJ, by the file's extension, and returns what the user should know. It replaces
/// neither one of `inputs` nor a file of another kind; `option` is for that message. Throws InputError.
std::vector<Phrase> export_level(const Scene& scene, const std::filesystem::path& file,
                                 const std::vector<std::filesystem::path>& inputs, std::string_view option);

// What the writers share.

struct ExportedPiece {
    std::string part; ///< empty for the object itself
    TriangleMesh mesh;
};
/// A mesh's named parts, or else one piece. In the object's own frame, without triangles that have no area.
std::vector<ExportedPiece> exported_pieces(const Object& object);
std::string level_gltf(const Scene& scene, bool binary);

} // namespace pushback
