// A teacher's scene with one student's answer put into it.
#pragma once

#include "core/analysis/expect/logged_path.hpp"
#include "core/analysis/grade/submissions.hpp"

namespace pushback {

struct AnsweredScene {
    Scene scene;
    std::filesystem::path script_file; ///< of the script that now moves every mover
    std::filesystem::path log_file;    ///< of the log that stands in for the run
    std::vector<LoggedPath> log;
};

/// None if the student has no answer to that scene. Throws InputError for one that cannot be used.
std::optional<AnsweredScene> make_attempt(const Course& course, std::size_t scene,
                                          const Submission& submission);

} // namespace pushback
