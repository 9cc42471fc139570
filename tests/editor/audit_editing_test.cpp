#include "tests/analysis/audit_rooms.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"

#include <thread>

namespace pushback {
namespace {

struct AuditBench : test::TestEditor {
    void run_audit() {
        REQUIRE(editor.run("analyse.audit"));
        while (!audit.report) {
            editor.update(0);
            std::this_thread::yield();
        }
    }
    void undo() {
        editor.run("edit.undo");
        editor.update(0);
    }
};

} // namespace

TEST_CASE("goals and pits are placed, picked, dragged and sized", "[audit]") {
    AuditBench bench;
    bench.editor.set_scene({});
    bench.editor.run("add.forbidden");
    bench.click({-3, 0, 0});
    bench.editor.run("add.pit");
    bench.click({1, 0, -1});
    bench.click({4, 0, 1});
    REQUIRE(bench.scene().goals.size() == 1);
    REQUIRE(bench.scene().pits.size() == 1);
    CHECK_FALSE(bench.scene().goals[0].reach);
    const auto near = [](const Vec3& a, const Vec3& b) { return glm::distance(a, b) < 0.05; };
    CHECK(near(bench.scene().pits[0].position, {2.5, -1, 0}));
    CHECK(near(bench.scene().pits[0].size, {3, 2, 2}));

    bench.drag_pixels(bench.grip("Width").outline.back(), bench.pixel({5, -1, 0}));
    CHECK(near(bench.scene().pits[0].position, {3, -1, 0}));
    CHECK(near(bench.scene().pits[0].size, {4, 2, 2}));

    bench.click({-3, 0.85, 0});
    REQUIRE(bench.editor.selection() == std::vector{bench.item("forbidden")});
    bench.drag_pixels(bench.grip("Radius").outline.back(), bench.pixel({-2, 0.5, 0}));
    CHECK(std::abs(bench.scene().goals[0].radius - 1) < 0.05);
    bench.drag({-3, 0.5, 0}, {-3, 0.5, 3});
    CHECK(bench.scene().goals[0].position.z > 2);
    CHECK(parse_scene(scene_text(bench.scene())) == bench.scene());
}

TEST_CASE("a pit under a whole level is picked only by its rim", "[audit]") {
    AuditBench bench;
    Scene scene;
    scene.pits = {{"void", {-10, -1, 0}, Vec3(0), {26, 2, 26}}};
    bench.editor.set_scene(scene);
    bench.click({-2, 0, 0});
    CHECK(bench.editor.selection().empty());
    bench.click({3, 0, 0});
    CHECK(bench.editor.selection() == std::vector{bench.item("void")});
}

TEST_CASE("accepting a finding is one undo step, and the report follows it", "[audit]") {
    AuditBench bench;
    bench.editor.set_scene(test::AuditRoom(0.7).scene);
    bench.run_audit();
    bench.audit.accept(bench.editor, 0);
    bench.editor.update(0);
    CHECK(bench.scene().accepted.at(0).kind == "leak");
    CHECK(bench.audit.report->findings.empty());
    CHECK_FALSE(bench.audit.outdated(bench.editor));
    bench.undo();
    CHECK(bench.scene().accepted.empty());
    CHECK(bench.audit.report->findings.size() == 1);
}

TEST_CASE("a fix tried in a finding is applied to the level, whose history is kept", "[audit]") {
    AuditBench bench;
    Editor& editor = bench.editor;
    const Scene level = test::AuditRoom(0.7).scene;
    editor.set_scene(level);
    editor.edit("Rename", [](Scene& scene) { scene.name = "Hall"; });
    bench.run_audit();
    bench.audit.open(editor, 0);
    bench.answer("Don't save");
    editor.edit("Move", [](Scene& scene) { scene.movers[0].position.z += 0.1; });
    bench.audit.apply_to_level(editor);
    REQUIRE(bench.audit.on_finding(editor));

    editor.edit("Move", [&](Scene& scene) { scene.objects[bench.item("part-5").index].shape.from.z = 1; });
    bench.audit.apply_to_level(editor);
    editor.update(0);
    CHECK(bench.audit.outdated(editor));
    CHECK(bench.scene().objects == test::AuditRoom().scene.objects);
    CHECK(bench.scene().movers == level.movers);
    bench.run_audit();
    CHECK(bench.audit.report->findings.empty());
    bench.undo();
    CHECK(bench.scene().objects == level.objects);
    CHECK(editor.document.dirty());
    bench.undo();
    CHECK(bench.scene() == level);
    CHECK_FALSE(editor.document.dirty());
}

} // namespace pushback
