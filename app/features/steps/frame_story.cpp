#include "app/features/steps/frame_story.hpp"

#include "app/editor/playback/flat_playback.hpp"
#include "core/analysis/words/step_words.hpp"

namespace pushback {
namespace {

RowTone pass_tone(Pass pass) {
    switch (pass) {
    case Pass::prepare:
        return RowTone::prepare;
    case Pass::xz:
        return RowTone::xz;
    case Pass::y:
        return RowTone::y;
    case Pass::xyz:
        return RowTone::xyz;
    }
    return RowTone::plain;
}

FrameStory tell_frame(const Playback& playback) {
    const Scene& scene = playback.scene();
    const Simulation& simulation = playback.simulation();
    FrameStory story;
    if (plays_flat(scene)) story.rows = flat_step_rows(scene, simulation.frame(), playback.trace().flat);
    if (plays_flat(scene) || scene.movers.empty()) return story;
    const std::size_t mover = playback.mover();
    const Trace& trace = playback.trace().movers[mover];
    for (const Step& step : trace.steps)
        story.rows.push_back({{"{0}", {step_heading(step)}},
                              pass_tone(step.pass),
                              step_sentence(scene, step),
                              step_working(scene, trace, story.rows.size()),
                              is_refusal(step.kind) || is_fault(step.kind)});
    const int frame = simulation.frame().number;
    if (frame != playback.frame()) return story;
    story.why = explain_frame(simulation, playback.trace(), mover);
    if (story.why->decider != Decider::none && !playback.active())
        story.remedy = find_remedy(playback.simulation_at(frame - 1), mover, *story.why);
    return story;
}

} // namespace

const FrameStory& FrameStories::of(const Playback& playback) {
    if (revision_ != playback.revision()) story_ = tell_frame(playback);
    revision_ = playback.revision();
    return story_;
}

} // namespace pushback
