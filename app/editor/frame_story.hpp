// The frame that is shown, in words: its steps, why it went so, and what to try.
#pragma once

#include "app/editor/editor.hpp"
#include "app/editor/play_rows.hpp"
#include "core/analysis/explain/explanation.hpp"

namespace pushback {

struct FrameStory {
    std::vector<StepRow> rows;
    std::optional<Explanation> why; ///< none in a 2D scene, or with no mover
    std::optional<Remedy> remedy;   ///< looked for only while paused
};

/// Worked out again only when the playback has changed.
const FrameStory& frame_story(const Editor& editor);
/// Makes the story's remedy an edit. The run is pinned first, unless one is, so that both paths show.
void try_remedy(Editor& editor);

} // namespace pushback
