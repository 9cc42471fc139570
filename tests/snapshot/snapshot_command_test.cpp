#include "app/snapshot/baselines.hpp"
#include "app/snapshot/snapshot_check.hpp"
#include "tests/snapshot/snapshot_project.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

#include <map>

namespace pushback {

using test::SnapshotProject;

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
    CHECK(project.files_in("snapshot-failures").size() == 8);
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
    project.scene.presentation.snapshots[0].name = "new";
    project.add_scene("gone.json");
    REQUIRE(project.run({"--update-missing"}).status == 0);
    std::filesystem::remove(project.folder.path() / "levels/gone.json");
    // Neither a model nor another tool's file keeps a scene's baselines alive.
    project.folder.write("levels/gone.obj", "v 0 0 0\n");
    project.folder.write("levels/gone.JSON", R"({"metadata": {"type": "Object"}})");
    project.folder.write("levels/__snapshots__/older.txt", "pushback-record 1\n");
    const test::ProgramRun run = project.run();
    CHECK(run.status == 0);
    for (const char* name : {"corner.step.png", "gone.new.png", "gone.txt", "older.txt"})
        CHECK(test::mentions(run.out, "obsolete levels/__snapshots__/" + std::string(name)));
    CHECK(project.run({"--fail-on-obsolete", "--junit", "junit.xml"}).status == 1);
    CHECK(test::mentions(project.bytes("junit.xml"), "failures=\"4\""));
    CHECK(project.files_in("levels/__snapshots__").size() == 6);
    CHECK(project.run({"--update", "--fail-on-obsolete"}).status == 0);
    CHECK(project.files_in("levels/__snapshots__") == std::set<std::string>{"corner.new.png", "corner.txt"});
}

TEST_CASE("--update loses none of a user's own files", "[snapshot]") {
    SnapshotProject project;
    const std::string folder = "levels/__snapshots__/";
    const std::string photo = encode_png(Image(8, 8, 0xFF123456));
    project.folder.write(folder + "corner.txt", "My notes on the corner");
    project.folder.write(folder + "corner.txt.bak", "Older notes");
    project.folder.write(folder + "corner.step.png", photo);
    REQUIRE(project.run({"--update"}).status == 0);
    CHECK(project.bytes(folder + "corner.txt.bak") == "Older notes");
    CHECK(project.bytes(folder + "corner.txt.bak2") == "My notes on the corner");
    CHECK(project.bytes(folder + "corner.step.png.bak") == photo);

    const std::string picture = project.bytes(folder + "corner.step.png");
    const std::map<std::string, std::string> own{
        {"corner.sketch.png", photo},     {"corner.before.png", picture},
        {"corner-old.step.png", picture}, {"corner-old.txt", project.bytes(folder + "corner.txt")},
        {"gone.sketch.png", photo},       {"README.txt", "Ours"}};
    for (const auto& [name, bytes] : own)
        project.folder.write(folder + name, bytes);
    CHECK(project.run({"--fail-on-obsolete"}).status == 0);
    project.folder.write(folder + "gone.txt", "pushback-record 1\n");
    CHECK(test::mentions(project.run({"--update"}).out, "kept " + folder + "corner.sketch.png"));
    for (const auto& [name, bytes] : own)
        CHECK(project.bytes(folder + name) == bytes);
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
