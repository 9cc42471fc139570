#include "tests/support/traced_path.hpp"

#include <utility>

namespace pushback::test {

std::string fault_in_path(const Trace& trace, const Vec3& from, const Vec3& to,
                          const std::function<bool(const Vec3&, const Vec3&)>& open) {
    constexpr double same_place = 1e-6;
    constexpr double shortest_leg = 1e-3;
    std::vector<Vec3> corners{from};
    for (const Step& step : trace.kept_steps()) {
        if (glm::distance(step.before, corners.back()) > same_place) return "the trace has a gap";
        if (step.kind == StepKind::step_up) corners.push_back(step.before + step.wanted * step.time);
        // A landing may slide round several faces.
        for (const Trial& trial : trace.trials)
            if (trial.kind == TrialKind::ground && trace.steps.data() + trial.step == &step &&
                (step.kind == StepKind::land || step.kind == StepKind::snap) && trial.from.y < step.before.y)
                corners.push_back(trial.from);
        corners.push_back(step.after);
    }
    if (glm::distance(corners.back(), to) > same_place) return "the trace ends elsewhere";
    Vec3 at = from;
    for (const Vec3& corner : corners)
        if (glm::distance(corner, at) >= shortest_leg && !open(std::exchange(at, corner), corner))
            return "the trace passes through something";
    return "";
}

} // namespace pushback::test
