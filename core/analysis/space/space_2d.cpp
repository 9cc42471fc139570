// Fighters, sprites and balls, as a Space.

#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/2d/items.hpp"
#include "core/2d/step_log.hpp"
#include "core/analysis/space/input_2d.hpp"
#include "core/analysis/space/space.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t most_2d_tracks = 9;

Phrase row_heading_2d(const Step2d& step) {
    if (is_hit_test(step.kind)) return step.verdict == Verdict2d::yes ? Phrase{"Hit"} : Phrase{"Miss"};
    if (step.verdict == Verdict2d::yes) return Phrase{"Yes"};
    if (step.verdict == Verdict2d::no) return Phrase{"No"};
    switch (step.kind) {
    case StepKind2d::edge:
        return Phrase{"Edge"};
    case StepKind2d::disagree:
        return Phrase{"Differ"};
    case StepKind2d::home:
        return Phrase{"Home"};
    case StepKind2d::camera:
        return Phrase{"View"};
    case StepKind2d::tie:
        return Phrase{"Tie"};
    case StepKind2d::push:
        return Phrase{"Push"};
    default:
        return Phrase{"Move"};
    }
}

RowTone row_tone_2d(const Step2d& step) {
    if (step.kind == StepKind2d::disagree) return RowTone::fault;
    if (is_hit_test(step.kind) && step.verdict == Verdict2d::yes) return RowTone::fault;
    if (step.kind == StepKind2d::push || step.kind == StepKind2d::tie) return RowTone::xz;
    if (step.kind == StepKind2d::edge) return RowTone::y;
    return step.verdict == Verdict2d::yes ? RowTone::result : RowTone::plain;
}

/// Calls `visit(name, tone, marked)` for each track. `name` is a function, so that marks build no text.
template <class Visit>
void each_2d_track(const Scene2d& scene, const Frame2d& frame, Visit visit) {
    if (!scene.fighters.empty()) {
        const auto any = [&](auto test) {
            return std::any_of(frame.fighters.begin(), frame.fighters.end(), test);
        };
        const auto cornered = [&](const FighterFrame& state) {
            return state.position.x <= edge_limit(scene, frame.camera, state, -1) + 1e-6 ||
                   state.position.x >= edge_limit(scene, frame.camera, state, 1) - 1e-6;
        };
        visit([] { return Phrase{"Push"}; }, RowTone::xz,
              any([](const FighterFrame& state) { return state.pushed != 0; }));
        visit([] { return Phrase{"At an edge"}; }, RowTone::y, any(cornered));
        visit([] { return Phrase{"Attack hits"}; }, RowTone::fault,
              any([](const FighterFrame& state) { return static_cast<bool>(state.hit_by); }));
    }
    const auto tested = std::count_if(scene.sprites.begin(), scene.sprites.end(),
                                      [](const Sprite& sprite) { return !sprite.scenery; });
    for (std::size_t i = 0; i < scene.sprites.size(); ++i) {
        const Sprite& sprite = scene.sprites[i];
        const SpriteFrame& state = frame.sprites[i];
        if (sprite.scenery) continue;
        const bool hit = static_cast<bool>(state.hit);
        if (sprite.pixel_test == PixelTest::off) {
            visit([&] { return Phrase{"{0} hit", {sprite.id}}; }, RowTone::xz, hit);
            continue;
        }
        const bool alone = tested == 1;
        visit([&] { return alone ? Phrase{"Geometric"} : Phrase{"{0} geometric", {sprite.id}}; }, RowTone::xz,
              hit);
        visit([&] { return alone ? Phrase{"Pixels"} : Phrase{"{0} pixels", {sprite.id}}; }, RowTone::y,
              state.pixels > 0);
        visit([&] { return alone ? Phrase{"Disagree"} : Phrase{"{0} disagree", {sprite.id}}; },
              RowTone::fault, state.disagree);
    }
}

/// Those that take input come first.
std::vector<Ref2d> actors_2d(const Scene2d& scene) {
    std::vector<Ref2d> refs;
    refs.reserve(scene.fighters.size() + scene.sprites.size() + scene.balls.size());
    for (std::size_t i = 0; i < scene.fighters.size(); ++i)
        refs.push_back(fighter_ref(i));
    for (std::size_t i = 0; i < scene.sprites.size(); ++i)
        if (!scene.sprites[i].scenery) refs.push_back(sprite_ref(i));
    for (std::size_t i = 0; i < scene.balls.size(); ++i)
        refs.push_back(ball_ref(i));
    return refs;
}

class Space2d final : public Space {
public:
    Traits traits() const override { return {View::two_d, false, 16, {16, 0, 0}}; }
    std::string length_text(double length) const override { return pixel_text(length) + " px"; }

    std::vector<std::string_view> actors(const Scene& scene) const override {
        std::vector<std::string_view> ids;
        for (const Ref2d ref : actors_2d(scene.flat))
            ids.emplace_back(item_2d(scene.flat, ref).id);
        return ids;
    }

    /// A sprite's path runs through its middle, and a fighter's through its feet.
    void locate(const Scene& scene, const Frame& frame, std::vector<Vec3>& positions) const override {
        positions.clear();
        for (const Ref2d ref : actors_2d(scene.flat)) {
            Vec2 at = position_2d(frame.flat, ref);
            if (ref.kind == Kind2d::sprite)
                at = centre_of(picture_rectangle(scene.flat.sprites[ref.index], at));
            positions.emplace_back(at, 0);
        }
    }

    ActorOutline outline(const Scene& scene, std::size_t actor, const Vec3& position) const override {
        const Ref2d ref = actors_2d(scene.flat).at(actor);
        if (ref.kind == Kind2d::ball)
            return {Shape::make_sphere(scene.flat.balls[ref.index].radius), {position}};
        if (ref.kind == Kind2d::sprite) {
            const Sprite& sprite = scene.flat.sprites[ref.index];
            return {Shape::make_box({sprite.width, sprite.height, 1}), {position}};
        }
        const Fighter& fighter = scene.flat.fighters[ref.index];
        return {Shape::make_box({fighter.ground.front + fighter.ground.back, fighter.height, 1}),
                {position - Vec3(0, fighter.height / 2, 0)}};
    }

    int step_count(const FrameTrace& trace, std::size_t /*actor*/) const override {
        return static_cast<int>(trace.flat.steps.size());
    }

    std::vector<StepRow> step_rows(const Scene& /*scene*/, const FrameTrace& trace,
                                   std::size_t /*actor*/) const override {
        std::vector<StepRow> rows;
        rows.reserve(trace.flat.steps.size());
        for (const Step2d& step : trace.flat.steps)
            rows.push_back({row_heading_2d(step),
                            row_tone_2d(step),
                            step.phrase,
                            {},
                            step.kind == StepKind2d::disagree});
        return rows;
    }

    Whereabouts whereabouts(const Scene& scene, const Frame& frame, std::size_t actor) const override {
        const Vec2 at = position_2d(frame.flat, actors_2d(scene.flat).at(actor));
        return {fmt::format("({}, {})", pixel_text(at.x), pixel_text(at.y)), {}};
    }

    std::vector<TrackInfo> tracks(const Scene& scene) const override {
        Frame2d blank;
        blank.sprites.resize(scene.flat.sprites.size());
        std::vector<TrackInfo> tracks;
        each_2d_track(scene.flat, blank, [&](auto name, RowTone tone, bool) {
            if (tracks.size() < most_2d_tracks) tracks.push_back({name(), tone});
        });
        return tracks;
    }

    std::uint32_t track_marks(const Scene& scene, const Frame& frame) const override {
        std::uint32_t marks = 0;
        std::size_t track = 0;
        each_2d_track(scene.flat, frame.flat, [&](auto, RowTone, bool marked) {
            if (marked && track < most_2d_tracks) marks |= 1U << track;
            ++track;
        });
        return marks;
    }

    std::optional<Phrase> driving_keys(const Scene& scene, std::size_t actor) const override {
        const std::vector<Ref2d> refs = actors_2d(scene.flat);
        if (actor >= refs.size() || refs[actor].kind == Kind2d::ball) return {};
        if (refs[actor].kind == Kind2d::sprite) return Phrase{"WASD or the arrows move"};
        return Phrase{"A and D walk, W jumps, S crouches, J attacks, K lies down"};
    }

    void take_over(Scene& scene, std::size_t actor, int frame) const override {
        const Ref2d ref = actors_2d(scene.flat).at(actor);
        const auto is_later = [&](const auto& key) { return key.frame >= frame; };
        if (ref.kind == Kind2d::sprite) std::erase_if(scene.flat.sprites[ref.index].input, is_later);
        if (ref.kind == Kind2d::fighter) std::erase_if(scene.flat.fighters[ref.index].input, is_later);
    }

    void steer(const Scene& scene, std::size_t actor, int frame, const Steering& steering,
               const std::function<Scene&()>& edit) const override {
        const Ref2d ref = actors_2d(scene.flat).at(actor);
        if (ref.kind == Kind2d::sprite) {
            if (const auto key = sprite_key(scene.flat.sprites[ref.index], frame, steering.pad))
                edit().flat.sprites[ref.index].input.push_back(*key);
        } else if (ref.kind == Kind2d::fighter) {
            if (const auto key = fighter_key(scene.flat.fighters[ref.index], frame, steering.pad))
                edit().flat.fighters[ref.index].input.push_back(*key);
        }
    }

private:
    Explanation explain_step(const Simulation& simulation, const FrameTrace& trace,
                             std::size_t actor) const override {
        const Scene2d& scene = simulation.scene().flat;
        return explain_2d(scene, simulation.frame().flat, trace.flat, actors_2d(scene).at(actor));
    }
};

} // namespace

const Space& space_2d() {
    static const Space2d space;
    return space;
}

} // namespace pushback
