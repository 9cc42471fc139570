// A web page for each student: what passed, what failed, and a picture of the first fault.
#pragma once

#include "core/analysis/grade/marking.hpp"

namespace pushback {

/// These are all in the thread's language.
std::string scene_title(const CourseScene& entry);
/// What the expectation that was broken is for. Empty if none was.
std::string broken_aim(const Scene& scene, const SceneMark& mark);

/// Where each submission's page goes. Throws InputError if one would replace a file of another kind.
std::vector<std::filesystem::path> feedback_files(const std::vector<Submission>& submissions,
                                                  const std::filesystem::path& folder);
/// It needs no OpenGL. Of a scene that is kept back, a page says only whether it passed.
std::string feedback_page(const Gradebook& book, std::size_t submission);
/// `progress` is told the share that is done, and false stops it.
void write_feedback(const Gradebook& book, const std::filesystem::path& folder,
                    const std::function<bool(double)>& progress);

} // namespace pushback
