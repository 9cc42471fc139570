// Movers, as a Space.

#include "core/analysis/explain/input_request.hpp"
#include "core/analysis/space/space.hpp"
#include "core/analysis/words/step_words.hpp"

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
                            is_refusal(step.kind) || is_fault(step.kind)});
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
        return Phrase{"WASD or arrows walk · Shift runs · Space jumps · Q and E turn the view"};
    }

    void take_over(Scene& scene, std::size_t actor, int frame) const override {
        std::erase_if(scene.movers[actor].input, [&](const InputKey& key) { return key.frame >= frame; });
    }

    void steer(const Scene& scene, std::size_t actor, int frame, const Steering& steering,
               const std::function<Scene&()>& edit) const override {
        InputKey key{.frame = frame, .jump = steering.jump};
        if (steering.velocity != request_at(scene, actor, frame).velocity) key.velocity = steering.velocity;
        if (!key.velocity && key.jump == 0) return;
        take_over(edit(), actor, frame);
        edit().movers[actor].input.push_back(key);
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
