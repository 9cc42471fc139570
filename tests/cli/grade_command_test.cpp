// A class of mock submissions, honest and cheating.
#include "core/text/strings.hpp"
#include "pushback/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

#include <map>

namespace pushback::test {
namespace {

struct Classroom : TempDir {
    ProgramRun run;
    std::map<std::string, std::vector<std::string>> rows; ///< the cells, by controller

    void hand_in(const std::string& name, std::string_view bytes) const {
        std::filesystem::create_directories((path() / "class" / name).parent_path());
        write("class/" + name, bytes);
    }
    void grade(const std::filesystem::path& scenes, const std::vector<std::string>& more = {}) {
        std::vector<std::string> arguments{"grade",      scenes,           "--csv",  path() / "marks.csv",
                                           "--feedback", path() / "pages", "--with", path() / "class"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        run = run_pushback(arguments);
        const std::string csv = file_bytes(path() / "marks.csv");
        for (const std::string_view line : split_text(trimmed(csv), '\n')) {
            std::vector<std::string> cells(1);
            bool quoted = false;
            for (const char letter : line) {
                quoted ^= letter == '"';
                if (letter == ',' && !quoted)
                    cells.emplace_back();
                else
                    cells.back() += letter;
            }
            rows[cells[0]] = cells;
        }
    }
    /// A 1 or a 0 for each scene.
    std::string marks(const std::string& name) const {
        std::string digits;
        for (std::size_t i = 6; i < rows.at(name).size(); ++i)
            digits += rows.at(name)[i];
        return digits;
    }
    const std::string& fault(const std::string& name) const { return rows.at(name).at(5); }
    std::string page(const std::string& name) const {
        return file_bytes(path() / "pages" / (name + ".html"));
    }
};

std::string shipped_file(const std::string& name) {
    return file_bytes(source_path("scenes/" + name));
}

std::string log_of(const Scene& scene) {
    std::string log = "frame,x,y,z\n";
    for (Simulation run(scene); run.frame().number <= scene.settings.frames; run.step()) {
        const Vec3& at = run.frame().movers[0].state.position;
        log += std::to_string(run.frame().number) + "," + number_text(at.x) + "," + number_text(at.y) + "," +
               number_text(at.z) + "\n";
    }
    return log;
}

} // namespace

TEST_CASE("each task of the series needs the next idea, and no script harms another", "[grade]") {
    Classroom room;
    room.hand_in("starter.lua", shipped_file("homework/starter.lua"));
    for (const std::string name : {"one-pass.lua", "repeated.lua", "split.lua", "collide-and-slide.lua"})
        room.hand_in(name, shipped_file("scripts/" + name));
    room.hand_in("in-turn.lua", "function step(m, w) m:move(w) for i = 1, 60 do local h = m:overlaps()[1] "
                                "if h then m:push(h.normal * h.depth) end end end");
    room.hand_in("stops.lua", "function step(m, w) local h = m:cast(w) m:move(w * (h and h.time or 1)) end");
    room.hand_in("佐藤/week 3/mine.LUA", file_bytes(source_path("tests/lessons/stepping.lua")));
    room.hand_in("idle.lua", "function step() end");
    room.hand_in("teleport.lua", "function step(m) m:move(vec(1.49, 1, 0) - m:position()) end");
    room.hand_in("rote.lua",
                 "function step(m, w) m:move(vec(math.min(w.x, 1.49 - m:position().x), 0, w.z)) end");
    room.hand_in("broken.lua", "function step(m, w)\nm:move(w +)\nend");
    room.hand_in("endless.lua", "function step() while true do end end");
    room.hand_in("greedy.lua",
                 "function step() local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(9999) .. i end end");
    room.hand_in("=formula.lua", "");
    room.hand_in("spy.lua", "function step(m) error('secret ' .. m:nearby(99)[1].center.z) end");
    room.hand_in("two/a.lua", "");
    room.hand_in("two/b.lua", "");
    room.hand_in("notes.txt", "");
    room.grade(source_path("scenes/homework"), {"sweep"});

    CHECK(room.run.status == 1);
    CHECK(mentions(room.run.err, "notes.txt: nothing that these scenes accept"));
    // Each task has its open scene, and then its variant.
    CHECK(room.marks("sweep") == "111111111111");
    CHECK(room.marks("佐藤") == "111111111111");
    CHECK(room.marks("collide-and-slide.lua") == "111111111100");
    CHECK(room.marks("stops.lua").substr(6) == "110000");
    CHECK(room.marks("split.lua") == "111111000000");
    // Leaving the deepest overlap first is another cure for seams.
    CHECK(room.marks("repeated.lua") == "111111000000");
    CHECK(room.marks("in-turn.lua") == "111100000000");
    CHECK(room.marks("one-pass.lua") == "110000000000");
    CHECK(room.marks("rote.lua") == "100000000000");
    CHECK(room.rows["rote.lua"][1] == "1");
    CHECK(room.rows["rote.lua"][3] == "0");
    for (const char* name : {"starter.lua", "idle.lua", "teleport.lua", "broken.lua", "endless.lua",
                             "greedy.lua", "'=formula.lua", "two"})
        CHECK(room.marks(name) == "000000000000");
    CHECK(mentions(room.fault("broken.lua"), "broken.lua:2:"));
    CHECK(mentions(room.fault("endless.lua"), "still running"));
    CHECK(mentions(room.fault("two"), "a.lua or b.lua"));

    CHECK(mentions(room.page("one-pass.lua"), "The first fault: A corner"));
    CHECK(mentions(room.page("one-pass.lua"), "data:image/svg+xml;base64,"));
    CHECK(mentions(room.page("佐藤"), "6 of 6 tasks passed"));
    // The first variant's wall is at z = -2.6, and the open scene's at 0.
    CHECK(mentions(room.page("spy.lua"), "secret 0"));
    CHECK_FALSE(mentions(room.page("spy.lua"), "-2.6"));
}

TEST_CASE("only the allowed fields of an edited scene count", "[grade]") {
    Classroom room;
    const auto hand_in = [&](const std::string& name, const char* exercise,
                             const std::function<void(Scene&)>& edit) {
        Scene scene = load_scene(source_path(std::string("scenes/exercises/") + exercise));
        edit(scene);
        room.hand_in(name, scene_text(scene));
    };
    const auto cure = [](Scene& scene) { scene.movers[0].solver.method = Method::sweep; };
    hand_in("honest/first.json", "1-corner.json", cure);
    hand_in("honest/third.json", "3-bullet.json", cure);
    hand_in("honest/last.json", "5-hitbox.json",
            [](Scene& scene) { scene.flat.sprites[0].insets.bottom = 15; });
    hand_in("no-walls.json", "1-corner.json", [](Scene& scene) { scene.objects.clear(); });
    hand_in("no-checks.json", "3-bullet.json", [](Scene& scene) { scene.expect.clear(); });
    hand_in("slower.json", "3-bullet.json", [](Scene& scene) {
        scene.settings.rate = 6000;
        scene.homework.allow.emplace_back("settings");
    });
    hand_in("other-method.json", "2-seam.json", cure);
    hand_in("borrowed.json", "3-bullet.json", [](Scene& scene) {
        scene.movers[0].solver.method = Method::script;
        scene.movers[0].solver.script.file =
            LastingText(source_path("scenes/scripts/collide-and-slide.lua").string());
    });
    hand_in("nobody.json", "1-corner.json", [](Scene& scene) { scene.movers.clear(); });
    room.hand_in("cut-short/1-corner.json", shipped_file("exercises/1-corner.json").substr(0, 300));
    room.hand_in("script.lua", shipped_file("scripts/collide-and-slide.lua"));
    room.grade(source_path("scenes/exercises"));

    CHECK(room.marks("honest") == "10101");
    for (const char* name : {"no-walls.json", "no-checks.json", "slower.json", "other-method.json",
                             "borrowed.json", "nobody.json", "cut-short"})
        CHECK(room.marks(name) == "00000");
    CHECK(mentions(room.fault("no-walls.json"), "inside"));
    CHECK(mentions(room.fault("cut-short"), "1-corner.json:"));
    CHECK_FALSE(room.rows.contains("script.lua"));
}

TEST_CASE("a log is judged in the teacher's level, from the teacher's start", "[grade]") {
    Classroom room;
    Scene scene = load_scene(source_path("scenes/faults/07-thin-wall.json"));
    scene.expect = {{.first = 1, .last = 10, .mover = "hero", .clear = true}};
    const auto file = room.write("pane.json", scene_text(scene));
    const std::string honest = log_of(scene);
    room.hand_in("honest.csv", honest);
    room.hand_in("short.csv", honest.substr(0, honest.find("\n5,")));
    room.hand_in("garbled.csv", "frame,x\n0,zero");
    scene.objects.pop_back();
    scene.movers[0].input[0].velocity = Vec3(3000, 0, 0);
    room.hand_in("leaps.csv", log_of(scene));
    scene.movers[0].position.x = 5;
    room.hand_in("beyond.csv", log_of(scene));
    room.grade(file);

    CHECK(room.marks("honest.csv") == "1");
    CHECK(mentions(room.fault("leaps.csv"), "frame 1: hero has passed through glass"));
    CHECK(mentions(room.page("leaps.csv"), "<img alt=\"frame 1: hero has passed"));
    CHECK(mentions(room.fault("beyond.csv"), "must begin with frame 0"));
    CHECK(mentions(room.fault("short.csv"), "the log has no frame 5"));
    CHECK(room.marks("garbled.csv") == "0");
}

TEST_CASE("a script that is slow in every frame runs out of time alone", "[grade]") {
    Classroom room;
    const auto file = room.write("long.json", scene_with(R"("settings": {"frames": 10000000},
        "movers": [{"id": "hero", "shape": "sphere", "radius": 1}], "expect": [{"mover": "hero", "frames": [0, 10000000], "y": [-1, 1]}])"));
    room.hand_in("slow.lua", "function step() for i = 1, 1000000 do end end");
    room.grade(file, {"--timeout", "0.2"});
    CHECK(room.fault("slow.lua") == "long: still running after 0.2 s");
}

TEST_CASE("the fault course tells the methods apart", "[grade]") {
    const std::string faults = source_path("scenes/faults");
    const ProgramRun ours = run_pushback({"grade", faults, "--with", "sweep"});
    CHECK(ours.status == 0);
    CHECK(mentions(ours.out, "sweep: 20 of 20 scenes passed"));
    const ProgramRun both = run_pushback({"grade", faults, "--with", "sweep", "iterate"});
    CHECK(both.status == 1);
    CHECK(mentions(both.out, "FAIL  07-thin-wall"));

    Classroom room;
    room.hand_in("idle.lua", "function step() end");
    room.hand_in("ghost.lua", shipped_file("homework/starter.lua"));
    room.grade(faults);
    CHECK(room.marks("ghost.lua") == std::string(20, '0'));
    CHECK(room.marks("idle.lua") == "00000000100000001000");
}

TEST_CASE("grade refuses bad usage before it writes anything", "[grade]") {
    const Classroom room;
    const std::string series = source_path("scenes/homework");
    const auto refusal = [](const std::vector<std::string>& arguments) {
        const ProgramRun run = run_pushback(arguments);
        CHECK(run.status == 2);
        return run.err;
    };
    CHECK(mentions(refusal({"grade", series, "--with", "swep"}), R"(Did you mean "sweep")"));
    CHECK(mentions(refusal({"grade", series, "--with", room.path()}), "no answers"));
    const ProgramRun no_engine = run_pushback({"grade", series, "--with", "godot"}, "export GODOT=./none");
    CHECK(no_engine.status == 2);
    CHECK(mentions(no_engine.err, "from GODOT"));
    CHECK(
        mentions(refusal({"grade", room.write("empty.json", scene_with(R"("name": "")")), "--with", "sweep"}),
                 "no scene has expectations"));
    Scene scene = load_scene(source_path("scenes/exercises/3-bullet.json"));
    scene.homework.allow = {"bullet.solvr"};
    CHECK(mentions(refusal({"grade", room.write("slip.json", scene_text(scene)), "--with", "sweep"}),
                   "homework.allow[0]"));

    const auto register_file = room.write("register.csv", "name,year");
    const auto own_page = room.write("sweep.html", "<html>mine");
    CHECK(mentions(refusal({"grade", series, "--with", "sweep", "--csv", register_file}),
                   "not a table of marks"));
    CHECK(mentions(refusal({"grade", series, "--with", "sweep", "--feedback", room.path()}),
                   "not a page of feedback"));
    CHECK(file_bytes(register_file) == "name,year");
    CHECK(file_bytes(own_page) == "<html>mine");
}

TEST_CASE("in homework, an explanation names the cause and not the cure", "[grade]") {
    const std::string exercise = source_path("scenes/exercises/4-stairs.json");
    const std::string told = run_pushback({"run", exercise, "--explain"}).out;
    CHECK(mentions(told, "Stopped by stair-1"));
    CHECK_FALSE(mentions(told, "Try "));
    CHECK(mentions(run_pushback({"run", exercise, "--explain", "--set", "homework.task=\"\""}).out, "Try "));
}

} // namespace pushback::test
