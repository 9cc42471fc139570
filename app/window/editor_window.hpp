// Runs the editor in a window until the user quits.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace pushback {

struct Application;

struct EditorStart {
    std::filesystem::path file; ///< a scene, or a file to import; empty for the opening scene
    std::optional<int> frame;
    int step = 0;                         ///< from 1; 0 is the whole frame
    std::string mover;                    ///< whose steps are shown; empty for the first
    std::vector<std::string> assignments; ///< PATH=VALUE, made as one edit that can be undone
};

/// Throws std::runtime_error if there is no display or no OpenGL.
void run_editor(const EditorStart& start);

/// What owns the main loop in the editor's place, and may end it with no warning: a web page.
struct EditorHost {
    std::filesystem::path autosave_folder;
    std::function<void(Application&)> open;
    /// After each turn. `work_kept` is false while there are edits that the autosave lacks.
    std::function<void(Application&, bool work_kept)> attend;
};

/// Returns once the window has its loop. The editor lasts as long as the program.
void run_hosted_editor(const EditorHost& host);

} // namespace pushback
