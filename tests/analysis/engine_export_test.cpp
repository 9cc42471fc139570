#include "core/scene/export/engine_export.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/dice.hpp"

namespace pushback::test {
namespace {

void check_engine_code(Engine engine, std::initializer_list<const char*> given,
                       std::initializer_list<const char*> lacking) {
    Scene scene = walking_scene();
    scene.movers[0].solver = {
        .skin = 0.02, .max_iterations = 7, .max_slope = 50, .step_height = 0.35, .snap = 0.25, .bounce = 0.5};
    scene.movers[0].character = {.walk_speed = 5, .jump_height = 2, .time_to_apex = 0.5};
    const std::string code = engine_source(scene, 0, engine);
    INFO(code);
    const std::size_t gaps = code.find("Not carried over");
    REQUIRE(gaps != std::string::npos);
    CHECK(code.find('@') == std::string::npos);
    for (const char* line :
         {" RADIUS = 0.3", " HEIGHT = 1.8", "MAX_SLOPE = 50", "STEP_HEIGHT = 0.35", "SKIN = 0.02",
          "SNAP = 0.25", "WALK_SPEED = 5", "JUMP_SPEED = 8", "GRAVITY = 16"})
        CHECK(code.find(line) < gaps);
    for (const char* line : given)
        CHECK(code.find(line) < gaps);
    for (const char* line : lacking)
        CHECK(code.find(line, gaps) != std::string::npos);
}

float engine_constant(const std::string& code, const std::string& name) {
    const std::size_t at = code.find("float " + name + " = ");
    REQUIRE(at != std::string::npos);
    return std::stof(code.substr(code.find('=', at) + 1));
}

} // namespace

TEST_CASE("Each setting is exported, or listed as missing", "[engine]") {
    check_engine_code(Engine::unity, {"NOT RUN", "class PushbackCharacter : MonoBehaviour", "body.Move("},
                      {"max_iterations 7", "bounce 0.5"});
    check_engine_code(Engine::jolt, {"MAX_ITERATIONS = 7"}, {"bounce 0.5"});
}

TEST_CASE("Unity is given no value that it refuses", "[engine]") {
    Dice dice(16);
    for (int round = 0; round < 200; ++round) {
        Scene scene = walking_scene();
        Mover& hero = scene.movers[0];
        const Vec3 size = dice.between(Vec3(0.1), Vec3(2)) * dice.one_of({1e-6, 0.1, 1.0});
        hero.shape = dice.one_of({Shape::make_sphere(size.x), Shape::make_box(size),
                                  Shape::make_capsule(size.x, 2 * size.x + size.y)});
        hero.solver.step_height = dice.one_of({0.0, 0.3, 50.0});
        hero.solver.skin = dice.one_of({0.0, 0.01});
        hero.solver.acceleration = dice.one_of({0.0, 1e300});
        hero.character.crouch_height = dice.one_of({0.0, 0.01, 9.0});
        scene.settings.rate = dice.one_of({0.001, 60.0, 1e6});
        const std::string code = engine_source(scene, 0, Engine::unity);
        const float radius = engine_constant(code, "RADIUS");
        const float height = engine_constant(code, "HEIGHT");
        const float crouch = engine_constant(code, "CROUCH_HEIGHT");
        const float step = engine_constant(code, "STEP_HEIGHT");
        const float rate = engine_constant(code, "RATE");
        CHECK((radius > 0 && height >= 2 * radius && step <= height));
        CHECK((crouch == 0 || (crouch >= 2 * radius && crouch <= height)));
        CHECK((engine_constant(code, "SKIN") >= 1e-4F && rate >= 0.1F && rate <= 10000));
        CHECK(std::isfinite(engine_constant(code, "ACCELERATION")));
        CHECK((step < static_cast<float>(hero.solver.step_height)) ==
              (code.find("//   step_height") != std::string::npos));
    }
}

TEST_CASE("A mover's name cannot break out of its comment", "[engine]") {
    for (const std::string line_break : {"\n", "\xE2\x80\xA8"}) {
        Scene scene = walking_scene();
        scene.movers[0].id = "a" + line_break + "quit()";
        CHECK(engine_source(scene, 0, Engine::unity).find(line_break + "quit()") == std::string::npos);
    }
}

} // namespace pushback::test
