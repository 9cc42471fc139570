#include "app/features/steps/frame_story.hpp"

namespace pushback {
namespace {

FrameStory tell_frame(const Playback& playback) {
    const Scene& scene = playback.scene();
    const Simulation& simulation = playback.simulation();
    FrameStory story;
    const Space& space = space_of(scene);
    if (space.actors(scene).empty()) return story;
    const std::size_t actor = playback.actor();
    story.rows = space.step_rows(scene, playback.trace(), actor);
    const int frame = simulation.frame().number;
    if (frame != playback.frame()) return story;
    story.why = space.explain(simulation, playback.trace(), actor);
    if (story.why->decider != Decider::none && !playback.active())
        story.remedy = find_remedy(playback.simulation_at(frame - 1), actor, *story.why);
    return story;
}

} // namespace

const FrameStory& FrameStories::of(const Playback& playback) {
    if (revision_ != playback.revision()) story_ = tell_frame(playback);
    revision_ = playback.revision();
    return story_;
}

} // namespace pushback
