#include "core/simulation/2d_run.hpp"

#include "core/2d/items.hpp"

namespace pushback {

namespace {

/// An event is a beginning: the same hit or push in the next frame is no news.
void add_2d_events(const Scene2d& scene, const Frame2d& before, Frame& frame) {
    const auto add = [&](EventKind kind, Ref2d subject, Ref2d was, Ref2d now, const Vec2& at) {
        if (now && now != was)
            frame.events.push_back(
                {kind, item_2d(scene, subject).id, item_2d(scene, now).id, {}, Vec3(at, 0)});
    };
    for (std::size_t i = 0; i < scene.sprites.size(); ++i) {
        const SpriteFrame& was = before.sprites[i];
        const SpriteFrame& now = frame.flat.sprites[i];
        add(EventKind::hit, sprite_ref(i), was.hit, now.hit, now.tested_at);
        if (now.sent_home)
            add(EventKind::sent_home, sprite_ref(i), was.sent_home ? was.hit : Ref2d{}, now.hit,
                now.position);
    }
    for (std::size_t i = 0; i < scene.fighters.size(); ++i) {
        const FighterFrame& now = frame.flat.fighters[i];
        add(EventKind::push, fighter_ref(i), before.fighters[i].pushed_by, now.pushed_by, now.position);
        add(EventKind::hit, fighter_ref(i), before.fighters[i].hit_by, now.hit_by, now.position);
    }
}

} // namespace

void start_2d(const Scene& scene, Frame& frame) {
    if (!scene.flat.active()) return;
    frame.flat = first_2d_frame(scene.flat);
    Frame2d untouched;
    untouched.sprites.resize(scene.flat.sprites.size());
    untouched.fighters.resize(scene.flat.fighters.size());
    add_2d_events(scene.flat, untouched, frame);
}

void step_2d(const Scene& scene, Frame& frame, Trace2d* trace) {
    if (!scene.flat.active()) return;
    const Frame2d before = frame.flat;
    advance_2d_frame(scene.flat, frame.flat, frame.number, trace);
    add_2d_events(scene.flat, before, frame);
}

} // namespace pushback
