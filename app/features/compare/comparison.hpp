// Other runs shown beside the scene's own: one that was pinned, and one that a game logged.
#pragma once

#include "app/editor/editor.hpp"
#include "core/analysis/expect/logged_path.hpp"
#include "core/system/jobs.hpp"

namespace pushback {

struct GhostRun {
    std::shared_ptr<const std::vector<LoggedPath>> paths;
    std::shared_ptr<const Scene> scene;                       ///< of a pinned run
    std::string file;                                         ///< of a logged one
    std::map<std::string, std::vector<std::size_t>> restarts; ///< by mover, as in PathLine

    std::optional<Parting> parting; ///< the earliest, over all the movers
    std::size_t parting_actor = 0;

    explicit operator bool() const { return paths != nullptr; }
};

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

    void update(Editor& editor);
    void draw(const Editor& editor, Diagram& diagram) const;

private:
    using Judged = std::pair<std::shared_ptr<const Scene>, std::shared_ptr<const std::vector<LoggedPath>>>;
    static std::vector<Verdict> judge(const Judged& input, JobControl& job);

    GhostRun pinned_;
    GhostRun logged_;
    LatestResult<Judged, std::vector<Verdict>> verdicts_{judge};
    bool verdicts_current_ = false;
    std::optional<std::uint64_t> compared_revision_;
    std::uint64_t generation_ = 0;
};

/// What was changed between two scenes, a line each: "hero: step_height 0.3 → 0.32".
std::vector<Phrase> scene_differences(const Scene& before, const Scene& after);

} // namespace pushback
