#include "pushback/solver.hpp"

#include <algorithm>

namespace pushback {

std::span<const Trial> Trace::trials_of(std::size_t step) const {
    const auto found = std::ranges::equal_range(trials, step, {}, &Trial::step);
    return {found.begin(), found.end()};
}

std::span<const Sum> Trace::sums_of(std::size_t step) const {
    const auto found = std::ranges::equal_range(sums, step, {}, &Sum::step);
    return {found.begin(), found.end()};
}

void Trace::append(const Trace& later) {
    for (const Trial& trial : later.trials)
        trials.emplace_back(trial).step += steps.size();
    for (const Sum& sum : later.sums)
        sums.emplace_back(sum).step += steps.size();
    for (const ScriptNote& note : later.notes)
        notes.emplace_back(note).step += steps.size();
    steps.insert(steps.end(), later.steps.begin(), later.steps.end());
}

void Trace::clear() {
    steps.clear();
    region = {};
    trials.clear();
    sums.clear();
    notes.clear();
    wanted = Vec3(0);
}

} // namespace pushback
