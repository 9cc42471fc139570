// Tests each sprite against the other sprites, the balls and the pixels under it.
#include "core/2d/hit_tests.hpp"
#include "core/2d/items.hpp"
#include "core/2d/sprites/pixel_test.hpp"
#include "core/2d/stages.hpp"

#include <glm/geometric.hpp>

namespace pushback {
namespace {

/// With more sprites or balls than this, only hits are traced, or the misses would bury them.
constexpr std::size_t most_traced_misses = 8;

void log_comparisons(const Scene2d& scene, const Frame2d& frame, std::size_t i, std::size_t j,
                     StepLog2d& log) {
    const Rect2d a = hit_rectangle(scene.sprites[i], frame.sprites[i].position);
    const Rect2d b = hit_rectangle(scene.sprites[j], frame.sprites[j].position);
    const std::string& first = scene.sprites[i].id;
    const std::string& second = scene.sprites[j].id;
    const Vec2 middle = centre_of(a);
    int failed = 0;
    const auto compare = [&](StepKind2d kind, Phrase phrase, double mine, double theirs, bool holds) {
        phrase.values = {first, pixel_text(mine), second, pixel_text(theirs)};
        Step2d step{kind, verdict_of(holds), std::move(phrase), sprite_ref(i), sprite_ref(j)};
        if (kind == StepKind2d::compare_x) {
            step.from = {mine, middle.y};
            step.to = {theirs, middle.y};
            step.lit = {{mine, a.top, mine, a.bottom}, {theirs, b.top, theirs, b.bottom}};
        } else {
            step.from = {middle.x, mine};
            step.to = {middle.x, theirs};
            step.lit = {{a.left, mine, a.right, mine}, {b.left, theirs, b.right, theirs}};
        }
        failed += holds ? 0 : 1;
        log.add(std::move(step));
    };
    compare(StepKind2d::compare_x, Phrase{"{0} right {1} ≥ {2} left {3}"}, a.right, b.left,
            a.right >= b.left);
    compare(StepKind2d::compare_x, Phrase{"{0} left {1} ≤ {2} right {3}"}, a.left, b.right,
            a.left <= b.right);
    compare(StepKind2d::compare_y, Phrase{"{0} bottom {1} ≥ {2} top {3}"}, a.bottom, b.top,
            a.bottom >= b.top);
    compare(StepKind2d::compare_y, Phrase{"{0} top {1} ≤ {2} bottom {3}"}, a.top, b.bottom,
            a.top <= b.bottom);

    const bool hit = rectangles_hit(a, b);
    Step2d step{StepKind2d::rectangles, verdict_of(hit), {}, sprite_ref(i), sprite_ref(j), middle, middle};
    step.phrase = hit ? Phrase{"{0} hits {1}: all four comparisons hold", {first, second}}
                      : Phrase{"{0} misses {1}: only {2} of the four hold",
                               {first, second, std::to_string(4 - failed)}};
    if (hit) step.lit = {common_part(a, b)};
    log.add(std::move(step));
}

void test_rectangle_pair(const Scene2d& scene, Frame2d& frame, std::size_t i, std::size_t j, StepLog2d& log) {
    SpriteFrame& a = frame.sprites[i];
    SpriteFrame& b = frame.sprites[j];
    const bool hit = rectangles_hit(hit_rectangle(scene.sprites[i], a.position),
                                    hit_rectangle(scene.sprites[j], b.position));
    if (hit && !a.hit) a.hit = sprite_ref(j);
    if (hit && !b.hit) b.hit = sprite_ref(i);
    if (log && (hit || scene.sprites.size() <= most_traced_misses)) log_comparisons(scene, frame, i, j, log);
}

void test_against_ball(const Scene2d& scene, Frame2d& frame, std::size_t i, std::size_t j, StepLog2d& log) {
    const Sprite& sprite = scene.sprites[i];
    const Ball& ball = scene.balls[j];
    SpriteFrame& state = frame.sprites[i];
    const Vec2 centre = frame.balls[j].position;
    const Rect2d rectangle = hit_rectangle(sprite, state.position);
    const bool round = sprite.ball_test == BallTest::circle;
    const bool hit = round ? circles_hit(centre_of(rectangle), sprite.radius, centre, ball.radius)
                           : circle_hits_rectangle(centre, ball.radius, rectangle);
    if (hit && !state.hit) state.hit = ball_ref(j);
    if (!log || (!hit && scene.balls.size() > most_traced_misses)) return;

    const Vec2 near = round ? centre_of(rectangle) : nearest_in(rectangle, centre);
    Phrase phrase;
    if (round)
        phrase = hit ? Phrase{"{0} hits {1}: centres {2} apart < {3} + {4}"}
                     : Phrase{"{0} misses {1}: centres {2} apart ≥ {3} + {4}"};
    else
        phrase = hit ? Phrase{"{0} hits {1}: distance {2} < radius {3}"}
                     : Phrase{"{0} misses {1}: distance {2} ≥ radius {3}"};
    phrase.values = {sprite.id, ball.id, pixel_text(glm::distance(near, centre)), pixel_text(ball.radius)};
    if (round) phrase.values.push_back(pixel_text(sprite.radius));
    log.add(
        {StepKind2d::circle, verdict_of(hit), std::move(phrase), sprite_ref(i), ball_ref(j), centre, near});
}

void test_pixels(const Scene2d& scene, Frame2d& frame, std::size_t i, StepLog2d& log) {
    const Sprite& sprite = scene.sprites[i];
    SpriteFrame& state = frame.sprites[i];
    const PixelReading reading = read_pixels(scene, frame, i);
    const bool lit = reading.lit > 0;
    state.pixels = reading.lit;
    state.disagree = lit != static_cast<bool>(state.hit);
    if (!log) return;

    const Rect2d region = sampled_region(sprite, state.position);
    Step2d step{StepKind2d::pixels, verdict_of(lit),   {},      sprite_ref(i), reading.first,
                centre_of(region),  centre_of(region), {region}};
    const std::string read = std::to_string(reading.read);
    step.phrase = lit ? Phrase{"Pixels hit {0}: {1} of {2} are not background",
                               {sprite.id, std::to_string(reading.lit), read}}
                      : Phrase{"Pixels miss {0}: all {1} are background", {sprite.id, read}};
    log.add(step);
    if (!state.disagree) return;

    step.kind = StepKind2d::disagree;
    step.verdict = Verdict2d::none;
    if (!lit) step.other = state.hit;
    const std::string& other = item_2d(scene, step.other).id;
    if (!lit)
        step.phrase =
            Phrase{"The tests disagree: {0} touches the shape, but none of the pixels read", {other}};
    else if (step.other.kind == Kind2d::sprite && scene.sprites[step.other.index].scenery)
        step.phrase = Phrase{"The tests disagree: the pixels are fooled by {0}, which is scenery", {other}};
    else
        step.phrase =
            Phrase{"The tests disagree: {0} is on the pixels read, but clear of the shape", {other}};
    log.add(step);
}

} // namespace

void test_sprites(const Scene2d& scene, Frame2d& frame, StepLog2d& log) {
    for (SpriteFrame& state : frame.sprites)
        state.tested_at = state.position;
    for (std::size_t i = 0; i < scene.sprites.size(); ++i) {
        if (scene.sprites[i].scenery) continue;
        for (std::size_t j = i + 1; j < scene.sprites.size(); ++j)
            if (!scene.sprites[j].scenery) test_rectangle_pair(scene, frame, i, j, log);
        for (std::size_t j = 0; j < scene.balls.size(); ++j)
            test_against_ball(scene, frame, i, j, log);
        if (scene.sprites[i].pixel_test != PixelTest::off) test_pixels(scene, frame, i, log);
    }
}

} // namespace pushback
