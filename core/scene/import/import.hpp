// Scenes and meshes from other tools' files.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

struct ImportOptions {
    double scale = 1;
    UpAxis up = UpAxis::y;
    bool hulls = false;        ///< one convex hull for each part, in place of one mesh
    bool embed = false;        ///< write the mesh into the scene, in place of naming its file
    bool ignore_names = false; ///< every object collides, whatever its name
};

/// Lower case, with the dot.
std::vector<std::string> import_extensions();

/// A scene to be saved in `folder`. A model gets a mover that stands on its ground. Throws InputError.
Scene import_scene(const std::filesystem::path& file, const std::filesystem::path& folder,
                   const ImportOptions& options = {}, std::vector<std::string>* warnings = nullptr);

/// Reads, or reads again, the mesh that an object names. Throws InputError, and then changes nothing.
/// Returns a warning if the model's names mark collision and `collision_names` is unset, or else nothing.
std::string load_object_mesh(Object& object, const std::filesystem::path& folder);

} // namespace pushback
