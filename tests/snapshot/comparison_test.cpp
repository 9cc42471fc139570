#include "app/render/export.hpp"
#include "app/snapshot/baseline_png.hpp"
#include "app/snapshot/image_difference.hpp"
#include "app/snapshot/record_comparison.hpp"
#include "app/snapshot/text_record.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <algorithm>
#include <random>

namespace pushback {
namespace {

Scene compared_scene(const std::string& name) {
    return load_scene(test::source_path("tests/snapshot/scenes/" + name + ".json"));
}

Image halved_image(const Image& large) {
    Image small(large.width / 2, large.height / 2);
    for (int y = 0; y < large.height; ++y)
        for (int x = 0; x < large.width; ++x)
            small.at(x / 2, y / 2) += large.at(x, y) >> 2 & 0x3F3F3F3F;
    return small;
}

Image with_driver_noise(Image image) {
    std::mt19937 random(5);
    for (std::uint32_t& pixel : image.pixels) {
        const int shift = static_cast<int>(random() % 3) * 8;
        const int level =
            std::clamp(static_cast<int>(pixel >> shift & 255) + static_cast<int>(random() % 13) - 6, 0, 255);
        pixel = (pixel & ~(255U << shift)) | static_cast<std::uint32_t>(level) << shift;
    }
    for (int i = 0; i < 20; ++i)
        image.pixels[random() % image.pixels.size()] ^= 0x202020;
    return image;
}

std::optional<RecordDifference> difference_between(const Scene& before, const Scene& after) {
    return compare_records(after, text_record(before, "one"), text_record(after, "another"), "file");
}

} // namespace

TEST_CASE("pictures match through anti-aliasing and noise, and not without any one arrow", "[picture]") {
    OffscreenRenderer renderer;
    PictureMaker maker(compared_scene("corner"));
    for (const View view : {View::perspective, View::top}) {
        Pane pane = maker.picture({.frame = 2, .step = 3, .view = view}, {400, 300}).panes[0];
        // So that a missing arrow is caught for its own sake, and not by its label or the factor.
        pane.diagram.labelled = false;
        pane.diagram.magnify = 3;
        const Image baseline = renderer.draw(pane.diagram, pane.camera);

        const Image smoother = halved_image(renderer.draw(pane.diagram, pane.camera, 2));
        CHECK(smoother != baseline);
        CHECK(compare_images(baseline, smoother).pixels == 0);
        CHECK(compare_images(baseline, with_driver_noise(baseline)).pixels == 0);
        Camera nudged = pane.camera;
        nudged.pan({0.4, 0.3});
        CHECK(compare_images(baseline, renderer.draw(pane.diagram, nudged)).pixels == 0);

        REQUIRE(pane.diagram.arrows.size() == 4);
        for (std::size_t i = 0; i < pane.diagram.arrows.size(); ++i) {
            Diagram faulty = pane.diagram;
            faulty.arrows.erase(faulty.arrows.begin() + static_cast<std::ptrdiff_t>(i));
            CAPTURE(i, view);
            CHECK_FALSE(
                compare_images(baseline, with_driver_noise(renderer.draw(faulty, pane.camera))).matches());
        }
        Diagram recoloured = pane.diagram;
        recoloured.arrows[2].stroke.color = recoloured.palette.y;
        CHECK_FALSE(compare_images(baseline, renderer.draw(recoloured, pane.camera)).matches());
    }
    CHECK_FALSE(compare_images(Image(20, 10), Image(10, 20)).matches());
}

TEST_CASE("a baseline's picture is under half the size, and still catches a missing arrow", "[picture]") {
    OffscreenRenderer renderer;
    PictureMaker maker(compared_scene("corner"));
    Pane pane = maker.picture({.frame = 2, .step = 3}, {400, 300}).panes[0];
    const Image drawn = renderer.draw(pane.diagram, pane.camera);
    const std::string png = compact_png(drawn);
    CHECK(png.size() * 2 < encode_png(drawn).size());
    CHECK(compare_images(decode_png(png).value(), with_driver_noise(drawn)).matches());
    pane.diagram.arrows.pop_back();
    CHECK_FALSE(compare_images(decode_png(png).value(), renderer.draw(pane.diagram, pane.camera)).matches());

    Image rainbow(160, 160);
    for (std::uint32_t y = 0; y < 160; ++y)
        for (std::uint32_t x = 0; x < 160; ++x)
            rainbow.pixels[y * 160 + x] =
                0xFF000000 | (x / 8 * 13) | (y / 8 * 13) << 8 | (x / 8 + y / 8) % 3 * 120 << 16;
    CHECK(decode_png(compact_png(rainbow)) == rainbow);
}

TEST_CASE("a change of 1 mm fails the record at its first frame and step", "[record]") {
    const Scene scene = compared_scene("corner");
    CHECK_FALSE(difference_between(scene, scene));
    Scene changed = scene;
    changed.objects[1].position.z = 0.001;
    const RecordDifference difference = difference_between(scene, changed).value();
    CHECK(difference.frame == 2);
    CHECK(difference.step == 2);
    CHECK(difference.mover == "hero");
    CHECK(test::mentions(difference.actual, "push back"));
    changed.objects[1].position.z = 0.00002;
    CHECK_FALSE(difference_between(scene, changed));
}

TEST_CASE("frames that repeat are left out, and still compared", "[record]") {
    Scene scene = compared_scene("far-step");
    scene.settings.frames = 300;
    scene.movers[0].id = "1: \"odd\"\nframe 3";
    CHECK(test::mentions(text_record(scene, ""), "-300\n"));
    Scene changed = scene;
    changed.movers[0].input.push_back({200, Vec3(-1, 0, 0)});
    CHECK(difference_between(scene, changed).value().frame == 201);
    CHECK(difference_between(changed, scene).value().mover == scene.movers[0].id);
    changed = scene;
    changed.settings.frames = 250;
    CHECK(difference_between(scene, changed).value().actual == "end 250");
    CHECK(difference_between(changed, scene).value().frame == 251);
}

TEST_CASE("probes and 2D scenes are recorded too", "[record]") {
    const Scene probes = load_scene(test::source_path("scenes/queries/line-and-level.json"));
    Scene moved = probes;
    for (Object& object : moved.objects)
        object.position += 0.001;
    CHECK(difference_between(probes, moved));

    Scene sprites = load_scene(test::source_path("scenes/flat/inset-rectangles.json"));
    sprites.settings.frames = 5;
    moved = sprites;
    moved.flat.sprites[0].position.x += 1;
    CHECK(difference_between(sprites, moved));
}

TEST_CASE("a record of version 1 stays readable, and a damaged one is named", "[record]") {
    const Scene scene = parse_scene(test::scene_with(
        R"("settings": {"frames": 1, "rate": 10, "gravity": 0}, "objects": [{"id": "w", "shape": "wall", "from": [1, -1, -1], "to": [1, -1, 1], "height": 2}],
           "movers": [{"id": "m", "shape": "sphere", "radius": 0.5, "solver": {"method": "single_pass", "split": false, "skin": 0}, "input": [{"frame": 0, "velocity": [6, 0, 0]}]}])"));
    const std::string stored =
        "pushback-record 1\ndrawn by a driver\nframe 0\n  m: at (0, 0, 0) air\nframe 1\n"
        "  m step 1: xyz 1 move to (0.6, 0, 0)\n"
        "  m step 2: xyz 1 push w at (1, 0, 0) normal (-1, 0, 0) push (-0.1, 0, 0) to (0.5, 0, 0)\n"
        "  m: at (0.5, 0, 0) air\nend 1\n";
    const std::string actual = text_record(scene, "");
    CAPTURE(actual);
    CHECK_FALSE(compare_records(scene, stored, actual, "f"));
    CHECK(record_header(stored).driver == "a driver");
    const auto error = [&](const std::string& text) {
        return test::input_error_of([&] { compare_records(scene, text, actual, "f"); });
    };
    CHECK(test::mentions(error(""), "f:1"));
    CHECK(test::mentions(error("pushback-record 4\n"), "version"));
    CHECK(test::mentions(error("pushback-record 1\nframe 0\n<<<<<<< HEAD\n"), "f:3"));
    for (std::size_t length = 0; length + 1 < stored.size(); ++length)
        CHECK(error(stored.substr(0, length)) != "no error");
}

} // namespace pushback
