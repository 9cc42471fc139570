#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("a probe is placed and dragged in the window, and a figure moves with its limbs", "[hazard]") {
    Driver ui;
    ui.start({ui.folder().write("room.json", R"({"format": "pushback-scene", "version": 1, "objects": [
        {"id": "ground", "shape": "floor", "points": [[-5, 0, -4], [5, 0, -4], [5, 0, 4], [-5, 0, 4]]},
        {"id": "north", "shape": "wall", "from": [-4, 0, -3], "to": [4, 0, -3], "height": 2}]})")});
    ui.click("Probes");
    ui.click("menu:add.near-walls");
    ui.click_at(ui.pixel_of({2, 0, 2}));
    CHECK(ui.value("Answer") == "No wall within 2.000 m");
    ui.drag(ui.pixel_of({2, 1, 2}), ui.pixel_of({2, 1, -2.75}));
    CHECK(ui.value("Answer") == "Reaction (0.000, 0.000, 0.250)");

    ui.click("Hazard world");
    ui.click("menu:add.figure");
    ui.click_at(ui.pixel_of({-2, 0, 1}));
    ui.press("w");
    ui.drag(ui.centre("grip:Move X"), ui.centre("grip:Move X") + Vec2(60, 0));
    const Scene scene = ui.scene();
    CHECK(scene.movers.at(0).position.x > -1.5);
    CHECK(scene.objects.at(2).id == "figure-head");
    CHECK(scene.objects.at(2).position.x == scene.movers.at(0).position.x);
}

} // namespace pushback::test
