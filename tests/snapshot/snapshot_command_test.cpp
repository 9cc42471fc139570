#include "app/snapshot/baselines.hpp"
#include "app/snapshot/snapshot_check.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

#include <set>

namespace pushback {
namespace {

/// A folder with one small scene in `levels`.
struct SnapshotProject {
    test::TempDir folder;
    Scene scene = load_scene(test::source_path("tests/snapshot/scenes/corner.json"));
    std::filesystem::path file = folder.path() / "levels/corner.json";

    SnapshotProject() {
        std::filesystem::create_directory(file.parent_path());
        scene.presentation.snapshots = {{"step", {.frame = 2, .step = 3, .view = View::top}, 240, 180}};
    }

    test::ProgramRun run(std::vector<std::string> options = {}, const std::string& setup = "true") const {
        save_scene(scene, file);
        options.insert(options.begin(), {"snapshot", "levels"});
        return test::run_pushback(options, "cd '" + folder.path().string() + "' && " + setup);
    }

    std::set<std::string> files_in(const char* inner) const {
        std::set<std::string> names;
        std::error_code error;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path() / inner, error))
            names.insert(entry.path().filename());
        return names;
    }
};

} // namespace

TEST_CASE("a missing baseline fails, and only --update writes one", "[snapshot]") {
    SnapshotProject project;
    project.scene.presentation.snapshots.clear();
    const test::ProgramRun missing = project.run();
    CHECK(missing.status == 1);
    CHECK(test::mentions(missing.out, "no baseline levels/__snapshots__/corner.run.png"));
    CHECK(project.files_in("levels/__snapshots__").empty());
    CHECK(project.run({"--update"}).status == 0);
    CHECK(project.files_in("levels/__snapshots__") == std::set<std::string>{"corner.run.png", "corner.txt"});
    CHECK(project.run({}, "export LC_ALL=de_DE.UTF-8 LANG=ja_JP.UTF-8 GDK_SCALE=2 FONTCONFIG_FILE=none")
              .status == 0);
    CHECK(project.files_in("snapshot-failures").empty());
}

TEST_CASE("a failure names its step and leaves pictures, a report and JUnit XML", "[snapshot]") {
    SnapshotProject project;
    project.scene.presentation.snapshots[0].name = "../../<script>x";
    REQUIRE(project.run({"--update"}).status == 0);
    const std::string baseline = test::file_bytes(record_baseline(project.file));

    project.scene.objects[1].position.z = 0.1;
    const test::ProgramRun run = project.run({"--junit", "junit.xml"});
    CHECK(run.status == 1);
    CHECK(test::mentions(run.out, "first differs at frame 2, step 2 of hero"));
    CHECK(test::mentions(run.out, "pixels differ"));
    CHECK(test::file_bytes(record_baseline(project.file)) == baseline);
    CHECK(test::mentions(test::file_bytes(project.folder.path() / "junit.xml"), "failures=\"2\""));
    CHECK(project.files_in(".") == std::set<std::string>{"junit.xml", "levels", "snapshot-failures"});
    CHECK(project.files_in("snapshot-failures").size() == 6);
    const std::string report =
        test::file_bytes(project.folder.path() / "snapshot-failures/snapshot-report.html");
    CHECK(test::mentions(report, "&lt;script&gt;x"));
    CHECK_FALSE(test::mentions(report, "<script>x"));
    CHECK(test::mentions(report,
                         "class=\"difference\" alt=\"difference\" src=\"data:image/png;base64,iVBORw0KGgo"));
}

TEST_CASE("obsolete baselines are listed, and removed only by --update", "[snapshot]") {
    SnapshotProject project;
    REQUIRE(project.run({"--update"}).status == 0);
    project.folder.write("levels/__snapshots__/corner.old.png", "x");
    project.folder.write("levels/__snapshots__/gone.txt", "pushback-record 1\n");
    project.folder.write("levels/__snapshots__/gone.run.png", "x");
    project.folder.write("levels/__snapshots__/README.txt", "Ours");
    const test::ProgramRun run = project.run();
    CHECK(run.status == 0);
    CHECK(test::mentions(run.out, "obsolete levels/__snapshots__/corner.old.png"));
    CHECK(test::mentions(run.out, "obsolete levels/__snapshots__/gone.run.png"));
    CHECK(project.files_in("levels/__snapshots__").size() == 6);
    project.run({"--update"});
    CHECK(project.files_in("levels/__snapshots__") ==
          std::set<std::string>{"README.txt", "corner.step.png", "corner.txt"});
}

TEST_CASE("damaged baselines and a vanished step are failures that accepting mends", "[snapshot]") {
    SnapshotProject project;
    OffscreenRenderer renderer;
    const auto check = [&] { return check_snapshots(renderer, project.file, project.scene); };
    for (const SnapshotResult& result : check())
        accept_snapshot(result);
    project.folder.write("levels/__snapshots__/corner.txt", "");
    project.folder.write("levels/__snapshots__/corner.step.png", "\x89PNG");
    project.scene.presentation.snapshots[0].shot.step = 900;
    const std::vector<SnapshotResult> results = check();
    CHECK(test::mentions(results[0].message(), "corner.txt:1"));
    CHECK(test::mentions(results[1].message(), "not a whole PNG"));
    CHECK(test::mentions(results[1].message(), "no frame 2, step 900"));
    for (const SnapshotResult& result : results)
        accept_snapshot(result);
    for (int rerun = 0; rerun < 50; ++rerun)
        for (const SnapshotResult& result : check())
            CHECK(result.message().empty());
}

TEST_CASE("two snapshots may not share a file", "[snapshot]") {
    const std::string text = test::scene_with(R"("snapshots": [{"name": "a/b"}, {"name": "A.b"}])");
    CHECK(test::mentions(test::input_error_of([&] { parse_scene(text); }), "share a file"));
}

} // namespace pushback
