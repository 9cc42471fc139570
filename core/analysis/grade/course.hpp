// The teacher's scenes, against which every answer is judged.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

struct CourseScene {
    std::string name;           ///< unique in the course: its file's, without the extension
    std::filesystem::path file; ///< the files that it names lie beside this
    std::shared_ptr<const Scene> scene;

    /// A scene that names no task is one by itself.
    const std::string& task() const { return scene->homework.task.empty() ? name : scene->homework.task; }
    /// `kind` is a bit of Homework::accepts. An edited scene is of no use where no field is allowed.
    bool accepts(std::uint8_t kind) const;
};

/// The scenes of a task are together, and those kept back come last among them.
using Course = std::vector<CourseScene>;

/// Names and orders the scenes, and leaves out those with no expectations. Throws InputError if none is left,
/// or if one could not be judged: that is the teacher's fault, and must cost no student a mark.
Course make_course(Course scenes, std::vector<std::string>& warnings);
/// From scene files, and folders of them.
Course load_course(const std::vector<std::string>& paths, std::vector<std::string>& warnings);

std::size_t task_count(const Course& course);

} // namespace pushback
