#include "app/snapshot/text_record.hpp"

#include "core/analysis/frame_json.hpp"
#include "core/analysis/step_words.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr int record_version = 1;
constexpr std::string_view driver_prefix = "drawn by ";

/// Quoted unless it is one plain word, so that no name can pass for a number or for another line.
std::string record_name(const std::string& name) {
    const bool plain = !name.empty() && !parse_number(name) && std::ranges::none_of(name, [](char c) {
        return static_cast<unsigned char>(c) <= ' ' ||
               std::string_view("\"\\:,()").find(c) != std::string_view::npos;
    });
    return plain ? name : JsonWriter().value(name).text();
}

std::string record_number(double number) {
    std::string text = fmt::format("{:.5f}", number);
    if (!std::isfinite(number)) return text;
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
}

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
    text += fmt::format(" to {}\n", record_vector(step.after));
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
void append_record_flat_steps(std::string& text, const Scene& scene, const Frame& frame,
                              const FlatTrace& trace) {
    JsonWriter json;
    write_flat_json(json.begin_object(), scene, frame, &trace);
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
    if (!trace.flat.steps.empty()) append_record_flat_steps(text, scene, frame, trace.flat);
    append_record_answers(text, "", feature_answers(scene, frame));
    for (const Event& event : frame.events)
        text +=
            fmt::format("  event: {} {} {}{} at {}\n", machine_name(event.kind), record_name(event.subject),
                        record_name(event.source), event.other.empty() ? "" : " " + record_name(event.other),
                        record_vector(event.position));
    return text;
}

struct RecordedFrame {
    int number = 0;
    std::vector<std::string_view> lines;
};

/// The last entry has no lines, and is numbered one past the run's end.
std::vector<RecordedFrame> parse_text_record(std::string_view text, const std::string& file) {
    const std::vector<std::string_view> lines = split_text(text, '\n');
    if (!text.starts_with(record_signature)) throw InputError(file + ":1: this is not a record of a run");
    if (parse_number(lines[0].substr(record_signature.size())) != record_version)
        throw InputError(file + ":1: the record is of another version than 1, which this Pushback reads");
    std::vector<RecordedFrame> frames;
    bool ended = false;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const std::string_view line = trimmed(lines[i]);
        if (line.empty() || (frames.empty() && line.starts_with(trimmed(driver_prefix)))) continue;
        const bool last = line.starts_with("end ");
        const auto number =
            last || line.starts_with("frame ") ? parse_number(line.substr(line.find(' '))) : std::nullopt;
        const double next = number.value_or(0) + (last ? 1 : 0);
        const bool in_order = frames.empty()
                                  ? next == 0
                                  : next > frames.back().number && next < 2e9 && next == std::floor(next);
        if (ended || (number ? !in_order : frames.empty() || line.find(':') == std::string_view::npos))
            throw InputError(fmt::format("{}:{}: the record is damaged at {}", file, i + 1, in_quotes(line)));
        if (number)
            frames.push_back({static_cast<int>(next), {}});
        else
            frames.back().lines.push_back(line);
        ended = last && number;
    }
    if (!ended) throw InputError(file + ": the record is cut short: it has no \"end\" line");
    return frames;
}

std::string_view take_record_word(std::string_view& line) {
    constexpr std::string_view between = " \t,()";
    line.remove_prefix(std::min(line.find_first_not_of(between), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(between));
    line.remove_prefix(word.size());
    return word;
}

bool same_record_line(std::string_view a, std::string_view b) {
    while (a != b) {
        const std::string_view word_a = take_record_word(a);
        const std::string_view word_b = take_record_word(b);
        if (word_a == word_b) continue;
        const std::optional<double> number_a = parse_number(word_a);
        const std::optional<double> number_b = parse_number(word_b);
        if (!number_a || !number_b || std::abs(*number_a - *number_b) > record_tolerance) return false;
    }
    return true;
}

/// Fills in the mover and the step that a line is about.
void locate_record_line(const Scene& scene, std::string_view line, RecordDifference& difference) {
    const auto about = [&](const std::string& name) {
        if (line.starts_with(name + ":")) return true;
        if (!line.starts_with(name + " step ")) return false;
        const std::string_view rest = line.substr(name.size() + 6);
        difference.step =
            static_cast<int>(std::clamp(parse_number(rest.substr(0, rest.find(':'))).value_or(0), 0.0, 1e9));
        return true;
    };
    for (const Mover& mover : scene.movers)
        if (about(record_name(mover.id))) difference.mover = mover.id;
    if (scene.flat.active()) about("2d");
}

} // namespace

std::string text_record(const Scene& scene, std::string_view driver) {
    std::string text = fmt::format("{}{}\n{}{}\n", record_signature, record_version, driver_prefix, driver);
    Simulation simulation(scene);
    FrameTrace trace;
    std::string before;
    while (true) {
        const Frame& frame = simulation.frame();
        std::string lines = record_frame(scene, frame, trace);
        if (frame.number == 0 || lines != before) text += fmt::format("frame {}\n{}", frame.number, lines);
        before = std::move(lines);
        if (text.size() > largest_file / 2)
            throw InputError(
                fmt::format("the run's record passes {} MB at frame {}; shorten the run to snapshot it",
                            largest_file >> 21, frame.number));
        if (simulation.finished()) return text + fmt::format("end {}\n", frame.number);
        trace = {};
        simulation.step(&trace);
    }
}

std::string recorded_driver(std::string_view record) {
    record.remove_prefix(std::min(record.find('\n'), record.size()));
    record = trimmed(record);
    if (!record.starts_with(driver_prefix)) return {};
    return std::string(trimmed(record.substr(0, record.find('\n')).substr(driver_prefix.size())));
}

std::optional<RecordDifference> compare_records(const Scene& scene, std::string_view expected,
                                                std::string_view actual, const std::string& file) {
    const std::vector<RecordedFrame> old_run = parse_text_record(expected, file);
    const std::vector<RecordedFrame> new_run = parse_text_record(actual, file);
    std::size_t a = 0;
    std::size_t b = 0;
    for (int frame = 0; a + 1 < old_run.size() && b + 1 < new_run.size();) {
        const auto& old_lines = old_run[a].lines;
        const auto& new_lines = new_run[b].lines;
        for (std::size_t i = 0; i < std::max(old_lines.size(), new_lines.size()); ++i) {
            const std::string_view old_line = i < old_lines.size() ? old_lines[i] : "";
            const std::string_view new_line = i < new_lines.size() ? new_lines[i] : "";
            if (same_record_line(old_line, new_line)) continue;
            RecordDifference difference{frame, 0, {}, std::string(old_line), std::string(new_line)};
            locate_record_line(scene, new_line, difference);
            if (difference.step == 0) locate_record_line(scene, old_line, difference);
            return difference;
        }
        frame = std::min(old_run[a + 1].number, new_run[b + 1].number);
        if (old_run[a + 1].number == frame) ++a;
        if (new_run[b + 1].number == frame) ++b;
    }
    const int old_end = old_run.back().number;
    const int new_end = new_run.back().number;
    if (old_end == new_end) return std::nullopt;
    return RecordDifference{std::min(old_end, new_end),
                            0,
                            {},
                            fmt::format("end {}", old_end - 1),
                            fmt::format("end {}", new_end - 1)};
}

} // namespace pushback
