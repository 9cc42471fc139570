#include "core/scene/export/engine_export.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"

namespace pushback::test {
namespace {

void check_engine_code(Engine engine, std::initializer_list<const char*> given,
                       std::initializer_list<const char*> lacking) {
    Scene scene = walking_scene();
    scene.movers[0].solver = {
        .skin = 0.02, .max_iterations = 7, .max_slope = 50, .step_height = 0.35, .snap = 0.25, .bounce = 0.5};
    const std::string code = engine_settings(scene, 0, engine);
    INFO(code);
    const std::size_t gaps = code.find("No equivalent");
    REQUIRE(gaps != std::string::npos);
    for (const char* line : given)
        CHECK(code.find(line) < gaps);
    for (const char* line : lacking)
        CHECK(code.find(line, gaps) != std::string::npos);
}

} // namespace

TEST_CASE("Each setting is exported under the engine's name, or listed as missing", "[engine]") {
    check_engine_code(Engine::godot,
                      {"shape.radius = 0.3", "shape.height = 1.8", "floor_max_angle = deg_to_rad(50.0)",
                       "floor_snap_length = 0.25", "safe_margin = 0.02", "max_slides = 7"},
                      {"step_height 0.35", "bounce 0.5"});
    check_engine_code(
        Engine::unity,
        {"radius = 0.3f", "height = 1.8f", "slopeLimit = 50.0f", "stepOffset = 0.35f", "skinWidth = 0.02f"},
        {"snap 0.25", "max_iterations 7", "bounce 0.5"});
    check_engine_code(Engine::jolt,
                      {"CapsuleShape(0.6f, 0.3f)", "mMaxSlopeAngle = JPH::DegreesToRadians(50.0f)",
                       "mCharacterPadding = 0.02f", "mMaxCollisionIterations = 7",
                       "mWalkStairsStepUp = JPH::Vec3(0, 0.35f, 0)",
                       "mStickToFloorStepDown = JPH::Vec3(0, -0.25f, 0)"},
                      {"bounce 0.5"});
}

TEST_CASE("A mover's name cannot break out of its comment", "[engine]") {
    Scene scene = walking_scene();
    scene.movers[0].id = "a\nquit()";
    CHECK(engine_settings(scene, 0, Engine::godot).find("\nquit()") == std::string::npos);
}

} // namespace pushback::test
