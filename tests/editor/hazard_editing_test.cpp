#include "app/editor/items/children.hpp"
#include "app/editor/items/handles.hpp"
#include "app/features/application.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include <algorithm>

namespace pushback {
namespace {

struct HazardBench : Application {

    HazardBench() { editor.set_scene({}); }

    ItemRef place(const std::string& id, const Vec3& at, const Vec3& to) {
        const auto placeable = std::ranges::find(editor.registry.placeables, id, &Placeable::id);
        REQUIRE(placeable != editor.registry.placeables.end());
        std::vector<ItemRef> placed;
        REQUIRE(editor.edit("Add", [&](Scene& scene) { placed = placeable->place(scene, {at, to}); }));
        return placed.front();
    }
    ItemRef place(const std::string& id, const Vec3& at) { return place(id, at, at); }

    void run_on(std::vector<ItemRef> items, const char* command) {
        editor.select(std::move(items));
        REQUIRE(editor.run(command));
    }

    void drag(const ItemRef& item, const std::string& name, const Vec3& to) {
        editor.playback.finish();
        const std::vector<Handle> handles = item_handles(editor, item);
        const auto handle = std::ranges::find(handles, name, &Handle::name);
        REQUIRE(handle != handles.end());
        REQUIRE(editor.edit("Drag", [&](Scene& scene) { handle->drag(scene, to); }));
    }

    const Frame& frame(int number = 0) {
        editor.playback.seek(number);
        editor.playback.finish();
        return editor.playback.simulation().frame();
    }
};

} // namespace

TEST_CASE("everything of the hazard world can be placed, saved and undone", "[hazard]") {
    HazardBench bench;
    int placed = 0;
    for (const Placeable& placeable : bench.editor.registry.placeables)
        if (placeable.group == "Probes" || placeable.group == "Hazard world")
            bench.place(placeable.id, Vec3(++placed, 0, 0), {20, 0, 3});
    CHECK(placed == 11);
    CHECK(parse_scene(scene_text(bench.editor.scene())) == bench.editor.scene());
    while (bench.editor.document.can_undo())
        bench.editor.document.undo();
    CHECK(bench.editor.scene() == Scene{});
}

TEST_CASE("dragging a probe's or a guard's handle changes the answer", "[hazard]") {
    HazardBench bench;
    bench.place("fence", {0, 0, -5}, {0, 0, 5});
    const ItemRef probe = bench.place("near-walls", {0.75, 0, 0});
    CHECK(bench.frame().hazard.probes[0].reaction == Vec3(0));
    bench.drag(probe, "Keep off", {0.75, 1, -1});
    CHECK(bench.frame().hazard.probes[0].reaction == Vec3(0.25, 0, 0));

    bench.place("mover", {3, 0, 0});
    const ItemRef guard = bench.place("guard", {-3, 0, 0}, {-3, 0, 9});
    CHECK(bench.frame().hazard.looks[0].sighting.verdict == SightVerdict::outside_cone);
    bench.drag(guard, "Sight range and facing", {4, 1.5, 0});
    CHECK(bench.frame().hazard.looks[0].sighting.verdict == SightVerdict::seen);
}

TEST_CASE("a trap wired to a wall lets a mover through", "[hazard]") {
    HazardBench bench;
    bench.place("floor", {-9, 0, -9}, {9, 0, 9});
    bench.place("mover", {-4, 0, 0});
    const ItemRef wall = bench.place("wall", {0, 0, -5}, {0, 0, 5});
    const ItemRef trap = bench.place("trap", {-2, 0, 0});
    CHECK(bench.frame(200).movers[0].state.position.x < 0);
    bench.run_on({trap, wall}, "hazard.wire");
    CHECK(bench.frame(200).movers[0].state.position.x > 2);
}

TEST_CASE("zones that touch become neighbours, and zones of two groups are linked", "[hazard]") {
    HazardBench bench;
    const ItemRef first = bench.place("zone", {0, 0, 0}, {4, 0, 4});
    bench.place("zone", {4, 0, 0}, {8, 0, 4});
    const ItemRef apart = bench.place("zone", {-9, 0, 0}, {-5, 0, 4});
    bench.place("route", {7, 0, 1}, {-6, 0, 1});
    CHECK(bench.frame().hazard.probes[0].route.empty());
    bench.editor.edit("Group", [](Scene& scene) { scene.hazard.zones[2].group = 1; });
    bench.run_on({first, apart}, "hazard.join");
    CHECK(bench.editor.scene().hazard.zones[0].links.size() == 1);
    CHECK(bench.frame().hazard.probes[0].route == std::vector{1, 0, 2});
    bench.drag(first, "Width", {3, 0, 2});
    CHECK(bench.editor.scene().hazard.zones[0].position.x == 1.5);
    CHECK(bench.editor.scene().hazard.zones[0].width == 3);
}

TEST_CASE("a model gets a hidden collider, which is measured and goes with it", "[hazard]") {
    HazardBench bench;
    const ItemRef model = bench.place("sphere", {0, 0, 0});
    const ItemRef other = bench.place("sphere", {3, 0, 0});
    bench.run_on({model}, "hazard.hidden-collider");
    bench.place("line", {-3, -0.1, 0.45}, {1, -0.1, 0.45});
    CHECK(bench.frame().hazard.probes[0].hits.at(0).point.x == Approx(-0.5));
    const ItemRef collider{"objects", 2};
    bench.run_on({collider, other}, "hazard.measure");
    CHECK(bench.frame().hazard.probes[1].distance == Approx(2));
    bench.run_on({model, other}, "hazard.attach");
    CHECK(with_children(bench.editor.scene(), {other}) == std::vector{other, model, collider});
    bench.run_on({other, collider}, "hazard.attach"); // a loop, which is refused
    CHECK(bench.editor.scene().objects[1].hazard.parent.empty());
}

} // namespace pushback
