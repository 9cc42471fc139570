// Method `script`: its calls, its sandbox, and the scripts that are shipped.
#include "core/analysis/expect/expectations.hpp"
#include "core/controllers/script/lua_maths.hpp"
#include "core/scene/character/scripts.hpp"
#include "core/scene/format/scene_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/scripted_scenes.hpp"

#include <thread>

namespace pushback::test {
namespace {

Scene with_script(Scene scene, std::string_view text) {
    scene.movers[0].solver.method = Method::script;
    scene.movers[0].solver.script = {LastingText("hero.lua"), LastingText(text)};
    return scene;
}

Scene room_run_by(std::string_view text) {
    return with_script(parse_scene(scripted_room(R"("solid": true)"), "room.json"), text);
}

std::string shipped_script(const std::string& name) {
    return load_script(source_path("scenes/scripts/" + name + ".lua")).str();
}

std::string step_of(const std::string& body) {
    return "function step(mover, wanted)\n" + body + "\nend";
}

std::vector<Frame> scripted_frames(Simulation run, bool traced = false) {
    std::vector<Frame> frames;
    for (FrameTrace trace; !run.finished(); frames.push_back(run.frame()))
        run.step(traced ? &trace : nullptr);
    return frames;
}

std::string script_failure(const std::string& text) {
    const Frame last = scripted_frames(Simulation(room_run_by(text))).back();
    return last.failure ? last.failure->message : "no failure";
}

Trace trace_into(const Scene& scene, int frame) {
    Simulation run(scene);
    run.run_to(frame - 1);
    FrameTrace trace;
    run.step(&trace);
    if (run.frame().failure) FAIL(run.frame().failure->message);
    return trace.movers[0];
}

std::string printed_in(const std::string& text, int frame = 1) {
    std::string printed;
    for (const ScriptNote& note : trace_into(room_run_by(text), frame).notes)
        printed += (printed.empty() ? "" : "|") + note.text;
    return printed;
}

} // namespace

TEST_CASE("a script that lands fast stands on what holds it up, and not on what is just below", "[script]") {
    const ScriptedFiles files;
    files.write("hero.lua", R"(function step(mover, wanted)
      local hit = mover:cast(wanted)
      mover:move(hit and wanted * hit.time or wanted)
    end)");
    Scene scene = load_scene(files.scene);
    scene.objects.push_back(block("cellar", {-5, -1, -5}, {5, -0.25, 5}));
    scene.movers[0].input.clear();
    scene.settings.frames = 150;
    // It falls 0.3 m in the frame that it lands.
    scene.movers[0].position.y = 17;
    int grounded = 0;
    for (Simulation run(scene); !run.finished();) {
        run.step();
        const MoverState& state = run.frame().movers[0].state;
        grounded += state.grounded() ? 1 : 0;
        REQUIRE((!state.grounded() || state.support.collider == 0));
    }
    CHECK(grounded > 30);
}

TEST_CASE("the shipped scripts meet the expectations of the methods that they copy", "[script]") {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"one-pass", {"two-walls-single-pass", "head-on-wall", "head-on-box", "wall-slide"}},
        {"repeated",
         {"two-walls-iterate", "thin-wall-iterate", "head-on-sphere", "head-on-capsule", "wall-slide"}},
        {"split",
         {"flush-blocks-split", "two-walls-iterate", "thin-wall-iterate", "head-on-box", "wall-slide"}},
        {"collide-and-slide",
         {"thin-wall-sweep", "flush-blocks-split", "two-walls-iterate", "wall-slide", "wall-stop",
          "head-on-box", "head-on-capsule", "head-on-sphere", "head-on-wall"}}};
    for (const auto& [script, scenes] : cases) {
        for (const std::string& name : scenes) {
            CAPTURE(script, name);
            const Scene scene = with_script(load_scene(source_path("scenes/basics/" + name + ".json")),
                                            shipped_script(script));
            CHECK(!scripted_frames(Simulation(scene)).back().failure);
            for (const Verdict& verdict : judge_scene(scene))
                CHECK(verdict.outcome == Outcome::passed);
        }
    }
}

TEST_CASE("collide-and-slide rests in corners, rides platforms and keeps to one-way floors", "[script]") {
    for (const std::string name :
         {"character/corner-120", "character/corner-30", "character/corner-far-from-origin",
          "character/idle-on-slope", "character/rising-lift", "character/turntable", "character/wall-seams",
          "character/spawn-in-floor", "feel/one-way-platform", "feel/coyote-time"}) {
        CAPTURE(name);
        const Scene scene = load_scene(source_path("scenes/" + name + ".json"));
        for (const Verdict& verdict : judge_scene(with_script(scene, shipped_script("collide-and-slide"))))
            CHECK(verdict.outcome == Outcome::passed);
    }
}

TEST_CASE("each shipped script keeps to its built-in method's path, through a corner and jumps", "[script]") {
    const std::vector<std::tuple<std::string, Method, bool>> twins{
        {"one-pass", Method::single_pass, false},
        {"repeated", Method::iterate, false},
        {"split", Method::iterate, true},
        {"collide-and-slide", Method::sweep, true}};
    for (const auto& [script, method, split] : twins) {
        Scene scene = load_scene(source_path("scenes/scripts/four-scripts.json"));
        scene.expect.clear();
        scene.movers.resize(1);
        scene.movers[0].solver = {.method = method, .split = split, .max_iterations = 64};
        scene.movers[0].input.push_back({.frame = 20, .jump = 2});
        scene.movers[0].input.push_back({.frame = 120, .jump = 3});
        const std::vector<Frame> built_in = scripted_frames(Simulation(scene));
        const std::vector<Frame> scripted =
            scripted_frames(Simulation(with_script(scene, shipped_script(script))));
        for (std::size_t i = 0; i < built_in.size(); ++i) {
            CAPTURE(script, i);
            const MoverState& expected = built_in[i].movers[0].state;
            REQUIRE(glm::distance(scripted[i].movers[0].state.position, expected.position) < 1e-4);
            REQUIRE(scripted[i].movers[0].state.grounded() == expected.grounded());
        }
    }
}

TEST_CASE("a script that never lands still stands, stops falling and jumps", "[script]") {
    const std::string body = GENERATE(
        as<std::string>(),
        "mover:move(wanted) for _, h in ipairs(mover:overlaps()) do mover:push(h.normal * h.depth) end",
        "mover:move(wanted) for _, h in ipairs(mover:overlaps()) do mover:move(h.depth * h.normal) end",
        "local h = mover:cast(wanted) mover:move(wanted * (h and h.time or 1))",
        "local h = mover:cast(wanted) mover:move(wanted * (h and h.time * 0.9 or 1))",
        "if not mover:cast(wanted) then mover:move(wanted) end",
        R"(mover:move(wanted)
           local ball, floor = mover:shape(), mover:nearby(0.1)[1]
           local depth = floor and floor.center.y + floor.size.y / 2 + ball.radius + 0.01 - ball.center.y or 0
           if depth > 0 then mover:push(vec(0, depth, 0), floor) end)");
    CAPTURE(body);
    Scene scene = room_run_by(step_of(body));
    scene.settings.frames = 240;
    scene.movers[0].position.y = 1;
    scene.movers[0].input = {{.frame = 120, .jump = 4}};
    const std::vector<Frame> frames = scripted_frames(Simulation(scene));
    CHECK(!frames[5].movers[0].state.grounded());
    for (const int frame : {118, 119, 239}) {
        const MoverState& state = frames[frame].movers[0].state;
        CHECK((state.grounded() && state.support.collider == 0 && state.velocity == Vec3(0)));
        CHECK(state.position.y == Approx(0.51).margin(0.002));
    }
    CHECK(frames[144].movers[0].state.position.y == Approx(0.51 + 16 / (2 * 9.81)).margin(0.005));
}

TEST_CASE("a script's fall ends in a steep pit, and its rise at a ceiling", "[script]") {
    for (const std::string script : {"one-pass", "repeated", "split", "collide-and-slide"}) {
        CAPTURE(script);
        Scene pit =
            with_script(load_scene(source_path("scenes/character/steep-pit.json")), shipped_script(script));
        pit.settings.frames = 900;
        pit.movers[0].input.clear();
        CHECK(scripted_frames(Simulation(pit)).back().movers[0].state.velocity.y > -1);

        Scene room = room_run_by(shipped_script(script));
        room.objects[1] = room.objects[0];
        room.objects[1].position.y = 1.6;
        room.movers[0].input = {{.frame = 0, .jump = 8}};
        CHECK(scripted_frames(Simulation(room))[15].movers[0].state.grounded());
    }
}

TEST_CASE("each step, print and mark knows its line", "[script]") {
    const Trace pushed = trace_into(room_run_by(pushing_script), 40);
    REQUIRE(pushed.steps.size() == 3);
    CHECK((pushed.steps[0].kind == StepKind::move && pushed.steps[0].line == 2));
    CHECK((pushed.steps[2].kind == StepKind::push && pushed.steps[2].line == 4));
    CHECK(pushed.steps[2].part.collider == 1);
    CHECK(pushed.steps[2].push.x == Approx(-0.05));

    const Trace cast = trace_into(room_run_by(step_of(R"(local hit = mover:cast(vec(4, 0, 0))
        print(hit.id, hit.normal, hit.walkable)
        mover:move(vec(4, 0, 0) * hit.time)
        mark(hit.point, "here", hit.normal))")),
                                  1);
    REQUIRE((cast.steps.size() == 1 && cast.notes.size() == 2));
    CHECK((cast.steps[0].kind == StepKind::hit && cast.steps[0].line == 4));
    CHECK(cast.steps[0].after.x == Approx(1.49));
    CHECK((cast.notes[0].step == 0 && cast.notes[0].line == 3));
    CHECK(cast.notes[0].text == "wall (-1, 0, 0) false");
    CHECK((cast.notes[1].step == 1 && cast.notes[1].line == 5));
    CHECK(cast.notes[1].point.value().x == Approx(2));
}

TEST_CASE("a script lands, sets its velocity, and reads settings and geometry", "[script]") {
    const Frame hovering =
        scripted_frames(Simulation(room_run_by(step_of("mover:move(vec(0, 0.1, 0)) mover:land()")))).back();
    CHECK(hovering.movers[0].state.grounded());
    const std::string thrown = step_of(R"(mover:move(wanted)
        if mover:grounded() then mover:set_velocity(vec(0, 5, 1)) end
        print(mover:velocity()))");
    CHECK(printed_in(thrown, 2) == "(0, 4.8365, 1)");
    CHECK(printed_in(
              step_of("local s = mover:settings() print(s.skin, s.max_iterations, s.response, s.split)")) ==
          "0.01 16 slide true");
    CHECK(printed_in(step_of(R"(local near = mover:nearby(2)
        print(#mover:nearby(), near[1].kind, near[1].size, near[2].id, near[2].kind, #near[2].points)
        print(near[2].points[1].x, math.abs(near[2].normal.x), mover:shape().center, mover:position()))")) ==
          "1 box (20, 1, 20) wall polygon 4|2.0 1.0 (0, 0.51, 0) (0, 0.51, 0)");
}

TEST_CASE("the library's replacements give Lua's answers, in one order", "[script]") {
    const auto shown = [](const std::string& body) { return printed_in(step_of(body)); };
    CHECK(shown("local s = '' for k in pairs{b = 1, 7, a = 1, [2.5] = 1, [true] = 1} do s = s .. tostring(k) "
                ".. ' ' end print(s)") == "true 1 2.5 a b ");
    CHECK(shown("print(next({}), next({b = 1, a = 2}, 'a'))") == "nil b 1");
    CHECK(shown("print({}, print, ('%s %d%%'):format({}, 3), 'at ' .. vec(1, 2, 3))") ==
          "table function table 3% at (1, 2, 3)");
    CHECK(shown(R"(local t = {5, 3, 9, 1, 7} table.sort(t) table.insert(t, 2, 0) table.insert(t, 4)
                   print(table.remove(t, 1), table.remove(t), table.remove({}), table.concat(t, ",")))") ==
          "1 4 nil 0,3,5,7,9");
    CHECK(shown("print(('wall-12'):match('^(%a+)%-(%d+)$'))") == "wall 12");
    CHECK(shown("print(xpcall(error, function(m) return m .. '!' end, 'x'))") == "false x!");
    CHECK(shown("local f = coroutine.wrap(function(a) return coroutine.yield(a + 1) * 2 end) print(f(1), "
                "f(5))") == "2 10");
    CHECK(
        shown(
            "print(io, os, require, package, debug, load, dofile, loadfile, collectgarbage, string.dump)") ==
        "nil nil nil nil nil nil nil nil nil nil");
    CHECK(shown("local seen = {} for _ = 1, 200 do seen[math.random(2, 4)] = true end print(seen[1], "
                "seen[2], seen[4], seen[5])") == "nil true true nil");
}

TEST_CASE("kept values go on the same from any checkpoint, on any thread, traced or not", "[script]") {
    const std::string text = R"(
        local frames, trail, names = 0, {}, {north = 1, south = 2, east = 3, west = 4}
        local Counter = {} Counter.__index = Counter
        function Counter:add() self.n = self.n + 1 end
        print("loaded")
        function step(mover, wanted)
          frames = frames + 1
          counter = counter or setmetatable({n = 0}, Counter)
          counter.itself = counter
          counter.itself:add()
          mover.total = (mover.total or vec()) + vec(1, 0, 0)
          trail[{}] = math.random()
          names["k" .. frames] = frames
          local mix = 0
          for _, v in pairs(trail) do mix = mix * 0.7 + v end
          for k, v in pairs(names) do mix = mix * 0.9 + v + #tostring(trail) end
          print(frames, counter.n, mover.total.x)
          mover:move(vec(mix % 0.01, 0, 0))
        end)";
    CHECK(printed_in(text, 1) == "loaded|1 1 1.0");
    CHECK(printed_in(text, 50) == "50 50 50.0");
    const Scene scene = room_run_by(text);
    const std::vector<Frame> plain = scripted_frames(Simulation(scene));
    CHECK((plain == scripted_frames(Simulation(scene), true)));
    Simulation run(scene);
    for (const int frame : {0, 1, 45}) {
        run.run_to(frame);
        std::vector<Frame> rest;
        std::thread([&] { rest = scripted_frames(run); }).join();
        CHECK((rest == std::vector(plain.begin() + frame, plain.end())));
    }
    Scene two = scene;
    two.movers[0].solid = false;
    two.movers.push_back(two.movers[0]);
    two.movers[1].id = "twin";
    CHECK(scripted_frames(Simulation(two)).back().movers[1].state == plain.back().movers[0].state);
}

TEST_CASE("a mistake in a script is an error at its line", "[script]") {
    const auto [body, words] =
        GENERATE(table<std::string, std::string>({{"local x = = 1", "unexpected symbol"},
                                                  {"mover:move(wnated)", "vector expected, got nil"},
                                                  {"mover.move(wanted)", "with a colon"},
                                                  {"mover:move(wanted / 0)", "divided by zero"},
                                                  {"mover:push(wanted, {})", "not from this frame's"},
                                                  {"local v = wanted * wanted", "use dot"},
                                                  {"local v = wanted + 1", "expected a vector, got number"},
                                                  {"error({})", "not a message"},
                                                  {"io.open('x')", "global 'io'"},
                                                  {"print(('%p'):format('x'))", "not available"},
                                                  {"coroutine.yield()", "yield"},
                                                  {"setmetatable({}, {__gc = print})", "not available"}}));
    const std::string message = script_failure(step_of(body));
    CAPTURE(message);
    CHECK((message.starts_with("hero.lua:2: ") && mentions(message, words)));
}

TEST_CASE("a file that is no script is refused", "[script]") {
    CHECK(script_failure("") == "hero.lua:1: the script must define a global function step(mover, wanted)");
    CHECK(mentions(script_failure("\x1bLua"), "hero.lua:1: attempt to load a binary chunk"));
    CHECK(script_failure("\n\nwhile true do end").starts_with("hero.lua:3: still running"));
}

TEST_CASE("what would never end, or fill the memory, is an error at its line", "[script]") {
    const std::string endless = "function() while true do end end";
    const std::string closing = "local c <close> = setmetatable({}, {__close = " + endless + "}) ";
    const std::string handled = "xpcall(" + endless + ", " + endless + ")";
    for (const std::string& body : std::vector<std::string>{
             "while true do end", "while true do mover:move(wanted) end", "while true do print('x') end",
             "while true do pcall(" + endless + ") end", handled,
             "while true do coroutine.resume(coroutine.create(" + endless + ")) end",
             "coroutine.wrap(function() " + closing + "while true do end end)()",
             "local x = setmetatable({}, {__index = " + endless + "}).y",
             "local function f() return 1 + f() end f()", "local s = ('x'):rep(1e9)",
             "while true do local s = (''):rep(1 << 60) end", "local s = 'x' while true do s = s .. s end",
             "local t = {} while true do pcall(function() t[#t + 1] = {} end) end",
             "('a'):rep(200):find(('a*'):rep(30) .. 'b')",
             "local s = ('a'):rep(40) s:match(('a?'):rep(40) .. s)", "table.move({}, 1, 1 << 60, 2)",
             "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
             "local s = ('\\0'):rep(90000) local t = s .. 'a' while s < t do end"}) {
        const std::string message = script_failure(step_of(";" + body));
        CAPTURE(body, message);
        CHECK(message.starts_with("hero.lua:2: "));
    }
    CHECK(script_failure(step_of("all = all or {} for i = 1, 9000 do all[#all + 1] = i end")) ==
          "hero.lua:1: more than 50000 values are kept between frames");
    CHECK(script_failure(std::string(pushing_script)) == "no failure");
}

TEST_CASE("a scene names its script from its own folder, and a profile from the profile's", "[script]") {
    const ScriptedFiles files;
    CHECK(load_scene(files.scene).movers[0].solver.script.text.value().str() == pushing_script);
    const auto error_with = [&](std::string_view keys) {
        return input_error_of([&] { load_scene(files.write("bad.json", scripted_room(keys))); });
    };
    CHECK(mentions(error_with(R"("solver": {"method": "script"})"),
                   "bad.json:6: movers[0].solver.script: method script needs"));
    CHECK(mentions(error_with(R"("solver": {"script": "gone.lua"})"), "gone.lua"));

    std::filesystem::create_directory(files.path() / "shared");
    files.write("shared/hero.lua", "-- shared");
    files.write(
        "shared/profile.json",
        R"({"format": "pushback-profile", "version": 1, "solver": {"method": "script", "script": "hero.lua"}})");
    Scene scene = load_scene(files.write("a.json", scripted_room(R"("profile": "shared/profile.json")")));
    CHECK(scene.movers[0].solver.script.text.value().str() == "-- shared");
    CHECK(!mentions(scene_text(scene), ".lua"));

    scene.movers[0].solver.script.file = LastingText("hero.lua");
    Problems problems;
    load_scene_files(scene, files.path(), problems);
    CHECK(scene.movers[0].solver.script.text.value().str() == pushing_script);
    CHECK(mentions(scene_text(scene), R"("script": "hero.lua")"));
}

TEST_CASE("every ^ of a script becomes a call, and nothing else changes", "[script]") {
    const auto rewritten = [](const char* source) {
        std::string text = with_portable_powers(source);
        for (const std::string call = R"(("")["^"])"; text.find(call) != std::string::npos;)
            text.replace(text.find(call), call.size(), "P");
        return text;
    };
    CHECK(rewritten("x = -a^b * c") == "x = -P(a,b) * c");
    CHECK(rewritten("x = a^-b^#c..d") == "x = P(a,-P(b,#c))..d");
    CHECK(rewritten("x = a^2 + a^2^b + 1e-3^0x1p-2-.5^0xe-1") ==
          "x = a^2 + P(a,P(2,b)) + P(1e-3,0x1p-2)-P(.5,0xe)-1");
    CHECK(rewritten("return t.a[1]:f'x'{2}(3) ^ g(y ^ z).w") ==
          "return P(t.a[1]:f'x'{2}(3) , g(P(y , z)).w)");
    CHECK(rewritten("if not (a)^(b) and c then end") == "if not P((a),(b)) and c then end");
    CHECK(rewritten("x = a --[=[ ^ ]] ]=] ^ -- ^\n b") == "x = P(a --[=[ ^ ]] ]=] , -- ^\n b)");
    CHECK(rewritten("x = a ^ 3 (f)() y = {...^b} ::c::") == "x = P(a , 3) ;(f)() y = {P(...,b)} ::c::");
    for (const char* same : {R"(x = "a\"^b" .. '^' .. [[a^b]] -- a^b)", "x = t ^ function() end"})
        CHECK(rewritten(same) == same);
}

TEST_CASE("a script's powers and sines are the project's own", "[script]") {
    const auto value_of = [](const std::string& sum) {
        return printed_in(step_of("print(string.format('%.17g', " + sum + "))"));
    };
    CHECK(value_of("2 ^ 3 ^ 2 + -2 ^ 2 + '4' ^ 0.5") == "510");
    CHECK(value_of("setmetatable({}, {__pow = function(_, n) return n + 1 end}) ^ 5") == "6");
    CHECK(value_of("math.log(8, 2) + math.log(1000, 10) + math.log(1) + math.atan(0, -1) / math.pi") == "7");
    CHECK(mentions(script_failure(step_of("\nlocal y = missing ^ 3")),
                   "hero.lua:3: attempt to perform arithmetic on a nil"));
    // Only the project's own sine takes so large an angle in turns of the nearest double to 2 pi.
    CHECK(value_of("math.sin(math.pi * 2 ^ 60)") == "0");
}

} // namespace pushback::test
