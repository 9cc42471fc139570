// "Why?": one sentence on what decided a mover's frame, and the least change that would alter it.
#pragma once

#include "pushback/phrase.hpp"
#include "pushback/simulation.hpp"

#include <functional>

namespace pushback {

/// The setting of a mover that decided. `width` and `height` are those of its shape.
enum class Decider : std::uint8_t {
    none,
    step_height,
    max_slope,
    snap,
    max_iterations,
    width,
    height,
    response,
    split,
    method,
    corner_forgiveness,
    coyote_time,
    jump_buffer,
    jump_height,
    time_to_apex,
    jump_cut,
    jump, ///< of an input key
    wall_min_slide_angle,
    any, ///< not known: whichever a replay shows to help
};

struct Explanation {
    Phrase sentence;
    int step = -1; ///< the trace's step that decided, or -1
    StepKind kind = StepKind::move;
    Part part;
    std::string cause; ///< the id of the other party, if there is one
    double measure = 0;
    Decider decider = Decider::none;
    bool hindered = false;      ///< it did not get what it asked for
    std::string mesh_part = {}; ///< the name of the other party's part, if it has one

    /// The same thing is going on, though the numbers may differ.
    bool same_cause(const Explanation& other) const {
        return sentence.pattern == other.sentence.pattern && cause == other.cause &&
               (!hindered || mesh_part == other.mesh_part);
    }
};

/// These two stand behind Space::explain. `trace` is that of the step into the frame.
Explanation explain_mover(const Simulation& simulation, const Trace& trace, std::size_t mover);
Explanation explain_2d(const Scene2d& scene, const Frame2d& frame, const Trace2d& trace, Ref2d actor);

struct Remedy {
    Decider decider = Decider::none;
    double value = 0;         ///< of a number; the others have only one thing to try
    Phrase change;            ///< "step_height 0.30 → 0.32"
    std::size_t key = 0;      ///< whose `jump` it changes
    bool narrow_side = false; ///< of a box's width, it changes only that

    /// A shape that shrinks keeps its feet where they were.
    void apply(Mover& mover) const;
};

/// In homework, finding the change is the student's work.
inline bool offers_remedies(const Scene& scene) {
    return scene.homework.task.empty();
}

/// A number is tried in whole units from its value towards `end`.
struct RemedyRange {
    const char* key = "";
    double value = 0;
    double end = 0;
    double units = 1000; ///< to one metre, second or degree
    int decimals = 2;
};

/// `remedy` with the value in the range, nearest to its start, that `works`.
std::optional<Remedy> least_change(Remedy remedy, const RemedyRange& range,
                                   const std::function<bool(const Remedy&)>& works);

/// The smallest change of the deciding setting, in millimetres or tenths of a degree, after which the mover
/// goes another way. It is tried from `before`, the frame before the one explained, with the input held and
/// everything else standing still. None if no value helps.
std::optional<Remedy> find_remedy(const Simulation& before, std::size_t mover,
                                  const Explanation& explanation);

/// A stretch of frames with one cause. The sentence has the numbers of the first, or of a free walk's
/// fastest.
struct ExplainedStretch {
    std::string actor;
    int first = 0;
    int last = 0;
    Explanation explanation;
    std::optional<Remedy> remedy;           ///< looked for only where the mover is hindered
    std::vector<std::string> likewise = {}; ///< the ids of which the same is true later in the stretch
};

/// Runs the whole scene, and reports the stretches in the order that they end.
void explain_run(const Scene& scene, const std::function<void(const ExplainedStretch&)>& report);
/// "frames 36-120  hero  Stopped by step-3: ... Try step_height 0.30 → 0.32."
std::string stretch_text(const ExplainedStretch& stretch);

} // namespace pushback
