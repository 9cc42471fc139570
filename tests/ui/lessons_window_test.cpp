#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("a lesson is chosen in the gallery and presented with a clicker's keys", "[lessons]") {
    Driver ui(1024, 768);
    ui.start();
    ui.press("ctrl+g");
    ui.click("lesson:01-push-back");
    ui.press("F5 Next");
    CHECK(ui.value("Page") == "2 / " + std::to_string(ui.scene().presentation.lesson.pages.size()));
    CHECK(ui.value("Arithmetic").find("0.5 + 0 − 0.3\n    = 0.2") != std::string::npos);
    ui.enter("ball.radius", "0.6");
    CHECK(ui.value("Arithmetic").find("0.6 + 0 − 0.3\n    = 0.3") != std::string::npos);
    ui.press("r l");
    CHECK(ui.value("ball.radius") == "0.5");
    CHECK(ui.value("Caption") == ui.scene().presentation.lesson.pages.at(1).caption.ja);
    CHECK(ui.box("lessons.reset")[3] <= 768);
    CHECK(ui.number("dirty") == 0);
    ui.press("Escape Escape");
    CHECK(ui.value("page:2") == "on");
}

TEST_CASE("sums follow the step and grow, and the last page leads on", "[lessons]") {
    Driver ui(1280, 720);
    ui.start();
    ui.press("ctrl+g");
    ui.click("lesson:04-one-pass-or-repeat");
    ui.press("F5 Next Next");
    const std::string rows = ui.value("Arithmetic");
    ui.press("equal equal equal");
    CHECK(ui.value("Arithmetic") != rows);
    const int top = std::stoi(ui.value("Arithmetic top row"));
    ui.press("bracketright bracketright bracketright");
    CHECK(std::stoi(ui.value("Arithmetic top row")) > top);
    for (std::size_t page = ui.scene().presentation.lesson.pages.size(); page > 2; --page)
        ui.press("Next");
    CHECK(ui.scene().name == "Flush blocks and the XZ/Y split");
}

TEST_CASE("a figure's sums follow its point as it is dragged, and R puts it back", "[lessons][figures]") {
    Driver ui;
    ui.start({source_path("scenes/lessons/02-distances.json")});
    ui.press("shift+F5 Next");
    const std::string sums = ui.value("Arithmetic");
    const Vec2 start = ui.centre("point:P");
    const Vec2 end = ui.centre("point:B") + Vec2(60, -100);
    ui.drag(start, end);
    CHECK(glm::distance(ui.centre("point:P"), end) < 10);
    CHECK(ui.value("Arithmetic").find("clamp it to 1") != std::string::npos);
    ui.press("r");
    CHECK(ui.value("Arithmetic") == sums);
    CHECK(ui.number("dirty") == 0);
}

TEST_CASE("a teacher writes a page with a control and a comparison", "[lessons]") {
    Driver ui;
    ui.start({source_path("scenes/basics/wall-slide.json")});
    ui.command("add a page");
    ui.click("Caption in English");
    const std::string caption = "Look at the wall, and see how the walker slides along it to the far end";
    ui.type(caption + "!");
    ui.press("BackSpace");
    ui.click("Add a control");
    ui.click("path:hero.solver.split");
    ui.click("Compare a field");
    ui.click("path:hero.solver.response");
    ui.click("Read");
    CHECK(ui.value("Caption") == caption);
    CHECK(ui.value("hero.solver.split") == "on");
    CHECK(ui.shows("lesson view 2"));
}

} // namespace pushback::test
