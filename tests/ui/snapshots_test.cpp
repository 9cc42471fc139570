#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

TEST_CASE("the command that a failure prints opens at its mover's step", "[snapshots]") {
    Driver ui;
    ui.start(
        {source_path("tests/release/0.1.0/attacks.json"), "--frame", "3", "--step", "1", "--mover", "dummy"});
    CHECK(ui.value("Listed mover") == "dummy");
    CHECK(ui.number("frame") == 3);
    CHECK(ui.number("step") == 0);
}

TEST_CASE("a snapshot is added with a click, and its failure opened at its step and accepted",
          "[snapshots]") {
    Driver ui;
    const std::filesystem::path file = ui.folder().path() / "corner.json";
    Scene scene = load_scene(source_path("tests/snapshot/scenes/corner.json"));
    scene.presentation.snapshots.clear();
    save_scene(scene, file);
    const std::vector<std::string> compare{"snapshot", file, "--out", ui.folder().path() / "out"};
    REQUIRE(run_pushback({"snapshot", file, "--update", "--out", compare.back()}).status == 0);
    scene.objects[1].position.z = 0.001;
    save_scene(scene, file);

    ui.start({file});
    ui.command("check snapshots");
    ui.wait_until("the check", [&] { return ui.value("Snapshot summary") == "1"; });
    ui.click("Open failure");
    CHECK(ui.number("frame") == 2);
    CHECK(ui.number("step") == 1);
    ui.click("Accept");
    CHECK(ui.value("Snapshot summary") == "0");

    ui.click("Add snapshot");
    REQUIRE(ui.scene().presentation.snapshots.size() == 1);
    CHECK(ui.scene().presentation.snapshots[0].shot.step == 2);
    ui.press("ctrl+s");
    CHECK(run_pushback(compare).status == 1);
    ui.click("Check");
    ui.wait_until("the check", [&] { return ui.value("Snapshot summary") == "1"; });
    ui.click("Open failure");
    ui.click("Accept this picture");
    CHECK(run_pushback(compare).status == 0);

    ui.command("export strip");
    ui.press("Return");
    const std::filesystem::path strip = ui.folder().path() / "corner-2-steps.png";
    ui.wait_until("the export", [&] { return std::filesystem::exists(strip); });
    CHECK(decode_png(file_bytes(strip)).value().width > 800);
}

} // namespace pushback::test
