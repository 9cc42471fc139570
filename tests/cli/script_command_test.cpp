#include "core/text/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scripted_scenes.hpp"

namespace pushback::test {

TEST_CASE("run --trace gives a script's lines, prints and marks", "[script]") {
    const ScriptedFiles files;
    files.write(
        "hero.lua",
        "function step(mover, wanted)\nprint('hi')\nmover:move(wanted)\nmark(vec(1, 2, 3), 'foot')\nend");
    const std::string text = run_pushback({"run", files.scene, "--trace", "--last"}).out;
    CHECK(mentions(text, "line 2 prints: hi\n"));
    CHECK(mentions(text, " m (line 3)\n"));
    CHECK(mentions(text, "line 4 marks (1.000, 2.000, 3.000): foot\n"));
    const std::string json = run_pushback({"run", files.scene, "--trace", "--last", "--json"}).out;
    CHECK(mentions(json, R"("abandoned":false,"line":3,)"));
    CHECK(mentions(json, R"({"step":1,"line":4,"text":"foot","point":[1,2,3],"arrow":[0,0,0]})"));
}

TEST_CASE("no output replaces a script, and a snapshot blames one that has changed", "[script]") {
    const ScriptedFiles files;
    files.write("room.json", scripted_room(R"("solver": {"method": "script", "script": "hero.svg"})"));
    const auto script = files.write("hero.svg", pushing_script);
    CHECK(mentions(run_pushback({"render", files.scene, "-o", script}).err, "would replace the input"));

    REQUIRE(run_pushback({"snapshot", files.scene, "--update"}).status == 0);
    files.write("hero.svg", "function step() end");
    const ProgramRun changed = run_pushback({"snapshot", files.scene, "--out", files.path() / "out"});
    CHECK(changed.status == 1);
    CHECK(mentions(changed.out, "solver.script content"));
}

TEST_CASE("an audit's scenes take their script with them, and replace no other", "[script]") {
    const ScriptedFiles files;
    const TempDir out;
    const auto other = out.write("hero.lua", "-- someone else's");
    files.write(
        "profile.json",
        R"({"format": "pushback-profile", "version": 1, "solver": {"method": "script", "script": "hero.lua"}})");
    files.write("room.json", scripted_room(R"("profile": "profile.json")"));
    const ProgramRun audit =
        run_pushback({"audit", files.scene, "--json", "--budget", "0.02", "--out", out.path()});
    const JsonValue report = parse_json(audit.out, "report");
    const std::string scene = report.find("findings")->items.at(0).find("scene")->text;
    CHECK(load_scene(scene).movers[0].solver.script.text.value().str() == pushing_script);
    CHECK(file_bytes(other) == "-- someone else's");
}

} // namespace pushback::test
