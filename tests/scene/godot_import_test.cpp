// Scenes are imported through the real Godot, and measured against that Godot's own physics.
#include "core/scene/import/import.hpp"
#include "core/system/child_process.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "pushback/simulation.hpp"
#include "tests/support/godot.hpp"
#include "tests/support/scene_files.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

/// The lines of JSON that Godot prints.
std::vector<JsonValue> godot_says(const std::filesystem::path& game, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {godot_program(), "--headless", "--path", game.string()});
    ChildProcess godot(arguments);
    std::vector<JsonValue> lines;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
    for (std::string line; godot.read_line(line, deadline) == ChildProcess::Heard::line;)
        if (line.starts_with('{')) lines.push_back(parse_json(line, "Godot"));
    return lines;
}

/// A copy of the sample project, never opened in Godot.
struct SampleGame {
    TempDir home;
    std::filesystem::path folder = home.path() / "my ゲーム";

    SampleGame() {
        std::filesystem::copy(source_path("tests/scene/godot_game"), folder,
                              std::filesystem::copy_options::recursive);
    }
    Imported read(const char* scene) const { return read_import(folder / scene, home.path()); }
    /// Each of the game's scripts prints its name into a file beside the game.
    std::string scripts_run() const { return stored_text(home.path() / "ran.txt").value_or(""); }
    std::vector<std::filesystem::path> files() const {
        std::vector<std::filesystem::path> all(std::filesystem::recursive_directory_iterator(folder), {});
        std::ranges::sort(all);
        return all;
    }
};

const Object& godot_object(const Scene& scene, const std::string& id) {
    const auto found = std::ranges::find(scene.objects, id, &Object::id);
    INFO(id);
    REQUIRE(found != scene.objects.end());
    return *found;
}

std::string reason_left_out(const Imported& imported, const std::string& name) {
    const auto found = std::ranges::find(imported.left_out, name, &SourceLevel::Omission::name);
    return found == imported.left_out.end() ? "not listed" : found->reason;
}

Vec3 godot_vector(const JsonValue& line, const char* key) {
    const std::vector<JsonValue>& parts = line.find(key)->items;
    return {parts.at(0).number, parts.at(1).number, parts.at(2).number};
}

/// Each ray that Godot cast must end on the same surface here.
void check_rays(const Scene& scene, const std::vector<JsonValue>& rays) {
    REQUIRE(rays.size() == 3000);
    std::vector<bool> met(scene.objects.size());
    for (const JsonValue& ray : rays) {
        const Pose from{godot_vector(ray, "from")};
        const Vec3 end = godot_vector(ray, "end");
        const Vec3 back = glm::normalize(from.position - end);
        const Shape dot = Shape::make_sphere(1e-6);
        double nearest = 1e9;
        CAPTURE(json_text(ray));
        for (std::size_t i = 0; i < scene.objects.size(); ++i) {
            const Object& object = scene.objects[i];
            const double gap = std::abs(separation(dot, {end}, object.shape, object.pose()).distance);
            nearest = std::min(nearest, gap);
            met[i] = met[i] || gap < 0.001;
            CAPTURE(object.id);
            CHECK_FALSE(sweep(dot, from, end + 0.002 * back - from.position, object.shape, object.pose()));
        }
        CHECK(nearest < 0.0011);
    }
    CHECK(std::ranges::count(met, false) == 0);
}

} // namespace

TEST_CASE("A Godot scene comes in with Godot's own colliders, and none of its scripts run") {
    if (!have_godot()) return;
    const SampleGame game;
    setenv("SAMPLE_GAME_LOG", (game.home.path() / "ran.txt").c_str(), 1);
    const std::vector<std::filesystem::path> before = game.files();
    const Imported fresh = game.read("level.tscn");
    const Scene& scene = fresh.scene;
    CHECK(game.scripts_run().empty());
    CHECK(game.files() == before);
    CHECK(scene_text(parse_scene(scene_text(scene))) == scene_text(scene));

    CHECK(godot_object(scene, "Props/Scaled/Box").shape == Shape::make_box({2, 3, 0.5}));
    CHECK(godot_object(scene, "Props/Scaled/Box").group == "Props");
    CHECK(godot_object(scene, "Props/Round/Ball").shape == Shape::make_sphere(0.7));
    CHECK(godot_object(scene, "Props/Round/Ball").group == "Props/Round");
    CHECK(godot_object(scene, "Props/Round/Pill").shape == Shape::make_capsule(0.4, 2));
    CHECK(godot_object(scene, "Props/Round/Pill").rotation == Vec3(0, 0, 90));
    CHECK(godot_object(scene, "Mirrored/Shape").shape.kind == ShapeKind::hull);
    CHECK(godot_object(scene, "Tiles/Slab 1,0,0").shape.kind == ShapeKind::box);
    CHECK(godot_object(scene, "Tiles/Slope 0,0,1").shape.mesh ==
          godot_object(scene, "Tiles/Slope 1,0,1").shape.mesh);
    CHECK(reason_left_out(fresh, "Trigger") == "an Area3D");
    CHECK(reason_left_out(fresh, "Props/Round/Off") == "disabled");
    CHECK(reason_left_out(fresh, "Scenery") == "CSG without use_collision");
    CHECK(reason_left_out(fresh, "EnemyFence/Shape") == "on no layer that the player collides with");
    CHECK(reason_left_out(fresh, "Land") == "a Terrain3D, which needs an extension");

    REQUIRE(scene.movers.size() == 2);
    const Mover& hero = scene.movers[0];
    CHECK(hero.id == "Hero");
    CHECK(hero.shape == Shape::make_capsule(0.35, 1.7));
    CHECK(hero.position == Vec3(9, 0.9, 9));
    CHECK(hero.solver == SolverSettings{.skin = 0.02,
                                        .max_iterations = 6,
                                        .max_slope = 50,
                                        .step_height = 0,
                                        .snap = 0.25,
                                        .godot = {.floor_constant_speed = true}});
    CHECK(scene.movers[1].shape == Shape::make_capsule(0.6, 1.5));
    CHECK(scene.settings == Settings{.rate = 120, .gravity = 20});

    // The game itself now runs, scripts and all, and also saves the level as a compressed binary file.
    godot_says(game.folder, {"--import"});
    check_rays(scene, godot_says(game.folder, {"--script", "res://cast_rays.gd"}));
    for (const char* script : {"autoload", "attached", "built-in"})
        CHECK(mentions(game.scripts_run(), script));
    std::filesystem::remove(game.home.path() / "ran.txt");
    REQUIRE(read_bytes(game.folder / "level.scn").starts_with("RSCC"));
    CHECK(game.read("level.scn").scene.objects == scene.objects);
    CHECK(game.scripts_run().empty());
}

TEST_CASE("A Godot scene that cannot be imported says why") {
    if (!have_godot()) return;
    const SampleGame game;
    const auto error_with = [&](const char* file, const std::string& text) {
        write_file(game.folder / file, text);
        return input_error_of([&] { game.read("bad.tscn"); });
    };
    const std::string root = "[node name=\"Root\" type=\"Node3D\"]\n";
    CHECK(mentions(error_with("bad.tscn", "[gd_scene format=3]\n\n" + root + "position = Vector3(1, \n"),
                   "bad.tscn:5"));
    CHECK(mentions(error_with("bad.tscn", "[gd_scene format=3]\n\n" + root), "nothing in it is solid"));
    CHECK(mentions(error_with("project.godot", "config_version=4\n"), "Godot 3"));
    CHECK(mentions(input_error_of([&] {
                       read_import(game.folder / "level.tscn", "", {}, [](double) { return false; });
                   }),
                   "cancelled"));
    std::filesystem::remove(game.folder / "project.godot");
    CHECK(mentions(input_error_of([&] { game.read("level.tscn"); }), "project.godot"));
}

TEST_CASE("A Godot scene's part is found by its uid once moved, and is listed once gone") {
    if (!have_godot()) return;
    const SampleGame game;
    std::filesystem::rename(game.folder / "parts/wedge.tscn", game.folder / "moved.tscn");
    std::filesystem::remove(game.folder / "parts/roof.gltf");
    const Imported imported = game.read("level.tscn");
    CHECK(godot_object(imported.scene, "Mirrored/Shape").shape.points.size() == 6);
    CHECK(reason_left_out(imported, "res://parts/roof.gltf") == "missing from the project");
}

} // namespace pushback::test
