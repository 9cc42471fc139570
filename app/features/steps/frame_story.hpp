// The frame that is shown, in words: its steps, why it went so, and what to try.
#pragma once

#include "app/editor/editor.hpp"
#include "core/analysis/explain/jump_verdict.hpp"

namespace pushback {

struct FrameStory {
    std::vector<StepRow> rows;
    std::optional<Explanation> why; ///< none if nothing moves
    std::optional<Remedy> remedy;   ///< looked for only while paused
};

class FrameStories {
public:
    /// Worked out again only when the playback has changed.
    const FrameStory& of(const Playback& playback);

private:
    FrameStory tell(const Playback& playback);

    FrameStory story_;
    JumpVerdicts verdicts_;
    std::pair<std::shared_ptr<const Scene>, std::size_t> verdicts_of_; ///< and of which mover
    std::optional<std::uint64_t> revision_;
};

} // namespace pushback
