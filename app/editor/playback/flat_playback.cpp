// The step rows and the timeline tracks of a 2D scene. Live input is in flat_live_input.cpp.
#include "app/editor/playback/flat_playback.hpp"

#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/step_log.hpp"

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

} // namespace

bool plays_flat(const Scene& scene) {
    return scene.flat.active();
}

int flat_step_count(const Trace2d& trace) {
    return static_cast<int>(trace.steps.size());
}

std::vector<StepRow> flat_step_rows(const Scene& /*scene*/, const Frame& /*frame*/, const Trace2d& trace) {
    std::vector<StepRow> rows;
    rows.reserve(trace.steps.size());
    for (const Step2d& step : trace.steps)
        rows.push_back(
            {row_heading_2d(step), row_tone_2d(step), step.phrase, {}, step.kind == StepKind2d::disagree});
    return rows;
}

std::vector<TrackInfo> flat_tracks(const Scene& scene) {
    Frame2d blank;
    blank.sprites.resize(scene.flat.sprites.size());
    std::vector<TrackInfo> tracks;
    each_2d_track(scene.flat, blank, [&](auto name, RowTone tone, bool) {
        if (tracks.size() < most_2d_tracks) tracks.push_back({name(), tone});
    });
    return tracks;
}

std::uint32_t flat_track_marks(const Scene& scene, const Frame& frame) {
    std::uint32_t marks = 0;
    std::size_t track = 0;
    each_2d_track(scene.flat, frame.flat, [&](auto, RowTone, bool marked) {
        if (marked && track < most_2d_tracks) marks |= 1U << track;
        ++track;
    });
    return marks;
}

} // namespace pushback
