// A run's record, boiled down for the timeline: columns to draw, and places to jump to.
#pragma once

#include "app/editor/playback/run_record.hpp"

#include <array>

namespace pushback {

enum class Plot : std::uint8_t { speed, height, depth, iterations };
inline constexpr std::size_t plot_count = 4;

double plot_value(const RunRecord& record, std::size_t mover, Plot plot, std::size_t sample);

/// All the frames under one column of the timeline, so that nothing brief is lost between pixels.
struct TimelineColumn {
    int first = 0; ///< frames, inclusive
    int last = 0;
    std::uint8_t marks = 0;
    Buttons buttons = 0;
    std::uint32_t track_marks = 0;
    ColliderId blocker = no_collider;
    std::array<Range, plot_count> plots{};
};

/// At most `most` columns, for those of the frames that have been recorded.
std::vector<TimelineColumn> timeline_columns(const RunRecord& record, std::size_t mover, int first, int last,
                                             int most);

/// These find the nearest frame after (direction 1) or before (-1) this one at which something begins.
/// A contact begins when the mover is blocked by something new; in a 2D scene, when any track's mark does.
std::optional<int> next_contact(const RunRecord& record, std::size_t mover, int frame, int direction);
std::optional<int> next_track_mark(const RunRecord& record, std::uint32_t tracks, int frame, int direction);
/// Landing, or leaving the ground.
std::optional<int> next_ground_change(const RunRecord& record, std::size_t mover, int frame, int direction);
/// One of these buttons goes down.
std::optional<int> next_press(const RunRecord& record, std::size_t mover, Buttons buttons, int frame,
                              int direction);
std::optional<int> next_event(const RunRecord& record, int frame, int direction);
/// A failed controller or expectation, or any mover crushed, wedged or out of iterations.
std::optional<int> next_failure(const RunRecord& record, int frame, int direction);

} // namespace pushback
