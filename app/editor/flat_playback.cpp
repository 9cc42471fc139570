// The step rows and the timeline tracks of a 2D scene. Live input is in flat_live_input.cpp.
#include "app/editor/flat_playback.hpp"

#include "core/flat/fighter_body.hpp"
#include "core/flat/step_log.hpp"

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t most_flat_tracks = 9;

Phrase flat_row_heading(const FlatStep& step) {
    if (is_hit_test(step.kind)) return step.verdict == FlatVerdict::yes ? Phrase{"Hit"} : Phrase{"Miss"};
    if (step.verdict == FlatVerdict::yes) return Phrase{"Yes"};
    if (step.verdict == FlatVerdict::no) return Phrase{"No"};
    switch (step.kind) {
    case FlatStepKind::edge:
        return Phrase{"Edge"};
    case FlatStepKind::disagree:
        return Phrase{"Differ"};
    case FlatStepKind::home:
        return Phrase{"Home"};
    case FlatStepKind::camera:
        return Phrase{"View"};
    case FlatStepKind::tie:
        return Phrase{"Tie"};
    case FlatStepKind::push:
        return Phrase{"Push"};
    default:
        return Phrase{"Move"};
    }
}

RowTone flat_row_tone(const FlatStep& step) {
    if (step.kind == FlatStepKind::disagree) return RowTone::fault;
    if (is_hit_test(step.kind) && step.verdict == FlatVerdict::yes) return RowTone::fault;
    if (step.kind == FlatStepKind::push || step.kind == FlatStepKind::tie) return RowTone::xz;
    if (step.kind == FlatStepKind::edge) return RowTone::y;
    return step.verdict == FlatVerdict::yes ? RowTone::result : RowTone::plain;
}

/// Calls `visit(name, tone, marked)` for each track. `name` is a function, so that marks build no text.
template <class Visit>
void each_flat_track(const FlatScene& scene, const FlatFrame& frame, Visit visit) {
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

int flat_step_count(const FlatTrace& trace) {
    return static_cast<int>(trace.steps.size());
}

std::vector<StepRow> flat_step_rows(const Scene& /*scene*/, const Frame& /*frame*/, const FlatTrace& trace) {
    std::vector<StepRow> rows;
    rows.reserve(trace.steps.size());
    for (const FlatStep& step : trace.steps)
        rows.push_back({flat_row_heading(step),
                        flat_row_tone(step),
                        step.phrase,
                        {},
                        step.kind == FlatStepKind::disagree});
    return rows;
}

std::vector<TrackInfo> flat_tracks(const Scene& scene) {
    FlatFrame blank;
    blank.sprites.resize(scene.flat.sprites.size());
    std::vector<TrackInfo> tracks;
    each_flat_track(scene.flat, blank, [&](auto name, RowTone tone, bool) {
        if (tracks.size() < most_flat_tracks) tracks.push_back({name(), tone});
    });
    return tracks;
}

std::uint32_t flat_track_marks(const Scene& scene, const Frame& frame) {
    std::uint32_t marks = 0;
    std::size_t track = 0;
    each_flat_track(scene.flat, frame.flat, [&](auto, RowTone, bool marked) {
        if (marked && track < most_flat_tracks) marks |= 1U << track;
        ++track;
    });
    return marks;
}

} // namespace pushback
