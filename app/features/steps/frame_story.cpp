#include "app/features/steps/frame_story.hpp"

#include <algorithm>

#include "core/controllers/link/linked_controller.hpp"
#include "core/system/pauses.hpp"

namespace pushback {

FrameStories::Advice FrameStories::advise(const Asked& asked, const SimulationAt& at, JumpVerdicts& verdicts,
                                          bool wants_remedy) {
    const auto judge = [&](int from) { return judge_jump(at(from), asked.mover); };
    if (const JumpVerdict* verdict = verdicts.about(asked.frame, asked.mover, asked.why, judge))
        return {verdict->why, wants_remedy ? verdict->remedy : std::nullopt};
    if (asked.why.decider == Decider::none || !wants_remedy) return {};
    const Simulation before = at(asked.frame.number - 1);
    return {{}, find_remedy(before, asked.mover, asked.why), too_slow_to_replay(before.memory(asked.mover))};
}

FrameStories::Advice FrameStories::advise_slowly(const Asked& asked, JobControl& job) {
    const PausesAllowed pauses(job);
    const auto at = [&](int frame) {
        Simulation simulation = *asked.earlier;
        simulation.run_to(frame);
        return simulation;
    };
    try {
        JumpVerdicts verdicts;
        return advise(asked, at, verdicts, true);
    } catch (const InputError&) {
        // A value at which the controller fails is no advice.
        return {};
    }
}

void FrameStories::take(const Advice& advice) {
    story_.too_far_to_replay = advice.too_far_to_replay;
    const int step = story_.why->step;
    if (advice.jump) story_.why = advice.jump;
    story_.why->step = step;
    story_.remedy = advice.remedy;
    story_.replaying = false;
}

void FrameStories::tell(const Playback& playback) {
    const Scene& scene = playback.scene();
    const Simulation& simulation = playback.simulation();
    story_ = {};
    const Space& space = space_of(scene);
    if (space.actors(scene).empty()) return;
    const std::size_t actor = playback.actor();
    story_.rows = space.step_rows(scene, playback.trace(), actor);
    const Frame& frame = simulation.frame();
    if (frame.number != playback.frame()) return;
    story_.why = space.explain(simulation, playback.trace(), actor);
    // The rest of a jump that is being driven has not been played yet.
    if (playback.live() || frame.failure || actor >= frame.movers.size()) return;
    asked_ = {playback.revision(), actor, {.number = frame.number, .movers = frame.movers}, *story_.why};
    if (controller_of(simulation.body(actor)).info().detection == Detection::observed) {
        const CharacterState& own = frame.movers[actor].character;
        const int back = std::max(own.in_jump, own.waiting);
        story_.replaying = offers_remedies(scene) && !playback.active() &&
                           (back >= 0 || story_.why->decider != Decider::none);
        if (story_.replaying)
            asked_.earlier = std::make_shared<const Simulation>(
                playback.checkpoint_for(std::max(frame.number - 2 - back, 0)));
        return;
    }
    if (const std::pair subject(playback.shared_scene(), actor); subject != verdicts_of_) {
        verdicts_of_ = subject;
        verdicts_ = {};
    }
    take(advise(
        asked_, [&](int number) { return playback.simulation_at(number); }, verdicts_,
        offers_remedies(scene) && !playback.active()));
}

const FrameStory& FrameStories::of(const Playback& playback) {
    if (revision_ != playback.revision()) tell(playback);
    revision_ = playback.revision();
    return story_;
}

void FrameStories::update(Editor& editor) {
    // Replays would take the engine from a drag.
    if (revision_ != editor.playback.revision() || !story_.replaying || !editor.document.merge_key().empty())
        return;
    if (!slow_advice_.ask(asked_, editor.wake)) return;
    take(slow_advice_.result().value());
    editor.redraw();
}

} // namespace pushback
