#include "core/text/json.hpp"
#include "tests/analysis/audit_rooms.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback {

TEST_CASE("audit names scenes that fail under check, with or without --out", "[audit]") {
    const test::TempDir folder;
    const std::string cellar = test::source_path("docs/examples/cellar.json").string();
    const std::string setup = "export TMPDIR=" + folder.path().string();
    const test::ProgramRun run = test::run_pushback({"audit", cellar, "--json"}, setup);
    CHECK(run.status == 1);
    const JsonValue report = parse_json(run.out, "");
    std::string kinds;
    for (const JsonValue& finding : report.find("findings")->items) {
        kinds += finding.find("kind")->text + " ";
        CHECK(finding.find("position")->items.size() == 3);
        CHECK(test::run_pushback({"check", finding.find("scene")->text}).status == 1);
    }
    CHECK(kinds == "leak stuck close_step ");
    CHECK(test::run_pushback({"audit", cellar, "--out", (folder.path() / "new/out").string()}).status == 1);
    CHECK(std::filesystem::exists(folder.path() / "new/out/cellar-leak-1.json"));

    const std::string sound = folder.write("sound.json", scene_text(test::AuditRoom().scene)).string();
    CHECK(test::run_pushback({"audit", sound}).status == 0);
    CHECK(test::run_pushback({"audit", sound, "--ignore", "leek"}).status == 2);
    CHECK(test::run_pushback({"audit", folder.write("empty.json", scene_text({})).string()}).status == 2);
}

TEST_CASE("audit --accept saves a finding in the scene, and then only new ones fail", "[audit]") {
    const test::TempDir folder;
    const std::string file =
        folder.write("room.json", "// the first room\n" + scene_text(test::AuditRoom(0.7, 0.8).scene))
            .string();
    const auto audit = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"audit", file, "--out", (folder.path() / "out").string()});
        return test::run_pushback(flags);
    };
    const std::string before = test::file_bytes(file);
    CHECK(audit({"--accept", "3"}).status == 2);
    CHECK(audit({"--accept", "first"}).status == 2);
    CHECK(test::file_bytes(file) == before);
    CHECK(audit({"--accept", "2"}).status == 1);
    CHECK(audit({"--accept", "all"}).status == 0);
    CHECK(test::mentions(test::file_bytes(file), "// the first room"));
    CHECK(audit({"--seed", "5"}).status == 0);

    Scene scene = load_scene(file);
    scene.objects = test::AuditRoom(0.7).scene.objects;
    scene.goals = {{"roof", {0, 9, 0}}};
    save_scene(scene, file);
    const test::ProgramRun run = audit({});
    CHECK(run.status == 1);
    CHECK(test::mentions(run.out, "1. unreachable at (0.00, 9.00, 0.00)"));
    CHECK(test::mentions(run.out, "1 new finding,"));
    CHECK(test::mentions(run.out, "Accepted, but no longer found: leak"));
    CHECK(parse_json(audit({"--json", "--budget", "0.001"}).out, "").find("end")->text == "budget");
}

TEST_CASE("tune suggests the middle of what holds, and writes its map", "[tune]") {
    const test::TempDir folder;
    const std::string course = test::source_path("docs/examples/course.json").string();
    const test::ProgramRun run = test::run_pushback(
        {"tune", course, "-x", "hero.solver.step_height=0.02:0.62:13", "--csv",
         (folder.path() / "map.csv").string(), "--png", (folder.path() / "map.png").string()});
    CHECK(run.status == 0);
    CHECK(test::mentions(run.out, "hero.solver.step_height = 0.32, with room from 0.22 to 0.42"));
    CHECK(test::mentions(test::file_bytes(folder.path() / "map.csv"), "\n0.32,holds,0,"));
    CHECK(test::file_bytes(folder.path() / "map.png").substr(1, 3) == "PNG");
    CHECK(test::run_pushback({"tune", course, "-x", "hero.radius=0.5:0.6:3"}).status == 1);
    CHECK(test::run_pushback({"tune", course, "-x", "hero.nothing=0:1"}).status == 2);
}

} // namespace pushback
