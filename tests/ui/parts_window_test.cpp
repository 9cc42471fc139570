#include "tests/support/catch.hpp"
#include "tests/support/named_yard.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("a model's parts are picked, left out and put back in the window", "[parts]") {
    using Patterns = std::vector<std::string>;
    Driver ui;
    ui.start({write_yard(ui.folder())});
    ui.click_at(ui.pixel_of({-1, 0, 3}));
    CHECK(ui.value("part Floor_West") == "picked");
    ui.click("solid Gate");
    CHECK(ui.value("parts") == "5, of which 1 left out");
    ui.enter("Find parts", "grass");
    CHECK_FALSE(ui.shows("part Gate"));
    ui.click("Leave these out");
    ui.click("part Grass.002");
    ui.press("x");
    CHECK(ui.value("solid Grass.002") == "on");
    ui.press("ctrl+s");
    CHECK(load_scene(ui.folder().path() / "yard.json").objects[0].leave_out ==
          Patterns{"Gate", "*grass*", "!Grass.002"});
    ui.press("ctrl+z ctrl+z");
    CHECK(ui.value("parts") == "5, of which 1 left out");
}

} // namespace pushback::test
