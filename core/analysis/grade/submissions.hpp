// Who is marked, and what each has handed in.
#pragma once

#include "core/analysis/grade/course.hpp"

namespace pushback {

/// A method, or one student's files.
struct Submission {
    std::string name; ///< unique among them
    std::optional<Method> method = std::nullopt;
    std::vector<std::filesystem::path> files = {};
};

/// By its extension, a bit of Homework::accepts; 0 for any other file.
std::uint8_t answer_kind(const std::filesystem::path& file);

/// Each of `given` is a method's name, a file, or a class's folder, in which each file and each folder is one
/// student's. Throws InputError for a name that is none of these, and if nobody is found.
std::vector<Submission> find_submissions(const std::vector<std::string>& given, const Course& course,
                                         std::vector<std::string>& warnings);

} // namespace pushback
