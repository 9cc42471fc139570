// The interface's fonts. Thousands of Japanese glyphs at every size would be slow to draw and too large for a
// texture, so characters beyond Latin-1 are added when a frame first shows them.
#pragma once

#include <imgui.h>

#include <set>
#include <span>
#include <vector>

namespace pushback {

class UiFonts {
public:
    /// Call between frames. Builds the fonts again if the scale has changed or characters were missed.
    void prepare(float scale, bool force);
    /// Looks through a finished frame. True if it lacked characters, and so should not be shown.
    bool note_missing(const ImDrawData& frame);

private:
    std::set<int> wanted_{0x00D7, 0x2013, 0x2014, 0x2019, 0x2022, 0x2026, 0x2192, 0x2212};
    std::vector<ImWchar> ranges_;
    std::span<const unsigned char> japanese_; ///< empty until it is wanted, and has come
    bool stale_ = true;
};

} // namespace pushback
