// The commands of the program for Windows, against those for Linux.
#include "core/text/fingerprint.hpp"
#include "tests/scene/gltf_sample.hpp"
#include "tests/scene/model_samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scripted_scenes.hpp"
#include "tests/windows/wine.hpp"

#include <set>

namespace pushback::test {
namespace {

namespace fs = std::filesystem;

std::string with_forward_slashes(std::string text) {
    std::ranges::replace(text, '\\', '/');
    return text;
}

/// Every number of every frame and solver step, as text that reads back exactly.
void check_same_run(Wine& wine, const std::string& scene) {
    const std::vector<std::string> arguments{"run", scene, "--json", "--trace"};
    const ProgramRun there = wine.pushback(arguments);
    const ProgramRun here = wine.on_linux(arguments);
    CAPTURE(scene, there.err, here.err);
    CHECK(here.status == 0);
    CHECK(there.status == 0);
    CHECK(here.out.starts_with("{\"frame\":0"));
    CHECK(fingerprint(there.out) == fingerprint(here.out));
}

std::set<std::string> names_in(const fs::path& folder) {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        names.insert(entry.path().filename());
    return names;
}

} // namespace

TEST_CASE("every shipped scene has the same hash on Windows, and passes its checks", "[windows]") {
    if (!have_windows()) return;
    Wine wine;
    const fs::path& folder = wine.ui.folder().path();
    fs::copy(Wine::unpacked() / "scenes", folder / "場面", fs::copy_options::recursive);
    REQUIRE(project_scenes().size() >= 90);
    for (const fs::path& scene : project_scenes())
        check_same_run(wine, "場面" / scene.lexically_relative(source_path("scenes")));

    CHECK(wine.pushback({"check", "場面\\basics", "場面\\character", "場面\\lessons"}).status == 0);
    // Exercises and homework fail until a student has done them.
    const ProgramRun checked = wine.pushback({"check", "場面"});
    CHECK(checked.status == 1);
    CHECK(with_forward_slashes(checked.out) == wine.on_linux({"check", "場面"}).out);
    const std::vector<std::string> grade{"grade", "場面/homework", "--with", "sweep", "場面/scripts"};
    const ProgramRun graded = wine.pushback(grade);
    CHECK(graded.status == 1);
    CHECK(with_forward_slashes(graded.out) == wine.on_linux(grade).out);
}

TEST_CASE("a script's sines and powers have the same bits on Windows", "[windows]") {
    if (!have_windows()) return;
    Wine wine;
    wine.ui.folder().write("room.json", scripted_room());
    // Each result's last bits decide where the mover goes.
    wine.ui.folder().write("hero.lua", R"(function step(mover, wanted)
      local sum = 0
      for _ = 1, 200 do
        local x, y = math.random(), math.random() * 9
        for _, value in ipairs{y ^ x, math.sin(y), math.cos(y), math.tan(y), math.asin(x), math.acos(x),
                               math.atan(x, y), math.exp(y), math.log(y), math.log(y, 10), y % x} do
          sum = (sum + value * 2 ^ 45 % 1) % 1
        end
      end
      mover:move(vec(sum, 0, 0))
    end)");
    check_same_run(wine, "room.json");
}

TEST_CASE("on Windows, commands print and return what they do on Linux", "[windows]") {
    if (!have_windows()) return;
    Wine wine;
    fs::copy(source_path("scenes/welcome.json"), wine.ui.folder().path() / "壁 é 🧱.json");
    const std::vector<std::vector<std::string>> commands{
        {"--help"},
        {"schema"},
        {"run", "壁 é 🧱.json", "--explain"},
        {"run", "壁 é 🧱.json", "--set", "name=\"a \\\"b\\\" 壁\"", "--last"},
        {"run", "無い.json"},
        {"run", source_path("scenes/welcome.json"), "--last"},
        {"chek"}};
    for (const std::vector<std::string>& arguments : commands) {
        CAPTURE(arguments);
        const ProgramRun there = wine.pushback(arguments);
        const ProgramRun here = wine.on_linux(arguments);
        CHECK(there.status == here.status);
        CHECK(there.out == here.out);
        CHECK(there.err == here.err);
    }
    const ProgramRun direct = wine.run({Wine::unpacked() / "pushback.exe", "run", "無い.json"});
    CHECK(direct.status == 2);
    CHECK(mentions(direct.err, "無い.json: cannot read"));

    const std::string terminal = wine.in_terminal("run 無い.json");
    CHECK(mentions(terminal, "無"));
    CHECK_FALSE(mentions(terminal, "\uFFFD"));
}

TEST_CASE("on Windows, a linked program is heard, and Jolt's absence is explained", "[windows]") {
    if (!have_windows()) return;
    Wine wine;
    fs::copy(source_path("scenes/welcome.json"), wine.ui.folder().path() / "壁 é 🧱.json");
    // Each step takes the mover a metre further. Its lines end in a carriage return, as usual on Windows.
    wine.ui.folder().write("engine.c", R"(#include <stdio.h>
        #include <string.h>
        int main(void) {
            static char line[1 << 20];
            for (int steps = 0; fgets(line, sizeof line, stdin); fflush(stdout)) {
                if (strstr(line, "\"hello\"")) puts("{\"type\":\"hello\",\"version\":1}");
                if (strstr(line, "\"type\":\"step\""))
                    printf("{\"type\":\"moved\",\"grounded\":true,\"position\":[0,0,%d]}\n", ++steps);
            }
        })");
    wine.ui.run_on_screen({"x86_64-w64-mingw32-gcc-posix", wine.ui.folder().path() / "engine.c", "-o",
                           wine.ui.folder().path() / "my engine.exe"});
    const ProgramRun answered =
        wine.pushback({"run", "壁 é 🧱.json", "--json", "--last", "--set", "solver.method=link", "--link",
                       R"(".\my engine.exe" --flag)"});
    INFO(answered.err);
    CHECK(mentions(answered.out, "\"position\":[0,0,240]"));

    const ProgramRun jolt = wine.pushback({"run", "壁 é 🧱.json", "--set", "solver.method=jolt"});
    CHECK(jolt.status == 2);
    CHECK(mentions(jolt.err, "Method jolt is not available on this system"));
    const ProgramRun linked = wine.pushback(
        {"run", "壁 é 🧱.json", "--set", "solver.method=link", "--link", "echo \"two words\" 1>&2 & exit 3"});
    CHECK(linked.status == 2);
    CHECK(mentions(linked.err, "ended with status 3"));
    CHECK(mentions(linked.err.substr(linked.err.find("standard error")), "\"two words\""));
}

TEST_CASE("on Windows, models are read in a process of their own, to the same scenes", "[windows]") {
    if (!have_windows()) return;
    Wine wine;
    const fs::path folder = wine.ui.folder().path() / "模型";
    fs::copy(source_path("tests/scene/models"), folder);
    wine.ui.folder().write("模型/部屋.fbx", room_fbx());
    wine.ui.folder().write("模型/quad.fbx", quad_binary_fbx());
    wine.ui.folder().write("模型/old.glb", room_old_glb());
    GltfSample compressed;
    compressed.use_draco(draco_rectangle());
    compressed.save();
    fs::copy(compressed.path(), folder);
    for (const std::string& name : names_in(folder)) {
        if (name.ends_with(".bin") || name.starts_with('.')) continue;
        CAPTURE(name);
        const ProgramRun there = wine.pushback({"import", "模型\\" + name, "-o", "there.json", "--embed"});
        INFO(there.err);
        REQUIRE(there.status == 0);
        REQUIRE(wine.on_linux({"import", "模型/" + name, "-o", "here.json", "--embed"}).status == 0);
        CHECK(file_bytes(folder / "../there.json") == file_bytes(folder / "../here.json"));
        fs::remove(folder / "../there.json");
        fs::remove(folder / "../here.json");
    }

    // Assimp reads nested blocks by recursion, so this overflows its stack.
    std::string deep = "; FBX 7.4.0 project file\n";
    for (int i = 0; i < 300000; ++i)
        deep += "A: {\n";
    wine.ui.folder().write("deep.fbx", deep);
    const ProgramRun crashed = wine.pushback({"import", "deep.fbx", "-o", "deep.json"});
    CHECK(crashed.status == 2);
    CHECK(mentions(crashed.err, "it is damaged, or far too large"));
}

TEST_CASE("on Windows, snapshots are drawn with a hidden window and match Linux's", "[windows]") {
    if (!have_windows()) return;
    Wine wine;
    const fs::path levels = wine.ui.folder().path() / "面";
    fs::create_directory(levels);
    for (const char* name : {"welcome.json", "basics/wall-slide.json"})
        fs::copy(source_path("scenes") / name, levels);
    REQUIRE(wine.on_linux({"snapshot", "面", "--update"}).status == 0);
    const ProgramRun same = wine.pushback({"snapshot", "面", "-j", "2"});
    INFO(same.out << same.err);
    CHECK(same.status == 0);
    CHECK_FALSE(mentions(same.out + same.err, "another renderer"));

    // Each baseline is replaced in one step, and nothing else is left beside it.
    const std::set<std::string> before = names_in(levels / "__snapshots__");
    wine.ui.folder().write("面/wall-slide.json", file_bytes(levels / "welcome.json"));
    const ProgramRun changed = wine.pushback({"snapshot", "面"});
    CHECK(changed.status == 1);
    CHECK(mentions(with_forward_slashes(changed.out), "FAIL 面/wall-slide.json"));
    CHECK(wine.pushback({"snapshot", "面", "--update"}).status == 0);
    CHECK(wine.on_linux({"snapshot", "面"}).status == 0);
    CHECK(names_in(levels / "__snapshots__") == before);
}

TEST_CASE("the zip needs only Windows' own libraries, and has the licences of what it holds", "[windows]") {
    if (!have_windows()) return;
    CHECK(names_in(Wine::unpacked()) == std::set<std::string>{"NOTICES.md", "README.md", "docs", "licences",
                                                              "pushback.com", "pushback.exe", "scenes"});
    const fs::path licences = Wine::unpacked() / "licences";
    CHECK(mentions(file_bytes(licences / "fonts-ipaexfont-gothic.txt"), "IPA Font License"));
    CHECK(mentions(file_bytes(licences / "libassimp-dev.txt"), "Redistributions in binary form"));
    CHECK(mentions(file_bytes(licences / "common-licenses/Apache-2.0.txt"), "TERMS AND CONDITIONS"));

    // Explorer opens a console for a program whose header says 3, and none for 2.
    const auto subsystem = [](const char* name) {
        const std::string bytes = file_bytes(Wine::unpacked() / name);
        for (const char* library :
             {"libstdc++-6.dll", "libgcc_s_seh-1.dll", "libwinpthread-1.dll", "zlib1.dll"})
            CHECK_FALSE(mentions(bytes, library));
        return int{bytes.at(bytes.find(std::string("PE\0\0", 4)) + 92)};
    };
    CHECK(subsystem("pushback.exe") == 2);
    CHECK(subsystem("pushback.com") == 3);
}

} // namespace pushback::test
