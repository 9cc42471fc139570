#include "core/scene/fields/field_change.hpp"
#include "core/scene/keys/feature_fields.hpp"
#include "core/scene/keys/snapshot_names.hpp"
#include "core/text/strings.hpp"

#include <map>

namespace pushback {
namespace {

const Record& viewpoint_record() {
    static const Record record = describe<Viewpoint>("Camera", [](Fields& f, Viewpoint& camera) {
        f.add("target", camera.target, "Target", "The point in the middle of the picture")
            .unit("m")
            .required();
        f.add("span", camera.span, "Span", "The height seen at the target; pixels in a 2D scene")
            .unit("m")
            .range(1e-3, 1e7);
        f.add("yaw", camera.yaw, "Yaw", "About Y; 0 looks along -Z").unit("deg").range(-360, 360);
        f.add("pitch", camera.pitch, "Pitch", "How far above the target the eye is")
            .unit("deg")
            .range(-89, 89);
    });
    return record;
}

void add_shot_fields(Fields& f, Shot& shot) {
    f.add("frame", shot.frame, "Frame", "The frame shown; without one, the whole run").at_least(0).frames();
    f.add("step", shot.step, "Step", "The solver step of that frame, from 1; 0 shows all").at_least(0);
    f.add("mover", shot.mover, "Mover", "Whose steps are shown; empty for the first").refers_to({"movers"});
    f.choice("view", shot.view, {"auto", "perspective", "top", "side", "2d", "all"}, "View",
             "Which way the scene is seen");
    f.add("camera", shot.camera, viewpoint_record(), "Camera",
          "Without one, the view frames the step or the run");
    f.add("overlays", shot.overlays, "Overlays", "Overlays to add, or after no- to leave out").count(0, 100);
    f.add("magnify", shot.magnify, "Magnify", "The factor on a step's arrows; 0 chooses one").range(0, 1e6);
}

const Record& snapshot_record() {
    static const Record record = describe<Snapshot>("Snapshot", [](Fields& f, Snapshot& snapshot) {
        f.add("name", snapshot.name, "Name", "Unique in the scene; it names the baseline's file").required();
        add_shot_fields(f, snapshot.shot);
        f.span<int>("size", snapshot.width, "Size", "The picture's width and height")
            .unit("px")
            .range(16, 4096)
            .kind = FieldKind::vector;
    });
    return record;
}

const Record& snapshot_limits_record() {
    static const Record record = describe<SnapshotLimits>("Limits", [](Fields& f, SnapshotLimits& limits) {
        f.add("tolerance", limits.tolerance, "Tolerance",
              "How far the run may stray from its baseline; pixels in a 2D scene")
            .unit("m")
            .range(0, 1e6);
        f.add("pixels", limits.pixels, "Pixels", "How many pixels of a picture may differ").at_least(0);
        f.add("timeout", limits.timeout, "Time limit", "The check fails if it takes longer; 0 for no limit")
            .unit("s")
            .range(0, 1e6);
    });
    return record;
}

const Record& wording_record() {
    static const Record record = describe<Wording>("Text", [](Fields& f, Wording& wording) {
        f.add("en", wording.en, "English", "The text in English").prose();
        f.add("ja", wording.ja, "Japanese", "The text in Japanese; without it the English is shown").prose();
    });
    return record;
}

const Record& field_change_record() {
    static const Record record = describe<FieldChange>("Change", [](Fields& f, FieldChange& change) {
        f.add("field", change.field, "Field", "A path such as hero.solver.split").required();
        f.add("value", change.value, "Value", "The new value as text, such as false, 0.3 or sweep")
            .required();
    });
    return record;
}

const Record& variant_record() {
    static const Record record = describe<Variant>("Variant", [](Fields& f, Variant& variant) {
        f.add("label", variant.label, wording_record(), "Label", "Shown over its picture");
        f.add("set", variant.set, field_change_record(), "Changes", "How it differs from the page's scene");
    });
    return record;
}

const Record& page_record() {
    static const Record record = describe<Page>("Page", [](Fields& f, Page& page) {
        f.add("caption", page.caption, wording_record(), "Caption", "What the page says");
        f.add("alt", page.alt, wording_record(), "Alt text",
              "Describes an exported picture to someone who cannot see it");
        f.choice("listing", page.listing,
                 {"none", "own", "one-pass", "repeated", "split", "collide-and-slide"}, "Code",
                 "Lists the mover's own script, or a shipped one that then moves it");
        add_shot_fields(f, page.shot);
        f.add("controls", page.controls, "Controls", "The fields to try, as paths such as hero.solver.split")
            .count(0, 4);
        f.add("set", page.set, field_change_record(), "Changes", "Applied to the scene for this page");
        f.add("compare", page.compare, variant_record(), "Side by side", "Variants shown next to each other")
            .count(0, 4);
        f.add("arithmetic", page.arithmetic, "Arithmetic", "Show the step's sums with their numbers");
        f.choice("figure", page.figure,
                 {"none", "cores", "plane", "triangle", "axes", "box_frame", "faces", "sweep", "pushes",
                  "cells", "sight", "pixels", "groups"},
                 "Figure", "A calculation to draw with its sums, whose points can be dragged");
        f.add("subjects", page.subjects, "Subjects", "The one or two items that the figure is about")
            .refers_to({})
            .count(0, 2);
    });
    return record;
}

const Record& lesson_record() {
    static const Record record = describe<Lesson>("Lesson", [](Fields& f, Lesson& lesson) {
        f.add("title", lesson.title, wording_record(), "Title", "The lesson's name in the gallery");
        f.add("summary", lesson.summary, wording_record(), "Summary", "One sentence on what it teaches");
        f.add("pages", lesson.pages, page_record(), "Pages", "In the order they are shown").count(0, 1000);
    });
    return record;
}

/// Only a warning, so that a run can be shortened without losing what points at its end.
void check_shot_frame(const Scene& scene, const Shot& shot, const std::string& path, Problems& problems) {
    if (shot.frame.value_or(0) > scene.settings.frames)
        problems.warn(path + ".frame",
                      "is past the run's last frame, " + std::to_string(scene.settings.frames));
}

} // namespace

void add_presentation_fields(Fields& f, Scene& scene) {
    f.add("snapshots", scene.presentation.snapshots, snapshot_record(), "Snapshots",
          "The pictures that `pushback snapshot` guards")
        .count(0, 1000);
    f.add("snapshot_limits", scene.presentation.snapshot_limits, snapshot_limits_record(), "Snapshot limits",
          "What `pushback snapshot` allows this scene");
    f.add("lesson", scene.presentation.lesson, lesson_record(), "Lesson", "Pages that teach with this scene");
}

void check_presentation(const Scene& scene, Problems& problems) {
    const Presentation& presentation = scene.presentation;
    // Compared as file names, on a disk that may ignore letter case.
    std::map<std::string, const Snapshot*> files;
    for (std::size_t i = 0; i < presentation.snapshots.size(); ++i) {
        const Snapshot& snapshot = presentation.snapshots[i];
        const auto [other, fresh] =
            files.try_emplace(lower_case(snapshot_file_part(snapshot.name)), &snapshot);
        if (snapshot.name.empty())
            problems.error(item_path("snapshots", i, "name"), "must not be empty");
        else if (!fresh)
            problems.error(item_path("snapshots", i, "name"), "would share a file with the snapshot " +
                                                                  in_quotes(other->second->name) +
                                                                  "; choose another name");
        check_shot_frame(scene, snapshot.shot, item_path("snapshots", i), problems);
    }
    for (std::size_t i = 0; i < presentation.lesson.pages.size(); ++i)
        check_shot_frame(scene, presentation.lesson.pages[i].shot, item_path("lesson.pages", i), problems);
    check_lesson_paths(scene, problems);
}

} // namespace pushback
