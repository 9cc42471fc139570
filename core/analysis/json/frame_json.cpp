#include "core/analysis/json/frame_json.hpp"

#include "core/analysis/words/step_words.hpp"
#include "core/scene/parts/mesh_parts.hpp"

namespace pushback {
namespace {

void write_part_name(JsonWriter& json, const Scene& scene, const Part& part, const std::string& key) {
    if (const std::string name = mesh_part_name(scene, part); !name.empty()) json.member(key, name);
}

/// `prefix` goes before the keys of a mesh's triangle and part.
void write_part_json(JsonWriter& json, const Scene& scene, const Part& part, const char* key,
                     const std::string& prefix = "") {
    json.key(key).name_or_null(collider_name(scene, part.collider));
    if (part.triangle >= 0) json.member(prefix + "triangle", part.triangle);
    write_part_name(json, scene, part, prefix + "part");
}

void write_step_json(JsonWriter& json, const Scene& scene, const Trace& trace, std::size_t index) {
    const Step& step = trace.steps[index];
    json.begin_object()
        .member("pass", machine_name(step.pass))
        .member("iteration", step.iteration)
        .member("kind", machine_name(step.kind));
    write_part_json(json, scene, step.part, "collider");
    if (step.other.collider != no_collider) write_part_json(json, scene, step.other, "other", "other_");
    if (step.crown.collider != no_collider) write_part_json(json, scene, step.crown, "crown", "crown_");
    json.member("point", step.point)
        .member("normal", step.normal)
        .member("depth", step.depth)
        .member("time", step.time);
    json.member("wanted", step.wanted)
        .member("push", step.push)
        .member("before", step.before)
        .member("after", step.after);
    json.member("remaining", step.remaining).member("measure", step.measure).member("limit", step.limit);
    json.member("text", step_sentence(scene, step).text()).member("abandoned", step.abandoned);
    if (step.kind == StepKind::snap && step.drop > 0) json.member("drop", step.drop);
    if (step.line > 0) json.member("line", step.line);
    json.key("trials").begin_array();
    for (const Trial& trial : trace.trials_of(index)) {
        json.begin_object()
            .member("kind", machine_name(trial.kind))
            .member("from", trial.from)
            .member("move", trial.move);
        write_part_json(json, scene, trial.part, "collider");
        json.member("time", trial.time).end_object();
    }
    json.end_array().key("working").begin_array();
    for (const Phrase& line : step_working(scene, trace, index))
        json.value(line.text());
    json.end_array().end_object();
}

void write_notes_json(JsonWriter& json, const std::vector<ScriptNote>& notes) {
    json.key("notes").begin_array();
    for (const ScriptNote& note : notes) {
        json.begin_object().member("step", note.step).member("line", note.line).member("text", note.text);
        if (note.point) json.member("point", *note.point).member("arrow", note.arrow);
        json.end_object();
    }
    json.end_array();
}

void write_event_json(JsonWriter& json, const Event& event) {
    json.begin_object().member("kind", machine_name(event.kind)).member("mover", event.subject);
    json.key("source").name_or_null(event.source);
    if (!event.other.empty()) json.member("other", event.other);
    json.member("position", event.position).end_object();
}

} // namespace

void write_mover_json(JsonWriter& json, const Scene& scene, const Frame& frame, std::size_t mover,
                      const Trace* trace) {
    const MoverFrame& now = frame.movers[mover];
    json.begin_object().member("id", scene.movers[mover].id).member("position", now.state.position);
    json.member("grounded", now.state.grounded()).member("ground", machine_name(now.state.ground));
    json.key("support").name_or_null(
        now.state.ground == Ground::air ? "" : collider_name(scene, now.state.support.collider));
    json.key("blocker").name_or_null(collider_name(scene, now.result.blocker.collider));
    if (now.state.ground != Ground::air) write_part_name(json, scene, now.state.support, "support_part");
    write_part_name(json, scene, now.result.blocker, "blocker_part");
    json.member("speed", now.speed).member("iterations", now.result.iterations);
    json.member("hit_limit", now.result.hit_limit).member("wedged", now.result.wedged);
    if (scene.movers[mover].turns_with_ground) json.member("turned", now.turned);
    if (scene.movers[mover].character.crouch_height > 0) json.member("crouched", now.character.crouched);
    write_hazard_mover_json(json, scene, frame, mover);
    if (trace != nullptr) {
        json.key("steps").begin_array();
        for (std::size_t index = 0; index < trace->steps.size(); ++index)
            write_step_json(json, scene, *trace, index);
        json.end_array();
        if (!trace->notes.empty()) write_notes_json(json, trace->notes);
    }
    json.end_object();
}

void write_frame_json(JsonWriter& json, const Scene& scene, const Frame& frame, const FrameTrace* trace) {
    const Trace no_steps;
    json.begin_object().member("frame", frame.number).key("movers").begin_array();
    for (std::size_t i = 0; i < frame.movers.size(); ++i)
        write_mover_json(json, scene, frame, i,
                         trace == nullptr           ? nullptr
                         : i < trace->movers.size() ? &trace->movers[i]
                                                    : &no_steps);
    json.end_array();
    write_hazard_json(json, scene, frame);
    write_2d_json(json, scene, frame, trace != nullptr ? &trace->flat : nullptr);
    json.key("events").begin_array();
    for (const Event& event : frame.events)
        write_event_json(json, event);
    json.end_array().end_object();
}

JsonValue feature_answers(const Scene& scene, const Frame& frame) {
    JsonWriter json;
    json.begin_object();
    write_hazard_json(json, scene, frame);
    write_2d_json(json, scene, frame, nullptr);
    return parse_json(json.end_object().text(), "frame");
}

} // namespace pushback
