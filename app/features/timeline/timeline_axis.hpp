// The timeline's axis of frames: which are in view, the ruler, the playhead, and scrubbing.
#pragma once

#include "app/editor/editor.hpp"

#include <imgui.h>

namespace pushback {

class TimelineAxis {
public:
    /// Takes its place on the screen, and scrolls if the playhead has moved out of view.
    void lay_out(float left, float right, const Playback& playback);

    float left() const { return left_; }
    float right() const { return right_; }
    /// The frames in view.
    int first() const { return static_cast<int>(start_); }
    int last() const;
    bool shows(int frame) const { return frame >= first() && frame <= last(); }
    /// Frame n fills the space from x(n) to x(n + 1).
    float x(double frame) const;
    int frame_at(float x) const;

    void draw_ruler(ImDrawList& draw, float top, float bottom, const Palette& palette) const;
    void draw_playhead(ImDrawList& draw, const Playback& playback, float top, float bottom,
                       const Palette& palette) const;
    /// An item at the cursor. A left drag scrubs, a right or middle drag pans, and the wheel zooms.
    void scrub(Editor& editor, float height);

private:
    double place_at(float x) const { return start_ + (x - left_) / (right_ - left_) * span_; }

    float left_ = 0;
    float right_ = 1;
    double start_ = 0; ///< frames
    double span_ = 1;
    double total_ = 1;
    int seen_frame_ = 0;
};

} // namespace pushback
