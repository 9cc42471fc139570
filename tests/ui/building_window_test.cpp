// A level is grey-boxed from nothing, and then walked.
#include "core/scene/fields/items.hpp"
#include "pushback/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/ui/driver.hpp"

#include <utility>

namespace pushback::test {
namespace {

/// The only way to the window. Each click, drag, notch of the wheel, shortcut and typed word is one action.
class CountedHands {
public:
    explicit CountedHands(Driver& ui) : ui_(ui) {}

    int actions() const { return actions_; }
    void button(const char* name) { counted().click(name); }
    void shortcut(const char* keys) { counted().press(keys); }
    void type(const char* word) { counted().type(word); }
    void zoom_out() { counted().click_at(ui_.centre("view:perspective"), 5); }
    void click(const Vec3& point) { counted().click_at(ui_.pixel_of(point)); }
    void drag(const Vec3& from, const Vec3& to) { counted().drag(ui_.pixel_of(from), ui_.pixel_of(to)); }
    void draw(const char* tool, const Vec3& from, const Vec3& to, double height) {
        button(tool);
        drag(from, to);
        click(to + Vec3(0, height, 0));
    }

private:
    Driver& counted() {
        ++actions_;
        return ui_;
    }

    Driver& ui_;
    int actions_ = 0;
};

/// Along X: a room, its doorway, stairs, a gap between two platforms, a ramp down, and a lift to a ledge.
void build_course(CountedHands& hands) {
    hands.shortcut("ctrl+n");
    hands.button("perspective/Maximise");
    hands.zoom_out();
    hands.zoom_out();
    hands.button("add.floor");
    hands.drag({-10, 0, -3}, {8, 0, 2});
    hands.button("add.mover");
    hands.click({-8, 0, 0});
    hands.button("add.wall");
    for (const Vec3& corner :
         {Vec3(-6, 0, 1.5), Vec3(-6, 0, -2), Vec3(-9, 0, -2), Vec3(-9, 0, 1.5), Vec3(-6, 0, 1.5)})
        hands.click(corner);
    hands.button("add.doorway");
    hands.click({-6, 1, 0});
    hands.draw("add.stairs", {-5, 0, 0.75}, {-3, 0, -0.75}, 1);
    hands.draw("add.box", {-1.5, 0, 0.75}, {-3, 0, -0.75}, 1);
    hands.draw("add.box", {1.5, 0, 0.75}, {0, 0, -0.75}, 1);
    hands.draw("add.ramp", {3.5, 0, 0.75}, {1.5, 0, -0.75}, 1);
    hands.draw("add.lift", {4.5, 0, 0.75}, {6, 0, -0.75}, 2.5);
    hands.draw("add.box", {7.5, 0, 0.75}, {6, 0, -0.75}, 2.5);
}

void check_course(const Scene& scene) {
    struct Expected {
        const char* id;
        ShapeKind kind;
        Vec3 low, high;
    };
    using enum ShapeKind;
    const std::vector<Expected> expected{{"floor", floor, {-10, 0, -3}, {8, 0, 2}},
                                         {"wall", wall, {-6, 0, 0.5}, {-6, 2.5, 1.5}},
                                         {"wall-2", wall, {-9, 0, -2}, {-6, 2.5, -2}},
                                         {"wall-3", wall, {-9, 0, -2}, {-9, 2.5, 1.5}},
                                         {"wall-4", wall, {-9, 0, 1.5}, {-6, 2.5, 1.5}},
                                         {"wall-5", wall, {-6, 0, -2}, {-6, 2.5, -0.5}},
                                         {"wall-lintel", wall, {-6, 2, -0.5}, {-6, 2.5, 0.5}},
                                         {"stairs", stairs, {-5, 0, -0.75}, {-3, 1, 0.75}},
                                         {"box", box, {-3, 0, -0.75}, {-1.5, 1, 0.75}},
                                         {"box-2", box, {0, 0, -0.75}, {1.5, 1, 0.75}},
                                         {"ramp", ramp, {1.5, 0, -0.75}, {3.5, 1, 0.75}},
                                         {"lift", box, {4.5, 0, -0.75}, {6, 0.2, 0.75}},
                                         {"box-3", box, {6, 0, -0.75}, {7.5, 2.5, 0.75}}};
    REQUIRE(scene.objects.size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const Object& object = scene.objects[i];
        const Aabb filled = bounds(object.shape, object.pose());
        INFO(expected[i].id);
        CHECK(object.id == expected[i].id);
        CHECK(object.shape.kind == expected[i].kind);
        CHECK(glm::distance(filled.min, expected[i].low) < 1e-6);
        CHECK(glm::distance(filled.max, expected[i].high) < 1e-6);
    }
}

/// Plays it as a person would, and returns what the mover stood on for ten frames or more, in order.
std::vector<std::string> play_course(Scene scene, bool jumps) {
    scene.settings.frames = 1500;
    std::vector<InputKey>& input = scene.movers.at(0).input;
    const auto lift_id = static_cast<ColliderId>(find_item(scene, "lift").value().index);
    const auto when = [&](const auto& happens, InputKey key) {
        Simulation run(scene);
        while (!run.finished() && (run.frame().number <= input.back().frame ||
                                   !happens(run.frame().movers[0].state.position,
                                            run.world().collider(lift_id).pose.position.y)))
            run.step();
        key.frame = run.frame().number;
        input.push_back(key);
    };
    const InputKey stop{.velocity = Vec3(0)};
    const InputKey go{.velocity = Vec3(2, 0, 0)};
    if (jumps) when([](const Vec3& at, double) { return at.x > -1.6; }, {.jump = 4.5});
    when([](const Vec3& at, double) { return at.x > 4; }, stop);
    when([](const Vec3&, double lift) { return lift < 0.11; }, go);
    when([](const Vec3& at, double) { return at.x > 5.2; }, stop);
    when([](const Vec3&, double lift) { return lift > 2.39; }, go);
    when([](const Vec3& at, double) { return at.x > 6.7; }, stop);
    std::vector<std::string> stood_on;
    ColliderId ground = no_collider;
    int frames = 0;
    for (Simulation run(scene); !run.finished(); run.step()) {
        const MoverState& state = run.frame().movers[0].state;
        if (!state.grounded()) continue;
        frames = std::exchange(ground, state.support.collider) == state.support.collider ? frames + 1 : 1;
        if (frames == 10) stood_on.push_back(scene.objects.at(ground).id);
    }
    return stood_on;
}

} // namespace

TEST_CASE("a room, a doorway, stairs, a gap, a ramp and a lift take under 40 actions", "[building]") {
    Driver ui;
    ui.start();
    CountedHands hands(ui);
    build_course(hands);
    hands.shortcut("ctrl+s");
    hands.type("course");
    hands.shortcut("Return");
    CHECK(hands.actions() < 40);

    const Scene saved = load_scene(ui.folder().path() / "course.json");
    check_course(saved);
    using Ids = std::vector<std::string>;
    CHECK(play_course(saved, true) ==
          Ids{"floor", "stairs", "box", "box-2", "ramp", "floor", "lift", "box-3"});
    CHECK(play_course(saved, false) == Ids{"floor", "stairs", "box", "floor"});
}

} // namespace pushback::test
