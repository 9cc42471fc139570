#include "tests/editor/driven_editor.hpp"
#include "tests/support/courses.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

struct EdgeEditor : DrivenEditor {
    static Scene course() {
        Scene scene = walking_scene({block("ledge", {4, -1, -1}, {6, 0, 1})});
        scene.objects[0] = block("quay", {-4, -1, -2}, {1, 0, 2});
        scene.movers[0].position.x = -3;
        scene.movers[0].input.clear();
        return scene;
    }

    explicit EdgeEditor(const Vec3& clicked = {0.8, 0, 0}) : DrivenEditor(course()) {
        editor.run("analyse.jump_arc");
        click(clicked);
    }
    const JumpReach& reach() {
        jump_arc.update(editor, true);
        return jump_arc.measured().value().reach;
    }
    bool labelled(std::string_view text) {
        reach();
        return std::ranges::any_of(editor_diagram(editor).labels, [&](const Label& label) {
            return label.text.find(text) != std::string::npos;
        });
    }
    void escape() { editor.run(editor.registry.commands.for_shortcut(editor, "Esc", false)->id); }
};

} // namespace

TEST_CASE("An edge is chosen by a click on the top or the side of its platform", "[jump_arc]") {
    EdgeEditor app(GENERATE(Vec3(0.8, 0, 0), Vec3(0.2, 0, 0), Vec3(1, -0.3, 0), Vec3(1.05, 0, 0)));
    CHECK(glm::distance(app.reach().edge.point, Vec3(1, 0, 0)) < 0.2);
    CHECK(app.reach().edge.out.x == Approx(1));
    CHECK(app.labelled("ledge: in reach, walking"));
    CHECK_FALSE(app.editor.document.can_undo());
}

TEST_CASE("The jump follows drags of other platforms, of its own and of the numbers", "[jump_arc]") {
    EdgeEditor app;
    app.drag({5, 0, 0}, {8, 0, 0});
    CHECK(app.labelled("ledge: in reach, running"));
    app.drag({0, 0, 0}, {-3, 0, 0});
    CHECK(app.reach().edge.point.x == Approx(-2).margin(0.001));
    CHECK(app.labelled("m too far"));
    app.editor.edit("Edit", [](Scene& scene) { scene.objects[0].shape.size.x += 2; });
    CHECK(app.reach().edge.point.x == Approx(-1).margin(0.001));
    app.editor.edit("Edit", [](Scene& scene) {
        scene.movers[0].character.jump_height = 3;
        scene.movers[0].solver.foot = Foot::flat;
    });
    CHECK(app.labelled("3.00 m up"));
    CHECK(app.labelled("ledge: in reach"));
}

TEST_CASE("The edge is cleared by Esc, by the command, and with its platform or scene", "[jump_arc]") {
    EdgeEditor app;
    app.reach();
    SECTION("Esc, once it has cancelled a drag") {
        app.press(app.pixel({5, 0, 0}));
        app.move(app.pixel({7, 0, 0}));
        app.escape();
        CHECK(app.jump_arc.chosen());
        app.escape();
    }
    SECTION("the command") {
        app.editor.run("analyse.jump_arc");
    }
    SECTION("its platform") {
        app.editor.edit("Delete", [](Scene& scene) { scene.objects.erase(scene.objects.begin()); });
    }
    SECTION("its scene") {
        app.editor.set_scene(EdgeEditor::course());
    }
    app.jump_arc.update(app.editor, true);
    CHECK_FALSE(app.jump_arc.chosen());
    CHECK_FALSE(app.jump_arc.measured());
}

} // namespace pushback::test
