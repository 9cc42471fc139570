#include "core/2d/sprites/sprite_art.hpp"
#include "core/scene/import/import.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {
namespace {

void check_2d_refused(const std::filesystem::path& file, const std::string& words) {
    CHECK(mentions(input_error_of([&] { load_scene(file); }), words));
}

std::string png_sprite_scene() {
    return scene_with(R"("sprites": [{"id": "a", "size": [12, 8], "image": "a.png"}])");
}

} // namespace

TEST_CASE("2D scenes come back the same from their text", "[2d]") {
    const std::filesystem::path folder = source_path("scenes/flat");
    std::vector<Scene> scenes{import_scene(folder / "mugen/sparrow.def", folder),
                              import_scene(folder / "mugen/yard.def", folder)};
    for (const char* name :
         {"inset-rectangles.json", "balls-and-pixels.json", "corner-cross-up.json", "teams-and-helpers.json"})
        scenes.push_back(load_scene(folder / name));
    scenes.back().flat.fighters[0].input.push_back({5, Stick::none, Posture::stand, true, 200, Widths{},
                                                    Widths{1, 2}, 3, false, false, true, false, true});
    for (const Scene& scene : scenes) {
        CHECK(scene.flat.active());
        CHECK(parse_scene(scene_text(scene), folder / "copy.json") == scene);
    }
}

TEST_CASE("a 2D scene that makes no sense is refused", "[2d]") {
    const TempDir folder;
    const auto refused = [&](const std::string& members, const std::string& words) {
        check_2d_refused(folder.write("scene.json", scene_with(members)), words);
    };
    refused(R"("sprites": [{"id": "a", "size": [8, 8], "insets": {"left": 5, "right": 3}}])",
            "less than the width, 8");
    refused(R"("fighters": [{"id": "a", "position": [0, 5]}])", "y must be 0");
    refused(R"("fighters": [{"id": "a", "input": [{"frame": 0, "action": 9}]}])", "a has no action 9");
    refused(R"("fighters": [{"id": "a"}], "stage": {"bound_left": 200})", "at most bound_right");
    refused(R"("fighters": [{"id": "a"}], "stage": {"margin_left": 305})", "margins");
    refused(R"("fighters": [{"id": "a", "actions": [{"number": 1}, {"number": 1}]}])", "already an action 1");
    refused(R"("fighters": [{"id": "a"}], "balls": [{"id": "b", "radius": 1}])", "cannot share a scene");
    refused(R"("field": [9, 9], "objects": [{"id": "a", "shape": "sphere", "radius": 1}])", "2D or 3D");
}

TEST_CASE("a sprite's PNG gives its pixels and its insets", "[2d]") {
    const TempDir folder;
    folder.write("a.png", file_bytes(source_path("tests/scene/sprite.png")));
    const Sprite sprite = load_scene(folder.write("scene.json", png_sprite_scene())).flat.sprites[0];
    CHECK(sprite_pixel(sprite, 2, 1) == 0x112233FF);
    CHECK(suggest_insets(sprite) == Insets{2, 1, 4, 3});
}

TEST_CASE("a missing, broken or huge PNG is refused with its cause", "[2d]") {
    const TempDir folder;
    const std::filesystem::path scene = folder.write("scene.json", png_sprite_scene());
    const std::string png = file_bytes(source_path("tests/scene/sprite.png"));
    const auto refused = [&](const std::string& bytes, const std::string& words) {
        folder.write("a.png", bytes);
        check_2d_refused(scene, words);
    };
    check_2d_refused(scene, "a.png");
    refused("GIF89a", "not a PNG");
    for (std::size_t length = 8; length < png.size(); length += 7)
        refused(png.substr(0, length), "cut short");
    refused(std::string(png).replace(17, 1, "\x01"), "65548 by 8 pixels");
    refused(std::string(png).replace(41, 4, "junk"), "damaged");
}

} // namespace pushback::test
