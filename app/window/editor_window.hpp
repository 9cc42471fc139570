// Runs the editor in a window until the user quits.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace pushback {

struct EditorStart {
    std::filesystem::path file; ///< a scene, or a file to import; empty for the opening scene
    std::optional<int> frame;
    int step = 0;                         ///< from 1; 0 is the whole frame
    std::string mover;                    ///< whose steps are shown; empty for the first
    std::vector<std::string> assignments; ///< PATH=VALUE, made as one edit that can be undone
};

/// Throws std::runtime_error if there is no display or no OpenGL.
void run_editor(const EditorStart& start);

} // namespace pushback
