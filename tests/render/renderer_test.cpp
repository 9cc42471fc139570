#include "app/diagram/export/gif.hpp"
#include "app/render/export.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <fstream>

namespace pushback {
namespace {

OffscreenRenderer& shared_renderer() {
    static OffscreenRenderer renderer;
    return renderer;
}

Diagram field_of_boxes(int count) {
    Diagram diagram;
    for (int i = 0; i < count; ++i) {
        const int row = i / 60;
        diagram.solids.push_back(
            {Shape::make_box(Vec3(1)), {Vec3(i % 60, 0, row) * -2.0}, diagram.palette.solid});
    }
    return diagram;
}

RenderStats stats_of_drawing(const Diagram& diagram) {
    RenderStats stats;
    shared_renderer().run([&](Renderer& renderer) {
        renderer.draw_image(diagram, make_camera(View::perspective, {160, 100}));
        stats = renderer.stats();
    });
    return stats;
}

int redness_at_middle(const Diagram& diagram, const Camera& camera) {
    const Image image = shared_renderer().draw(diagram, camera);
    const std::uint32_t pixel = image.at(image.width / 2 + 1, image.height / 2 + 2);
    return static_cast<int>(pixel & 255) - static_cast<int>(pixel >> 8 & 255);
}

/// Each picture as a viewer shows it.
std::vector<Image> decode_gif(const std::filesystem::path& file) {
    GifFileType* gif = DGifOpenFileName(file.c_str(), nullptr);
    REQUIRE(gif != nullptr);
    REQUIRE(DGifSlurp(gif) == GIF_OK);
    std::vector<Image> pictures;
    Image screen(gif->SWidth, gif->SHeight);
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, i, &control);
        for (std::size_t p = 0; p < screen.pixels.size(); ++p) {
            const int entry = gif->SavedImages[i].RasterBits[p];
            const GifColorType& color = gif->SColorMap->Colors[entry];
            if (entry != control.TransparentColor)
                screen.pixels[p] = 0xFF000000U | color.Red | color.Green << 8 | color.Blue << 16;
        }
        pictures.push_back(screen);
    }
    DGifCloseFile(gif, nullptr);
    return pictures;
}

} // namespace

TEST_CASE("the software renderer has no threads, which could corrupt the heap", "[render]") {
    stats_of_drawing(field_of_boxes(1));
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
        std::string name;
        std::ifstream(thread.path() / "comm") >> name;
        CHECK_FALSE(name.starts_with("llvmpipe"));
    }
}

TEST_CASE("draw calls do not grow with the objects, and a drag rebuilds nothing", "[renderer]") {
    const int few = stats_of_drawing(field_of_boxes(3)).draw_calls;
    Diagram diagram = field_of_boxes(3000);
    CHECK(stats_of_drawing(diagram).draw_calls == few);
    diagram.solids[5].pose.position.y += 1;
    const RenderStats dragged = stats_of_drawing(diagram);
    CHECK(dragged.solids_rebuilt == 0);
    CHECK(dragged.solids_updated == 1);
    diagram.solids[5].shape.size.x = 3;
    CHECK(stats_of_drawing(diagram).solids_rebuilt == 1);
}

TEST_CASE("solids that hold one mesh share its buffer, and look as if each had its own",
          "[renderer][parts]") {
    const Shape rock = Shape::make_mesh(convex_hull({{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0.3, 1, 0.3}}));
    Diagram shared = field_of_boxes(300);
    stats_of_drawing(shared);
    for (std::size_t i = 0; i < shared.solids.size(); ++i)
        shared.solids[i].shape = rock;
    CHECK(stats_of_drawing(shared).vertices_held == 4);

    shared.solids[0].shape = Shape::make_sphere(0.5); // the mesh was stored for this one
    shared.solids[2].color.a = 0.5F;
    shared.solids[61].outline = shared.palette.selection;
    Diagram apart = shared;
    for (std::size_t i = 0; i < apart.solids.size(); ++i)
        if (Solid& solid = apart.solids[i]; solid.shape.mesh) solid.shape = Shape::make_mesh(*rock.mesh);
    const Camera camera = make_camera(View::perspective, {320, 200});
    CHECK(shared_renderer().draw(shared, camera) == OffscreenRenderer().draw(apart, camera));
}

TEST_CASE("a picture does not depend on what was drawn before it", "[renderer]") {
    Diagram diagram = field_of_boxes(30);
    const Camera camera = make_camera(View::perspective, {160, 100});
    // Enough new shapes to fill the buffers, and enough large text to fill the glyphs' texture.
    for (int i = 0; i < 110; ++i) {
        diagram.solids[i % 3].shape = Shape::make_sphere(0.5 + i * 0.005);
        diagram.solids[7].pose.position.y = i * 0.01;
        diagram.notes = {{"Wg壁", rgb(0xFFFFFF), Corner::top_left, 20 + i * 0.1}};
        shared_renderer().draw(diagram, camera, i % 4 == 0 ? 5 : 1);
    }
    CHECK(shared_renderer().draw(diagram, camera) == OffscreenRenderer().draw(diagram, camera));
}

TEST_CASE("whatever hides the mover is faded or cut away", "[renderer]") {
    const Shape slab = Shape::make_box({6, 6, 0.2});
    TriangleMesh sheet{{{-3, -3, 0}, {3, -3, 0}, {0, 5, 0}}, {{0, 1, 2}}};
    for (const Shape& shape : {slab, Shape::make_mesh(sheet)}) {
        for (const View view : {View::perspective, View::side, View::top}) {
            Camera camera = make_camera(view, {120, 120});
            camera.yaw = camera.pitch = 0;
            Diagram diagram;
            diagram.grid = false;
            const Pose pose{-camera.forward() * 2.0,
                            rotation_from_degrees({view == View::top ? 90 : 0, 0, 0})};
            diagram.solids = {{shape, pose, rgb(0x00FF00)},
                              {Shape::make_sphere(0.5), {}, rgb(0xFF0000), no_color, false}};
            diagram.focus = Focus{};
            const int cleared = redness_at_middle(diagram, camera);
            CHECK(cleared > 60);
            diagram.cutaway = false;
            CHECK(redness_at_middle(diagram, camera) < cleared - 30);
        }
    }
}

TEST_CASE("a picture 1,000 km out is the picture at the origin", "[renderer]") {
    const auto draw_at = [](const Vec3& origin) {
        Diagram diagram;
        diagram.grid_height = origin.y;
        diagram.solids = {{Shape::make_box(Vec3(0.02)), {origin + Vec3(0.013, 0, 0.002)}, rgb(0x8080FF)}};
        diagram.arrow(origin, origin + Vec3(0.003, 0.021, 0), {rgb(0xFFFFFF), 2});
        Camera camera = make_camera(View::perspective, {200, 150});
        camera.target = origin;
        camera.span = 0.08;
        return shared_renderer().draw(diagram, camera);
    };
    const Image here = draw_at(Vec3(0));
    const Image there = draw_at({1e6, 0, -1e6});
    int changed = 0;
    for (std::size_t i = 0; i < here.pixels.size(); ++i)
        changed +=
            std::abs(static_cast<int>(here.pixels[i] & 255) - static_cast<int>(there.pixels[i] & 255)) > 8
                ? 1
                : 0;
    CHECK(changed < 10);
    CHECK(here.at(125, 80) != here.at(2, 2));
}

TEST_CASE("a GIF plays back the pictures that it was given", "[export]") {
    std::vector<Image> pictures(3, Image(40, 30, 0xFF102030));
    pictures[1].paste(Image(5, 5, 0xFF009FE6), 3, 4);
    pictures[2].paste(Image(5, 5, 0xFFE9B456), 20, 9);
    const test::TempDir folder;
    CHECK(decode_gif(folder.write(
              "a.gif", encode_gif({4, 4, 50}, [&](std::size_t i) { return pictures[i]; }))) == pictures);
}

TEST_CASE("render writes each format with no display", "[export]") {
    const test::TempDir folder;
    const std::string scene = test::source_path("tests/snapshot/scenes/far-step.json");
    const auto render = [&](const char* name, std::vector<std::string> more) {
        more.insert(more.begin(), {"render", scene, "-o", folder.path() / name});
        return test::run_pushback(more);
    };
    REQUIRE(render("a.png", {"--frame", "20", "--step", "1", "--view", "top", "--size", "321x200"}).status ==
            0);
    const Image image = decode_png(test::file_bytes(folder.path() / "a.png")).value();
    CHECK(image.width == 321);
    CHECK(std::ranges::count(image.pixels, packed(dark_palette().xz)) > 50);

    REQUIRE(render("a.gif", {"--from", "2", "--to", "8", "--size", "160x100"}).status == 0);
    const std::vector<Image> pictures = decode_gif(folder.path() / "a.gif");
    REQUIRE(pictures.size() == 7);
    CHECK(pictures.front() != pictures.back());

    REQUIRE(render("a.svg", {"--frame", "20", "--view", "side"}).status == 0);
    CHECK(test::mentions(test::file_bytes(folder.path() / "a.svg"), "step 0.40 &gt; 0.30 m"));

    for (const std::vector<std::string>& bad :
         std::vector<std::vector<std::string>>{{"--size", "0x10"},
                                               {"--size", "99999x99999"},
                                               {"--frame", "21"},
                                               {"--step", "1"},
                                               {"--camera", "1,2"},
                                               {"--to", "3"}}) {
        CHECK(render("bad.png", bad).status == 2);
        CHECK_FALSE(std::filesystem::exists(folder.path() / "bad.png"));
    }
    CHECK(test::mentions(render("a.jpg", {}).err, ".png, .svg or .gif"));
}

TEST_CASE("without an OpenGL driver, render says what to install and SVG still works", "[export]") {
    const test::TempDir folder;
    const std::string scene = test::source_path("tests/snapshot/scenes/corner.json");
    const std::string no_driver =
        "export __EGL_VENDOR_LIBRARY_FILENAMES=" + (folder.path() / "none.json").string();
    const test::ProgramRun run =
        test::run_pushback({"render", scene, "-o", folder.path() / "a.png"}, no_driver);
    CHECK(run.status == 2);
    CHECK(test::mentions(run.err, "apt-get install libegl1"));
    CHECK(test::run_pushback({"render", scene, "-o", folder.path() / "a.svg"}, no_driver).status == 0);
}

} // namespace pushback
