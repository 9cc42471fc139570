// Using, tuning and saving a profile in the editor.
#include "app/editor/document/relinking.hpp"
#include "app/editor/document/scene_files.hpp"
#include "app/features/profiles/profile_editing.hpp"
#include "app/features/profiles/profile_scenes.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/profiled_scenes.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

struct ProfileEditor : TestEditor {
    ProfiledScenes files{20};

    ProfileEditor() { open_scene_file(editor, files.scenes[0]); }
    const Mover& hero() const { return scene().movers[0]; }
    void set_jump(double height) {
        editor.edit("Jump", [&](Scene& edited) { edited.movers[0].character.jump_height = height; });
    }
};

} // namespace

TEST_CASE("a value is tried on every scene that shares the profile, and then saved for all", "[profile]") {
    ProfileEditor app;
    const auto failing = [&] {
        ProfileScenes scenes;
        while (!scenes.judge(app.editor, app.files.profile, profile_of(app.hero())))
            app.editor.update(0);
        REQUIRE(scenes.outcomes().size() == 20);
        return std::ranges::count_if(scenes.outcomes(),
                                     [](const TriedScene& it) { return it.failure.has_value(); });
    };
    CHECK(failing() == 10);
    app.set_jump(1.52);
    CHECK(failing() == 0);

    const std::vector<const SharedKey*> keys = overridden_keys(app.hero());
    REQUIRE(keys.size() == 1);
    save_to_profile(app.editor, 0, keys);
    CHECK(overridden_keys(app.hero()).empty());
    CHECK(load_scene(app.files.scenes[19]).movers[0].character.jump_height == 1.52);
    app.editor.run("edit.undo");
    app.editor.run("edit.undo");
    CHECK(app.hero().character.jump_height == 1.02);
}

TEST_CASE("a profile that changes on the disk is followed, and overrides stay", "[profile]") {
    ProfileEditor app;
    app.set_jump(3);
    Profile profile = *load_profile(app.files.profile);
    profile.character = {.walk_speed = 5.5, .jump_height = 2};
    save_profile(profile, app.files.profile);
    watch_disk(app.editor); // a change counts once the file has stayed the same for two looks
    watch_disk(app.editor);
    CHECK(app.hero().character == Character{.walk_speed = 5.5, .jump_height = 3});
}

TEST_CASE("a scene whose profile has moved opens, and is whole once it is found", "[profile]") {
    ProfileEditor app;
    const Character character = app.hero().character;
    const std::filesystem::path moved = app.files.path() / "moved.json";
    std::filesystem::rename(app.files.profile, moved);
    open_scene_file(app.editor, app.files.scenes[1]);
    CHECK(missing_files(app.scene()) == std::set<std::string>{"hero.json"});
    browse_for_missing_file(app.editor);
    app.editor.file_request.value().chosen(app.editor, moved);
    CHECK(app.hero().character == character);
    CHECK(app.hero().shape.kind == ShapeKind::box);
    CHECK(overridden_keys(app.hero()).empty());
}

TEST_CASE("each shipped profile can be taken, with the feet left where they were", "[profile]") {
    REQUIRE(shipped_profiles().size() == 3);
    for (const ShippedProfile& shipped : shipped_profiles()) {
        ProfileEditor app;
        use_new_profile(app.editor, 0, shipped.profile, app.files.path() / shipped.file_name);
        CHECK(app.hero().profile.file == shipped.file_name);
        CHECK(app.hero().character == shipped.profile.character);
        CHECK(bounds(app.hero().shape, app.hero().pose()).min.y == Approx(0.01));
    }
}

} // namespace pushback::test
