#include "core/analysis/audit/audit.hpp"
#include "core/analysis/expect/expectations.hpp"
#include "tests/analysis/audit_rooms.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_files.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

using test::AuditRoom;

std::string findings_text(const AuditReport& report) {
    return report.findings.empty()
               ? ""
               : audit_json(report, std::vector<std::filesystem::path>(report.findings.size()));
}

void require_clean_audit(const AuditRoom& room) {
    const AuditReport report = audit_scene(room.scene);
    INFO(findings_text(report));
    CHECK(report.findings.empty());
    CHECK(report.end == AuditEnd::complete);
    CHECK(report.area > 25);
}

/// The fault is found near its place, every finding's file fails, and the repaired twin is clean.
AuditReport require_planted(FindingKind kind, const Vec3& place, const AuditRoom& faulty,
                            const AuditRoom& repaired) {
    AuditReport report = audit_scene(faulty.scene);
    INFO(machine_name(kind) << " in " << findings_text(report));
    CHECK(std::ranges::any_of(report.findings, [&](const Finding& finding) {
        return finding.kind == kind && std::ranges::any_of(finding.spots, [&](const Vec3& spot) {
                   return std::hypot(spot.x - place.x, spot.z - place.z) < 1;
               });
    }));
    for (const Finding& finding : report.findings)
        CHECK(judge_scene(parse_scene(scene_text(finding.scene))).at(0).outcome == Outcome::failed);
    require_clean_audit(repaired);
    return report;
}

AuditRoom room_with_ramp(double degrees) {
    const double rise = 0.6 * std::tan(degrees * std::acos(-1.0) / 180);
    return AuditRoom().add(Shape::make_hull(
        {{-2.4, 0, -1}, {-2.4, 0, 1}, {-3, 0, -1}, {-3, 0, 1}, {-3, rise, -1}, {-3, rise, 1}}));
}

AuditRoom furnished_room() {
    AuditRoom room = room_with_ramp(30);
    for (int i = 0; i < 5; ++i)
        room.box({0.4 * i, 0.15 * i, -3}, {3, 0.15 * (i + 1), -2});
    return room.add(Shape::make_capsule(0.3, 4), {1.5, 1.5, 1.5})
        .add(Shape::make_box({0.5, 3, 0.5}), {-1.3, 1.5, 1.7}, {0, 30, 0});
}

} // namespace

TEST_CASE("a sealed room with stairs, a ramp and pillars has no findings", "[audit]") {
    require_clean_audit(furnished_room());
    require_clean_audit(AuditRoom().solved({.acceleration = 8}));
    require_clean_audit(furnished_room().box_mover().floor(-3, 3, -3, 3, 3));
}

TEST_CASE("a gap a centimetre wider than the mover needs is a leak", "[audit]") {
    const AuditReport report =
        require_planted(FindingKind::leak, {3, 0, 1.3}, AuditRoom(0.63), AuditRoom(0.5));
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings[0].scene.objects.size() < AuditRoom().scene.objects.size());
    CHECK(report.findings[0].scene.movers[0].input.size() < 8);
    require_planted(FindingKind::leak, {3, 0, 1.3}, AuditRoom(0.63).box_mover(), AuditRoom(0.5).box_mover());
}

TEST_CASE("a leak is placed at the opening when there is ground outside", "[audit]") {
    const AuditReport report = require_planted(
        FindingKind::leak, {3, 0, 1.3}, AuditRoom(0.7).floor(3, 6, -3, 3), AuditRoom().floor(3, 6, -3, 3));
    CHECK(report.findings.size() == 1);
}

TEST_CASE("a doorway is no leak, and the open edge beyond it is", "[audit]") {
    const AuditRoom wide = AuditRoom(1).floor(3, 9, -3, 3);
    const AuditRoom with_lintel = AuditRoom(0.7).floor(3, 9, -3, 3).wall({3, 2, 1}, {3, 2, 1.7}, 1);
    for (AuditRoom room : {wide, with_lintel}) {
        room.wall({3, 0, -3}, {9, 0, -3}).wall({3, 0, 3}, {9, 0, 3});
        const AuditReport report = audit_scene(room.scene);
        INFO(findings_text(report));
        REQUIRE(report.findings.size() == 1);
        CHECK(report.findings[0].position.x > 8.9);
        CHECK(test::mentions(finding_text(report.findings[0]), "an open edge of part-7"));
        require_clean_audit(room.wall({9, 0, -3}, {9, 0, 3}));
    }
}

TEST_CASE("a hole over a pit is no leak, and one beside it is", "[audit]") {
    AuditRoom meant(0, 1.5);
    meant.scene.pits = {{"well", {1.75, -2, 1.75}, Vec3(0), {4, 2, 4}}};
    AuditRoom missed = meant;
    missed.scene.pits[0].position.x = -20;
    const AuditReport report = require_planted(FindingKind::leak, {1.75, 0, 1.75}, missed, meant);
    CHECK(test::mentions(finding_text(report.findings[0]), "a hole in the floor"));
    require_clean_audit(meant.pit(2.5));
}

TEST_CASE("a limit that is met to within rounding is no finding", "[audit]") {
    require_clean_audit(room_with_ramp(45.00001));
    require_clean_audit(AuditRoom().box({1, 0, -3}, {3, 0.300001, 3}));
}

TEST_CASE("of two like faults, the one nearer the start comes first", "[audit]") {
    for (const double x : {-2.0, 2.0}) {
        AuditRoom room = AuditRoom().box({-3, 0, -3}, {-2, 0.302, -2}).box({2, 0, -3}, {3, 0.302, -2});
        room.scene.movers[0].position.x = x;
        const AuditReport report = audit_scene(room.scene);
        REQUIRE(report.findings.size() == 2);
        CHECK(report.findings[0].position.x * x > 0);
    }
}

TEST_CASE("a finding's scene keeps the level's triangle numbers", "[audit]") {
    TriangleMesh mesh;
    for (const Vec3& corner : {Vec3(40, 0, 0), Vec3(50, 0, 0), Vec3(1, 0.302, -3)}) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const Vec3& by : {Vec3(0), Vec3(2, 0, 0), Vec3(2, 0, 6), Vec3(0, 0, 6)})
            mesh.vertices.push_back(corner + by);
        mesh.triangles.push_back({first, first + 1, first + 2});
        mesh.triangles.push_back({first, first + 2, first + 3});
    }
    const AuditReport report = audit_scene(AuditRoom().add(Shape::make_mesh(mesh)).scene);
    REQUIRE(report.findings.size() == 1);
    CHECK(test::mentions(finding_text(report.findings[0]), "part-7#5"));
    const Scene saved = parse_scene(scene_text(report.findings[0].scene));
    const TriangleMesh& kept = *saved.objects.back().shape.mesh;
    CHECK(kept.vertices.size() <= 4);
    for (int corner = 0; corner < 3; ++corner)
        CHECK(kept.vertices[kept.triangles.at(5)[corner]] == mesh.vertices[mesh.triangles[5][corner]]);
}

TEST_CASE("an accepted finding passes, hides no other, and is reported once it is stale", "[audit]") {
    Scene scene = AuditRoom(0.7, 0.8).scene;
    const AuditReport first = audit_scene(scene);
    REQUIRE(first.findings.size() == 2);
    scene.accepted = {acceptance_of(first.findings[0])};
    const AuditReport second = audit_scene(scene, {.seed = 7, .most_of_a_kind = 1});
    CHECK(second.accepted.size() == 1);
    CHECK(second.unmatched.empty());
    REQUIRE(second.findings.size() == 1);
    CHECK(glm::distance(second.findings[0].position, first.findings[1].position) < 1);

    scene.objects = AuditRoom().scene.objects;
    CHECK(audit_scene(scene).unmatched == scene.accepted);
    CHECK(audit_scene(scene, {.budget = 1000}).unmatched.empty());
}

TEST_CASE("every kind of finding can be accepted, and nothing else", "[audit]") {
    Scene scene;
    for (int kind = 0; kind < finding_kinds; ++kind)
        scene.accepted.push_back({machine_name(static_cast<FindingKind>(kind))});
    CHECK(parse_scene(scene_text(scene)) == scene);
    scene.accepted = {{"leek"}};
    CHECK(test::mentions(test::input_error_of([&] { parse_scene(scene_text(scene)); }), "\"leak\""));
}

TEST_CASE("a hole that the mover only just fits is a leak", "[audit]") {
    require_planted(FindingKind::leak, {1.3, 0, 1.3}, AuditRoom(0, 0.64), AuditRoom(0, 0.2));
    require_planted(FindingKind::leak, {1.3, 0, 1.3}, AuditRoom(0, 0.64).box_mover(),
                    AuditRoom(0, 0.5).box_mover());
}

TEST_CASE("a pit is a dead end unless the mover's own jump clears it", "[audit]") {
    const AuditReport report = require_planted(FindingKind::stuck, {1.75, 0, 1.75},
                                               AuditRoom(0, 1.5).pit(1.5), AuditRoom(0, 1.5).pit(0.6));
    CHECK(std::ranges::any_of(report.reach, &ReachPatch::stuck));
    AuditRoom athlete = AuditRoom(0, 1.5).pit(1.5);
    athlete.scene.movers[0].input = {{10, Vec3(3, 0, 0), 6}};
    require_clean_audit(athlete);
}

TEST_CASE("jumping down from the start into the level is no dead end", "[audit]") {
    AuditRoom room = AuditRoom().box({-0.4, 0, -0.4}, {0.4, 1.5, 0.4});
    room.scene.movers[0].position.y += 1.5;
    require_clean_audit(room);
}

TEST_CASE("a press crushes, and a lift is a way out", "[audit]") {
    const auto press = [](double lowest) {
        return AuditRoom().box({1.5, 2.9, -3}, {3, 3.9, -1.5}).moving_to({2.25, lowest + 0.5, -2.25});
    };
    require_planted(FindingKind::crush, {2.25, 0, -2.25}, press(1), press(2.8));
    require_clean_audit(
        AuditRoom(0, 1.5).pit(1.5).box({1, -3.5, 1}, {2.5, -1.5, 2.5}).moving_to({1.75, -1, 1.75}));
}

TEST_CASE("a trap that opens a wall is followed", "[audit]") {
    AuditRoom room = AuditRoom(1).wall({3, 0, 1}, {3, 0, 2});
    const AuditRoom shut = room;
    Trap& trap = room.scene.hazard.traps.emplace_back();
    trap.id = "switch";
    trap.position = {-3, 1, -3};
    trap.actions = {{TrapMoment::enter, ObjectAction::switch_off, room.scene.objects.back().id}};
    require_planted(FindingKind::leak, {3, 0, 1.5}, room, shut);
}

TEST_CASE("the solver's faults in a sharp corner are found", "[audit]") {
    const AuditRoom sound = AuditRoom().sharp_corner();
    const Vec3 corner(-1.9, 0, -2);
    require_planted(FindingKind::penetration, corner,
                    AuditRoom(sound).solved({.method = Method::single_pass}), sound);
    require_planted(FindingKind::iteration_limit, corner, AuditRoom(sound).solved({.max_iterations = 1}),
                    sound);
    require_planted(FindingKind::jitter, corner,
                    AuditRoom(sound).solved({.method = Method::iterate, .max_iterations = 1}), sound);
}

TEST_CASE("a lip on a wall or a floor is a snag", "[audit]") {
    const auto panel = [](double proud) {
        return AuditRoom().box_mover().box({0, 0, -3.5}, {3, 3, -3 + proud});
    };
    require_planted(FindingKind::snag, {-0.3, 0, -2.7}, panel(0.02), panel(0));
    const auto slab = [](double step_height) {
        return AuditRoom().box_mover().box({1, -1, -3}, {3, 0.025, 3}).solved({.step_height = step_height});
    };
    require_planted(FindingKind::snag, {0.7, 0, 0}, slab(0), slab(0.3));
}

TEST_CASE("steps, slopes and gaps within a hair of a limit are found on both sides of it", "[audit]") {
    const auto step = [](double height) { return AuditRoom().box({1, 0, -3}, {3, height, 3}); };
    const auto door = [](double width) {
        return AuditRoom().box({1, 0, -3}, {1.2, 3, 0}).box({1, 0, width}, {1.2, 3, 2});
    };
    const auto beam = [](double height) { return AuditRoom().box({1.5, height, -3}, {3, 3, 0}); };
    for (const double side : {-1.0, 1.0}) {
        require_planted(FindingKind::close_step, {1, 0, 0}, step(0.3 + 0.002 * side),
                        step(0.3 + 0.05 * side));
        require_planted(FindingKind::close_slope, {-2.4, 0, 0}, room_with_ramp(45 + 0.2 * side),
                        room_with_ramp(45 + 5 * side));
        require_planted(FindingKind::close_gap, {1, 0, 0.3}, door(0.62 + 0.003 * side),
                        door(0.62 + 0.1 * side));
        require_planted(FindingKind::close_gap, {1.5, 0, -1}, beam(1.82 + 0.003 * side),
                        beam(1.82 + 0.1 * side));
    }
}

TEST_CASE("a slope at the limit is told with the angle of the face that decides", "[audit]") {
    const auto rise = [](double degrees, double run) { return run * std::tan(glm::radians(degrees)); };
    AuditRoom room;
    SECTION("a crease at the limit is no face") {
        const double top = rise(44.8, 2);
        for (const double z : {-1.0, 1.0})
            room.add(Shape::make_hull({{-1, 0, 0},
                                       {-3, top, 0},
                                       {-3, top + 0.5, z},
                                       {-1 + 1 / top, 0, z},
                                       {-3, 0, z},
                                       {-3, 0, 0}}));
        CHECK_THAT(findings_text(audit_scene(room.scene)), !Catch::Contains("slopes at"));
    }
    SECTION("a face that is climbed takes no blame for the next one") {
        const double knee = rise(44.8, 0.6);
        const double top = knee + rise(45.2, 1.4);
        room.add(Shape::make_floor({{-1, 0, -3}, {-1, 0, 3}, {-1.6, knee, 3}, {-1.6, knee, -3}}));
        room.add(Shape::make_floor({{-1.6, knee, -3}, {-1.6, knee, 3}, {-3, top, 3}, {-3, top, -3}}));
        const std::string text = findings_text(audit_scene(room.scene));
        CHECK_THAT(text, Catch::Contains("too steep: it slopes at 45.2"));
        CHECK_THAT(text, !Catch::Contains("too steep: it slopes at 44.8"));
    }
}

TEST_CASE("an audit is the same on any number of threads", "[audit]") {
    const Scene scene = AuditRoom(0.7, 1.5).pit(2).box({-3, 0, -3}, {-2, 0.301, -2}).scene;
    const AuditReport one = audit_scene(scene, {.threads = 1});
    const AuditReport five = audit_scene(scene, {.threads = 5});
    REQUIRE(one.findings.size() == 3);
    REQUIRE(findings_text(one) == findings_text(five));
    for (std::size_t i = 0; i < 3; ++i)
        CHECK(scene_text(one.findings[i].scene) == scene_text(five.findings[i].scene));
    CHECK(audit_scene(scene, {.ignore = {FindingKind::leak, FindingKind::close_step}}).findings.size() == 1);
}

TEST_CASE("an audit keeps to its budget, can be cancelled, and needs a mover", "[audit]") {
    const Scene scene = AuditRoom().scene;
    const AuditReport poor = audit_scene(scene, {.budget = 1000});
    CHECK(poor.end == AuditEnd::budget);
    CHECK(poor.moves < audit_scene(scene).moves / 2);
    CHECK(audit_scene(scene, {}, [](const AuditProgress&) { return false; }).end == AuditEnd::cancelled);
    CHECK(test::mentions(test::input_error_of([&] { audit_scene(scene, {.mover = "her"}); }), "\"hero\""));
    CHECK(test::mentions(test::input_error_of([] { audit_scene({}); }), "has none"));

    Scene nothing = scene;
    nothing.objects.clear();
    CHECK(audit_scene(nothing).findings.at(0).kind == FindingKind::leak);
}

} // namespace pushback
