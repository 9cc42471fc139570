// An upgrade fails a user's snapshots only if the run has changed.

#include "app/diagram/model/image.hpp"
#include "app/snapshot/baseline_png.hpp"
#include "app/snapshot/record_comparison.hpp"
#include "pushback/scene.hpp"
#include "tests/snapshot/snapshot_project.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

#include <fmt/format.h>

#include <functional>

namespace pushback::test {

namespace {

/// A copy of the scenes and baselines that release 0.1.0 wrote.
struct ReleasedBaselines {
    TempDir folder;
    std::filesystem::path levels = folder.path() / "levels";

    ReleasedBaselines() {
        std::filesystem::copy(source_path("tests/release/0.1.0"), levels,
                              std::filesystem::copy_options::recursive);
    }

    ProgramRun run(const std::string& path = "levels", std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"snapshot", path});
        return run_pushback(options, "cd '" + folder.path().string() + "'");
    }

    ProgramRun run_edited(const std::string& name, const std::function<void(Scene&)>& edit) const {
        Scene scene = load_scene(levels / name);
        edit(scene);
        save_scene(scene, levels / name);
        return run("levels/" + name);
    }
};

std::string with_replaced(std::string text, std::string_view old_part, std::string_view new_part) {
    const std::size_t at = text.find(old_part);
    REQUIRE(at != std::string::npos);
    return text.replace(at, old_part.size(), new_part);
}

} // namespace

TEST_CASE("the baselines of the first release pass with a note, until they are updated", "[upgrade]") {
    const ReleasedBaselines project;
    const ProgramRun before = project.run();
    INFO(before.out << before.err);
    CHECK(before.status == 0);
    CHECK(mentions(before.out, "another version"));

    const ProgramRun update = project.run("levels", {"--update"});
    CHECK(update.status == 0);
    CHECK_FALSE(mentions(update.out, ".bak"));
    const ProgramRun after = project.run();
    CHECK(after.status == 0);
    CHECK_FALSE(mentions(after.out, "another version"));
    CHECK(record_header(file_bytes(project.levels / "__snapshots__/corner.txt")).current());
}

TEST_CASE("an old baseline still fails when the run has changed", "[upgrade]") {
    const ReleasedBaselines project;
    const ProgramRun moved =
        project.run_edited("corner.json", [](Scene& scene) { scene.objects[1].position.z += 0.1; });
    CHECK(moved.status == 1);
    CHECK(mentions(moved.out, "first differs at frame 2"));
    CHECK(mentions(moved.out, "pixels differ"));
    CHECK(project.run_edited("distances.json", [](Scene& scene) { scene.objects[0].position.x += 0.001; })
              .status == 1);
    CHECK(
        project.run_edited("inset-rectangles.json", [](Scene& scene) { ++scene.flat.sprites[0].insets.top; })
            .status == 1);
}

TEST_CASE("a picture is forgiven only if another version drew it", "[upgrade]") {
    const ReleasedBaselines project;
    REQUIRE(project.run("levels/welcome.json", {"--update"}).status == 0);
    const auto status_with = [&](const Versions& versions) {
        const std::string blank =
            marked_png(encode_png(Image(640, 400, 0xFF000000)), "welcome.run.png", versions);
        CHECK(versions_of_png(blank) == versions);
        project.folder.write("levels/__snapshots__/welcome.run.png", blank);
        return project.run("levels/welcome.json").status;
    };
    CHECK(status_with({}) == 1);
    CHECK(status_with({.solver = solver_version - 1}) == 0);
    CHECK(status_with({.drawing = drawing_version - 1}) == 0);
}

TEST_CASE("a picture that another renderer drew fails only if the run has changed", "[upgrade]") {
    SnapshotProject project;
    REQUIRE(project.run({"--update"}).status == 0);
    const char* record = "levels/__snapshots__/corner.txt";
    const char* picture = "levels/__snapshots__/corner.step.png";
    const std::string ours = project.bytes(record);
    const std::string blank = marked_png(encode_png(Image(240, 180, 0xFF000000)), "corner.step.png");
    project.folder.write(picture, blank);

    project.folder.write(record,
                         with_replaced(ours, "drawn by llvmpipe", "drawn by llvmpipe (another version)"));
    CHECK(project.run().status == 1);

    const std::string theirs = with_replaced(ours, "drawn by llvmpipe", "drawn by a graphics card");
    project.folder.write(record, theirs);
    const ProgramRun forgiven = project.run();
    CHECK(forgiven.status == 0);
    CHECK(mentions(forgiven.out, "1 of the pictures differ from baselines that another renderer drew"));
    CHECK(project.run({"--update"}).status == 0);
    CHECK(project.bytes(picture) == blank);
    CHECK(project.bytes(record) == theirs);

    SECTION("a changed run fails") {
        project.scene.objects[1].position.z = 0.1;
        const ProgramRun changed = project.run();
        CHECK(changed.status == 1);
        CHECK(mentions(changed.out, "pixels differ"));
    }
    SECTION("a new record brings this renderer's pictures with it") {
        project.scene.objects.push_back({{"far", Shape::make_sphere(1), Vec3(0, -500, 0)}});
        CHECK(project.run({"--update"}).status == 0);
        CHECK(mentions(project.bytes(record), "drawn by llvmpipe"));
        CHECK(project.run().status == 0);
    }
}

TEST_CASE("records of versions 1 and 2 are read, and give the path that changed", "[upgrade]") {
    for (const char* sample :
         {"tests/release/0.1.0/__snapshots__/corner.txt", "tests/snapshot/samples/corner.version-2.txt"}) {
        const std::string stored = file_bytes(source_path(sample));
        Scene scene = load_scene(source_path("tests/release/0.1.0/corner.json"));
        CHECK_FALSE(compare_records(scene, stored, text_record(scene, ""), sample));
        scene.objects[1].position.z = 0.1;
        CHECK(compare_records(scene, stored, text_record(scene, ""), sample).value().path.value().frame == 2);
    }
}

TEST_CASE("an old record is judged by positions, ground, probes and events", "[upgrade]") {
    const std::string old_body =
        "frame 0\n  \"a step 1\" step 1: xz 1 move to (1, 0, 0)\n  \"a step 1\": at (1, 0, 0) firm\n"
        "  probes: (id p, walls (a, b), floor (id g, y 2))\n  event: hit m w at (0, 0, 0)\nend 0\n";
    const std::string body = "\"a step 1\", frame 0\n  step 1: xz 1 move to (1, 0, 0)\n  at (1, 0, 0) firm\n"
                             "probes p, frame 0\n  (id p, walls (a, b), floor (id g, y 2))\nevent, frame 0\n "
                             " hit m w at (0, 0, 0)\nend 0\n";
    const std::string current =
        fmt::format("pushback-record {}\nmade by {}\n", record_version, Versions().text());
    const auto differs = [&](const std::string& header, std::string_view was, std::string_view now) {
        return compare_records({}, header + (header == current ? body : old_body),
                               current + with_replaced(body, was, now), "f")
            .has_value();
    };
    for (const std::string old :
         {"pushback-record 1\n", "pushback-record 2\nmade by solver 0, drawing 1\n"}) {
        for (const auto& [was, now] : {std::pair("xz 1 move", "xz 2 hit"),
                                       {"y 2)", "y 2, new_key 1)"},
                                       {"id p,", "id p, new_key (1, 2),"}}) {
            CHECK_FALSE(differs(old, was, now));
            CHECK(differs(current, was, now));
        }
        for (const auto& [was, now] : {std::pair("at (1, 0, 0)", "at (1, 0.001, 0)"),
                                       {"firm", "air"},
                                       {"y 2)", "y 2.001)"},
                                       {"(a, b)", "(a, b, c)"},
                                       {"(a, b)", "(b, a)"},
                                       {", y 2", ""},
                                       {"hit m", "crush m"},
                                       {"end 0", "  hit m v at (0, 0, 0)\nend 0"}})
            CHECK(differs(old, was, now));
    }
}

} // namespace pushback::test
