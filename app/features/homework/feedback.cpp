#include "app/features/homework/feedback.hpp"

#include "app/diagram/export/svg.hpp"
#include "app/diagram/scene/picture.hpp"
#include "app/features/lessons/lesson_stage.hpp"
#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/analysis/grade/attempt.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/text/base64.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <set>

namespace pushback {
namespace {

constexpr Vec2 fault_pane_size{480, 340};

const OutputKind feedback_kind{"a page of feedback", [](std::string_view text) {
                                   return text.find(R"(content="pushback grade")") != std::string_view::npos;
                               }};

/// The run as far as the fault, or the log in its place.
Diagram fault_diagram(const AnsweredScene& attempt, const SceneMark& mark) {
    Scene scene = attempt.scene;
    // A controller that failed never reached its frame.
    scene.settings.frames = mark.expectation ? mark.frame.value() : std::max(mark.frame.value() - 1, 0);
    PictureMaker maker(scene, light_palette());
    DiagramInput input = maker.input({.overlays = {"no-caption", "no-steps", "names"}});
    std::vector<std::vector<Vec3>> logs(attempt.log.size());
    if (!logs.empty()) input.paths.clear();
    for (std::size_t i = 0; i < logs.size(); ++i) {
        for (const LoggedPoint& point : attempt.log[i].points)
            if (point.frame <= scene.settings.frames) logs[i].push_back(point.position);
        input.paths.push_back(
            {.points = logs[i], .mover = logged_mover(scene, attempt.log[i]), .ghost = true});
    }
    Diagram diagram = build_diagram(input);
    if (diagram.two_d) return diagram;

    const std::string subject = mark.expectation ? scene.expect[*mark.expectation].mover : "";
    for (const PathLine& path : input.paths) {
        if (path.ghost) diagram.solids[scene.objects.size() + path.mover].color.a = 0;
        if (!subject.empty() && scene.movers[path.mover].id != subject) continue;
        const Vec3& at = path.points.back();
        diagram.point(at, diagram.palette.fault, Mark::ring, 18);
        diagram.label(at, tr(Phrase{"frame {0}", {std::to_string(scene.settings.frames)}}),
                      diagram.palette.fault, 9);
        const Aabb body = bounds(scene.movers[path.mover].shape, {at});
        diagram.action = merged(diagram.action.value_or(body), body);
    }
    return diagram;
}

Picture fault_picture(const Diagram& diagram) {
    if (diagram.two_d) return compose_picture({}, diagram, {2 * fault_pane_size.x, fault_pane_size.y});
    Picture picture = compose_picture({.view = View::top}, diagram, fault_pane_size);
    picture.panes.push_back(
        {diagram, shot_camera({.view = View::side}, diagram, fault_pane_size), {fault_pane_size.x + 2, 0}});
    picture.size.x = 2 * fault_pane_size.x + 2;
    picture.panes[0].diagram.note(tr("From above"), diagram.palette.text);
    picture.panes[1].diagram.note(tr("From the side"), diagram.palette.text);
    return picture;
}

std::string feedback_fault(const Scene& scene, const SceneMark& mark) {
    const std::string aim = broken_aim(scene, mark);
    return (aim.empty() ? "" : xml_escaped(aim) + "<br>") + xml_escaped(valid_utf8(tr(mark.fault)));
}

std::string first_fault_section(const Gradebook& book, std::size_t submission) {
    const std::optional<std::size_t> first = book.first_fault(submission);
    if (!first) return {};
    const CourseScene& entry = book.course[*first];
    const SceneMark& mark = book.marks[submission][*first];
    if (entry.scene->homework.kept_back || !mark.frame) return {};
    std::string html = fmt::format("<h2>{}</h2>\n<p>{}</p>\n",
                                   xml_escaped(tr(Phrase{"The first fault: {0}", {scene_title(entry)}})),
                                   feedback_fault(*entry.scene, mark));
    try {
        const Picture picture = fault_picture(
            fault_diagram(make_attempt(book.course, *first, book.submissions[submission]).value(), mark));
        html += fmt::format("<img alt=\"{}\" src=\"data:image/svg+xml;base64,{}\">\n",
                            xml_escaped(valid_utf8(tr(mark.fault))), base64(picture_svg(picture)));
    } catch (const std::exception&) {
        html += fmt::format("<p>{}</p>\n", tr("There is no run to show."));
    }
    return html;
}

} // namespace

std::string scene_title(const CourseScene& entry) {
    const Scene& scene = *entry.scene;
    if (!scene.presentation.lesson.pages.empty()) return lesson_title(scene);
    return scene.name.empty() ? entry.name : tr(scene.name.c_str());
}

std::string broken_aim(const Scene& scene, const SceneMark& mark) {
    if (!mark.expectation) return {};
    const Expectation& broken = scene.expect[*mark.expectation];
    return tr(Phrase{"Expected: {0}",
                     {broken.note.empty() ? expectation_summary(broken, tr) : tr(broken.note.c_str())}});
}

std::vector<std::filesystem::path> feedback_files(const std::vector<Submission>& submissions,
                                                  const std::filesystem::path& folder) {
    if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder))
        throw InputError(printable(folder.string()) + ": this is a file, and feedback needs a folder");
    std::vector<std::filesystem::path> files;
    std::set<std::string> taken;
    for (const Submission& submission : submissions) {
        const std::string stem = safe_file_name(submission.name);
        std::string name = stem + ".html";
        for (int number = 2; !taken.insert(lower_case(name)).second; ++number)
            name = fmt::format("{}-{}.html", stem, number);
        guard_output("", files.emplace_back(folder / name), feedback_kind);
    }
    return files;
}

std::string feedback_page(const Gradebook& book, std::size_t submission) {
    std::string rows;
    std::string_view task;
    std::string title;
    for (std::size_t i = 0; i < book.course.size(); ++i) {
        const CourseScene& entry = book.course[i];
        const SceneMark& mark = book.marks[submission][i];
        const bool hidden = entry.scene->homework.kept_back;
        if (!hidden || task != entry.task()) title = hidden ? entry.task() : scene_title(entry);
        task = entry.task();
        rows += fmt::format("<tr><th>{}<td class=\"{}\">{}<td>{}\n",
                            xml_escaped(hidden ? tr(Phrase{"{0}, a variant", {title}}) : title),
                            mark.passed ? "passed" : "failed", mark.passed ? tr("Passed") : tr("Failed"),
                            mark.passed ? ""
                            : hidden    ? tr("This scene is kept back.")
                                        : feedback_fault(*entry.scene, mark));
    }
    const Phrase tally{
        "{0} of {1} tasks passed",
        {std::to_string(book.tasks_passed(submission)), std::to_string(task_count(book.course))}};
    const std::string body = fmt::format("<p>{}</p>\n{}<table>\n{}</table>", tr(tally),
                                         first_fault_section(book, submission), rows);
    return Phrase{"", {code_of(language()), xml_escaped(book.submissions[submission].name), body}}.text(
        embedded_file("app/features/homework/feedback.html"));
}

void write_feedback(const Gradebook& book, const std::filesystem::path& folder,
                    const std::function<bool(double)>& progress) {
    const std::vector<std::filesystem::path> files = feedback_files(book.submissions, folder);
    make_folder(folder);
    for (std::size_t i = 0;
         i < files.size() && progress(static_cast<double>(i) / static_cast<double>(files.size())); ++i)
        write_file(files[i], feedback_page(book, i), Sync::no);
}

} // namespace pushback
