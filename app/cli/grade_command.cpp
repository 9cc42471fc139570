// `pushback grade`: judges the teacher's scenes once for each controller.
#include "app/cli/scene_input.hpp"
#include "app/cli/search_output.hpp"
#include "app/features/homework/feedback.hpp"
#include "app/text/language.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

/// A few controllers are shown scene by scene. A class gets a line each.
void print_marks(const Gradebook& book) {
    constexpr std::size_t most_shown_whole = 6;
    std::size_t width = 0;
    for (const CourseScene& entry : book.course)
        width = std::max(width, entry.name.size());
    for (std::size_t i = 0; i < book.submissions.size(); ++i) {
        fmt::print("{}: {} of {} scenes passed\n", printable(book.submissions[i].name), book.scenes_passed(i),
                   book.course.size());
        for (std::size_t scene = 0; scene < book.course.size(); ++scene) {
            const SceneMark& mark = book.marks[i][scene];
            if (book.submissions.size() > most_shown_whole && book.first_fault(i) != scene) continue;
            const std::string name = printable(book.course[scene].name);
            if (mark.passed)
                fmt::print("  ok    {}\n", name);
            else
                fmt::print("  FAIL  {:<{}}  {}\n", name, width, printable(mark.fault.text()));
        }
    }
}

std::vector<std::filesystem::path> grading_inputs(const Course& course,
                                                  const std::vector<Submission>& submissions) {
    std::vector<std::filesystem::path> inputs;
    for (const CourseScene& entry : course)
        std::ranges::move(scene_inputs(entry.file, *entry.scene), std::back_inserter(inputs));
    for (const Submission& submission : submissions)
        std::ranges::copy(submission.files, std::back_inserter(inputs));
    return inputs;
}

class GradeCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "grade";
        options.summary = "Judge scenes once for each controller, or for each student of a class";
        options.footer = "Examples:\n  pushback grade scenes/faults --with sweep jolt mine.lua\n"
                         "  pushback grade scenes/homework --with class --csv marks.csv --feedback pages";
        options.add("PATH", &paths_, "The teacher's scenes, and folders of them").required();
        options
            .add("--with", &with_,
                 "Methods, scripts, edited scenes, logs, and folders with one for each student")
            .value_name("CONTROLLER...")
            .several()
            .required();
        options.add("--csv", &csv_, "Write a row of marks for each").value_name("FILE");
        options.add("--feedback", &feedback_, "Write a web page for each").value_name("DIR");
        options.add("--language", &language_, "Of the feedback").one_of({"en", "ja"});
        options
            .add("--timeout", &grading_.timeout,
                 "Seconds for one controller on one scene (10); 0 for no limit")
            .value_name("S")
            .range(0, 1e6);
        options.add("-j,--jobs", &grading_.threads, "Threads; 0 uses every core")
            .value_name("N")
            .range(0, 256);
    }

    int run() override {
        std::vector<std::string> warnings;
        Course course = load_course(paths_, warnings);
        std::vector<Submission> submissions = find_submissions(with_, course, warnings);
        print_warnings(warnings);
        guard_output("--csv", csv_, output_kind::marks, grading_inputs(course, submissions));
        if (!feedback_.empty()) feedback_files(submissions, feedback_);

        SearchProgress progress;
        grading_.progress = [&](double share) {
            return progress.report(fmt::format("{:.0f}% marked", 100 * share));
        };
        const std::optional<Gradebook> book = grade(std::move(course), std::move(submissions), grading_);
        if (!book) throw InputError("cancelled");
        print_marks(*book);
        if (!csv_.empty()) write_file(csv_, marks_csv(*book));
        set_language(language_of(language_));
        if (!feedback_.empty())
            write_feedback(*book, feedback_, [&](double share) {
                if (!progress.report(fmt::format("{:.0f}% of the feedback written", 100 * share)))
                    throw InputError("cancelled");
                return true;
            });
        for (std::size_t i = 0; i < book->submissions.size(); ++i)
            if (book->first_fault(i)) return exit_status::found;
        return exit_status::ok;
    }

private:
    std::vector<std::string> paths_;
    std::vector<std::string> with_;
    std::string csv_;
    std::string feedback_;
    std::string language_ = "en";
    GradingOptions grading_;
};

} // namespace

std::unique_ptr<Subcommand> make_grade_command() {
    return std::make_unique<GradeCommand>();
}

} // namespace pushback
