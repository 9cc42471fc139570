#include "pushback/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {
namespace {

const Object& object_named(const Scene& scene, std::string_view id) {
    for (const Object& object : scene.objects)
        if (object.id == id) return object;
    throw std::runtime_error("no object is named " + std::string(id));
}

void build_a_corner(Driver& ui) {
    ui.press("ctrl+n");
    const auto put = [&](const char* button, std::initializer_list<Vec3> points) {
        ui.click(button);
        for (const Vec3& point : points)
            ui.click_at(ui.pixel_of(point));
    };
    put("add.floor", {{-3.5, 0, -3.5}, {3.5, 0, 3.5}});
    put("add.sphere", {{-2.5, 0, 2.5}});
    put("add.capsule", {{3, 0, -1}});
    put("add.box", {{2.5, 0, 2.5}});
    ui.enter("Rotation.y", "30");
    put("add.wall", {{2, 0, -3}, {-3, 0, -3}, {-3, 0, 1}});
    ui.press("Escape");
    put("add.mover", {{0, 0, 0}});
    ui.drag(ui.centre("grip:Velocity"), ui.pixel_of({-1.5, 0.91, -1.25}));
}

} // namespace

TEST_CASE("a newcomer builds a corner, steps through it, saves and reopens", "[editing]") {
    Driver ui;
    ui.start();
    CHECK(ui.number("frame") > 0);
    CHECK(ui.number("steps") >= 4);
    build_a_corner(ui);
    ui.choose("Method", "iterate");

    ui.click("play.last");
    ui.press("comma bracketright bracketright");
    CHECK(ui.number("frame") == 599);
    CHECK(ui.number("step") == 1);
    ui.press("bracketleft");
    CHECK(ui.number("step") == 0);
    const double steps = ui.number("steps");

    ui.press("ctrl+q");
    ui.click("Save");
    ui.type("corner");
    ui.xdotool({"key", "Return"}, false);
    CHECK(ui.wait_for_exit() == 0);

    const Scene saved = load_scene(ui.folder().path() / "corner.json");
    REQUIRE(saved.objects.size() == 6);
    CHECK(object_named(saved, "floor").shape.points[2] == Vec3(3.5, 0, 3.5));
    CHECK(object_named(saved, "sphere").position == Vec3(-2.5, 0.5, 2.5));
    CHECK(object_named(saved, "capsule").position == Vec3(3, 1, -1));
    CHECK(object_named(saved, "box").rotation == Vec3(0, 30, 0));
    CHECK(saved.objects[4].shape == Shape::make_wall({2.5, 0, 0}, {-2.5, 0, 0}, 2.5));
    CHECK(saved.objects[4].position == Vec3(-0.5, 0, -3));
    CHECK(saved.objects[5].shape == Shape::make_wall({0, 0, -2}, {0, 0, 2}, 2.5));
    CHECK(saved.objects[5].position == Vec3(-3, 0, -1));
    CHECK(saved.movers.at(0).input.at(0).velocity == Vec3(-3, 0, -2.5));
    CHECK(saved.movers[0].solver.method == Method::iterate);
    Simulation run(saved);
    run.run_to(600);
    CHECK(glm::distance(run.frame().movers[0].state.position, Vec3(-2.69, 0.91, -2.69)) < 0.002);

    ui.start();
    for (const char* name : {"menu:File", "menu:Open recent", "recent:corner.json"})
        ui.click(name);
    ui.click("play.last");
    CHECK(ui.scene() == saved);
    CHECK(ui.number("steps") == steps);
    CHECK(ui.number("dirty") == 0);
}

TEST_CASE("gizmos, undo and typing in the window", "[editing]") {
    Driver ui;
    ui.start();
    const Scene before = ui.scene();
    const Object crate = object_named(before, "crate");
    ui.click_at(ui.pixel_of(crate.position));
    REQUIRE(ui.selection() == std::vector<std::string>{"crate"});

    INFO("one drag of a gizmo is one undo");
    ui.press("w");
    const Vec2 grip = ui.centre("grip:Move Y");
    ui.drag(grip, grip - Vec2(0, 45));
    const Vec3 moved = object_named(ui.scene(), "crate").position - crate.position;
    CHECK((moved.x == 0 && moved.y > 0.4 && moved.z == 0));
    ui.press("ctrl+z");
    CHECK(ui.scene() == before);
    CHECK(ui.number("dirty") == 0);
    ui.press("ctrl+shift+z Next");
    CHECK(object_named(ui.scene(), "crate").position == crate.position);

    INFO("typing fires no shortcut");
    const double frame = ui.number("frame");
    ui.click("Name");
    ui.type("wer 1.[f]gq");
    ui.press("Home Delete Return");
    CHECK(ui.selection() == std::vector<std::string>{"er 1.[f]gq"});
    CHECK(ui.value("tool.move") == "on");
    CHECK(ui.value("tool.snap") == "on");
    CHECK(ui.number("frame") == frame);
    CHECK(ui.number("playing") == 0);

    INFO("numbers take a comma, Tab goes on to the next, and Esc leaves one as it was");
    ui.enter("Size.x", "0,3\t1.5");
    ui.click("Size.z");
    ui.type("9");
    ui.press("Escape");
    CHECK(object_named(ui.scene(), "er 1.[f]gq").shape.size == Vec3(0.3, 1.5, crate.shape.size.z));

    INFO("one drag of a number is one undo");
    const Scene typed = ui.scene();
    ui.drag(ui.centre("Size.x"), ui.centre("Size.x") + Vec2(50, 0));
    CHECK(ui.value("Size.x") == "0.8");
    ui.press("ctrl+z");
    CHECK(ui.scene() == typed);
}

TEST_CASE("unsaved work is offered back after a kill", "[editing]") {
    Driver ui;
    const std::string original = file_bytes(source_path("scenes/welcome.json"));
    const std::filesystem::path file = ui.folder().write("\u58c1 level.json", original);
    ui.start({file});
    ui.click("item:crate");
    ui.press("ctrl+d");
    const Scene edited = ui.scene();
    const std::filesystem::path copies = ui.folder().path() / ".state/pushback/autosave";
    ui.wait_until("an autosave", [&] {
        std::error_code ignored;
        for (const auto& entry : std::filesystem::directory_iterator(copies, ignored))
            if (entry.path().extension() == ".json") return true;
        return false;
    });
    ui.kill();
    CHECK(file_bytes(file) == original);

    ui.start();
    ui.click("Recover");
    CHECK(ui.scene() == edited);
    CHECK(ui.text("path") == file.string());
    CHECK(ui.number("dirty") == 1);
    ui.press("ctrl+s");
    CHECK(load_scene(file) == edited);
    ui.wait_until("the autosave to go", [&] { return std::filesystem::is_empty(copies); });
}

} // namespace pushback::test
