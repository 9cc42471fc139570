#include "app/editor/document/scene_delta.hpp"
#include "app/editor/items/item_changes.hpp"
#include "app/editor/items/new_values.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace pushback::test {
namespace {

/// Does what a user might, by the same calls that the window makes.
struct RandomUser {
    TestEditor& app;
    std::mt19937 random;

    std::size_t below(std::size_t count) { return random() % count; }
    Vec2 any_pixel() {
        return {static_cast<double>(100 + below(600)), static_cast<double>(100 + below(400))};
    }

    void select_some() {
        const std::vector<ItemRef> all = all_items(app.scene());
        std::vector<ItemRef> items;
        for (std::size_t n = 1 + below(5) / 3; n > 0 && !all.empty(); --n)
            items.push_back(all[below(all.size())]);
        app.editor.select(items);
    }
    void drag_a_grip() {
        static constexpr const char* tools[] = {"tool.select", "tool.move", "tool.rotate", "tool.size"};
        app.editor.run(tools[below(4)]);
        const std::vector<Grip> grips = selection_grips(app.editor, app.pointer.camera);
        app.drag_pixels(grips.empty() ? any_pixel() : grips[below(grips.size())].outline.back(), any_pixel());
    }
    void place() {
        const std::vector<Placeable>& all = app.editor.registry.placeables;
        if (!app.editor.run("add." + all[below(all.size())].id)) return;
        app.drag_pixels(any_pixel(), any_pixel());
        app.editor.run("tool.select");
    }
    void change_field(const Record& record, void* owner) {
        const Field& field = record.fields[below(record.fields.size())];
        if (!field.applies(owner) || field.kind == FieldKind::mesh) return;
        const std::size_t count = field.size(owner);
        if (field.holder != Holder::single && (count == 0 || below(3) == 0)) {
            append_value(app.editor, field, owner);
        } else if (field.holder != Holder::single && below(3) == 0) {
            field.erase(owner, below(count));
        } else if (field.kind == FieldKind::record) {
            change_field(*field.record, field.at(owner, below(count)));
        } else if (field.kind == FieldKind::choice) {
            const std::size_t choice = below(field.choices.size());
            if (field.choices[choice] != nullptr)
                field.set_number(field.at(owner, below(count)), static_cast<double>(choice));
        } else if (field.kind == FieldKind::text) {
            void* value = field.at(owner, below(count));
            field.set_text(value, field.text(value) + "\u58c1");
        } else if (field.kind != FieldKind::json) {
            field.set_number(field.at(owner, below(count)), field.clamp(static_cast<double>(below(40)) / 10),
                             static_cast<int>(below(field.components)));
        }
    }
    void act() {
        static constexpr const char* commands[] = {"edit.duplicate", "edit.delete", "edit.copy", "edit.paste",
                                                   "edit.cut",       "edit.drop",   "edit.hide", "edit.lock",
                                                   "edit.undo",      "edit.redo"};
        const std::size_t choice = below(5);
        if (choice == 0) {
            place();
            return;
        }
        select_some();
        if (choice == 1) app.editor.run(commands[below(std::size(commands))]);
        if (choice == 2) drag_a_grip();
        if (choice < 3 || app.editor.selection().empty()) return;
        const ItemRef item = app.editor.selection()[0];
        app.editor.edit("Change", [&](Scene& scene) {
            change_item(scene, item, [&](void* data) { change_field(item_record(item), data); }, ".");
        });
    }
};

} // namespace

TEST_CASE("random edits, all undone, give back the same file", "[undo]") {
    const unsigned seed = GENERATE(range(1U, 9U));
    CAPTURE(seed);
    TestEditor app;
    Scene start = load_scene(source_path("scenes/welcome.json"));
    if (seed > 6) {
        start = {};
        start.flat.field = {400, 300};
        app.pointer.camera = make_camera(View::two_d, {800, 600});
        app.pointer.camera.frame({{0, 0, 0}, {400, 300, 0}});
    }
    start.settings.frames = 5;
    start.expect.clear();
    app.editor.set_scene(start);
    const std::string original = scene_text(app.scene());
    RandomUser user{app, std::mt19937(seed)};
    for (int i = 0; i < 250; ++i) {
        user.act();
        if (i % 10 == 0) REQUIRE(scene_text(parse_scene(scene_text(app.scene()))) == scene_text(app.scene()));
    }
    const std::string edited = scene_text(app.scene());
    int steps = 0;
    while (app.editor.run("edit.undo"))
        ++steps;
    CHECK(steps > 60);
    CHECK(scene_text(app.scene()) == original);
    CHECK_FALSE(app.editor.document.dirty());
    for (int i = 0; i < steps; ++i)
        app.editor.run("edit.redo");
    CHECK(scene_text(app.scene()) == edited);
}

TEST_CASE("an undo step holds only the objects that it touched", "[undo]") {
    Scene before;
    before.objects.resize(10000);
    for (std::size_t i = 0; i < before.objects.size(); ++i)
        before.objects[i].id = std::to_string(i);
    Scene after = before;
    std::size_t held = 2;
    SECTION("a change") {
        after.objects[5000].position.x = 1;
    }
    SECTION("removals far apart") {
        std::erase_if(after.objects, [](const Object& o) { return o.id == "3" || o.id == "9000"; });
    }
    SECTION("an addition") {
        after.objects.emplace_back();
        held = 1;
    }
    const SceneDelta delta(before, after);
    CHECK(delta.objects_held() == held);
    CHECK((delta.undo(after) == before));
    CHECK((delta.redo(before) == after));
}

TEST_CASE("a document is dirty exactly when it is away from what was saved", "[undo]") {
    Document document;
    const auto name = [&](const char* text, const char* merge = "") {
        return document.replace("Name", std::make_shared<const Scene>(Scene{.name = text}), merge);
    };
    CHECK_FALSE(name(""));
    name("a", "drag");
    document.mark_saved({"a.json"});
    name("b", "drag");
    CHECK(document.dirty());
    document.undo();
    CHECK((document.scene().name == "a" && !document.dirty()));
    document.undo();
    name("c");
    CHECK(document.dirty());
    CHECK_FALSE(document.can_redo());
}

TEST_CASE("a drag that is refused at its end cannot be redone", "[undo]") {
    // With so many objects, a stick's length is not checked until the drag ends.
    Scene large;
    for (int i = 0; i < 201; ++i) {
        add_item(large, "objects", "box");
        large.objects.back().shape = Shape::make_box(Vec3(1));
    }
    const ItemRef hero = add_item(large, "movers", "hero");
    large.movers[hero.index].position = {0, 3, 0};
    large.movers[hero.index].shape = Shape::make_sphere(0.5);
    large.movers[hero.index].input = {{.stick = glm::dvec2(0.7, 0)}};
    TestEditor app;
    app.editor.set_scene(large);
    for (const double tilt : {0.6, 0.9})
        REQUIRE(app.editor.edit(
            "Change", [&](Scene& scene) { scene.movers[0].input[0].stick = glm::dvec2(0.7, tilt); },
            "ui:drag"));
    app.editor.document.end_merge();
    app.editor.update(0);
    CHECK((app.scene() == large));
    CHECK_FALSE(app.editor.document.can_redo());
    CHECK_FALSE(app.editor.document.dirty());
}

} // namespace pushback::test
