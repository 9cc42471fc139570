#include "app/editor/groups/groups.hpp"
#include "app/editor/groups/scene_tree.hpp"
#include "app/editor/items/item_changes.hpp"
#include "app/editor/items/new_values.hpp"
#include "app/features/arrange/repeat_panel.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"

namespace pushback::test {
namespace {

/// Boxes a, b, c... two metres apart along X, each in its group.
struct GroupedEditor : TestEditor {
    explicit GroupedEditor(const std::vector<std::string>& groups) {
        Scene boxes;
        for (const std::string& group : groups) {
            const std::size_t i = boxes.objects.size();
            Object& box = boxes.objects.emplace_back();
            box.id = i < 26 ? std::string(1, static_cast<char>('a' + i)) : "box-" + std::to_string(i);
            box.position = {2.0 * static_cast<double>(i) - 4, 0.5, 0};
            box.group = group;
        }
        editor.set_scene(boxes);
    }

    Vec3 top(std::string_view id) const { return object(id).position + Vec3(0.2, 0.5, 0.2); }
    void pick(std::string_view letters) {
        std::vector<ItemRef> items;
        for (const char letter : letters)
            items.push_back(item(std::string(1, letter)));
        editor.select(items);
    }
    std::string picked() const {
        std::string ids;
        for (std::size_t i = 0; i < scene().objects.size(); ++i)
            if (editor.selected({"objects", i})) ids += scene().objects[i].id;
        return ids;
    }
    std::string groups() const {
        std::string text;
        for (const Object& each : scene().objects)
            text += (each.group.empty() ? "-" : each.group) + " ";
        return text.substr(0, text.size() - 1);
    }
    std::string rows(SceneTree& tree) const {
        tree.update(editor);
        std::string text;
        for (const TreeRow& row : tree.rows())
            text += row.kind == TreeRow::Kind::group  ? "[" + tree.group(row).path + "]"
                    : row.kind == TreeRow::Kind::item ? item_id(scene(), row.item())
                    : row.kind == TreeRow::Kind::part ? std::to_string(row.part)
                                                      : "";
        return text;
    }
};

} // namespace

TEST_CASE("a click selects the group, and each further click goes inside", "[groups]") {
    GroupedEditor t({"keep/gate", "keep/gate", "keep", "keeper", "keeper"});
    for (const char* expected : {"abc", "ab", "a", "a"}) {
        t.click(t.top("a"));
        CHECK(t.picked() == expected);
    }
    t.click(t.top("b"));
    CHECK(t.picked() == "b");
    t.click(t.top("d"));
    CHECK(t.picked() == "de");
    t.pointer.shift = true;
    t.click(t.top("c"));
    CHECK(t.picked() == "abcde");
    t.click(t.top("e"));
    CHECK(t.picked() == "abc");
}

TEST_CASE("a click passes through a layer to the group within", "[groups]") {
    std::vector<std::string> groups(most_in_clicked_group + 1, "layer");
    groups[0] = groups[1] = "layer/door";
    GroupedEditor t(groups);
    t.click(t.top("a"));
    CHECK(t.picked() == "ab");
    t.editor.select({});
    t.click(t.top("c"));
    CHECK(t.picked() == "c");
}

TEST_CASE("an imported group that is most of a small level is a layer too", "[groups]") {
    GroupedEditor t({"world", "world", "world", "door", "door"});
    t.editor.edit("Set", [](Scene& scene) {
        for (Object& object : scene.objects)
            object.imported = "map/" + object.id;
    });
    t.click(t.top("a"));
    CHECK(t.picked() == "a");
    t.click(t.top("d"));
    CHECK(t.picked() == "de");
}

TEST_CASE("a drag moves a whole group with its routes, as one undo", "[groups]") {
    GroupedEditor t({"g", "g", ""});
    t.editor.edit("Set", [](Scene& scene) {
        scene.objects[1].motion.waypoints = {{-2, 3, 0}};
        scene.objects[1].hidden = true;
    });
    const Scene before = t.scene();
    t.drag(t.top("a"), t.top("a") + Vec3(0, 0, 2));
    CHECK(t.object("b").position == Vec3(-2, 0.5, 2));
    CHECK(t.object("b").motion.waypoints[0] == Vec3(-2, 3, 2));
    CHECK(t.object("c") == before.objects[2]);
    t.editor.run("edit.undo");
    CHECK(t.scene() == before);
}

TEST_CASE("a group drops to the ground as one", "[groups]") {
    GroupedEditor t({"g", "g", ""});
    t.editor.edit("Set", [](Scene& scene) {
        for (std::size_t i = 0; i < 3; ++i)
            scene.objects[i].position.y = 2.5 + static_cast<double>(i);
    });
    t.pick("abc");
    t.editor.run("edit.drop");
    CHECK(t.object("a").position.y == 0.5);
    CHECK(t.object("b").position.y == 1.5);
    CHECK(t.object("c").position.y == 0.5);
}

TEST_CASE("a group is saved apart from the number of the object's map", "[groups]") {
    Scene scene = GroupedEditor({"keep/gate"}).scene();
    scene.hazard.groups = {{"first"}, {"second"}};
    scene.objects[0].hazard.group = 1;
    CHECK(parse_scene(scene_text(scene)) == scene);
}

TEST_CASE("grouping nests whole groups, and ungrouping takes one level apart", "[groups]") {
    GroupedEditor t({"l/x/door", "l/x/door", "l/y/door", "l/x", "l/x", "l/y"});
    t.pick("abcd");
    t.editor.run("arrange.group");
    CHECK(t.groups() == "l/group/door l/group/door l/group/door-2 l/group l/x l/y");
    t.editor.run("arrange.ungroup");
    CHECK(t.groups() == "l/door l/door l/door-2 l l/x l/y");
    t.pick("a");
    t.editor.run("arrange.ungroup");
    CHECK(t.groups() == "l l/door l/door-2 l l/x l/y");
    Scene scene = t.scene();
    CHECK_THROWS_AS(rename_group(scene, "l/door", "x"), InputError);
    CHECK_THROWS_AS(rename_group(scene, "l/door", "a/b"), InputError);
    CHECK(rename_group(scene, "l/door", "gate") == "l/gate");
    CHECK(scene.objects[2].group == "l/door-2");
}

TEST_CASE("the copy of a whole group is a new group, and the copy of a member stays in its own", "[groups]") {
    GroupedEditor t({"l/g", "l/g/in", "l", "l"});
    t.pick("abc");
    SECTION("duplicate") {
        t.editor.run("edit.duplicate");
        CHECK(t.groups() == "l/g l/g/in l l l/g-2 l/g-2/in l");
    }
    SECTION("paste") {
        t.editor.run("edit.copy");
        t.editor.run("edit.paste");
        t.editor.run("edit.paste");
        CHECK(t.groups() == "l/g l/g/in l l g g/in - g-2 g-2/in -");
    }
    SECTION("repeat") {
        t.editor.edit("Set", [](Scene& scene) {
            scene.objects[0].motion.waypoints = {{0, 3, 0}};
            scene.objects[1].hazard.parent = "a";
        });
        const Scene before = t.scene();
        REQUIRE(repeat_selection(t.editor, 3, {0, 1, 5}));
        CHECK(t.groups() == "l/g l/g/in l l l/g-2 l/g-2/in l l/g-3 l/g-3/in l");
        CHECK(t.object("c-3").position == t.object("c").position + Vec3(0, 2, 10));
        CHECK(t.object("a-2").motion.waypoints[0] == Vec3(0, 4, 5));
        CHECK(t.object("b-2").hazard.parent == "a-2");
        CHECK(t.object("b-3").hazard.parent == "a-3");
        t.editor.run("edit.undo");
        CHECK(t.scene() == before);
    }
}

TEST_CASE("odd group paths lose no object", "[groups]") {
    GroupedEditor t({"/", "/x", "x/", "x//y", std::string(5000, '/')});
    SceneTree tree;
    t.rows(tree);
    CHECK(std::ranges::count(tree.rows(), TreeRow::Kind::item, &TreeRow::kind) == 5);
    t.editor.run("edit.select_all");
    for (const char* command : {"edit.duplicate", "arrange.group", "arrange.ungroup", "arrange.ungroup"})
        CHECK(t.editor.run(command));
    CHECK(t.scene().objects.size() == 10);
}

TEST_CASE("the list folds groups, searches through folds and unfolds to the selection", "[groups]") {
    std::vector<std::string> groups(40, "layer");
    groups[1] = groups[2] = "props/door";
    groups[3] = "";
    GroupedEditor t(groups);
    t.editor.registry.panels.part_rows = {
        [](const Editor&, std::size_t object) -> std::size_t { return object == 3 ? 2 : 0; },
        [](const Editor&, std::size_t, std::size_t part) {
            return PartRows::Row{part == 0 ? "lid" : "hinge"};
        }};
    SceneTree tree;
    CHECK(t.rows(tree) == "[layer][props]d");
    tree.search("box-39");
    CHECK(t.rows(tree) == "[layer]box-39");
    tree.search("hinge");
    CHECK(t.rows(tree) == "d1");
    tree.search("");
    CHECK(tree.reveal(t.editor, t.item("c")) == 5);
    CHECK(t.rows(tree) == "[layer][props][props/door]bcd");
    CHECK(tree.items_of(tree.rows()[2]) == std::vector{t.item("b"), t.item("c")});
}

TEST_CASE("waypoints start near the platform, can be dragged, and follow a typed position", "[route]") {
    GroupedEditor t({""});
    const auto change = [&](const std::function<void(Object&)>& edit) {
        t.editor.edit("Change", [&](Scene& scene) {
            change_item(scene, t.item("a"), [&](void* data) { edit(*static_cast<Object*>(data)); }, {});
        });
    };
    const auto waypoints = [&] { return t.object("a").motion.waypoints; };
    t.pick("a");
    change([&](Object& it) { append_value(t.editor, *motion_record().find("waypoints"), &it.motion); });
    t.drag({-4, 2.5, 0}, {-2, 2.5, 1});
    CHECK(waypoints() == std::vector{Vec3(-2, 2.5, 1)});
    t.drag({-2, 3.5, 1}, {-2, 4.5, 1});
    t.editor.run("route.add_waypoint");
    CHECK(waypoints() == std::vector{Vec3(-2, 3.5, 1), Vec3(0, 3.5, 1)});
    change([](Object& it) { it.position.x = 6; });
    CHECK(waypoints() == std::vector{Vec3(8, 3.5, 1), Vec3(10, 3.5, 1)});
    const std::vector<Line> lines = editor_diagram(t.editor).lines;
    CHECK(std::ranges::count(lines, std::vector<Vec3>{{6, 0.5, 0}, {8, 3.5, 1}, {10, 3.5, 1}},
                             &Line::points) == 1);
    change([](Object& it) { it.motion.pauses = {1, 2}; });
    change([](Object& it) { it.motion.waypoints.erase(it.motion.waypoints.begin()); });
    CHECK(t.object("a").motion.pauses == std::vector{2.0});
}

} // namespace pushback::test
