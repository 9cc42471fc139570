#include "app/editor/document/scene_files.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/parts/part_editing.hpp"
#include "app/features/arrange/mirror.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/named_yard.hpp"

namespace pushback::test {

TEST_CASE("a click picks and lights a part, which can be left out and put back", "[parts]") {
    const TempDir folder;
    TestEditor app;
    Editor& editor = app.editor;
    open_scene_file(editor, write_yard(folder));
    const std::size_t solids = editor_diagram(editor).solids.size();
    app.click({3, 1.5, 1.5});
    CHECK(editor.picked_part.name == "Gate");
    const Aabb lit = bounds(editor_diagram(editor).solids.at(solids).shape, {});
    CHECK((lit.min == Vec3(3, 0, -2) && lit.max == Vec3(3, 2, 2)));
    editor.run("view.frame");
    CHECK(glm::distance(editor.cameras.perspective.target, Vec3(3, 1, 0)) <
          1); // the level's middle is 3 m off

    const auto triangles = [&] { return app.object("level").shape.mesh->triangles.size(); };
    editor.run("parts.toggle");
    CHECK(triangles() == 8);
    editor.run("parts.toggle");
    CHECK((triangles() == 10 && app.object("level").leave_out.empty()));
    editor.run("edit.undo");
    CHECK(app.object("level").leave_out == std::vector<std::string>{"Gate"});

    editor.run("parts.click");
    app.click({2, 0.9, 0.8});
    app.click({-3, 0, 4});
    CHECK(app.object("level").leave_out == std::vector<std::string>{"Gate", "Grass.002", "Floor_West"});
    set_leave_out(editor, 0, {"*"});
    CHECK(mentions(editor.notices.back().text, "every part"));
    CHECK(triangles() == 4);

    // The model changes, and the history keeps what each of its steps left out.
    watch_disk(editor);
    folder.write("yard.obj", std::string(yard_model) + "o Ramp\nf 1 2 11\n");
    watch_disk(editor);
    watch_disk(editor);
    CHECK(triangles() == 5);
    editor.run("edit.undo");
    CHECK(triangles() == 7);
}

TEST_CASE("a part that is left out is mirrored and resized with its mesh", "[parts]") {
    const TempDir folder;
    Scene scene = load_scene(write_yard(folder, R"(, "leave_out": ["Gate"])"));
    scene.objects[0].source = {};
    mirror_items({}, scene, std::vector<ItemRef>{{"objects", 0}}, 0, 0);
    scale_item(scene, {"objects", 0}, {1, 3, 1}, {});
    CHECK((parse_scene(scene_text(scene)) == scene));
    CHECK(bounds(part_shape(scene, {0, 4}), {}).max == Vec3(-3, 6, 2));
}

} // namespace pushback::test
