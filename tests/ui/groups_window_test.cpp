#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("objects are grouped, named, moved, repeated and hidden from the window", "[groups]") {
    Scene boxes;
    for (const char* id : {"left", "right", "spare"}) {
        Object& box = boxes.objects.emplace_back();
        box.id = id;
        box.position.x = 2 * static_cast<double>(boxes.objects.size());
    }
    Driver ui;
    save_scene(boxes, ui.folder().path() / "boxes.json");
    ui.start({"boxes.json"});
    ui.drag(ui.centre("item:spare"), ui.centre("list:objects")); // it is in no group, so nothing changes
    CHECK(ui.number("dirty") == 0);
    ui.click("item:left");
    ui.xdotool({"keydown", "shift"});
    ui.click("item:right");
    ui.xdotool({"keyup", "shift"});
    ui.press("ctrl+g F2");
    ui.type("gate");
    ui.press("Return");
    CHECK(ui.value("group:gate") == "on");

    ui.enter("Middle.x", "1");
    CHECK(ui.scene().objects[0].position.x == 0);
    CHECK(ui.scene().objects[1].position.x == 2);
    ui.press("ctrl+shift+d");
    ui.enter("Count", "4");
    ui.click("Repeat");
    REQUIRE(ui.scene().objects.size() == 9);
    CHECK(ui.scene().objects[8].group == "gate-4");
    ui.press("ctrl+z");

    ui.drag(ui.centre("item:spare"), ui.centre("group:gate"));
    CHECK(ui.scene().objects[2].group == "gate");
    ui.move_to(ui.centre("group:gate"));
    ui.click("Hide or show");
    for (const Object& object : ui.scene().objects)
        CHECK(object.hidden);
}

} // namespace pushback::test
