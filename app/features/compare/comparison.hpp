// The other runs that are shown: one that was pinned, one that a game logged, and those of other controllers.
#pragma once

#include "app/features/compare/rivals.hpp"

#include <list>

namespace pushback {

class Comparison {
public:
    const GhostRun& pinned() const { return pinned_; }
    const GhostRun& logged() const { return logged_; }
    /// The scene's expectations judged on the log. Null while they are worked out, or with no log.
    const std::vector<Verdict>* logged_verdicts() const;

    void pin(Editor& editor);
    void unpin() { pinned_ = {}; }
    /// Throws InputError, and then keeps the log that it had.
    void load_log(Editor& editor, const std::filesystem::path& file);
    void drop_log() { logged_ = {}; }

    const std::list<RivalRun>& rivals() const { return rivals_; }
    /// Shows it, or stops showing it.
    void toggle_rival(const Rival& rival);
    static Color rival_color(const Palette& palette, std::size_t index);

    void update(Editor& editor);
    void draw(const Editor& editor, Diagram& diagram) const;

private:
    using Judged = std::pair<std::shared_ptr<const Scene>, std::shared_ptr<const std::vector<LoggedPath>>>;
    static std::vector<Verdict> judge(const Judged& input, JobControl& job);
    void update_rivals(Editor& editor);

    GhostRun pinned_;
    GhostRun logged_;
    std::list<RivalRun> rivals_;
    LatestResult<Judged, std::vector<Verdict>> verdicts_{judge};
    bool verdicts_current_ = false;
    std::optional<std::uint64_t> compared_revision_;
    std::uint64_t generation_ = 0;
};

/// What was changed between two scenes, a line each: "hero: step_height 0.3 → 0.32".
std::vector<Phrase> scene_differences(const Scene& before, const Scene& after);

} // namespace pushback
