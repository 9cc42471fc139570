// What is wrong with a scene. The reader turns each path into a line of the file.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

struct Problem {
    std::string path;    ///< such as "probes[2].radius"
    std::string message; ///< what is wrong, and what would be right
    bool warning = false;
};

class Problems {
public:
    void error(std::string path, std::string message);
    void warn(std::string path, std::string message);
    /// Makes each error so far a warning.
    void forgive();

    const std::vector<Problem>& all() const { return all_; }
    const Problem* first_error() const;

private:
    std::vector<Problem> all_;
};

/// "probes[2]", or "probes[2].radius" with a key.
std::string item_path(std::string_view list, std::size_t index, std::string_view key = {});

/// Everything that the reader would refuse or warn of: ranges, ids, references, shapes, limits.
Problems validate_scene(const Scene& scene);
/// What the ranges of a shape's fields cannot say: a flat convex floor, a capsule's height and so on.
void check_shape(const Shape& shape, const std::string& path, Problems& problems);

/// Why an expectation could never be judged; empty if it can. Only a warning when a scene is read, so that
/// a run can be shortened without losing its expectations.
std::string expectation_flaw(const Scene& scene, const Expectation& expectation);

/// Reads the meshes, profiles, scripts and pictures that the scene names. load_scene does this itself. A mesh
/// that cannot be read is left with no triangles.
void load_scene_files(Scene& scene, const std::filesystem::path& folder, Problems& problems);
bool mesh_is_missing(const Object& object);

} // namespace pushback
