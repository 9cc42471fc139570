#include "core/analysis/grade/marking.hpp"

#include "core/analysis/grade/attempt.hpp"
#include "core/system/jobs.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>

namespace pushback {
namespace {

constexpr double log_start_tolerance = 0.05; ///< metres, since an engine may settle its body before frame 0

SceneMark earliest_fault(const std::vector<Verdict>& verdicts) {
    SceneMark mark{.passed = true};
    for (std::size_t i = 0; i < verdicts.size(); ++i)
        if (const Verdict& it = verdicts[i];
            it.outcome == Outcome::failed && (mark.passed || it.frame < mark.frame))
            mark = {false, it.failure, it.frame, i};
    return mark;
}

SceneMark mark_log(const AnsweredScene& attempt) {
    for (const LoggedPath& path : attempt.log) {
        const Mover& mover = attempt.scene.movers[logged_mover(attempt.scene, path)];
        const LoggedPoint* start = path.at(0);
        if (start == nullptr || glm::distance(start->position, mover.position) > log_start_tolerance)
            return {.fault = {"the log must begin with frame 0, where the scene puts {0}", {mover.id}}};
    }
    const std::vector<Verdict> verdicts = judge_logged_paths(attempt.scene, attempt.log);
    SceneMark mark = earliest_fault(verdicts);
    const auto open = std::ranges::find(verdicts, Outcome::pending, &Verdict::outcome);
    if (!mark.passed || open == verdicts.end()) return mark;
    return {.fault = {"a log cannot answer this"}, .expectation = open - verdicts.begin()};
}

SceneMark mark_run(Scene scene, double timeout, const std::function<bool()>& go_on) {
    const auto start = std::chrono::steady_clock::now();
    Simulation run(std::make_shared<const Scene>(std::move(scene)), Looks::in_range);
    Judge judge(run.scene());
    for (;; run.step()) {
        if (const auto& failure = run.frame().failure)
            return {.fault = {"frame {0}: {1}", {std::to_string(failure->frame), failure->message}},
                    .frame = failure->frame};
        judge.observe(run);
        if (judge.failures() > 0) return earliest_fault(judge.verdicts());
        if (judge.settled() || run.finished()) break;
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        if (!go_on() || (timeout > 0 && taken.count() > timeout))
            return {.fault = {"still running after {0} s", {number_text(timeout)}}};
    }
    judge.finish();
    return earliest_fault(judge.verdicts());
}

SceneMark mark_scene(const Course& course, std::size_t scene, const Submission& submission, double timeout,
                     const std::function<bool()>& go_on) {
    try {
        std::optional<AnsweredScene> attempt = make_attempt(course, scene, submission);
        if (!attempt) return {.fault = {"no answer to this scene was handed in"}};
        return attempt->log.empty() ? mark_run(std::move(attempt->scene), timeout, go_on)
                                    : mark_log(*attempt);
    } catch (const std::exception& error) {
        return {.fault = {"{0}", {error.what()}}};
    }
}

} // namespace

std::size_t Gradebook::scenes_passed(std::size_t submission) const {
    return static_cast<std::size_t>(std::ranges::count(marks[submission], true, &SceneMark::passed));
}

std::size_t Gradebook::tasks_passed(std::size_t submission) const {
    std::set<std::string_view> failed;
    for (std::size_t scene = 0; scene < course.size(); ++scene)
        if (!marks[submission][scene].passed) failed.insert(course[scene].task());
    return task_count(course) - failed.size();
}

std::optional<std::size_t> Gradebook::first_fault(std::size_t submission) const {
    for (const bool kept_back : {false, true})
        for (std::size_t scene = 0; scene < course.size(); ++scene)
            if (!marks[submission][scene].passed && course[scene].scene->homework.kept_back == kept_back)
                return scene;
    return {};
}

std::optional<Gradebook> grade(Course course, std::vector<Submission> submissions,
                               const GradingOptions& options) {
    Gradebook book{std::move(course), std::move(submissions)};
    const std::size_t scenes = book.course.size();
    const std::size_t runs = scenes * book.submissions.size();
    book.marks.assign(book.submissions.size(), std::vector<SceneMark>(scenes));
    std::mutex reporting;
    std::size_t done = 0;
    bool cancelled = false;
    const auto report = [&](std::size_t more) {
        const std::scoped_lock lock(reporting);
        done += more;
        if (options.progress && !options.progress(static_cast<double>(done) / static_cast<double>(runs)))
            cancelled = true;
        return !cancelled;
    };
    in_parallel(runs, thread_count(options.threads), [&](std::size_t run, std::size_t /*thread*/) {
        if (!report(0)) return;
        book.marks[run / scenes][run % scenes] =
            mark_scene(book.course, run % scenes, book.submissions[run / scenes], options.timeout,
                       [&] { return report(0); });
        report(1);
    });
    return cancelled ? std::nullopt : std::optional(std::move(book));
}

std::string marks_csv(const Gradebook& book) {
    std::string csv = "controller,passed,scenes,tasks_passed,tasks,first_fault";
    for (const CourseScene& entry : book.course)
        csv += "," + csv_quoted(entry.name + ".json");
    for (std::size_t i = 0; i < book.submissions.size(); ++i) {
        const std::optional<std::size_t> first = book.first_fault(i);
        const std::string fault =
            first ? book.course[*first].name + ": " + book.marks[i][*first].fault.text() : "";
        csv += fmt::format("\n{},{},{},{},{},{}", csv_quoted(book.submissions[i].name), book.scenes_passed(i),
                           book.course.size(), book.tasks_passed(i), task_count(book.course),
                           csv_quoted(printable(fault)));
        for (const SceneMark& mark : book.marks[i])
            csv += mark.passed ? ",1" : ",0";
    }
    return csv + "\n";
}

} // namespace pushback
