// Method `jolt` against programs that hold the real Jolt and nothing of Pushback's: see tests/jolt.
#include "core/scene/export/engine_export.hpp"
#include "tests/controllers/jolt_scenes.hpp"
#include "tests/support/paths.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <map>
#include <sstream>

namespace pushback::test {
namespace {

std::string plain_vector(const Vec3& v) {
    return fmt::format(" {} {} {} ", v.x, v.y, v.z);
}

std::string plain_shape(const Shape& shape) {
    if (shape.kind == ShapeKind::box) return "box" + plain_vector(shape.size / 2.0);
    if (shape.kind == ShapeKind::sphere) return fmt::format("sphere {}", shape.radius);
    if (shape.kind == ShapeKind::capsule)
        return fmt::format("capsule {} {}", shape.height / 2 - shape.radius, shape.radius);
    std::vector<Vec3> points = shape.points; // a floor here has three
    const Vec3 rise(0, shape.height, 0);
    if (shape.kind == ShapeKind::wall)
        points = {shape.from, shape.to, shape.to + rise, shape.from, shape.to + rise, shape.from + rise};
    if (shape.kind == ShapeKind::mesh)
        for (const auto& triangle : shape.mesh->triangles)
            for (const std::uint32_t corner : triangle)
                points.push_back(shape.mesh->vertices[corner]);
    std::string text =
        fmt::format("{} {}", shape.kind == ShapeKind::hull ? "hull" : "triangles", points.size());
    for (const Vec3& point : points)
        text += plain_vector(point);
    return text;
}

std::string plain_level(const Scene& scene) {
    std::string text = fmt::format("{}\n", scene.objects.size());
    for (const Object& object : scene.objects) {
        const Quat turn = object.pose().rotation;
        text += plain_shape(object.shape) + plain_vector(object.position) +
                fmt::format("{} {} {} {}", turn.x, turn.y, turn.z, turn.w) +
                plain_vector(object.motion.velocity) + plain_vector(glm::radians(object.motion.spin));
    }
    text += fmt::format("{}", scene.settings.rate) + plain_vector(scene.movers[0].position);
    glm::dvec2 stick(0);
    Buttons held = 0;
    for (int frame = 0; frame < scene.settings.frames; ++frame) {
        for (const InputKey& key : scene.movers[0].input) {
            if (key.frame != frame) continue;
            stick = key.stick.value_or(stick);
            held = key.buttons.value_or(held);
        }
        text += fmt::format("{} {} {} {} {}\n", stick.x, stick.y, held & 1, held >> 1 & 1, held >> 2 & 1);
    }
    return text;
}

std::string jolt_shell(const TempDir& folder, const std::string& command) {
    const int status =
        std::system(fmt::format("cd '{}' && {} >output 2>&1", folder.path().string(), command).c_str());
    std::string output = file_bytes(folder.path() / "output");
    INFO(output);
    REQUIRE(status == 0);
    return output;
}

void check_same_path(const TempDir& folder, const std::string& program, const Scene& scene) {
    folder.write("level", plain_level(scene));
    std::istringstream theirs(jolt_shell(folder, program + " <level"));
    const std::vector<MoverState> ours = jolt_path(scene);
    double furthest = 0;
    int other_ground = 0;
    for (std::size_t frame = 1; frame < ours.size(); ++frame) {
        Vec3 at;
        bool grounded = false;
        theirs >> at.x >> at.y >> at.z >> grounded;
        furthest = std::max(furthest, glm::distance(at, ours[frame].position));
        other_ground += grounded != ours[frame].grounded() ? 1 : 0;
    }
    CHECK(theirs.good());
    CHECK(furthest < 1e-3);
    CHECK(other_ground == 0);
}

std::map<std::string, Scene> jolt_courses() {
    const auto ramp = [](double rise) {
        return jolt_object(Shape::make_floor({{0, 0, 0}, {10, rise, 20}, {10, rise, -20}}), {1, 0, 0});
    };
    const TriangleMesh hill{{{0, 0, -3}, {0, 0, 3}, {4, 0, 3}, {4, 0, -3}, {2, 0.8, 0.5}},
                            {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}};
    std::map<std::string, Scene> courses{
        {"wall", jolt_scene({jolt_object(Shape::make_wall({0, 0, -2}, {4, 0, 2}, 3), {1, 0, 0})})},
        {"corner",
         jolt_scene({block("a", {2, 0, -5}, {3, 3, 5}), block("b", {-5, 0, 2}, {5, 3, 3})}, {0.8, 0.6})},
        {"stairs",
         jolt_scene({block("a", {2.03, 0, -2}, {5, 0.2, 2}), block("b", {3.03, 0, -2}, {4, 0.4, 2})})},
        {"step over the limit", jolt_scene({block("a", {2, 0, -9}, {5, 0.38, 9})})},
        {"tall step", jolt_scene({block("a", {2, 0, -9}, {5, 0.6, 9})}, {0.8, 0.6})},
        {"ramp", jolt_scene({ramp(5)})},
        {"steep ramp", jolt_scene({ramp(20)})},
        {"sphere", jolt_scene({jolt_object(Shape::make_sphere(1), {3, 0.9, 0.4})})},
        {"capsule", jolt_scene({jolt_object(Shape::make_capsule(0.5, 4), {3, 1, 0.4}, {20, 0, 0})})},
        {"hull", jolt_scene({jolt_object(Shape::make_hull(hill.vertices), {1, 0, 0})})},
        {"mesh", jolt_scene({jolt_object(Shape::make_mesh(hill), {1, 0, 0}, {0, 10, 0})})},
        {"lift", jolt_scene({jolt_platform({-9, -1, -9}, {9, 0, 9}, {1, 0.5, 0})}, {0, 0.5})},
        {"sinking lift", jolt_scene({jolt_platform({-9, -1, -9}, {9, 0, 9}, {0, -2, 0})}, {0, 0})},
        {"turntable", jolt_scene({jolt_platform({-6, -1, -9}, {12, 0, 9}, Vec3(0), 40)}, {0, 0})},
        {"pusher", jolt_scene({jolt_platform({-2, 0, -2}, {-1, 3, 2}, {2, 0, 0})}, {0, 0})},
        {"jump", jolt_scene({block("a", {2, 0, -2}, {5, 0.8, 2})})}};
    for (const char* name : {"lift", "sinking lift", "turntable"})
        courses[name].objects[0].position.y -= 5;
    courses["ramp"].movers[0].input.push_back({.frame = 60, .stick = glm::dvec2(0)});
    courses["jump"].movers[0].input.push_back({.frame = 10, .buttons = jump_button});
    courses["jump"].movers[0].input.push_back({.frame = 11, .buttons = 0});
    return courses;
}

/// It runs, turns, crouches under a beam, jumps late from a ledge and early on landing, and lets go.
Scene busy_jolt_scene(const Shape& shape, const Vec3& rotation, double rate) {
    Scene scene =
        jolt_scene({block("ledge", {-5, 0, -9}, {2, 2, 9}), block("roof", {-5, 3.4, 1}, {0, 4, 9})});
    scene.settings.rate = rate;
    const auto at = [&](double seconds) { return static_cast<int>(seconds * rate); };
    scene.settings.frames = at(6);
    Mover& hero = scene.movers[0];
    hero.shape = shape;
    hero.rotation = rotation;
    hero.position = {-1, 2.02 + bounds(shape, {Vec3(0), hero.pose().rotation}).max.y, 0};
    hero.solver = {.method = Method::jolt,
                   .skin = 0.02,
                   .snap = 0.1,
                   .acceleration = 30,
                   .friction = 12,
                   .air_control = 0.5};
    hero.character = {.walk_speed = 3,
                      .run_speed = 6,
                      .crouch_speed = 1.5,
                      .jump_height = 1,
                      .time_to_apex = 0.35,
                      .fall_multiplier = 1.7,
                      .max_fall_speed = 7,
                      .jump_cut = 0.4,
                      .coyote_time = 0.3,
                      .jump_buffer = 0.5,
                      .crouch_height = 1,
                      .turn_rate = 500};
    hero.input = {{.stick = glm::dvec2(0, 1), .buttons = crouch_button},
                  {.frame = at(1), .stick = glm::dvec2(1, 0), .buttons = 0},
                  {.frame = at(2.6), .buttons = jump_button},
                  {.frame = at(2.75), .buttons = 0},
                  {.frame = at(3), .buttons = jump_button | run_button},
                  {.frame = at(3.6), .stick = glm::dvec2(-0.3, -0.4)},
                  {.frame = at(5), .stick = glm::dvec2(0)}};
    return scene;
}

} // namespace

TEST_CASE("Method jolt goes where Jolt's sample goes", "[jolt]") {
    if (!have_jolt()) return;
    const TempDir folder;
    for (const auto& [name, scene] : jolt_courses()) {
        INFO(name);
        check_same_path(folder, "'" PUSHBACK_BINARY_DIR "/tests/jolt/plain_jolt'", scene);
    }
}

TEST_CASE("The file for Jolt compiles, and goes where method jolt goes", "[jolt]") {
    if (!have_jolt()) return;
    const std::vector<Scene> movers{jolt_scene(), busy_jolt_scene(Shape::make_capsule(0.3, 1.8), Vec3(0), 60),
                                    busy_jolt_scene(Shape::make_box({0.6, 1.7, 0.4}), {0, 30, 0}, 120),
                                    busy_jolt_scene(Shape::make_sphere(0.4), Vec3(0), 30)};
    const TempDir folder;
    std::string includes;
    std::string cases;
    for (std::size_t i = 0; i < movers.size(); ++i) {
        folder.write(fmt::format("{}.h", i), engine_source(movers[i], 0, Engine::jolt));
        includes +=
            fmt::format("#define PushbackCharacter C{0}\n#include \"{0}.h\"\n#undef PushbackCharacter\n", i);
        cases += fmt::format("if (*words[1] == '{0}') play<C{0}>();\n", i);
    }
    folder.write("game.cpp", includes +
                                 "#include \"tests/jolt/plain_game.hpp\"\nint main(int, char** words) {\n" +
                                 cases + "}\n");
    jolt_shell(folder, "sh '" PUSHBACK_BINARY_DIR "/tests/jolt/compile.sh' game.cpp -o game");

    for (std::size_t i = 0; i < movers.size(); ++i) {
        INFO("mover " << i);
        check_same_path(folder, fmt::format("./game {}", i), movers[i]);
    }
    std::map<std::string, Scene> courses = jolt_courses();
    courses["jump under a roof"] = courses["jump"];
    courses["jump under a roof"].objects.push_back(block("roof", {-9, 2.3, -9}, {1.6, 3, 9}));
    courses["jump from a lift"] = courses["lift"];
    courses["jump from a lift"].movers[0].input.push_back({.frame = 10, .buttons = jump_button});
    for (const auto& [name, scene] : courses) {
        INFO(name);
        check_same_path(folder, "./game 0", scene);
    }
}

} // namespace pushback::test
