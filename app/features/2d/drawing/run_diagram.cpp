// Draws what needs more of the run than one frame: paths, and the fight under the other rule set.
#include "app/features/2d/drawing/2d_drawing.hpp"
#include "app/text/language.hpp"
#include "core/2d/fighters/rule_comparison.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/2d/items.hpp"
#include "core/2d/names.hpp"
#include "core/2d/step_log.hpp"

namespace pushback {
namespace {

/// Paths end after this many pair tests, so that a long or crowded run does not slow every edit.
constexpr std::size_t most_path_work = 100000;

using Paths2d = std::vector<std::vector<Vec3>>;

Paths2d trace_2d_paths(Scene2d scene, int frames) {
    for (Sprite& sprite : scene.sprites)
        sprite.pixel_test = PixelTest::off;
    const std::vector<Ref2d> refs = refs_2d(scene);
    frames = std::min(frames, static_cast<int>(most_path_work / (refs.size() * refs.size() + 1)));
    Paths2d paths;
    std::vector<std::size_t> drawing(refs.size(), SIZE_MAX); ///< the path that each item is adding to
    Frame2d frame = first_2d_frame(scene);
    for (int number = 0; number <= frames; ++number) {
        if (number > 0) advance_2d_frame(scene, frame, number);
        for (std::size_t i = 0; i < refs.size(); ++i) {
            if (refs[i].kind == Kind2d::ball) continue;
            const SpriteFrame* sprite =
                refs[i].kind == Kind2d::sprite ? &frame.sprites[refs[i].index] : nullptr;
            const Vec3 point = point_2d(
                sprite ? centre_of(picture_rectangle(scene.sprites[refs[i].index], sprite->tested_at))
                       : position_2d(frame, refs[i]));
            if (drawing[i] == SIZE_MAX) {
                drawing[i] = paths.size();
                paths.emplace_back();
            }
            std::vector<Vec3>& path = paths[drawing[i]];
            if (path.empty() || path.back() != point) path.push_back(point);
            if (sprite && sprite->sent_home) drawing[i] = SIZE_MAX;
        }
    }
    std::erase_if(paths, [](const std::vector<Vec3>& path) { return path.size() < 2; });
    return paths;
}

/// What was last worked out. A diagram is built for every frame shown, but the scene seldom changes.
struct RunMemo2d {
    Scene2d scene;
    int frames = -1;
    std::optional<Paths2d> paths;
    Scene2d other;
    Frame2d other_frame;
    int other_number = INT32_MAX;
};

RunMemo2d& run_memo_2d(const Moment2d& moment) {
    thread_local RunMemo2d memo;
    const int frames = moment.input.scene().settings.frames;
    if (memo.frames != frames || memo.scene != moment.scene) memo = {moment.scene, frames};
    return memo;
}

} // namespace

void draw_2d_paths(const Moment2d& moment, Diagram& diagram) {
    RunMemo2d& memo = run_memo_2d(moment);
    if (!memo.paths) memo.paths = trace_2d_paths(moment.scene, memo.frames);
    for (const std::vector<Vec3>& path : *memo.paths)
        diagram.lines.push_back({path, {diagram.palette.wanted.faded(0.4F), 1}});
}

void draw_other_rules(const Moment2d& moment, Diagram& diagram) {
    RunMemo2d& memo = run_memo_2d(moment);
    const int number = moment.input.frame().number;
    if (memo.other_number > number) {
        memo.other = under_other_rules(moment.scene);
        memo.other_frame = first_2d_frame(memo.other);
        memo.other_number = 0;
    }
    while (memo.other_number < number)
        advance_2d_frame(memo.other, memo.other_frame, ++memo.other_number);

    const std::string rules = enum_name(push_rules_names, memo.other.stage.rules);
    const Color color = diagram.palette.prepare;
    bool same = true;
    for (std::size_t i = 0; i < memo.other.fighters.size(); ++i) {
        const FighterFrame& state = memo.other_frame.fighters[i];
        const FighterFrame& own = moment.input.frame().flat.fighters[i];
        if (state.position == own.position) continue;
        same = false;
        const Fighter& fighter = memo.other.fighters[i];
        const Rect2d bounds = fighter_bounds(fighter, state);
        add_2d_rectangle(diagram, bounds, {color, 1.5, 5});
        diagram.point(point_2d(state.position), color, Mark::ring, 10);
        diagram.note(
            tr(Phrase{"Dashed: under {0}, {1} is at x {2}, not {3}",
                      {rules, fighter.id, pixel_text(state.position.x), pixel_text(own.position.x)}}),
            color);
    }
    if (same) diagram.note(tr(Phrase{"Under {0}, this frame is the same", {rules}}), color);
}

} // namespace pushback
