#include "core/analysis/words/step_words.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Four decimals, because one frame of gravity is under 3 mm.
std::string sum_text(double value) {
    return rounded_text(value, 4);
}

std::string sum_text(const Vec3& v) {
    return fmt::format("({}, {}, {})", sum_text(v.x), sum_text(v.y), sum_text(v.z));
}

Phrase sum_words(const Sum& sum) {
    Phrase words{std::string(sum.formula)};
    for (const Sum::Term& term : sum.terms) {
        const std::size_t slot = sum.formula.find(fmt::format("{{{}}}", words.values.size()));
        if (slot == std::string_view::npos) break;
        const double* number = std::get_if<double>(&term);
        const bool degrees = number != nullptr && sum.formula.substr(slot + 3).starts_with("°");
        words.values.push_back(degrees ? fmt::format("{:.2f}", *number)
                                       : std::visit([](const auto& value) { return sum_text(value); }, term));
    }
    return words;
}

/// The setting that a kind of step weighs its measure against.
const char* limiting_setting(const Step& step) {
    switch (step.kind) {
    case StepKind::land:
        return step.measure > 0 ? "max_slope" : nullptr;
    case StepKind::slope:
    case StepKind::slope_refused:
    case StepKind::slide_down:
        return "max_slope";
    case StepKind::step_up:
    case StepKind::step_refused:
    case StepKind::no_headroom:
        return "step_height";
    case StepKind::snap:
        return "snap";
    case StepKind::snap_refused:
        return std::isfinite(step.measure) && step.measure > step.limit ? "snap" : nullptr;
    default:
        return nullptr;
    }
}

} // namespace

const char* machine_name(TrialKind kind) {
    constexpr std::array names{"lifted", "raise", "advance", "lower", "headroom", "ground", "feeler"};
    return names.at(static_cast<std::size_t>(kind));
}

bool is_step_probe(const Trial& trial) {
    return trial.kind != TrialKind::ground && trial.kind != TrialKind::feeler;
}

Phrase trial_sentence(const Scene& scene, const Trial& trial) {
    const bool met = trial.part.collider != no_collider;
    const double length = glm::length(trial.move);
    const std::vector values{metres_text(length), part_name(scene, trial.part),
                             metres_text(length * trial.time)};
    switch (trial.kind) {
    case TrialKind::lifted:
        return met ? Phrase{"lifted {0} m, it is still blocked by {1}", values}
                   : Phrase{"lifted {0} m, it is no longer blocked", values};
    case TrialKind::raise:
        return met ? Phrase{"tries {0} m up: meets {1} after {2} m", values}
                   : Phrase{"tries {0} m up: clear", values};
    case TrialKind::advance:
        return met ? Phrase{"tries {0} m ahead: meets {1} after {2} m", values}
                   : Phrase{"tries {0} m ahead: clear", values};
    case TrialKind::lower:
    case TrialKind::ground:
        return met ? Phrase{"tries {0} m down: meets {1} after {2} m", values}
                   : Phrase{"tries {0} m down: clear", values};
    case TrialKind::headroom:
        return met ? Phrase{"on the top, its head would be in {1}", values}
                   : Phrase{"on the top, there is room for it"};
    case TrialKind::feeler:
        break;
    }
    return {};
}

std::vector<Phrase> step_working(const Scene& scene, const Trace& trace, std::size_t index) {
    const Step& step = trace.steps.at(index);
    std::vector<Phrase> lines;
    for (const Trial& trial : trace.trials_of(index))
        if (trial.kind != TrialKind::feeler) lines.push_back(trial_sentence(scene, trial));
    for (const Sum& sum : trace.sums_of(index))
        lines.push_back(sum_words(sum));
    if (const char* setting = limiting_setting(step)) {
        const auto [measure, limit] = contrast_text(step.measure, step.limit, 2);
        const bool over = step.measure > step.limit && measure != limit;
        lines.push_back({"{0} {1} {2} = {3}", {measure, over ? ">" : "≤", setting, limit}});
    }
    if (lines.empty() && step.after == step.before)
        lines.push_back({"position stays at {0}", {sum_text(step.after)}});
    return lines;
}

} // namespace pushback
