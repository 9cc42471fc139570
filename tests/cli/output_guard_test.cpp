#include "core/text/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace pushback {
namespace {

struct GuardedProject : test::TempDir {
    GuardedProject() {
        for (const char* name : {"sparrow.def", "sparrow.cns", "sparrow.air"})
            write(name, test::file_bytes(test::source_path("scenes/flat/mugen") / name));
        write("art.png", test::file_bytes(test::source_path("tests/scene/sprite.png")));
        write("sprite.json",
              test::scene_with(R"("sprites": [{"id": "s", "size": [8, 8], "image": "art.png"}])"));
        write("floor.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n");
        write("a.json", test::scene_with(R"("settings": {"frames": 5},
            "objects": [{"id": "floor", "shape": "mesh", "file": "floor.obj"}],
            "movers": [{"id": "m", "shape": "sphere", "radius": 1, "position": [0, 1, 0]}],
            "expect": [{"mover": "m", "frame": 5, "x": [0, 1]}])"));
        write("log.csv", "frame,x,y,z\n0,0,0,0\n");
    }

    test::ProgramRun run(const std::vector<std::string>& arguments) const {
        return test::run_pushback(arguments, "cd " + path().string());
    }
    std::string bytes(const char* name) const { return test::file_bytes(path() / name); }
    std::map<std::filesystem::path, std::string> contents() const {
        std::map<std::filesystem::path, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path()))
            files[entry.path()] = entry.is_regular_file() ? test::file_bytes(entry.path()) : "";
        return files;
    }
};

} // namespace

TEST_CASE("No output replaces an input, or a file of another kind", "[command][guard]") {
    const GuardedProject project;
    std::filesystem::create_symlink("art.png", project.path() / "soft.png");
    std::filesystem::create_hard_link(project.path() / "art.png", project.path() / "hard.png");
    for (const char* name : {"notes.png", "notes.svg", "notes.gif", "notes.html", "out/a-leak-1.json"})
        project.write(name, "{\"my\": \"notes\"}");
    const std::string range = "m.radius=0.5:1:2";
    const std::pair<std::vector<std::string>, const char*> cases[] = {
        {{"schema", "-o", "a.json"}, "would replace a scene"},
        {{"schema", "-o", "out"}, "is a folder"},
        {{"import", "sparrow.def", "-o", "sparrow.air"}, "is not a scene"},
        {{"import", "sparrow.def", "-o", "out/../sparrow.def"}, "the input sparrow.def"},
        {{"import", "floor.obj", "-o", "out/a-leak-1.json"}, "is not a scene"},
        {{"render", "sprite.json", "-o", "art.png"}, "the input art.png"},
        {{"render", "sprite.json", "-o", "soft.png"}, "the input art.png"},
        {{"render", "sprite.json", "-o", "hard.png"}, "the input art.png"},
        {{"render", "a.json", "-o", "notes.png"}, "is not a PNG"},
        {{"render", "a.json", "-o", "notes.svg"}, "is not an SVG"},
        {{"render", "a.json", "-o", "notes.gif"}, "is not a GIF"},
        {{"render", "a.json", "-o", "notes.html"}, "is not a web page"},
        {{"tune", "a.json", "-x", range, "--csv", "floor.obj"}, "the input floor.obj"},
        {{"tune", "a.json", "-x", range, "--csv", "log.csv"}, "is not a table"},
        {{"tune", "a.json", "-x", range, "--csv", "new.png", "--png", "./new.png"}, "the same file"},
        {{"tune", "a.json", "sprite.json", "-x", range, "--png", "art.png"}, "the input art.png"},
        {{"audit", "a.json", "--png", "notes.png", "--out", "new"}, "is not a PNG"},
        {{"audit", "a.json", "--out", "out"}, "is not a scene"},
    };
    const auto before = project.contents();
    for (const auto& [arguments, message] : cases) {
        const test::ProgramRun run = project.run(arguments);
        INFO(fmt::format("{}: {}", fmt::join(arguments, " "), run.err));
        CHECK(run.status == 2);
        CHECK(run.out.empty());
        CHECK(test::mentions(run.err, message));
        REQUIRE((project.contents() == before));
    }
}

TEST_CASE("A command replaces an empty file, and its own earlier output", "[command][guard]") {
    const GuardedProject project;
    const std::vector<std::string> commands[] = {
        {"schema", "-o", "schema.json"},
        {"import", "floor.obj", "-o", "floor.json"},
        {"render", "a.json", "--size", "64x64", "-o", "run.png"},
        {"render", "a.json", "--size", "64x64", "-o", "run.svg"},
        {"render", "a.json", "--size", "64x64", "-o", "run.gif"},
        {"tune", "a.json", "-x", "m.radius=0.5:1:2", "--csv", "map.txt"},
    };
    for (const std::vector<std::string>& arguments : commands) {
        INFO(arguments.back());
        project.write(arguments.back(), "");
        CHECK(project.run(arguments).status == 0);
        CHECK(project.run(arguments).status == 0);
    }
    CHECK_FALSE(std::filesystem::exists(project.path() / "floor.json.bak"));
}

TEST_CASE("import keeps every scene that it replaces", "[command][guard]") {
    const GuardedProject project;
    const std::string first = project.bytes("a.json");
    CHECK(test::mentions(project.run({"import", "floor.obj", "-o", "a.json"}).out, "as a.json.bak\n"));
    const std::string second = "// half edited\n" + project.bytes("a.json") + "]";
    project.write("a.json", second);
    CHECK(test::mentions(project.run({"import", "floor.obj", "-o", "a.json"}).out, "as a.json.bak2\n"));
    CHECK(project.bytes("a.json.bak") == first);
    CHECK(project.bytes("a.json.bak2") == second);
    CHECK(project.run({"run", "a.json", "--last"}).status == 0);
}

TEST_CASE("import writes no scene that is too large to read", "[command][guard]") {
    const GuardedProject project;
    std::string model = project.bytes("floor.obj");
    for (std::size_t values = 0; values < most_json_values; values += 4)
        model += "v 0 0 0\n";
    project.write("large.obj", model);
    const auto before = project.contents();
    const test::ProgramRun run = project.run({"import", "large.obj", "-o", "a.json", "--embed"});
    CHECK(run.status == 2);
    CHECK(test::mentions(run.err, "Leave out --embed"));
    CHECK((project.contents() == before));
}

TEST_CASE("tune writes no cell that a spreadsheet would run", "[command][guard]") {
    const GuardedProject project;
    project.write("=1+1;x.json", test::scene_with(R"("settings": {"frames": 1},
        "movers": [{"id": "@m", "shape": "sphere", "radius": 1}], "expect": [{"mover": "@m", "frame": 1, "x": [5, 6]}])"));
    CHECK(project
              .run({"tune", "=1+1;x.json", "-x", "settings.gravity=-2:2:2", "-y", "@m.radius=1:2:2", "--csv",
                    "map.csv"})
              .status == 1);
    const std::string table = project.bytes("map.csv");
    INFO(table);
    CHECK(table.starts_with("settings.gravity,'@m.radius,outcome"));
    CHECK(test::mentions(table, "\n-2,1,fails,1,"));
    CHECK(test::mentions(table, ",\"'=1+1;x.json\","));
}

} // namespace pushback
