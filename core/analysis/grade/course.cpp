#include "core/analysis/grade/course.hpp"

#include "core/scene/format/scene_search.hpp"
#include "core/scene/keys/feature_fields.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace pushback {
namespace {

void require_judgeable(const CourseScene& entry) {
    const Scene& scene = *entry.scene;
    Problems problems;
    for (std::size_t i = 0; i < scene.expect.size(); ++i)
        if (const std::string flaw = expectation_flaw(scene, scene.expect[i]); !flaw.empty())
            problems.error(item_path("expect", i), "cannot be judged: " + flaw);
    check_homework(scene, problems);
    if (problems.all().empty()) return;
    const Problem& first = problems.all().front();
    throw InputError(printable(entry.file.string()) + ": " + first.path + ": " + first.message);
}

} // namespace

bool CourseScene::accepts(std::uint8_t kind) const {
    return (scene->homework.accepts & kind) != 0 &&
           (kind != Homework::scene || !scene->homework.allow.empty());
}

Course make_course(Course scenes, std::vector<std::string>& warnings) {
    std::erase_if(scenes, [&](const CourseScene& entry) {
        if (!entry.scene->expect.empty()) return false;
        warnings.push_back(printable(entry.file.string()) + ": no expectations, so passed over");
        return true;
    });
    if (scenes.empty()) throw InputError("nothing to grade: no scene has expectations");
    std::map<std::filesystem::path, int> uses;
    for (const CourseScene& entry : scenes)
        ++uses[entry.file.stem()];
    for (CourseScene& entry : scenes) {
        require_judgeable(entry);
        const std::filesystem::path stem = entry.file.stem();
        entry.name = (uses[stem] == 1 ? stem : entry.file.parent_path() / stem).generic_string();
    }
    std::ranges::sort(scenes, {}, [](const CourseScene& entry) {
        return std::tie(entry.task(), entry.scene->homework.kept_back, entry.name);
    });
    return scenes;
}

Course load_course(const std::vector<std::string>& paths, std::vector<std::string>& warnings) {
    Course scenes;
    for (const std::filesystem::path& file : find_scenes(paths, warnings))
        scenes.push_back({"", file, std::make_shared<const Scene>(load_scene(file))});
    return make_course(std::move(scenes), warnings);
}

std::size_t task_count(const Course& course) {
    std::set<std::string_view> tasks;
    for (const CourseScene& entry : course)
        tasks.insert(entry.task());
    return tasks.size();
}

} // namespace pushback
