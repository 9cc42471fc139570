// Running many snapshots: causes, reruns, limits, shards and output for other programs.

#include "app/diagram/model/image.hpp"
#include "app/diagram/model/palette.hpp"
#include "core/text/json.hpp"
#include "tests/snapshot/snapshot_project.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_files.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

/// a.json and corner.json fail for their skin, and "b's.json" passes.
struct FailingProject : SnapshotProject {
    FailingProject() {
        add_scene("a.json");
        add_scene("b's.json");
        REQUIRE(run({"--update"}).status == 0);
        scene.movers[0].solver.skin = 0.02;
        add_scene("a.json");
    }
};

} // namespace

TEST_CASE("failures name what changed, and are grouped by it", "[suite]") {
    FailingProject project;
    Scene other = load_scene(project.file);
    other.movers.insert(other.movers.begin(), other.movers[0]);
    other.movers[0].id = "extra";
    other.movers[0].position = {4, 0.51, 3.5};
    other.movers[1].position.x += 0.1;
    save_scene(other, project.folder.path() / "levels/b's.json");
    const ProgramRun run = project.run({"--json", "--github", "--junit", "junit.xml"});
    INFO(run.err);
    CHECK(run.status == 1);
    CHECK(mentions(run.err, "the path of hero changed from frame 1, by at most 0.0"));
    CHECK(mentions(run.err, "2 scenes  hero.solver.skin: 0.01 -> 0.02\n"));
    CHECK(mentions(run.err, "open      pushback levels/corner.json --frame 1 --step 3\n"));
    CHECK(mentions(run.err, R"(pushback 'levels/b'\''s.json' --frame 0 --mover hero)"));
    CHECK(mentions(
        run.err,
        "::error file=levels/a.json,title=record::the run first differs at frame 1, step 3 of hero%0A"));
    CHECK(mentions(project.bytes("junit.xml"), R"(name="record" time=")"));
    CHECK(mentions(project.bytes("snapshot-failures/snapshot-report.html"),
                   "hero.solver.skin: 0.01 -&gt; 0.02"));

    const JsonValue first = parse_json(run.out, "out").find("scenes")->items.at(0);
    CHECK(json_text(*first.find("changes")) ==
          R"([{"item": "hero", "field": "solver.skin", "was": "0.01", "now": "0.02"}])");
    CHECK(first.find("effect")->text == "path");
    const Image paths =
        decode_png(project.bytes(first.find("snapshots")->items.at(0).find("difference")->text)).value();
    for (const Color& color : {dark_palette().yellow, dark_palette().result})
        CHECK(std::ranges::count(paths.pixels, packed(color)) > 50);
}

TEST_CASE("--last-failed runs what failed, and a pass clears the failures", "[suite]") {
    FailingProject project;
    const std::string all = project.run({"--list", "--last-failed"}).out;
    CHECK(mentions(all, "levels/b's.json: record\nlevels/b's.json: picture step\n"));
    CHECK(project.files_in("snapshot-failures").empty());
    REQUIRE(project.run().status == 1);
    const ProgramRun again = project.run({"--last-failed"});
    CHECK(mentions(again.out, "in 2 scenes"));
    CHECK_FALSE(mentions(again.out, "b's.json"));

    REQUIRE(project.run({"--shard", "1/2"}).status == 1);
    project.folder.write("snapshot-failures/shot-202401.actual.png", "Mine");
    std::filesystem::remove(project.folder.path() / "levels/a.json");
    project.scene.movers[0].solver.skin = 0.01;
    CHECK(project.run().status == 0);
    CHECK(project.files_in("snapshot-failures") == std::set<std::string>{"shot-202401.actual.png"});
}

TEST_CASE("--update-missing leaves a failing baseline alone", "[suite]") {
    FailingProject project;
    const std::string before = project.bytes("levels/__snapshots__/a.txt");
    project.add_scene("new.json");
    CHECK(project.run({"--update-missing"}).status == 1);
    CHECK(project.bytes("levels/__snapshots__/a.txt") == before);
    CHECK(project.run({"--filter", "new"}).status == 0);
}

TEST_CASE("--update notes an edit that failed nothing, so that it is not blamed later", "[suite]") {
    SnapshotProject project;
    REQUIRE(project.run({"--update"}).status == 0);
    CHECK_FALSE(mentions(project.run({"--update"}).out, "wrote"));
    project.scene.objects[4].position.x += 0.01;
    REQUIRE(project.run({"--update"}).status == 0);
    project.scene.movers[0].solver.skin = 0.02;
    CHECK_FALSE(mentions(project.run().out, "ball"));
}

TEST_CASE("a scene's limits outrank the command line's", "[suite]") {
    SnapshotProject project;
    REQUIRE(project.run({"--update"}).status == 0);
    SnapshotLimits& limits = project.scene.presentation.snapshot_limits;
    limits.timeout = 1e-9;
    const ProgramRun late = project.run({"--update", "--timeout", "0"});
    CHECK(late.status == 1);
    CHECK(mentions(late.out, "longer than its limit"));
    limits.timeout = 0;
    CHECK(project.run({"--timeout", "1e-9"}).status == 0);

    project.scene.objects[1].position.z = 0.03;
    CHECK(project.run({"--tolerance", "0.1"}).status == 1);
    CHECK(project.run({"--tolerance", "0.1", "--pixels", "43200"}).status == 0);
    limits = {.tolerance = 0.1, .pixels = 43200};
    CHECK(project.run().status == 0);
    limits.tolerance = 0.01;
    CHECK(project.run({"--tolerance", "1"}).status == 1);
}

TEST_CASE("shards merge into the report that one run gives", "[suite]") {
    const FailingProject project;
    const ProgramRun whole = project.run();
    const std::string report = project.bytes("snapshot-failures/snapshot-report.html");
    CHECK(project.run({"--shard", "1/4"}).status == 1);
    CHECK(project.run({"--shard", "2/4"}).status == 0);
    CHECK(project.run({"--shard", "3/4", "--out", "elsewhere"}).status == 1);
    std::filesystem::create_directory(project.folder.path() / "downloads");
    std::filesystem::rename(project.folder.path() / "elsewhere", project.folder.path() / "downloads/3");
    const std::vector<std::string> merge{"snapshot",  "--merge", "snapshot-failures",
                                         "downloads", "--junit", "all.xml"};
    const ProgramRun early = project.run_here(merge);
    CHECK(early.status == 2);
    CHECK(mentions(early.err, "shard 4/4 are missing"));

    CHECK(project.run({"--shard", "4/4"}).status == 0);
    const ProgramRun merged = project.run_here(merge);
    CHECK(merged.status == 1);
    CHECK(merged.out == whole.out);
    CHECK((project.bytes("snapshot-failures/snapshot-report.html") == report));
    CHECK(mentions(project.bytes("all.xml"), R"(tests="6")"));

    std::string damaged = project.bytes("downloads/3/snapshot-results-3_4.json");
    project.folder.write("downloads/3/snapshot-results-3_4.json",
                         damaged.replace(damaged.find("differs"), 7, "passed"));
    CHECK(mentions(project.run_here(merge).err, "disagree"));
}

TEST_CASE("the report and the results replace no other file", "[suite]") {
    const SnapshotProject project;
    for (const char* name : {"out/snapshot-report.html", "out/snapshot-results.json"}) {
        const std::filesystem::path file = project.folder.write(name, "<html>Mine</html>");
        CHECK(project.run({"--out", "out"}).status == 2);
        CHECK(project.run({"--out", name}).status == 2);
        CHECK(file_bytes(file) == "<html>Mine</html>");
        std::filesystem::remove(file);
    }
}

} // namespace pushback::test
