#include "core/scene/fields/field_path.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/format/scene_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <algorithm>

namespace pushback {
namespace {

Scene every_shape_scene() {
    return load_scene(test::source_path("tests/scene/version-1.json"));
}

} // namespace

TEST_CASE("Items are found, and new ones get free ids", "[items]") {
    Scene scene = every_shape_scene();
    CHECK(find_item(scene, "eye") == ItemRef{"probes", 0});
    CHECK_FALSE(find_item(scene, "nobody"));
    CHECK(item_id(scene, add_item(scene, "movers", "hero")) == "hero-2");
    CHECK(item_id(scene, add_item(scene, "objects", "hero-2")) == "hero-3");
    CHECK(validate_scene(scene).all().empty());
}

TEST_CASE("References follow a rename", "[items]") {
    Scene scene = every_shape_scene();
    scene.homework.allow = {scene.movers[0].id + ".solver", "settings"};
    CHECK_FALSE(rename_item(scene, {"movers", 0}, "wall"));
    CHECK(rename_item(scene, {"movers", 0}, "knight"));
    CHECK(rename_item(scene, {"objects", 0}, "fence"));
    CHECK(rename_item(scene, {"objects", 4}, "hoist"));
    CHECK(scene.expect[0].mover == "knight");
    CHECK(scene.expect[1].equals == R"({"hit": "fence"})");
    CHECK(scene.expect[2].source == "hoist");
    CHECK(scene.homework.allow == std::vector<std::string>{"knight.solver", "settings"});
}

TEST_CASE("Removing any item of any scene leaves no reference to it", "[items]") {
    for (const auto& file : test::project_scenes()) {
        const Scene whole = load_scene(file);
        const std::vector<ItemRef> items = all_items(whole);
        for (std::size_t i = 0; i < items.size(); i += 1 + items.size() / 30) {
            Scene scene = whole;
            remove_items(scene, {&items[i], 1});
            const Problems problems = validate_scene(scene);
            INFO(file << " without " << item_id(whole, items[i]));
            CHECK((problems.first_error() != nullptr ? problems.first_error()->message : "")
                      .find("unknown id") == std::string::npos);
        }
    }
    Scene scene = every_shape_scene();
    remove_items(scene, std::vector<ItemRef>{{"movers", 0}});
    REQUIRE(scene.expect.size() == 1);
    CHECK(scene.expect[0].probe == "eye");
}

TEST_CASE("Pasted items keep their links to each other and to the scene", "[items]") {
    Scene scene = every_shape_scene();
    const std::string text = items_text(scene, std::vector<ItemRef>{{"expect", 2}, {"movers", 0}});
    CHECK(paste_items(scene, text, "") == std::vector<ItemRef>{{"movers", 1}, {"expect", 3}});
    CHECK(scene.expect[3].mover == "hero-2");
    CHECK(scene.expect[3].source == "lift");
    CHECK((scene.movers[1].solver == scene.movers[0].solver));

    Scene empty;
    CHECK(
        test::mentions(test::input_error_of([&] { paste_items(empty, text, ""); }), R"(unknown id "lift")"));
    CHECK((empty == Scene{}));
}

TEST_CASE("Numbers are reached by path", "[items]") {
    Scene scene = every_shape_scene();
    set_number(scene, "hero.solver.skin", 0.05);
    set_number(scene, "lift.size.y", 7);
    CHECK(scene.movers[0].solver.skin == 0.05);
    CHECK(scene.objects[4].shape.size.y == 7);
    value_at(scene, "hero.solver.method").set(2);
    CHECK(scene.movers[0].solver.method == Method::sweep);
    CHECK_THROWS_AS(number_at(scene, "hero.solver.split"), InputError);
    CHECK(get_number(scene, "settings.rate") == 120);
    CHECK(get_number(scene, "hero.input[0].velocity.x") == 3);
    CHECK(get_number(scene, "objects[2].position[2]") == 3);
    CHECK(test::mentions(test::input_error_of([&] { get_number(scene, "hero.solver.skni"); }),
                         R"(Did you mean "skin"?)"));
    CHECK(test::mentions(test::input_error_of([&] { get_number(scene, "hero.input[2].jump"); }),
                         "an index below 2"));
    CHECK(
        test::mentions(test::input_error_of([&] { set_number(scene, "hero.radius", 0); }), "greater than 0"));
    const std::vector<std::string> paths = number_paths(scene, "hero");
    CHECK(std::ranges::count(paths, "hero.solver.step_height") == 1);
    for (const std::string& path : paths)
        CHECK_NOTHROW(number_at(scene, path));
}

TEST_CASE("File names follow a scene to another folder", "[items]") {
    const test::TempDir dir;
    Scene scene = every_shape_scene();
    scene.objects[6].source.file = "art\\land.obj";
    rebase_files(scene, dir.path() / "a", dir.path() / "b" / "c");
    CHECK(scene.objects[6].source.file == "../../a/art/land.obj");
}

} // namespace pushback
