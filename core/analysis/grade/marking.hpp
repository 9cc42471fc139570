// Judges every submission on every scene of a course.
#pragma once

#include "core/analysis/grade/submissions.hpp"
#include "pushback/phrase.hpp"

#include <functional>

namespace pushback {

/// One submission on one scene. A run ends at its first fault.
struct SceneMark {
    bool passed = false;
    Phrase fault = {};
    std::optional<int> frame =
        std::nullopt; ///< of the fault; none if the answer could not be run, or in time
    std::optional<std::size_t> expectation = std::nullopt; ///< the one that it broke
};

struct Gradebook {
    Course course;
    std::vector<Submission> submissions;
    std::vector<std::vector<SceneMark>> marks; ///< by submission, then by scene

    std::size_t scenes_passed(std::size_t submission) const;
    /// A task needs all of its scenes.
    std::size_t tasks_passed(std::size_t submission) const;
    /// The first scene that was failed, with those kept back last.
    std::optional<std::size_t> first_fault(std::size_t submission) const;
};

struct GradingOptions {
    double timeout = 10; ///< seconds for one submission on one scene; 0 for no limit
    int threads = 0;     ///< 0 uses every core
    /// Told the share that is done, from any thread. False cancels.
    std::function<bool(double)> progress = {};
};

/// None if it was cancelled. Whatever goes wrong with a submission is only a mark against it.
std::optional<Gradebook> grade(Course course, std::vector<Submission> submissions,
                               const GradingOptions& options);

/// A row for each submission.
std::string marks_csv(const Gradebook& book);

} // namespace pushback
