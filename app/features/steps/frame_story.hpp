// The frame that is shown, in words: its steps, why it went so, and what to try.
#pragma once

#include "app/editor/editor.hpp"
#include "core/analysis/explain/jump_verdict.hpp"
#include "core/system/jobs.hpp"

namespace pushback {

struct FrameStory {
    std::vector<StepRow> rows;
    std::optional<Explanation> why; ///< none if nothing moves
    std::optional<Remedy> remedy;   ///< looked for only while paused
    bool replaying = false;         ///< it is still being looked for
    bool too_far_to_replay = false;
};

class FrameStories {
public:
    /// Worked out again only when the playback has changed.
    const FrameStory& of(const Playback& playback);
    /// Call it each frame. Someone else's controller may be slow, so its replays are made in the background.
    void update(Editor& editor);

private:
    /// What replays add to a frame's own explanation.
    struct Advice {
        std::optional<Explanation> jump; ///< says more than that does
        std::optional<Remedy> remedy;
        bool too_far_to_replay = false;
    };
    struct Asked {
        std::uint64_t revision = 0;
        std::size_t mover = 0;
        Frame frame;
        Explanation why;
        std::shared_ptr<const Simulation>
            earlier; ///< than the frame, and than any jump or press that it is in

        bool operator==(const Asked& other) const { return revision == other.revision; }
    };
    using SimulationAt = std::function<Simulation(int frame)>;
    static Advice advise(const Asked& asked, const SimulationAt& at, JumpVerdicts& verdicts,
                         bool wants_remedy);
    static Advice advise_slowly(const Asked& asked, JobControl& job);
    void tell(const Playback& playback);
    void take(const Advice& advice);

    FrameStory story_;
    JumpVerdicts verdicts_;
    std::pair<std::shared_ptr<const Scene>, std::size_t> verdicts_of_; ///< and of which mover
    std::optional<std::uint64_t> revision_;
    Asked asked_;
    LatestResult<Asked, Advice> slow_advice_{advise_slowly};
};

} // namespace pushback
