#include "app/cli/frame_printer.hpp"

#include "core/analysis/json/frame_json.hpp"
#include "core/analysis/words/note_words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

/// To a tenth of a millimetre, and never minus zero.
double rounded_for_table(double number) {
    return std::round(number * 1e4) / 1e4 + 0.0;
}

std::string note_lines(const Trace& trace, std::size_t steps) {
    std::string text;
    for (const ScriptNote& note : notes_after(trace, steps))
        text += fmt::format("{:17}{}\n", "", printable(note_sentence(note).text()));
    return text;
}

/// Each step, and under it the probe that led to it.
std::string step_lines(const Scene& scene, const Trace& trace) {
    std::string text = note_lines(trace, 0);
    for (std::size_t index = 0; index < trace.steps.size(); ++index) {
        const Step& step = trace.steps[index];
        text += fmt::format("{:10}{:<6} {}{}\n", "", step_heading(step) + ":",
                            printable(step_sentence(scene, step).text()),
                            step.line > 0 ? fmt::format(" (line {})", step.line) : "");
        for (const Trial& trial : trace.trials_of(index))
            if (is_step_probe(trial))
                text += fmt::format("{:19}{}\n", "", printable(trial_sentence(scene, trial).text()));
        text += note_lines(trace, index + 1);
    }
    return text;
}

void round_answer(JsonValue& value) {
    value.number = rounded_for_table(value.number);
    for (JsonValue& item : value.items)
        round_answer(item);
}

} // namespace

FramePrinter::FramePrinter(const Scene& scene) : scene_(&scene) {
    for (const Mover& mover : scene.movers)
        name_width_ = std::max(name_width_, std::min<std::size_t>(mover.id.size(), 24));
}

std::string FramePrinter::text(const Frame& frame, const FrameTrace* trace) {
    std::string text;
    if (!std::exchange(started_, true) && !frame.movers.empty())
        text = fmt::format("{:>6}  {:<{}} {:>10} {:>10} {:>10} {:>8}  {}\n", "frame", "mover", name_width_,
                           "x", "y", "z", "speed", "ground");
    for (std::size_t i = 0; i < frame.movers.size(); ++i) {
        if (trace != nullptr && i < trace->movers.size()) text += step_lines(*scene_, trace->movers[i]);
        const MoverFrame& mover = frame.movers[i];
        const Vec3& at = mover.state.position;
        text += fmt::format("{:>6}  {:<{}} {:>10.4f} {:>10.4f} {:>10.4f} {:>8.3f}  {}{}{}\n", frame.number,
                            printable(scene_->movers[i].id), name_width_, rounded_for_table(at.x),
                            rounded_for_table(at.y), rounded_for_table(at.z), mover.speed,
                            machine_name(mover.state.ground), mover.result.wedged ? ", wedged" : "",
                            mover.result.hit_limit ? ", reached max_iterations" : "");
    }
    if (trace != nullptr)
        for (const std::string& line : trace_lines_2d(trace->flat))
            text += fmt::format("{:10}{}\n", "", printable(line));
    text += changed_answers(frame);
    for (const Event& event : frame.events)
        text += fmt::format("{:>6}  event: {}\n", frame.number, printable(event_sentence(event).text()));
    return text;
}

std::string FramePrinter::changed_answers(const Frame& frame) {
    std::string text;
    JsonValue answers = feature_answers(*scene_, frame);
    round_answer(answers);
    for (JsonValue& list : answers.items) {
        for (JsonValue& item : list.items) {
            if (item.find("id") == nullptr) continue;
            const std::string id = item.find("id")->text;
            std::erase_if(item.items, [](const JsonValue& member) { return member.key == "id"; });
            const std::string answer = json_text(item);
            if (std::exchange(answers_[id], answer) != answer)
                text += fmt::format("{:>6}  {} {}\n", frame.number, printable(id), answer);
        }
    }
    return text;
}

} // namespace pushback
