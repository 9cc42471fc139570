#include "app/features/steps/frame_story.hpp"

namespace pushback {
FrameStory FrameStories::tell(const Playback& playback) {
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
    // The rest of a jump that is being driven has not been played yet.
    if (playback.live()) return story;
    if (const std::pair subject(playback.shared_scene(), actor); subject != verdicts_of_) {
        verdicts_of_ = subject;
        verdicts_ = {};
    }
    const auto judge = [&](int from) { return judge_jump(playback.simulation_at(from), actor); };
    if (const JumpVerdict* verdict = verdicts_.about(simulation.frame(), actor, *story.why, judge)) {
        const int step = story.why->step;
        story.why = verdict->why;
        story.why->step = step;
        if (!playback.active()) story.remedy = verdict->remedy;
    } else if (story.why->decider != Decider::none && !playback.active()) {
        story.remedy = find_remedy(playback.simulation_at(frame - 1), actor, *story.why);
    }
    return story;
}

const FrameStory& FrameStories::of(const Playback& playback) {
    if (revision_ != playback.revision()) story_ = tell(playback);
    revision_ = playback.revision();
    return story_;
}

} // namespace pushback
