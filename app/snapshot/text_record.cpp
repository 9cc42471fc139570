#include "app/snapshot/text_record.hpp"

#include "app/snapshot/record_lines.hpp"
#include "app/snapshot/scene_notes.hpp"
#include "app/snapshot/versions.hpp"
#include "core/analysis/json/frame_json.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/simulation/failure.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

std::string record_vector(const Vec3& v) {
    return fmt::format("({}, {}, {})", record_number(v.x), record_number(v.y), record_number(v.z));
}

void append_record_step(std::string& text, const Scene& scene, const Step& step) {
    text += fmt::format("{} {} {}", machine_name(step.pass), step.iteration, machine_name(step.kind));
    for (const Part& part : {step.part, step.other})
        if (part.collider != no_collider) text += " " + record_name(part_name(scene, part));
    if (step.part.collider != no_collider)
        text += fmt::format(" at {} normal {} push {}", record_vector(step.point), record_vector(step.normal),
                            record_vector(step.push));
    if (step.limit != 0)
        text += fmt::format(" measure {} limit {}", record_number(step.measure), record_number(step.limit));
    text += fmt::format(" to {}{}\n", record_vector(step.after), step.abandoned ? " abandoned" : "");
}

void append_record_value(std::string& text, const JsonValue& value) {
    if (value.type == JsonType::number) {
        text += record_number(value.number);
    } else if (value.type == JsonType::text) {
        text += record_name(value.text);
    } else if (value.type == JsonType::array || value.type == JsonType::object) {
        text += '(';
        for (const JsonValue& item : value.items) {
            if (&item != value.items.data()) text += ", ";
            if (value.type == JsonType::object) text += item.key + ' ';
            append_record_value(text, item);
        }
        text += ')';
    } else {
        text += json_text(value);
    }
}

/// A line for each thing in the lists that the hazard world and the 2D techniques answer with.
void append_record_answers(std::string& text, const std::string& path, const JsonValue& value) {
    const bool of_objects =
        value.type == JsonType::array && (value.items.empty() || value.items[0].type == JsonType::object);
    if (of_objects || (value.type == JsonType::object && value.find("id") == nullptr &&
                       path.find('.') == std::string::npos)) {
        for (const JsonValue& item : value.items)
            append_record_answers(text,
                                  of_objects     ? path + "."
                                  : path.empty() ? item.key
                                                 : path + "." + item.key,
                                  item);
        return;
    }
    text += "  " + (path.ends_with('.') ? path.substr(0, path.size() - 1) : path) + ": ";
    append_record_value(text, value);
    text += '\n';
}

/// Without their sentences, so that a change of wording fails no baseline.
void append_record_2d_steps(std::string& text, const Scene& scene, const Frame& frame, const Trace2d& trace) {
    JsonWriter json;
    write_2d_json(json.begin_object(), scene, frame, &trace);
    const JsonValue answers = parse_json(json.end_object().text(), "frame");
    int number = 0;
    for (const JsonValue& step : answers.find("steps")->items) {
        text += fmt::format("  2d step {}:", ++number);
        for (const JsonValue& member : step.items)
            if (member.key != "text")
                append_record_value(text += member.key == "kind" ? " " : " " + member.key + " ", member);
        text += '\n';
    }
}

} // namespace

std::string record_frame(const Scene& scene, const Frame& frame, const FrameTrace& trace) {
    std::string text;
    for (std::size_t i = 0; i < frame.movers.size(); ++i) {
        const std::string name = record_name(scene.movers[i].id);
        for (std::size_t k = 0; i < trace.movers.size() && k < trace.movers[i].steps.size(); ++k) {
            text += fmt::format("  {} step {}: ", name, k + 1);
            append_record_step(text, scene, trace.movers[i].steps[k]);
        }
        const MoverState& state = frame.movers[i].state;
        text +=
            fmt::format("  {}: at {} {}", name, record_vector(state.position), machine_name(state.ground));
        JsonWriter json;
        write_hazard_mover_json(json.begin_object(), scene, frame, i);
        if (json.end_object().text() != "{}")
            append_record_value(text += ' ', parse_json(json.text(), "mover"));
        text += '\n';
    }
    if (!trace.flat.steps.empty()) append_record_2d_steps(text, scene, frame, trace.flat);
    append_record_answers(text, "", feature_answers(scene, frame));
    for (const Event& event : frame.events)
        text +=
            fmt::format("  event: {} {} {}{} at {}\n", machine_name(event.kind), record_name(event.subject),
                        record_name(event.source), event.other.empty() ? "" : " " + record_name(event.other),
                        record_vector(event.position));
    return text;
}

std::string text_record(const Scene& scene, std::string_view driver, const std::filesystem::path& file,
                        const std::function<void()>& each_frame) {
    Simulation simulation(scene);
    FrameTrace trace;
    StretchWriter writer;
    while (true) {
        if (each_frame) each_frame();
        const Frame& frame = simulation.frame();
        throw_if_failed(frame);
        writer.add(frame.number, lines_by_subject(record_frame(scene, frame, trace)));
        if (writer.size() > largest_file / 2)
            throw InputError(
                fmt::format("the run's record passes {} MB at frame {}; shorten the run to snapshot it",
                            largest_file >> 21, frame.number));
        if (simulation.finished()) break;
        trace = {};
        simulation.step(&trace);
    }
    return fmt::format("{}{}\n{}{}\n{}{}\n{}{}\n{}{}end {}\n", record_signature, record_version,
                       versions_prefix, Versions().text(), driver_prefix, driver, scene_prefix,
                       record_name(file.stem().string()), scene_notes(scene, file.parent_path()),
                       writer.finish(), simulation.frame().number);
}

} // namespace pushback
