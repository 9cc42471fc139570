// The parts of a picture that can be switched on and off. Scenes store their names, so names never change.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pushback {

struct OverlayInfo {
    const char* name;
    const char* title; ///< English, for a menu
    const char* help;
    bool usual; ///< shown unless switched off
};

/// Every overlay, in the order of a menu.
const std::vector<OverlayInfo>& overlay_table();

struct Overlays {
    std::vector<std::string> changes; ///< as in Shot::overlays

    bool on(std::string_view name) const;
    void set(std::string_view name, bool shown);
    bool operator==(const Overlays&) const = default;
};

/// Throws InputError for a name that is not in the table.
void check_overlays(const std::vector<std::string>& changes);

} // namespace pushback
