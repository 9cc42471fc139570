// A controller that the product has never heard of is traced, drawn, compared and audited.

#include "app/diagram/model/diagram.hpp"
#include "app/diagram/scene/picture.hpp"
#include "app/features/compare/comparison.hpp"
#include "core/analysis/audit/audit.hpp"
#include "core/analysis/reach/reach_card.hpp"
#include "core/analysis/words/step_words.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/scene_files.hpp"
#include "tests/support/toy_controller.hpp"

namespace pushback::test {

namespace {

/// The hero walks at a 0.2 m step, which `sweep` climbs and the toy does not.
Scene toy_scene(int stamina = 1'000'000, bool copyable = true) {
    Scene scene = step_scene(0.2);
    scene.movers[0].shape = Shape::make_box({0.6, 1.8, 0.6});
    scene.movers[0].controller = std::make_shared<ToyController>(stamina, copyable);
    return scene;
}

} // namespace

TEST_CASE("a toy controller is traced and explained", "[controller]") {
    const Scene scene = toy_scene();
    Simulation run(scene);
    run.run_to(59);
    FrameTrace trace;
    run.step(&trace);
    CHECK(run.frame().movers[0].state.position.x == Approx(2 - 0.3 - 0.01).margin(1e-5));
    REQUIRE(trace.movers[0].steps.size() == 2);
    CHECK(step_sentence(scene, trace.movers[0].steps[0]).text() ==
          "meets step after 0.000 m; it pushes back 0.050 m");
    CHECK(mentions(space_3d().explain(run, trace, 0).sentence.text(), "Stopped by step"));
    CHECK(mentions(input_error_of([&] { scene_text(scene); }), "\"toy\""));
}

TEST_CASE("a toy controller is drawn", "[controller]") {
    PictureMaker maker(toy_scene());
    const Diagram diagram = build_diagram(maker.input({.frame = 60, .step = 1}));
    const auto push = std::ranges::find(diagram.arrows, "XZ  step 0.050 m", &Arrow::label);
    REQUIRE(push != diagram.arrows.end());
    CHECK(push->to.x - push->from.x == Approx(-0.05).margin(1e-5));
    CHECK(diagram.solids[1].outline == diagram.palette.xz);
}

TEST_CASE("a toy controller is compared with sweep, and shows only its own settings", "[controller]") {
    TestEditor app;
    app.editor.set_scene(toy_scene());
    app.editor.playback.finish();
    REQUIRE(app.editor.run("analyse.pin"));
    const auto shown = [&](const char* key) {
        return !mover_ignores(app.scene().movers[0], *solver_record().find(key));
    };
    CHECK((shown("skin") && shown("acceleration")));
    CHECK_FALSE((shown("step_height") || shown("method")));

    app.editor.edit("Change", [](Scene& scene) { scene.movers[0].controller = nullptr; });
    app.editor.playback.finish();
    app.editor.update(0);
    CHECK((shown("step_height") && shown("method")));
    const GhostRun& toy = app.comparison.pinned();
    REQUIRE(toy.parting);
    CHECK(toy.parting->frame == 34); // 1.69 m at 0.05 m a frame
}

TEST_CASE("a toy controller is measured and audited", "[controller]") {
    Scene scene = toy_scene();
    const Mover& hero = scene.movers[0];
    CHECK(measure_reach({.shape = hero.shape, .controller = hero.controller}).step.value() <=
          hero.solver.skin);

    scene.objects = {block("ground", {-2, -1, -2}, {2, 0, 2}), block("north", {-3, 0, -3}, {3, 4, -2}),
                     block("south", {-3, 0, 2}, {3, 4, 3}),    block("east", {2, 0, -2}, {3, 4, 2}),
                     block("west", {-3, 0, -2}, {-2, 4, 2}),   block("lip", {1, 0, -2}, {2, 0.03, 2})};
    const auto kinds = [&] {
        std::set<FindingKind> found;
        for (const Finding& finding : audit_scene(scene, {.budget = 100'000}).findings) {
            found.insert(finding.kind);
            CHECK(finding.scene.movers[0].controller == hero.controller);
        }
        return found;
    };
    CHECK(kinds() == std::set{FindingKind::snag});
    scene.movers[0].controller = nullptr;
    CHECK(kinds().empty());
}

TEST_CASE("a checkpoint goes on to the same bits, whether or not the controller can be copied",
          "[controller]") {
    for (const bool copyable : {true, false}) {
        Simulation run(toy_scene(20, copyable));
        run.run_to(10);
        Simulation checkpoint = run;
        run.run_to(60);
        checkpoint.run_to(60);
        CHECK(run.frame().movers[0].state.position.x == Approx(20 * 0.05));
        CHECK(checkpoint.frame() == run.frame());
    }
    CHECK(mentions(input_error_of([] { audit_scene(toy_scene(20, false)); }), "cannot be copied"));
}

} // namespace pushback::test
