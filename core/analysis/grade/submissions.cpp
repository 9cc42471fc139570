#include "core/analysis/grade/submissions.hpp"

#include "core/controllers/controllers.hpp"
#include "core/controllers/godot/godot_program.hpp"
#include "core/controllers/jolt/jolt_level.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <algorithm>
#include <map>

namespace pushback {
namespace {

/// Sorted, and without what archives and file managers leave behind.
std::vector<std::filesystem::directory_entry> handed_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::directory_entry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error))
        if (const std::string name = entry->path().filename().string();
            !name.starts_with('.') && !name.starts_with("__"))
            entries.push_back(*entry);
    std::ranges::sort(entries);
    return entries;
}

/// Links are not followed: one could lead to a model answer.
void collect_answers(const std::filesystem::directory_entry& entry,
                     std::vector<std::filesystem::path>& files) {
    std::error_code ignored;
    if (entry.is_symlink(ignored)) return;
    if (entry.is_directory(ignored)) {
        for (const std::filesystem::directory_entry& inner : handed_in(entry))
            collect_answers(inner, files);
    } else if (entry.is_regular_file(ignored) && answer_kind(entry) != 0) {
        files.push_back(entry);
    }
}

bool holds_marks(const std::filesystem::path& file) {
    constexpr std::size_t largest_table = std::size_t{16} << 20;
    try {
        return answer_kind(file) == Homework::log &&
               output_kind::marks.matches(read_text(file, largest_table));
    } catch (const InputError&) {
        return false; // The student's row then says why.
    }
}

void add_class(const std::filesystem::path& folder, const Course& course, std::vector<Submission>& found,
               std::vector<std::string>& warnings) {
    for (const std::filesystem::directory_entry& entry : handed_in(folder)) {
        Submission student{entry.path().generic_string()};
        collect_answers(entry, student.files);
        if (student.files.size() == 1 && holds_marks(student.files[0])) continue;
        const auto wanted = [&](const std::filesystem::path& file) {
            return std::ranges::any_of(course,
                                       [&](const CourseScene& it) { return it.accepts(answer_kind(file)); });
        };
        if (std::ranges::any_of(student.files, wanted))
            found.push_back(std::move(student));
        else
            warnings.push_back(printable(student.name) +
                               ": nothing that these scenes accept, so passed over");
    }
}

/// An engine that is not installed is a fault of the command, and earns no marks of its own.
Method installed(Method method) {
    if (method == Method::jolt) jolt_module();
    if (method == Method::godot) godot_program();
    return method;
}

/// A name keeps its folder only if another has the same last part.
void shorten_names(std::vector<Submission>& submissions) {
    const auto last_part = [](const Submission& it) {
        return std::filesystem::path(it.name).filename().string();
    };
    std::map<std::string, int> uses;
    for (const Submission& submission : submissions)
        ++uses[last_part(submission)];
    for (Submission& submission : submissions)
        submission.name =
            valid_utf8(uses[last_part(submission)] == 1 ? last_part(submission) : submission.name);
}

} // namespace

std::uint8_t answer_kind(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".lua") return Homework::script;
    if (extension == ".json") return Homework::scene;
    return extension == ".csv" || extension == ".jsonl" ? Homework::log : 0;
}

std::vector<Submission> find_submissions(const std::vector<std::string>& given, const Course& course,
                                         std::vector<std::string>& warnings) {
    std::vector<std::string> methods;
    for (const Controller* controller : named_controllers())
        methods.push_back(controller->info().name);
    std::vector<Submission> found;
    for (auto name = given.begin(); name != given.end(); ++name) {
        std::error_code ignored;
        if (std::find(given.begin(), name, *name) != name) continue;
        if (const auto method = std::ranges::find(methods, *name); method != methods.end())
            found.push_back({*name, installed(static_cast<Method>(method - methods.begin()))});
        else if (std::filesystem::is_directory(*name, ignored))
            add_class(*name, course, found, warnings);
        else if (!std::filesystem::exists(*name, ignored))
            throw InputError("there is no method, file or folder " + in_quotes(*name) + "." +
                             did_you_mean(*name, methods));
        else if (answer_kind(*name) == 0)
            throw InputError(printable(*name) +
                             ": an answer is a .lua script, a .json scene, or a .csv or .jsonl log");
        else
            found.push_back({*name, std::nullopt, {*name}});
    }
    if (found.empty())
        throw InputError("nothing to grade: there are no answers in " + printable(either_of(given)));
    shorten_names(found);
    return found;
}

} // namespace pushback
