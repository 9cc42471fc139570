#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/space/space.hpp"

#include <fmt/format.h>

namespace pushback {

void explain_run(const Scene& scene, const std::function<void(const ExplainedStretch&)>& report) {
    Simulation simulation(scene);
    // A second simulation trails by a frame, which costs less than a copy at every frame.
    Simulation before = simulation;
    const Space& space = space_of(scene);
    const std::vector<std::string_view> actors = space.actors(scene);
    std::vector<ExplainedStretch> open(actors.size());
    while (!simulation.finished()) {
        FrameTrace trace;
        simulation.step(&trace);
        const int frame = simulation.frame().number;
        for (std::size_t actor = 0; actor < open.size(); ++actor) {
            ExplainedStretch& stretch = open[actor];
            Explanation explanation = space.explain(simulation, trace, actor);
            if (frame == 1 || !explanation.same_cause(stretch.explanation)) {
                if (frame > 1) report(stretch);
                stretch = {std::string(actors[actor]), frame, frame, std::move(explanation)};
                if (stretch.explanation.hindered)
                    stretch.remedy = find_remedy(before, actor, stretch.explanation);
            }
            stretch.last = frame;
        }
        before.step();
    }
    for (const ExplainedStretch& stretch : open)
        if (stretch.last > 0) report(stretch);
}

std::string stretch_text(const ExplainedStretch& stretch) {
    const std::string frames = stretch.first == stretch.last
                                   ? fmt::format("frame {}", stretch.first)
                                   : fmt::format("frames {}-{}", stretch.first, stretch.last);
    std::string text =
        fmt::format("{:<16} {}  {}.", frames, stretch.actor, stretch.explanation.sentence.text());
    if (stretch.remedy) text += fmt::format(" Try {}.", stretch.remedy->change.text());
    return text;
}

} // namespace pushback
