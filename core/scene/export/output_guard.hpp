// Keeps a command from writing over a file that the user needs. Each output is checked before the work
// begins.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// What a command writes. An old file's kind is told from its content, since its name may be the mistake.
struct OutputKind {
    const char* name; ///< "a JUnit report"
    bool (*matches)(std::string_view text);
};

namespace output_kind {
extern const OutputKind scene;
extern const OutputKind schema;
extern const OutputKind junit;
extern const OutputKind tune_table;
extern const OutputKind marks;
extern const OutputKind png;
extern const OutputKind svg;
extern const OutputKind gif;
extern const OutputKind html;
extern const OutputKind gltf; ///< or GLB
extern const OutputKind obj;
} // namespace output_kind

/// Throws InputError if `file` is a folder, is one of `inputs` by any name, or holds something of another
/// kind. An empty name, an empty file, a pipe and a device all pass. `option` is for the message: "--junit",
/// or empty in the editor.
void guard_output(std::string_view option, const std::filesystem::path& file, const OutputKind& kind,
                  const std::vector<std::filesystem::path>& inputs = {});

/// The scene's own file, and each file that it names.
std::vector<std::filesystem::path> scene_inputs(const std::filesystem::path& file, Scene scene);

} // namespace pushback
