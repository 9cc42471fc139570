// Judges a scene's expectations frame by frame, so that memory does not grow with the run.
#pragma once

#include "core/analysis/expect/clearance.hpp"
#include "pushback/phrase.hpp"
#include "pushback/simulation.hpp"

#include <limits>
#include <span>

namespace pushback {

enum class Outcome : std::uint8_t { pending, passed, failed };

struct Verdict {
    Outcome outcome = Outcome::pending;
    int frame = 0;  ///< the first at which it failed
    Phrase failure; ///< names the frame, the value and the bound
    /// The least room left to a numeric bound, in that bound's unit; negative once one is broken.
    double margin = std::numeric_limits<double>::infinity();
};

/// May be copied, as a checkpoint. The scene must outlive it.
class Judge {
public:
    explicit Judge(const Scene& scene);

    /// Frames come in order. It reads only positions, `speed`, `ground`, events and the features' answers.
    /// `level` is a run at this frame, for its world and its bodies.
    void observe(const Frame& frame, const Simulation& level);
    void observe(const Simulation& run) { observe(run.frame(), run); }
    /// Fails whatever still waits for frames.
    void finish();

    /// One for each of the scene's expectations.
    const std::vector<Verdict>& verdicts() const { return verdicts_; }
    std::size_t failures() const;
    /// No later frame can change an outcome.
    bool settled() const;

private:
    struct Watch;
    struct Progress {
        Vec3 start{0};
        int events = 0;
        bool started = false;
    };
    class Answers;
    void judge(std::size_t index, const Frame& frame, const Simulation& level, Answers& answers);

    const Scene* scene_;
    std::shared_ptr<const std::vector<Watch>> watches_;
    std::vector<Progress> progress_;
    std::vector<Verdict> verdicts_;
    std::vector<std::size_t> waiting_; ///< latest first
    std::vector<std::size_t> active_;
    int last_clear_ = -1; ///< the last frame that must be clear
    ClearWatch clear_;
};

/// Runs the scene as far as its expectations reach. Throws InputError if a controller fails.
std::vector<Verdict> judge_scene(const Scene& scene);

/// A short line for a list: `hero, frames 3-120: y in [0.9, 0.92], grounded`.
/// `say` puts each of its phrases into words.
std::string expectation_summary(
    const Expectation& expectation,
    std::string (*say)(const Phrase&) = [](const Phrase& phrase) { return phrase.text(); });

} // namespace pushback
