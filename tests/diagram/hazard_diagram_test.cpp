#include "app/diagram/scene/scene_diagram.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include <algorithm>

namespace pushback {
namespace {

Scene hazard_example(const std::string& name) {
    return load_scene(test::source_path("scenes/hazard/" + name + ".json"));
}

Diagram hazard_picture(const Scene& scene, int frame, const std::vector<std::string>& overlays = {}) {
    Simulation simulation(scene);
    simulation.run_to(frame - 1);
    FrameTrace trace;
    simulation.step(&trace);
    return build_diagram({.simulation = simulation, .trace = &trace, .overlays = {overlays}});
}

bool picture_says(const Diagram& diagram, const std::string& words) {
    const auto holds = [&](const std::string& text) { return text.find(words) != std::string::npos; };
    return std::ranges::any_of(diagram.labels, holds, &Label::text) ||
           std::ranges::any_of(diagram.notes, holds, &Note::text) ||
           std::ranges::any_of(diagram.arrows, holds, &Arrow::label);
}

} // namespace

TEST_CASE("the stealth level's picture gives each answer, under an overlay of its own", "[hazard]") {
    const Scene scene = hazard_example("stealth");
    const std::pair<const char*, const char*> parts[] = {
        {"no-sight", "hero is behind crate"},
        {"no-zones", "hero at 0x000100: group 0 (yard), between zones 0 (approach) and 1 (porch)"},
        {"no-traps", "door-sensor"},
        {"no-probes", "Stops in sandbags"}};
    for (const auto& [off, words] : parts) {
        CAPTURE(words);
        CHECK(picture_says(hazard_picture(scene, 266), words));
        CHECK_FALSE(picture_says(hazard_picture(scene, 266, {off}), words));
    }
}

TEST_CASE("objects are coloured by attribute, and faded for a role that passes through", "[hazard]") {
    Scene scene = hazard_example("roles");
    scene.hazard.view = {};
    const Diagram plain = hazard_picture(scene, 1);
    scene.hazard.view.colour_by = "staff";
    const Diagram coloured = hazard_picture(scene, 1);
    for (std::size_t object = 0; object < scene.objects.size(); ++object)
        CHECK((coloured.solids[object].color != plain.solids[object].color) ==
              (scene.objects[object].id == "barrier"));

    scene.hazard.view = {"", Role::enemy};
    const Diagram as_enemy = hazard_picture(scene, 1);
    for (std::size_t object = 0; object < scene.objects.size(); ++object) {
        const std::string& id = scene.objects[object].id;
        CHECK((as_enemy.solids[object].color.a < 0.1F) == (id == "barrier" || id == "net"));
    }
}

TEST_CASE("an absent floor is not drawn, and a wall that is off says so", "[hazard]") {
    const Scene scene = hazard_example("dynamic");
    CHECK(hazard_picture(scene, 199).solids[2].color.a == 0);
    CHECK(hazard_picture(scene, 200).solids[2].color.a == 1);
    CHECK_FALSE(picture_says(hazard_picture(scene, 69), "gate: off"));
    CHECK(picture_says(hazard_picture(scene, 70), "gate: off"));
}

TEST_CASE("culling, a box's frame, and u and v are drawn with their numbers", "[hazard]") {
    Scene scene = hazard_example("culling");
    CHECK(hazard_picture(scene, 1).polygons.size() == 4);
    scene.settings.culling.method = Culling::none;
    CHECK(picture_says(hazard_picture(scene, 1), "48 of 48"));
    const Diagram distances = hazard_picture(hazard_example("distances"), 1);
    for (const char* words :
         {"centre (0.000, 0.000, 2.000)", "nearest (0.000, 0.000, 0.500)", "u = 0.500", "v = 0.250"})
        CHECK(picture_says(distances, words));

    const Scene into_box = load_scene(test::source_path("scenes/character/step-over-limit.json"));
    CHECK(picture_says(hazard_picture(into_box, into_box.settings.frames, {"local-frame"}),
                       "In its own frame"));
    CHECK(picture_says(hazard_picture(into_box, into_box.settings.frames, {"culling"}), "Tree. Candidates"));
}

} // namespace pushback
