// Profiles, and what a mover takes from one.
#include "core/scene/character/profiles.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {
namespace {

struct ProfileFolder : TempDir {
    std::string profile = file_bytes(source_path("tests/scene/profile-1.json"));

    ProfileFolder() { write("hero.json", profile); }
    Scene scene(const std::string& own = "") const {
        return load_scene(
            write("a.json", scene_with(R"("movers": [{"id": "a", "profile": "hero.json")" + own + "}]")));
    }
    void change(const std::string& from, const std::string& to) {
        write("hero.json", profile.replace(profile.find(from), from.size(), to));
    }
};

} // namespace

TEST_CASE("a profile of version 1, and each that is shipped, is written back as it was", "[profile]") {
    for (const char* name : {"tests/scene/profile-1.json", "scenes/profiles/platformer.json",
                             "scenes/profiles/first-person.json", "scenes/profiles/heavy.json"}) {
        const Profile profile = *load_profile(source_path(name));
        CHECK(profile.character != Character());
        CHECK(parse_profile(profile_text(profile), name) == profile);
    }
    const ProfileFolder folder;
    CHECK(profile_text(parse_profile(folder.profile, "")) == folder.profile);
}

TEST_CASE("a mover's own keys override its profile's, one by one", "[profile]") {
    const ProfileFolder folder;
    const Mover mover =
        folder.scene(R"(, "height": 2, "solver": {"skin": 0.02}, "character": {"jump_height": 1})").movers[0];
    CHECK(mover.shape == Shape::make_capsule(0.35, 2));
    CHECK(mover.solver == SolverSettings{.skin = 0.02, .step_height = 0.4, .foot = Foot::flat});
    CHECK(mover.character == Character{.walk_speed = 5, .jump_height = 1, .coyote_time = 0.1});
    CHECK(folder.scene(R"(, "shape": "box", "size": [1, 2, 3])").movers[0].shape.size == Vec3(1, 2, 3));
}

TEST_CASE("a saved scene holds only its overrides, and so follows its profile", "[profile]") {
    ProfileFolder folder;
    // One is the same as the profile's value, and one is the same as the default.
    Scene scene = folder.scene(R"(, "character": {"walk_speed": 5, "coyote_time": 0})");
    scene.movers[0].solver.step_height = 0.3;
    const std::filesystem::path file = folder.path() / "a.json";
    save_scene(scene, file);
    CHECK(load_scene(file) == scene);
    CHECK_FALSE(mentions(file_bytes(file), "radius"));

    folder.change("\"walk_speed\": 5", "\"walk_speed\": 6");
    folder.change("\"jump_height\": 2", "\"jump_height\": 3");
    const Mover mover = load_scene(file).movers[0];
    CHECK(mover.character == Character{.walk_speed = 5, .jump_height = 3});
    CHECK(mover.solver.step_height == 0.3);
}

TEST_CASE("a bad profile is named, with its line and what would be right", "[profile]") {
    const auto error_after = [](const std::string& from, const std::string& to) {
        ProfileFolder folder;
        folder.change(from, to);
        return input_error_of([&] { folder.scene(); });
    };
    const std::string misspelt = error_after("coyote_time", "coyote_tim");
    CHECK(mentions(misspelt, "hero.json:16"));
    CHECK(mentions(misspelt, "\"coyote_time\""));
    CHECK(mentions(error_after("0.35", "-1"), "hero.json:7"));
    CHECK(mentions(error_after("\"version\": 1", "\"version\": 2"), "newer"));
    CHECK(mentions(error_after("pushback-profile", "pushback-scene"), "pushback-profile"));
    CHECK(mentions(error_after("1.7", "0.5"), "height"));

    const ProfileFolder folder;
    std::filesystem::remove(folder.path() / "hero.json");
    CHECK(mentions(input_error_of([&] { folder.scene(); }), "hero.json"));
}

TEST_CASE("saving a profile keeps its comments, and replaces no other kind of file", "[profile]") {
    ProfileFolder folder;
    folder.change("\"walk_speed\": 5,", "\"walk_speed\": 5, // as in the trailer");
    const std::filesystem::path file = folder.path() / "hero.json";
    Profile profile = *load_profile(file);
    profile.character.jump_height = 2.5;
    save_profile(profile, file);
    folder.change("\"jump_height\": 2", "\"jump_height\": 2.5");
    CHECK(file_bytes(file) == folder.profile);

    const std::filesystem::path scene = folder.write("a.json", scene_with(R"("name": "mine")"));
    CHECK(mentions(input_error_of([&] { save_profile(profile, scene); }), "not a profile"));
    CHECK(load_scene(scene).name == "mine");
}

TEST_CASE("bad stick and button keys say what would be right", "[profile]") {
    const auto error_of = [](const std::string& key) {
        return input_error_of([&] {
            parse_scene(scene_with(R"("movers": [{"id": "a", "shape": "sphere", "radius": 1, "input": [)" +
                                   key + "]}]"));
        });
    };
    CHECK(error_of(R"({"time": 0.5, "stick": [0.71, 0.71], "buttons": ["run", "jump"]})") == "no error");
    CHECK(mentions(error_of(R"({"time": 0, "stick": [1, 1]})"), "[0.707, 0.707]"));
    CHECK(mentions(error_of(R"({"time": 0, "buttons": ["jmp"]})"), "\"jump\""));
    CHECK(mentions(error_of(R"({"time": 1, "frame": 2})"), "time"));
    CHECK(mentions(error_of(R"({"stick": [1, 0]})"), "frame"));
}

} // namespace pushback::test
