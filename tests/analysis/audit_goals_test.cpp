#include "core/analysis/audit/audit.hpp"
#include "core/analysis/audit/fixes.hpp"
#include "core/analysis/expect/expectations.hpp"
#include "core/analysis/reach/reach_card.hpp"
#include "tests/analysis/audit_rooms.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// With the default character, and then with each profile that is shipped.
std::vector<Mover> shipped_heroes() {
    std::vector<Mover> heroes = test::AuditRoom().scene.movers;
    for (const auto& entry : std::filesystem::directory_iterator(test::source_path("scenes/profiles")))
        heroes.push_back(
            parse_scene(
                R"({"format": "pushback-scene", "version": 1, "movers": [{"id": "hero", "profile": ")" +
                    entry.path().filename().string() + R"("}]})",
                entry.path().parent_path() / "course.json")
                .movers[0]);
    return heroes;
}

ReachCard card_of(const Mover& hero) {
    return measure_reach({.shape = hero.shape, .solver = hero.solver, .character = hero.character});
}

/// Two platforms over a pit, turned about Y. The goal is too far along the second to be touched in the air.
Scene jump_course(const Mover& hero, double gap, double rise, double yaw = 0) {
    constexpr double length = 8;
    const Quat turn = rotation_from_degrees({0, yaw, 0});
    Scene scene;
    for (const Vec3& top : {Vec3(-length / 2, 0, 0), Vec3(gap + length / 2, rise, 0)}) {
        Object& block = scene.objects.emplace_back();
        block.id = scene.objects.size() == 1 ? "near" : "far";
        block.shape = Shape::make_box({length, 6, 2});
        block.position = turn * (top - Vec3(0, 3, 0));
        block.rotation.y = yaw;
    }
    scene.movers = {hero};
    scene.movers[0].position = turn * Vec3(-3, hero.shape.height / 2 + hero.solver.skin, 0);
    scene.goals = {{"flag", turn * Vec3(gap + length - 1, rise + 0.5, 0)}};
    scene.pits = {{"void", {0, -5, 0}, Vec3(0), {200, 2, 200}}};
    return scene;
}

Outcome outcome_on_its_own(const Finding& finding) {
    return judge_scene(parse_scene(scene_text(finding.scene))).at(0).outcome;
}

bool reaches_goal(const Scene& scene) {
    const AuditReport report = audit_scene(scene);
    CHECK(report.end == AuditEnd::complete);
    return report.goals.at(0).touched();
}

/// The first finding, which must be about a goal and fail on its own.
Finding goal_finding(const Scene& scene, FindingKind kind) {
    const AuditReport report = audit_scene(scene);
    REQUIRE(!report.findings.empty());
    REQUIRE(report.findings[0].kind == kind);
    CHECK(outcome_on_its_own(report.findings[0]) == Outcome::failed);
    return report.findings[0];
}

/// The metres in "... is 0.12 m too high".
double lacking(const Finding& finding, const std::string& words) {
    const std::string text = finding.detail.text();
    INFO(finding_text(finding));
    REQUIRE(test::mentions(text, words));
    return std::stod(text.substr(text.find(" is ") + 4));
}

test::AuditRoom room_with_goal(const Vec3& position) {
    test::AuditRoom room;
    room.scene.goals = {{"flag", position, 0.2}};
    return room;
}

} // namespace

TEST_CASE("the search makes the jumps that the reach card allows, and no others", "[audit][goals]") {
    const std::vector<Mover> heroes = shipped_heroes();
    REQUIRE(heroes.size() == 4);
    for (const Mover& hero : heroes) {
        const ReachCard card = card_of(hero);
        const double gap = card.running_gap.value();
        const double ledge = card.ledge.value();
        for (const double yaw : {0.0, 117.0}) {
            INFO(hero.profile.file << " at " << yaw << " degrees: gap " << gap << ", ledge " << ledge);
            CHECK(reaches_goal(jump_course(hero, 0.95 * gap, 0, yaw)));
            CHECK(reaches_goal(jump_course(hero, 0, 0.95 * ledge, yaw)));
            CHECK_FALSE(reaches_goal(jump_course(hero, 1.05 * gap, 0, yaw)));
            CHECK_FALSE(reaches_goal(jump_course(hero, 0, 1.05 * ledge, yaw)));
        }
    }
}

TEST_CASE("with no steering in the air, a ledge is met at the top of a long run", "[audit][goals]") {
    Mover hero = test::AuditRoom().scene.movers[0];
    hero.solver = {.acceleration = 10, .air_control = 0};
    hero.solver.foot = Foot::flat;
    hero.character = {.run_speed = 4, .jump_height = 3};
    for (const double yaw : {0.0, 112.0, 165.0})
        CHECK(reaches_goal(jump_course(hero, 0, 0.95 * card_of(hero).ledge.value(), yaw)));
}

TEST_CASE("a forbidden goal comes with a run that gets there, by any method", "[audit][goals]") {
    for (const Method method : {Method::sweep, Method::iterate, Method::single_pass})
        for (Mover hero : shipped_heroes()) {
            hero.solver.method = method;
            INFO(hero.profile.file << " by " << controller_of(hero).info().name);
            Scene scene = jump_course(hero, 0.9 * card_of(hero).running_gap.value(), 0);
            scene.movers[0].takes = {{"old"}};
            scene.goals[0].reach = false;
            const Scene shown = goal_finding(scene, FindingKind::reachable).scene;
            CHECK(shown.movers[0].character == hero.character);
            CHECK(shown.movers[0].profile.file.empty());
            CHECK(shown.movers[0].takes.empty());
            CHECK(std::ranges::none_of(shown.movers[0].input,
                                       [](const InputKey& it) { return it.velocity.has_value(); }));
            Simulation run(shown);
            run.run_to(shown.settings.frames);
            CHECK(separation(hero.shape, {run.frame().movers[0].state.position}, Shape::make_sphere(0.5),
                             {scene.goals[0].position})
                      .distance < 1e-9);
        }
}

TEST_CASE("an unreachable goal says what is lacking", "[audit][goals]") {
    const Mover hero = test::AuditRoom().scene.movers[0];
    const ReachCard card = card_of(hero);
    const auto lack = [](const Scene& scene, const char* words) {
        return lacking(goal_finding(scene, FindingKind::unreachable), words);
    };
    CHECK(std::abs(lack(jump_course(hero, 0, *card.ledge + 0.3), "too high") - 0.3) < 0.02);
    CHECK(std::abs(lack(jump_course(hero, *card.running_gap + 1, 0), "too long") - 1) < 0.15);
    test::AuditRoom narrow =
        room_with_goal({2.6, 0.5, -2.5}).box({0.8, 0, -3}, {1, 3, 0}).box({0.8, 0, 0.5}, {1, 3, 3});
    CHECK(std::abs(lack(narrow.scene, "too narrow") - (*card.door - 0.5)) < 0.011);
    test::AuditRoom low = room_with_goal({2.6, 0.5, -2.5}).box({0.6, 1.2, -3}, {1, 3, 3});
    CHECK(std::abs(lack(low.scene, "too low") - (*card.ceiling - 1.2)) < 0.011);
    low.scene.movers[0].character.crouch_height = 1;
    CHECK(reaches_goal(low.scene));
}

TEST_CASE("a goal overhead is missed by what the jump lacks", "[audit][goals]") {
    constexpr double top_of_head = 0.01 + 1.8 + 1.25;
    const AuditReport report = audit_scene(room_with_goal({1, top_of_head + 0.2 + 0.4, 1}).scene);
    CHECK(std::abs(report.goals.at(0).distance - 0.4) < 0.02);
    CHECK(reaches_goal(room_with_goal({1, top_of_head + 0.2 - 0.05, 1}).scene));
}

TEST_CASE("one-way platforms are climbed from below", "[audit][goals]") {
    test::AuditRoom room = room_with_goal({0, 5.8, 0});
    for (Object& wall : room.scene.objects)
        wall.shape.height = 9;
    room.floor(-3, 3, -3, 3, 2).floor(-3, 3, -3, 3, 4);
    room.scene.movers[0].character.jump_height = 2.2;
    CHECK_FALSE(reaches_goal(room.scene));
    room.scene.objects.rbegin()[0].one_way = room.scene.objects.rbegin()[1].one_way = true;
    const AuditReport report = audit_scene(room.scene);
    CHECK(report.goals.at(0).touched());
    CHECK(std::ranges::none_of(report.findings,
                               [](const Finding& it) { return it.kind == FindingKind::penetration; }));
}

TEST_CASE("no way need lead on from the last goal, and one must from the others", "[audit][goals]") {
    Scene scene = test::AuditRoom(0, 1.5).pit(2.5).scene;
    scene.goals = {{"key", {-2, 0.5, -2}}, {"exit", {1.75, -2, 1.75}}};
    CHECK(audit_scene(scene).findings.empty());
    std::ranges::reverse(scene.goals);
    CHECK(audit_scene(scene).findings.at(0).kind == FindingKind::stuck);
}

TEST_CASE("a moving platform is ridden over a gap that no jump clears", "[audit][goals]") {
    Scene scene = jump_course(test::AuditRoom().scene.movers[0], 30, 0);
    Object& ferry = scene.objects.emplace_back();
    ferry.id = "ferry";
    ferry.shape = Shape::make_box({2, 0.5, 2});
    ferry.position = {27, -0.25, 0};
    ferry.motion.waypoints = {{3, -0.25, 0}};
    ferry.motion.speed = 4;
    scene.goals[0].reach = false;
    goal_finding(scene, FindingKind::reachable);
}

TEST_CASE("the audit waits for a platform that pauses, and stays on through the pause", "[audit][goals]") {
    Scene scene = jump_course(test::AuditRoom().scene.movers[0], 30, 0);
    scene.settings.rate = 30;
    Object& ferry = scene.objects.emplace_back();
    ferry.id = "ferry";
    ferry.shape = Shape::make_box({2, 0.5, 2});
    ferry.position = {27, -0.25, 0};
    ferry.motion = {.waypoints = {{3, -0.25, 0}}, .speed = 4, .pause = 45, .pauses = {20}, .ease = 1};
    scene.goals[0].reach = false;
    goal_finding(scene, FindingKind::reachable);
}

TEST_CASE("a mover that starts over a pit is refused", "[audit]") {
    Scene scene = jump_course(test::AuditRoom().scene.movers[0], 4, 0);
    scene.movers[0].position.x = 2;
    CHECK(test::mentions(test::input_error_of([&] { audit_scene(scene); }), "into a pit"));
}

TEST_CASE("a search that ran out of budget claims nothing of a goal", "[audit][goals]") {
    Scene scene = jump_course(test::AuditRoom().scene.movers[0], 2, 0);
    const AuditReport report = audit_scene(scene, {.budget = 200});
    REQUIRE(report.end == AuditEnd::budget);
    CHECK(test::mentions(finding_text(report.findings.at(0)), "before the budget ran out"));
    CHECK(test::mentions(audit_json(report, {report.findings.size(), ""}), R"("certain":false)"));
    scene.goals[0].reach = false;
    CHECK(test::mentions(goal_words(audit_scene(scene, {.budget = 200}).goals.at(0), report.end).text(),
                         "not shown to be safe"));
}

TEST_CASE("bots take the character's numbers, or those of velocity keys", "[audit]") {
    Mover hero;
    hero.input = {{0, Vec3(3, 0, 0)}};
    CHECK(gait_of(hero, {}).run == 3);
    CHECK(gait_of(hero, {}).jump == 4);
    hero.character.jump_height = 2;
    CHECK(gait_of(hero, {}).run == 8);
    CHECK(std::abs(gait_of(hero, {}).jump - std::sqrt(2 * 9.81 * 2)) < 1e-9);
    CHECK(gait_of(hero, {}, {.jump = 0}).jump == 0);
}

TEST_CASE("a fix is carried to the level key by key, without the bot's run", "[audit]") {
    Scene level = test::AuditRoom(0.7).box({-3, 0, -3}, {-2, 1, -2}).scene;
    const Scene found = audit_scene(level).findings.at(0).scene;
    REQUIRE(found.objects.size() < level.objects.size());
    level.movers[0].solver.skin = 0.02;
    Scene expected = level;
    Scene tried = found;
    for (Scene* scene : {&tried, &expected}) {
        std::ranges::find(scene->objects, "part-5", &Object::id)->shape.from.z = 1;
        std::erase_if(scene->objects, [](const Object& it) { return it.id == "part-4"; });
        scene->movers[0].character.coyote_time = 0.1;
        scene->pits.push_back({"moat"});
    }
    tried.movers[0].position.x += 1;
    tried.settings.frames += 10;
    apply_fix(found, tried, level);
    CHECK(scene_text(level) == scene_text(expected));

    tried.objects[0].shape =
        Shape::make_mesh(convex_hull(std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
    CHECK(test::mentions(test::input_error_of([&] { apply_fix(found, tried, level); }), "part of a mesh"));
}

} // namespace pushback
