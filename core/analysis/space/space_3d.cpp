// Movers, as a Space.

#include "core/analysis/space/space.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/scene/character/timing.hpp"
#include "core/simulation/character/intent.hpp"

#include <algorithm>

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

Buttons pad_buttons(const PadState& pad) {
    return static_cast<Buttons>((pad.jump ? jump_button : 0) | (pad.run ? run_button : 0) |
                                (pad.crouch ? crouch_button : 0));
}

void drop_input_from(Scene& scene, std::size_t mover, int frame) {
    std::erase_if(scene.movers[mover].input,
                  [&](const InputKey& key) { return key.first_frame(scene.settings.rate) >= frame; });
}

class Space3d final : public Space {
public:
    Traits traits() const override { return {View::perspective, true, 0.5, {0.5, 0, 0.5}}; }
    std::string length_text(double length) const override { return metres_text(length) + " m"; }

    std::vector<std::string_view> actors(const Scene& scene) const override {
        std::vector<std::string_view> ids(scene.movers.size());
        std::ranges::transform(scene.movers, ids.begin(), &Mover::id);
        return ids;
    }

    void locate(const Scene& /*scene*/, const Frame& frame, std::vector<Vec3>& positions) const override {
        positions.clear();
        for (const MoverFrame& mover : frame.movers)
            positions.push_back(mover.state.position);
    }

    ActorOutline outline(const Scene& scene, std::size_t actor, const Vec3& position) const override {
        return {scene.movers[actor].shape, {position, scene.movers[actor].pose().rotation}};
    }

    int step_count(const FrameTrace& trace, std::size_t actor) const override {
        return actor < trace.movers.size() ? static_cast<int>(trace.movers[actor].steps.size()) : 0;
    }

    std::vector<StepRow> step_rows(const Scene& scene, const FrameTrace& trace,
                                   std::size_t actor) const override {
        std::vector<StepRow> rows;
        if (actor >= trace.movers.size()) return rows;
        for (const Step& step : trace.movers[actor].steps)
            rows.push_back({{"{0}", {step_heading(step)}},
                            pass_tone(step.pass),
                            step_sentence(scene, step),
                            step_working(scene, trace.movers[actor], rows.size()),
                            is_refusal(step.kind) || is_fault(step.kind),
                            step_title(step)});
        return rows;
    }

    Whereabouts whereabouts(const Scene& /*scene*/, const Frame& frame, std::size_t actor) const override {
        const MoverState& state = frame.movers[actor].state;
        return {vector_text(state.position), ground_words(state.ground)};
    }

    std::vector<TrackInfo> tracks(const Scene& /*scene*/) const override { return {}; }
    std::uint32_t track_marks(const Scene& /*scene*/, const Frame& /*frame*/) const override { return 0; }

    std::optional<Phrase> driving_keys(const Scene& scene, std::size_t actor) const override {
        if (actor >= scene.movers.size()) return {};
        if (scene.movers[actor].character.crouch_height > 0)
            return Phrase{
                "WASD or arrows walk · Shift runs · Space jumps · C crouches · Q and E turn the view"};
        return Phrase{"WASD or arrows walk · Shift runs · Space jumps · Q and E turn the view"};
    }

    void take_over(Scene& scene, std::size_t actor, int frame) const override {
        drop_input_from(scene, actor, frame);
        scene.movers[actor].respawns = true;
    }

    void steer(const Scene& scene, std::size_t actor, int frame, const Steering& steering,
               const std::function<Scene&()>& edit) const override {
        const Intent held = intent_at(scene, actor, frame);
        const Buttons buttons = pad_buttons(steering.pad);
        const bool presses_again = steering.presses_jump && (held.held & jump_button) != 0;
        InputKey key{.time = time_of_frame(frame, scene.settings.rate)};
        // An earlier key's velocity would be added to the stick's.
        if (held.velocity != Vec3(0)) key.velocity = Vec3(0);
        if (key.velocity || steering.stick != held.stick) key.stick = steering.stick;
        if (presses_again || buttons != held.held) key.buttons = buttons;
        if (!key.stick && !key.buttons) return;
        drop_input_from(edit(), actor, frame);
        std::vector<InputKey>& input = edit().movers[actor].input;
        if (presses_again)
            input.push_back({.time = key.time, .buttons = static_cast<Buttons>(buttons & ~jump_button)});
        input.push_back(key);
    }

private:
    Explanation explain_step(const Simulation& simulation, const FrameTrace& trace,
                             std::size_t actor) const override {
        return explain_mover(simulation, trace.movers.at(actor), actor);
    }
};

} // namespace

const Space& space_3d() {
    static const Space3d space;
    return space;
}

} // namespace pushback
