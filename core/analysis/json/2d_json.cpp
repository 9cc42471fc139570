// The 2D share of a frame's JSON, and of a printed trace.
#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/fighters/fighter_distances.hpp"
#include "core/2d/items.hpp"
#include "core/2d/names.hpp"
#include "core/analysis/json/frame_json.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

void write_2d_pair(JsonWriter& json, std::string_view key, const Vec2& pair) {
    json.key(key).begin_array().value(pair.x).value(pair.y).end_array();
}

void write_2d_ref(JsonWriter& json, std::string_view key, const Scene2d& scene, Ref2d ref) {
    json.key(key).name_or_null(ref ? std::string_view(item_2d(scene, ref).id) : "");
}

void write_sprite_json(JsonWriter& json, const Scene2d& scene, const Frame2d& frame, std::size_t i) {
    const Sprite& sprite = scene.sprites[i];
    const SpriteFrame& state = frame.sprites[i];
    const Rect2d hit = hit_rectangle(sprite, state.position);
    json.key("rectangle")
        .begin_array()
        .value(hit.left)
        .value(hit.top)
        .value(hit.right)
        .value(hit.bottom)
        .end_array();
    write_2d_ref(json, "hit", scene, state.hit);
    json.member("sent_home", state.sent_home);
    if (sprite.pixel_test == PixelTest::off) return;
    json.member("pixel_hit", state.pixels > 0)
        .member("pixels", state.pixels)
        .member("disagree", state.disagree);
}

void write_fighter_distances(JsonWriter& json, const Scene2d& scene, const FighterDistances& distances) {
    const auto to_fighter = [&](std::string_view key, const std::optional<FighterDistance>& distance) {
        json.key(key);
        if (!distance) {
            json.null();
            return;
        }
        json.begin_object().member("id", scene.fighters[distance->fighter].id);
        json.member("x", distance->position.x).member("y", distance->position.y);
        json.member("body", distance->body).member("straight", distance->straight).end_object();
    };
    const auto to_edge = [&](std::string_view key, const EdgeDistance& distance) {
        json.key(key)
            .begin_object()
            .member("x", distance.position)
            .member("body", distance.body)
            .end_object();
    };
    to_fighter("opponent", distances.opponent);
    to_fighter("second_opponent", distances.second_opponent);
    to_fighter("partner", distances.partner);
    to_edge("screen_front", distances.screen_front);
    to_edge("screen_back", distances.screen_back);
    to_edge("stage_front", distances.stage_front);
    to_edge("stage_back", distances.stage_back);
}

void write_fighter_json(JsonWriter& json, const Scene2d& scene, const Frame2d& frame, std::size_t i) {
    const FighterFrame& state = frame.fighters[i];
    const FighterAction* action = find_action(scene.fighters[i], state.action);
    json.member("screen_x", state.position.x - screen_side(scene, frame.camera, -1));
    json.member("facing", enum_name(facing_names, state.facing))
        .member("state", enum_name(posture_names, state.posture));
    json.member("action", state.action)
        .member("action_frame", action ? action_frame_at(*action, state.action_time) : 0);
    // Left out otherwise, because baselines compare every key.
    if (scene.fighters[i].turn_actions) json.member("turning", state.turning);
    json.member("grounded", state.posture != Posture::air).member("pushed", state.pushed);
    write_2d_ref(json, "hit_by", scene, state.hit_by);
    write_fighter_distances(json, scene, fighter_distances(scene, frame, i));
}

void write_2d_list(JsonWriter& json, std::string_view key, const Scene2d& scene, const Frame2d& frame,
                   Kind2d kind, std::size_t count) {
    if (count == 0) return;
    json.key(key).begin_array();
    for (std::size_t i = 0; i < count; ++i) {
        const Ref2d ref{kind, static_cast<int>(i)};
        json.begin_object().member("id", item_2d(scene, ref).id);
        write_2d_pair(json, "position", position_2d(frame, ref));
        if (kind == Kind2d::sprite) write_sprite_json(json, scene, frame, i);
        if (kind == Kind2d::ball) write_2d_pair(json, "velocity", frame.balls[i].velocity);
        if (kind == Kind2d::fighter) write_fighter_json(json, scene, frame, i);
        json.end_object();
    }
    json.end_array();
}

} // namespace

void write_2d_json(JsonWriter& json, const Scene& scene, const Frame& frame, const Trace2d* trace) {
    const Scene2d& part = scene.flat;
    if (!part.active()) return;
    write_2d_list(json, "sprites", part, frame.flat, Kind2d::sprite, frame.flat.sprites.size());
    write_2d_list(json, "balls", part, frame.flat, Kind2d::ball, frame.flat.balls.size());
    write_2d_list(json, "fighters", part, frame.flat, Kind2d::fighter, frame.flat.fighters.size());
    if (!part.fighters.empty()) json.member("camera", frame.flat.camera);
    if (!trace) return;

    json.key("steps").begin_array();
    for (const Step2d& step : trace->steps) {
        json.begin_object().member("kind", enum_name(step_names_2d, step.kind));
        write_2d_ref(json, "subject", part, step.subject);
        write_2d_ref(json, "other", part, step.other);
        if (step.verdict != Verdict2d::none) json.member("holds", step.verdict == Verdict2d::yes);
        write_2d_pair(json, "from", step.from);
        write_2d_pair(json, "to", step.to);
        json.member("text", step.phrase.text()).end_object();
    }
    json.end_array();
}

std::vector<std::string> trace_lines_2d(const Trace2d& trace) {
    std::vector<std::string> lines;
    for (const Step2d& step : trace.steps) {
        const char* verdict = step.verdict == Verdict2d::none  ? ""
                              : step.verdict == Verdict2d::yes ? "yes"
                                                               : "no";
        lines.push_back(fmt::format("{:<3} {}", verdict, step.phrase.text()));
    }
    return lines;
}

} // namespace pushback
