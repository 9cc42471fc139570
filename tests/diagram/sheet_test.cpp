#include "app/diagram/export/svg.hpp"
#include "app/diagram/layout/contours.hpp"
#include "app/diagram/layout/typeface.hpp"
#include "app/diagram/model/facets.hpp"
#include "app/diagram/scene/picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <algorithm>
#include <random>

namespace pushback {
namespace {

bool sheet_says(const Sheet& sheet, std::string_view words) {
    return std::ranges::any_of(sheet.items, [&](const auto& item) {
        const auto* text = std::get_if<SheetText>(&item);
        return text != nullptr && test::mentions(text->text, words);
    });
}

Scene guarded_corner() {
    return load_scene(test::source_path("tests/snapshot/scenes/corner.json"));
}

Diagram bare_diagram() {
    Diagram diagram;
    diagram.grid = diagram.rulers = false;
    return diagram;
}

} // namespace

TEST_CASE("labels never cover each other or leave the picture, and the chief one is kept", "[sheet]") {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> near(-0.4, 0.4);
    for (const double x : {0.0, 7.5}) {
        Diagram diagram;
        diagram.note("A note that is long enough to be wrapped over more than one line of this picture",
                     rgb(0xFFFFFF));
        for (int i = 0; i < 200; ++i)
            diagram.label({x + near(random), 0, near(random)}, "label " + std::to_string(i), rgb(0xFFFFFF));
        diagram.label({x, 0, 0}, "押し戻し", rgb(0xFFFFFF), 10);
        const Sheet sheet = lay_out(diagram, make_camera(View::top, {400, 240}));
        CHECK(sheet_says(sheet, "押し戻し"));
        CHECK(sheet.text_boxes.size() > 8);
        const PixelBox page{Vec2(0), sheet.size};
        for (const PixelBox& box : sheet.text_boxes) {
            CHECK((page.holds(box.min) && page.holds(box.max)));
            CHECK(std::ranges::count_if(sheet.text_boxes,
                                        [&](const PixelBox& other) { return other.meets(box); }) == 1);
        }
    }
}

TEST_CASE("a tiny arrow is magnified by the factor that is printed, and a long one is not", "[sheet]") {
    Diagram diagram = bare_diagram();
    Arrow& arrow = diagram.arrow(Vec3(0), {0.002, 0, 0}, {rgb(0xFFFFFF), 2}, "2 mm");
    arrow.magnified = true;
    arrow.head = Head::open;
    const Camera camera = make_camera(View::top, {400, 400});
    const Sheet sheet = lay_out(diagram, camera);
    CHECK(sheet.magnification == 500);
    CHECK(sheet_says(sheet, "×500"));
    CHECK(std::get<SheetShape>(sheet.items.front()).points.back().x == Approx(200 + 0.002 * 500 * 40));
    arrow.to.x = 2;
    CHECK_FALSE(sheet_says(lay_out(diagram, camera), "×"));
    diagram.magnify = 3;
    CHECK(sheet_says(lay_out(diagram, camera), "×3"));
}

TEST_CASE("a section lies on the surface of the shape that it cuts", "[sheet]") {
    std::mt19937 random(11);
    std::uniform_real_distribution<double> angle(-180, 180);
    const Camera camera = make_camera(View::side, {1000, 1000});
    for (const Shape& shape : {Shape::make_box({2, 1, 3}), Shape::make_sphere(1), Shape::make_capsule(0.7, 3),
                               Shape::make_wall({-2, -1, 0}, {2, -1, 0}, 2)}) {
        for (int i = 0; i < 20; ++i) {
            Diagram diagram = bare_diagram();
            const Pose pose{{0, 0, 0.01},
                            rotation_from_degrees({i == 0 ? 0 : angle(random), angle(random), 0})};
            diagram.solids.push_back({shape, pose, rgb(0x808080)});
            diagram.focus = Focus{};
            const Sheet sheet = lay_out(diagram, camera);
            REQUIRE(sheet.items.size() == 1);
            const std::vector<Vec2>& points = std::get<SheetShape>(sheet.items[0]).points;
            double widest = 0;
            double furthest_off = 0;
            for (const Vec2& pixel : points) {
                const Vec3 point = camera.ray(pixel).on_plane(Vec3(0), {0, 0, 1}).value();
                furthest_off = std::max(
                    furthest_off,
                    std::abs(separation(Shape::make_sphere(0.1), {point}, shape, pose).distance + 0.1));
                widest = std::max(widest, glm::distance(pixel, points[0]));
            }
            CHECK(furthest_off < 0.015);
            CHECK(widest > 99);
        }
    }
}

TEST_CASE("lines are cut to the picture, however far it is zoomed or wherever the eye is", "[sheet]") {
    for (const View view : {View::perspective, View::top}) {
        Camera camera = make_camera(view, {300, 200});
        camera.span = 0.002;
        Diagram diagram = bare_diagram();
        diagram.line({-1000, 0, -2000}, {1000, 0, 2000}, {rgb(0xFFFFFF), 1, 4});
        const Sheet sheet = lay_out(diagram, camera);
        REQUIRE(sheet.items.size() == 1);
        for (const Vec2& point : std::get<SheetShape>(sheet.items[0]).points)
            CHECK(PixelBox{Vec2(0), sheet.size}.grown(17).holds(point));
    }
}

TEST_CASE("a mesh is outlined at its creases only, though its vertices repeat", "[sheet]") {
    const Facets box = facets_of(Shape::make_box(Vec3(1)), 0);
    TriangleMesh soup;
    for (const auto& triangle : box.triangles) {
        const auto first = static_cast<std::uint32_t>(soup.vertices.size());
        for (const std::uint32_t corner : triangle)
            soup.vertices.push_back(box.vertices[corner]);
        soup.triangles.push_back({first, first + 1, first + 2});
    }
    const Shape mesh = Shape::make_mesh(soup);
    CHECK(outline_edges(mesh, facets_of(mesh, 0)).size() == 12);
}

TEST_CASE("text wraps at spaces and between Japanese characters, and loses nothing", "[sheet]") {
    CHECK(wrap_text("one two three\nfour", 12, false, text_width("one two", 12, false) + 1) ==
          std::vector<std::string>{"one two", "three", "four"});
    CHECK(wrap_text("壁が押す。床", 10, false, 41) == std::vector<std::string>{"壁が押", "す。床"});
    for (int width = 6; width < 30; ++width) {
        const auto lines =
            wrap_text("pushes 0.146, then 12.5 m", width, [](std::string_view) { return 1.0; });
        for (const char* number : {"0.146", "12.5"})
            CHECK(std::ranges::any_of(
                lines, [&](const std::string& line) { return line.find(number) != std::string::npos; }));
    }
    CHECK(code_points("a\xFF\xE3\x81") == U"a\uFFFD\uFFFD");
    CHECK(draw_glyph(U'壁', 20, Font::regular, 0).coverage !=
          draw_glyph(U'床', 20, Font::regular, 0).coverage);
}

TEST_CASE("a step is drawn from its trace", "[sheet]") {
    PictureMaker maker(guarded_corner());
    const DiagramInput input = maker.input({.frame = 2, .step = 3});
    const Step& step = input.trace->movers[0].steps[2];
    REQUIRE(step.kind == StepKind::push);
    const Diagram diagram = build_diagram(input);
    const Color& orange = diagram.palette.xz;
    const auto push =
        std::ranges::find(diagram.arrows, orange, [](const Arrow& arrow) { return arrow.stroke.color; });
    REQUIRE(push != diagram.arrows.end());
    CHECK(glm::distance(push->to - push->from, step.push) < 1e-12);
    CHECK(test::mentions(push->label, "XZ  front"));
    CHECK(diagram.solids[step.part.collider].outline == orange);
    CHECK(std::ranges::count(diagram.markers, step.point, &Marker::position) == 1);
    CHECK(std::ranges::count_if(diagram.arrows,
                                [](const Arrow& arrow) { return arrow.stroke.color.a < 0.5F; }) == 2);
    CHECK(diagram.solids[diagram.solids.size() - 1].pose.position == step.after);
}

TEST_CASE("every scene lays out within its picture, with every overlay on", "[sheet]") {
    for (const std::filesystem::path& file : test::project_scenes()) {
        CAPTURE(file);
        Scene scene = load_scene(file);
        scene.settings.frames = std::min(scene.settings.frames, 40);
        Shot shot{.frame = scene.settings.frames, .view = View::all};
        for (const OverlayInfo& overlay : overlay_table())
            shot.overlays.emplace_back(overlay.name);
        PictureMaker maker(scene);
        shot.step = maker.step_count(shot);
        bool within = true;
        for (const Pane& pane : maker.picture(shot, {640, 400}).panes)
            for (const auto& item : lay_out(pane.diagram, pane.camera).items)
                if (const auto* shape = std::get_if<SheetShape>(&item))
                    for (const Vec2& point : shape->points)
                        within = within && PixelBox{Vec2(0), pane.camera.size}.grown(4100).holds(point);
        CHECK(within);
    }
}

TEST_CASE("a shot of something that the scene lacks says what it has", "[sheet]") {
    PictureMaker maker(guarded_corner());
    const auto error = [&](const Shot& shot) {
        return test::input_error_of([&] { maker.picture(shot, {200, 100}); });
    };
    CHECK(test::mentions(error({.frame = 3}), "frames 0 to 2"));
    CHECK(test::mentions(error({.frame = 2, .step = 999}), "steps 1 to"));
    CHECK(test::mentions(error({.mover = "her"}), "\"hero\""));
    CHECK(test::mentions(error({.view = View::two_d}), "2D scene"));
    CHECK(test::mentions(error({.overlays = {"no-gird"}}), "grid"));
}

TEST_CASE("a strip has a pane for each step, and SVG keeps names as text", "[sheet]") {
    Scene scene = guarded_corner();
    scene.objects[2].id = "<b>&";
    PictureMaker maker(scene);
    const Picture strip = maker.strip({.frame = 2}, {300, 200});
    REQUIRE(static_cast<int>(strip.panes.size()) == maker.step_count({.frame = 2}));
    CHECK(strip.panes.front().camera.view == View::top);
    CHECK(strip.panes.back().camera.view == View::side);
    const std::string svg = picture_svg(strip);
    CHECK(test::mentions(svg, "&lt;b&gt;&amp;"));
    CHECK_FALSE(test::mentions(svg, "<b>"));
    CHECK_THROWS_AS(picture_svg(maker.picture({}, {300, 200})), InputError);
}

} // namespace pushback
