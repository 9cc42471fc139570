// What the editor remembers between runs, in the user's config folder.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pushback {

struct Preferences {
    bool light = false;
    double ui_scale = 0; ///< 0 follows the desktop
    std::string language = "en";
    int window_width = 1440;
    int window_height = 880;
    bool window_maximised = false;
    double list_width = 200; ///< these three are in pixels at a UI scale of 1
    double inspector_width = 300;
    double bottom_height = 210;
    double main_view_share = 0.66; ///< of the views' width
    double top_view_share = 0.5;   ///< of the small views' height
    double timeline_share = 0.56;  ///< of the bottom area's width
    bool snap = true;
    bool snap_to_objects = true;
    double grid_step = 0.25; ///< metres
    double angle_step = 15;  ///< degrees
    double autosave_seconds = 2;
    std::vector<std::string> recent; ///< newest first

    void add_recent(const std::filesystem::path& file);
    bool operator==(const Preferences&) const = default;
};

/// The defaults if there is no file. What is sound in a damaged file is kept, the file itself is copied to
/// `<file>.bad`, and `complaint` says so.
Preferences load_preferences(const std::filesystem::path& file, std::string& complaint);
/// Throws InputError.
void save_preferences(const Preferences& preferences, const std::filesystem::path& file);

} // namespace pushback
