#include "core/text/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/named_yard.hpp"
#include "tests/support/process.hpp"

namespace pushback::test {

TEST_CASE("run names a model's parts, and keeps the keys that it had", "[parts]") {
    const TempDir folder;
    const std::string scene = write_yard(folder).string();
    CHECK(mentions(run_pushback({"run", scene, "--explain"}).out, "Stopped by level/Grass.001"));
    CHECK(mentions(run_pushback({"run", scene, "--explain", "--set", R"(level.leave_out=["Grass*"])"}).out,
                   "Stopped by level/Gate"));
    const std::string why = run_pushback({"run", scene, "--explain", "--json"}).out;
    CHECK(mentions(why, R"("collider":"level","part":"Grass.001")"));
    const std::string last = run_pushback({"run", scene, "--json", "--trace", "--last"}).out;
    CHECK(mentions(
        last,
        R"("support":"level","blocker":"level","support_part":"Floor_East","blocker_part":"Grass.001")"));
    CHECK(mentions(last, R"("collider":"level","triangle":4,"part":"Grass.001")"));
}

TEST_CASE("import leaves parts out, and the audit's findings and their scenes name the rest", "[parts]") {
    const TempDir folder;
    const std::string scene = (folder.path() / "made.json").string();
    const ProgramRun made =
        run_pushback({"import", "--leave-out", "G*", "--leave-out", "*West", "--leave-out", "Tree",
                      folder.write("yard.obj", yard_model).string(), "-o", scene, "--scale", "0.4"});
    CHECK(made.status == 0);
    CHECK(mentions(made.err, R"("Tree" matches no part)"));
    CHECK(mentions(made.out + made.err, "Floor_West, Grass.001, Grass.002, Gate"));
    const JsonValue report =
        parse_json(run_pushback({"audit", scene, "--json", "--out", folder.path().string()}).out, "");
    const JsonValue& leak = report.find("findings")->items.at(0);
    CHECK(mentions(leak.find("text")->text, "an open edge of level/Floor_East"));
    CHECK(leak.find("objects")->items.at(0).text == "level");
    CHECK(leak.find("parts")->items.at(0).text == "level/Floor_East");
    CHECK(mentions(run_pushback({"run", leak.find("scene")->text, "--trace"}).out, "level/Floor_East"));
}

TEST_CASE("baselines do not depend on the names of parts", "[parts]") {
    const TempDir folder;
    Scene scene = load_scene(write_yard(folder));
    scene.presentation.snapshots = {{"step", {.frame = 70, .step = 1, .view = View::top}, 320, 240}};
    const std::string file = (folder.path() / "yard.json").string();
    save_scene(scene, file);
    const std::string setup = "cd '" + folder.path().string() + "'";
    REQUIRE(run_pushback({"snapshot", file, "--update"}, setup).status == 0);
    CHECK(mentions(file_bytes(folder.path() / "__snapshots__/yard.txt"), "level#4"));
    std::string renamed = yard_model;
    folder.write("yard.obj", renamed.replace(renamed.find("Grass"), 5, "A long hedge"));
    CHECK(run_pushback({"snapshot", file}, setup).status == 0);
}

} // namespace pushback::test
