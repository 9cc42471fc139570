#include "core/analysis/grade/attempt.hpp"

#include "core/scene/character/scripts.hpp"
#include "core/scene/character/timing.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/scene/fields/field_path.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t largest_answer = std::size_t{32} << 20;

/// The task that an edited scene says that it is a copy of. Empty if it is too broken to tell.
std::string stated_task(const std::filesystem::path& file) {
    try {
        const JsonValue root = parse_json(read_text(file, largest_answer), "");
        const JsonValue* homework = root.find("homework");
        const JsonValue* task = homework != nullptr ? homework->find("task") : nullptr;
        return task != nullptr ? task->text : "";
    } catch (const InputError&) {
        return {};
    }
}

/// Whether a file is meant for this scene. A log is of one scene's run, and the others serve a whole task.
bool named_for(const CourseScene& entry, const std::filesystem::path& file) {
    const std::string stem = lower_case(file.stem().string());
    if (stem == lower_case(entry.file.stem().string())) return true;
    if (answer_kind(file) == Homework::log) return false;
    return stem == lower_case(entry.task()) ||
           (answer_kind(file) == Homework::scene && stated_task(file) == entry.task());
}

/// The student's file of one kind for this scene: the one named for it, or else one that is named for none.
std::optional<std::filesystem::path> answer_file(const Course& course, const CourseScene& entry,
                                                 const Submission& submission, std::uint8_t kind) {
    if (!entry.accepts(kind)) return {};
    const bool serves_unnamed = kind == Homework::script ||
                                (kind == Homework::scene && task_count(course) == 1) || course.size() == 1;
    std::vector<std::filesystem::path> named;
    std::vector<std::filesystem::path> unnamed;
    for (const std::filesystem::path& file : submission.files) {
        if (answer_kind(file) != kind) continue;
        if (named_for(entry, file))
            named.push_back(file);
        else if (serves_unnamed && std::ranges::none_of(course, [&](const CourseScene& other) {
                     return named_for(other, file);
                 }))
            unnamed.push_back(file);
    }
    const std::vector<std::filesystem::path>& found = named.empty() ? unnamed : named;
    if (found.size() > 1)
        throw InputError(printable("it is not clear whether " + found[0].filename().string() + " or " +
                                   found[1].filename().string() + " is the answer"));
    return found.empty() ? std::nullopt : std::optional(found[0]);
}

void take_allowed_fields(Scene& scene, const CourseScene& entry, const std::filesystem::path& file) {
    const std::string name = file.filename().string();
    Scene edited = parse_edited_copy(read_bytes(file, largest_answer), name, scene, entry.file.parent_path());
    bool meshes_stale = false;
    for (const std::string& path : entry.scene->homework.allow) {
        const FieldPlace to = place_at(scene, path);
        const FieldPlace from = place_at(edited, path);
        if (from.field != to.field)
            throw InputError(printable(fmt::format("{}: {} is of another kind of item", name, path)));
        meshes_stale = meshes_stale || to.field->remakes_mesh;
        if (to.whole)
            to.field->copy(from.owner, to.owner);
        else
            value_at(scene, path).set(value_at(edited, path).get());
    }
    for (Mover& mover : scene.movers) {
        // A script is handed in as a file of its own, so that a scene cannot name someone else's.
        const auto original = std::ranges::find(entry.scene->movers, mover.id, &Mover::id);
        mover.solver.script = original != entry.scene->movers.end() ? original->solver.script : ScriptFile();
        sort_input(mover.input, scene.settings.rate);
    }
    if (scene_inputs({}, scene) != scene_inputs({}, *entry.scene))
        throw InputError(printable(name) + ": it may not name other files than the task does");
    Problems problems;
    if (meshes_stale) load_scene_files(scene, entry.file.parent_path(), problems);
    if (problems.first_error() == nullptr) problems = validate_scene(scene);
    if (const Problem* problem = problems.first_error())
        throw InputError(printable(name + ": " + problem->path + ": " + problem->message));
}

} // namespace

std::optional<AnsweredScene> make_attempt(const Course& course, std::size_t scene,
                                          const Submission& submission) {
    const CourseScene& entry = course[scene];
    AnsweredScene attempt{*entry.scene};
    if (submission.method) {
        for (Mover& mover : attempt.scene.movers)
            mover.solver.method = *submission.method;
        return attempt;
    }
    const auto edited = answer_file(course, entry, submission, Homework::scene);
    if (edited) take_allowed_fields(attempt.scene, entry, *edited);
    if (const auto file = answer_file(course, entry, submission, Homework::script)) {
        attempt.script_file = *file;
        const ScriptFile script{LastingText(valid_utf8(file->filename().string())), load_script(*file)};
        for (Mover& mover : attempt.scene.movers) {
            mover.solver.method = Method::script;
            mover.solver.script = script;
        }
        return attempt;
    }
    if (edited) return attempt;
    const auto file = answer_file(course, entry, submission, Homework::log);
    if (!file) return {};
    attempt.log_file = *file;
    attempt.log = parse_logged_paths(read_bytes(*file, largest_answer), file->filename().string());
    // Whether it stood is worked out from where it was.
    for (LoggedPath& path : attempt.log)
        for (LoggedPoint& point : path.points)
            point.grounded.reset();
    return attempt;
}

} // namespace pushback
