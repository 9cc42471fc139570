// The two parts of the timeline's panel.
#pragma once

#include "app/features/compare/comparison.hpp"
#include "app/features/timeline/run_summary.hpp"
#include "app/features/timeline/timeline_axis.hpp"

namespace pushback {

struct TimelineView {
    TimelineAxis axis;
    std::vector<TimelineColumn> columns;
    std::tuple<std::uint64_t, std::size_t, int, int, int> columns_key;
    std::optional<Plot> enlarged; ///< shown alone
};

void draw_transport(Editor& editor);
void draw_tracks(Editor& editor, TimelineView& view, const Comparison& comparison);

} // namespace pushback
