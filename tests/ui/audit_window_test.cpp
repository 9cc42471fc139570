#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {
namespace {

void wait_for_findings(Driver& ui) {
    ui.wait_until("the audit ends", [&] { return ui.shows("Findings"); });
    ui.move_to(ui.centre("Findings")); // returns once the rows have settled
}

} // namespace

TEST_CASE("one click opens a finding at its step, and another goes back", "[audit]") {
    Driver ui;
    ui.start({source_path("docs/examples/cellar.json")});
    ui.command("audit the level");
    wait_for_findings(ui);
    REQUIRE(ui.value("finding:3") == "close_step");
    ui.click("finding:3");
    CHECK(ui.scene().name == "Step at the limit in Cellar");
    CHECK(ui.number("frame") > 0);
    CHECK(ui.number("step") >= 0);
    ui.click("Back to the level");
    CHECK(ui.scene().name == "Cellar");
    CHECK(ui.number("dirty") == 0);
    CHECK(ui.value("Findings") == "3");
}

TEST_CASE("a ledge that bars a goal is lowered in its finding, and then in the level", "[audit]") {
    Driver ui;
    ui.start({source_path("docs/examples/towers.json")});
    ui.command("audit the level");
    wait_for_findings(ui);
    REQUIRE(ui.value("finding:1") == "unreachable");
    ui.click("finding:1");
    ui.click("item:keep");
    ui.click("tab:inspector");
    ui.enter("Position.y", "-1");
    ui.click("tab:audit");
    ui.click("Apply to the level");
    CHECK(ui.text("undo") == "Apply fix");
    ui.click("Run audit");
    wait_for_findings(ui);
    CHECK(ui.value("goal:flag") == "holds");
    REQUIRE(ui.value("finding:1") == "reachable");
    ui.click("accept:1");
    CHECK(ui.value("Findings") == "0");
    CHECK(ui.scene().accepted.size() == 1);
    ui.press("ctrl+z");
    CHECK(ui.value("Findings") == "1");
}

TEST_CASE("a click on the tuning map loads its values", "[tune]") {
    Driver ui;
    ui.start({source_path("docs/examples/course.json")});
    ui.command("tune");
    ui.click("Upwards");
    ui.click("path:hero.radius");
    ui.click("Sweep");
    ui.wait_until("the sweep ends", [&] { return ui.shows("Tuning map"); });
    ui.click_at(ui.centre("Tuning map") + Vec2(100, 50));
    CHECK(ui.scene().movers[0].solver.step_height > 0.33);
    CHECK(ui.scene().movers[0].shape.radius < 0.27);
    ui.press("ctrl+z");
    CHECK(ui.scene().movers[0].shape.radius == 0.3);
}

} // namespace pushback::test
