// Moves sprites and balls within the field.
#include "core/2d/items.hpp"
#include "core/2d/stages.hpp"

#include <glm/common.hpp>

namespace pushback {

void move_sprites(const Scene2d& scene, Frame2d& frame, int from, StepLog2d& log) {
    for (SpriteFrame& state : frame.sprites)
        state = {.position = state.position, .velocity = state.velocity, .tested_at = state.position};

    for (std::size_t i = 0; i < scene.sprites.size(); ++i) {
        const Sprite& sprite = scene.sprites[i];
        SpriteFrame& state = frame.sprites[i];
        for (const SpriteKey& key : keys_at(sprite.input, from))
            state.velocity = glm::clamp(key.velocity, -sprite.speed, sprite.speed);
        if (sprite.sideways_only) state.velocity.y = 0;

        const auto go = [&](const Vec2& to) {
            const Vec2 before = state.position;
            state.tested_at = state.position = to;
            return Step2d{.subject = sprite_ref(i), .from = before, .to = to};
        };
        Step2d step = go(state.position + state.velocity);
        if (log && step.from != step.to) {
            step.phrase =
                Phrase{"{0} moves to ({1}, {2})", {sprite.id, pixel_text(step.to.x), pixel_text(step.to.y)}};
            log.add(step);
        }

        if (sprite.scenery) continue;
        const Vec2 last = glm::max(scene.size() - Vec2(sprite.width, sprite.height), 0.0);
        step = go(glm::clamp(state.position, Vec2(0), last));
        if (log && step.from != step.to) {
            step.kind = StepKind2d::edge;
            step.phrase = Phrase{"{0} is kept in the field, at ({1}, {2})",
                                 {sprite.id, pixel_text(step.to.x), pixel_text(step.to.y)}};
            log.add(step);
        }
    }
}

void move_balls(const Scene2d& scene, Frame2d& frame, StepLog2d& log) {
    for (std::size_t i = 0; i < scene.balls.size(); ++i) {
        const Ball& ball = scene.balls[i];
        auto& [position, velocity] = frame.balls[i];
        velocity.y += ball.gravity;
        position += velocity;

        const Vec2 last = scene.size() - ball.radius;
        const bool lands = position.y >= last.y && velocity.y > 0;
        const bool turns =
            (position.x <= ball.radius && velocity.x < 0) || (position.x >= last.x && velocity.x > 0);
        const Vec2 before = position;
        if (lands) {
            position.y = last.y;
            velocity.y = -ball.bounce;
        }
        if (turns) {
            position.x = velocity.x < 0 ? ball.radius : last.x;
            velocity.x = -velocity.x;
        }
        if (!log || !(lands || turns)) continue;
        log.add({.kind = StepKind2d::bounce,
                 .phrase = lands ? Phrase{"{0} leaves the ground at {1} px a frame",
                                          {ball.id, pixel_text(ball.bounce)}}
                                 : Phrase{"{0} turns at the side", {ball.id}},
                 .subject = ball_ref(i),
                 .from = before,
                 .to = position});
    }
}

void send_sprites_home(const Scene2d& scene, Frame2d& frame, StepLog2d& log) {
    for (std::size_t i = 0; i < scene.sprites.size(); ++i) {
        const Sprite& sprite = scene.sprites[i];
        SpriteFrame& state = frame.sprites[i];
        if (!sprite.goes_home || !state.hit) continue;
        state.position = sprite.position;
        state.sent_home = true;
        if (!log) continue;
        log.add({.kind = StepKind2d::home,
                 .phrase = Phrase{"{0} is sent home to ({1}, {2})",
                                  {sprite.id, pixel_text(sprite.position.x), pixel_text(sprite.position.y)}},
                 .subject = sprite_ref(i),
                 .other = state.hit,
                 .from = state.tested_at,
                 .to = state.position});
    }
}

} // namespace pushback
