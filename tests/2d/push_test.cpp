#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/items.hpp"
#include "tests/2d/support.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace pushback::test {
namespace {

/// Hangs a fighter in the air.
void hover(Fighter& fighter, double height) {
    fighter.position.y = -height;
    fighter.gravity = 0;
}

/// Whether a jump at an opponent in a corner ends behind it.
bool crosses_up(PushRules rules, Posture posture, double side, std::size_t jumper) {
    Scene2d scene = jumper == 0 ? duel(side * 105, side * 145, rules) : duel(side * 145, side * 105, rules);
    scene.fighters[jumper].input = {{.frame = 0, .walk = side > 0 ? Stick::right : Stick::left, .jump = true},
                                    {.frame = 1, .walk = Stick::none}};
    // High enough that the jumper is at the wall before it comes down on an opponent who has jumped.
    scene.fighters[jumper].jump_up = 12;
    scene.fighters[jumper].position.x = side * 60;
    Fighter& cornered = scene.fighters[1 - jumper];
    if (posture == Posture::air)
        cornered.input = {{.frame = 30, .jump = true}};
    else
        cornered.posture = posture;
    const Frame2d end = frame_2d_at(scene, 90);
    return (end.fighters[jumper].position.x - end.fighters[1 - jumper].position.x) * side > 0;
}

} // namespace

TEST_CASE("each fighter moves half the overlap, along X only", "[push]") {
    CHECK(both_x(duel(-10, 10), 1) == std::pair(-16.0, 16.0));
    CHECK(both_x(duel(-16, 16), 1) == std::pair(-16.0, 16.0));
    Scene2d scene = duel(-10, 10);
    scene.fighters[1].facing = Facing::right;
    scene.fighters[1].auto_turn = false;
    CHECK(both_x(scene, 1) == std::pair(-15.5, 15.5));
    hover(scene.fighters[1], 20);
    CHECK(both_x(scene, 1) == std::pair(-14.0, 14.0));
    CHECK(frame_2d_at(scene, 1).fighters[1].position.y == -20);
}

TEST_CASE("what an edge denies one fighter, the other takes", "[push]") {
    CHECK(both_x(duel(125, 145), 1) == std::pair(113.0, 145.0));
    CHECK(both_x(duel(-123, -143), 1) == std::pair(-113.0, -145.0));
    CHECK(says(duel(123, 143), 1, "p1 is pushed 10: its half, plus the 4 that the edge denies p2"));
}

TEST_CASE("each condition can refuse a push, and the trace names it", "[push]") {
    Scene2d scene = duel(-10, 10);
    std::string reason;
    SECTION("push off") {
        scene.fighters[0].input = {{.push = false}};
        reason = "No push: p1 has push off";
    }
    SECTION("a plain helper") {
        scene.fighters[1].kind = FighterKind::helper;
        reason = "No push: p2 has push off";
    }
    SECTION("one team") {
        scene.fighters[1].team = 1;
        reason = "No push: p1 and p2 are both on team 1";
    }
    SECTION("widths") {
        scene.fighters[0].ground.front = 1;
        reason = "No push: their widths are 3 apart";
    }
    SECTION("hurt boxes") {
        scene.fighters[0].actions = {{0, 0, {{.ticks = -1}}}};
        reason = "No push: their hurt boxes do not overlap";
    }
    SECTION("height") {
        hover(scene.fighters[0], 61);
        reason = "No push: p1 is 61 up, over p2's height of 60";
    }
    CHECK(both_x(scene, 1) == std::pair(-10.0, 10.0));
    CHECK(says(scene, 1, reason));
}

TEST_CASE("height limits a push only over a standing fighter", "[push]") {
    Scene2d scene = duel(-10, 10);
    hover(scene.fighters[0], 60);
    CHECK(both_x(scene, 1) == std::pair(-14.0, 14.0));
    hover(scene.fighters[0], 30);
    scene.fighters[1].height = 10;
    CHECK(both_x(scene, 1) == std::pair(-10.0, 10.0));
    scene.fighters[1].posture = Posture::crouch;
    CHECK(both_x(scene, 1) == std::pair(-14.0, 14.0));
}

TEST_CASE("player-type helpers push, and plain ones when told to", "[push]") {
    Scene2d scene = duel(-10, 10);
    scene.fighters[1].kind = FighterKind::player_helper;
    CHECK(both_x(scene, 1) == std::pair(-16.0, 16.0));
    scene.fighters[1].kind = FighterKind::helper;
    scene.fighters[1].push = true;
    CHECK(both_x(scene, 1) == std::pair(-16.0, 16.0));
}

TEST_CASE("at the same X the rule set decides who goes left", "[push]") {
    const auto first_goes_left = [](PushRules rules, Facing first, Facing second, bool first_up,
                                    bool second_up) {
        Scene2d scene = duel(0, 0, rules);
        scene.fighters[0].facing = first;
        scene.fighters[1].facing = second;
        if (first_up) hover(scene.fighters[0], 10);
        if (second_up) hover(scene.fighters[1], 10);
        const auto [a, b] = both_x(scene, 1);
        REQUIRE((a == -b && a != 0));
        return a < b;
    };
    const Facing left = Facing::left;
    const Facing right = Facing::right;
    for (int bits = 0; bits < 16; ++bits)
        CHECK(first_goes_left(PushRules::win, bits & 1 ? left : right, bits & 2 ? left : right, bits & 4,
                              bits & 8));
    for (int bits = 0; bits < 4; ++bits) {
        CHECK(first_goes_left(PushRules::v1_0, right, left, bits & 1, bits & 2));
        CHECK_FALSE(first_goes_left(PushRules::v1_0, left, right, bits & 1, bits & 2));
    }
    CHECK(first_goes_left(PushRules::v1_0, right, right, true, false));
    CHECK_FALSE(first_goes_left(PushRules::v1_0, right, right, false, true));
    CHECK_FALSE(first_goes_left(PushRules::v1_0, left, left, true, false));
    CHECK(first_goes_left(PushRules::v1_0, left, left, false, true));
    CHECK_FALSE(first_goes_left(PushRules::v1_0, right, right, true, true));
    CHECK_FALSE(first_goes_left(PushRules::v1_0, left, left, true, true));
}

TEST_CASE("the corner cross-up under both rule sets", "[push]") {
    const double side = GENERATE(-1.0, 1.0);
    const std::size_t jumper = GENERATE(0, 1);
    CAPTURE(side, jumper);
    CHECK_FALSE(crosses_up(PushRules::win, Posture::stand, side, jumper));
    CHECK_FALSE(crosses_up(PushRules::win, Posture::crouch, side, jumper));
    CHECK(crosses_up(PushRules::win, Posture::lie, side, jumper));
    // Both are held 1 from the edge, so the tie gives player 1 the left corner and player 2 the right.
    CHECK(crosses_up(PushRules::win, Posture::air, side, jumper) == ((jumper == 0) == (side < 0)));
    for (const Posture posture : {Posture::stand, Posture::crouch, Posture::air, Posture::lie})
        CHECK_FALSE(crosses_up(PushRules::v1_0, posture, side, jumper));
}

TEST_CASE("widths are overridden for as many frames as asked", "[push]") {
    Scene2d scene = duel(-10, 10);
    scene.fighters[0].input = {{.width = Widths{4, 4}, .width_frames = 3}};
    CHECK(both_x(scene, 3) == std::pair(-10.0, 10.0));
    CHECK(both_x(scene, 4) == std::pair(-16.0, 16.0));

    scene = duel(0, 145, GENERATE(PushRules::win, PushRules::v1_0));
    scene.fighters[1].input = {{.edge_width = Widths{50, 20}}, {.frame = 1, .walk = Stick::right}};
    CHECK(both_x(scene, 1).second == 125);
    CHECK(both_x(scene, 2).second == Approx(127.2));
}

TEST_CASE("attacks are tested after the push", "[push]") {
    Scene2d scene = duel(-10, 10);
    scene.fighters[0].actions = {{7, 0, {{0, 0, 5, {{-18, -60, 18, 0}}, {{0, -50, 10, -40}}}}}};
    scene.fighters[0].input = {{.action = 7}};
    CHECK_FALSE(frame_2d_at(scene, 1).fighters[1].hit_by);
    scene.fighters[0].push = false;
    CHECK(frame_2d_at(scene, 1).fighters[1].hit_by == fighter_ref(0));
    scene.fighters[1].team = 1;
    CHECK_FALSE(frame_2d_at(scene, 1).fighters[1].hit_by);
}

TEST_CASE("random fights stay on the screen, and tracing changes nothing", "[push]") {
    std::mt19937 random(11);
    for (int fight = 0; fight < 20; ++fight) {
        Scene2d scene = duel(-70, 70, fight % 2 ? PushRules::win : PushRules::v1_0);
        scene.stage.bound_left = -100;
        scene.stage.bound_right = 100;
        for (Fighter& fighter : scene.fighters)
            for (int frame = 0; frame < 300; frame += static_cast<int>(random() % 60))
                fighter.input.push_back(
                    {frame, static_cast<Stick>(random() % 3), std::nullopt, random() % 3 == 0});
        Frame2d plain = first_2d_frame(scene);
        Frame2d traced = plain;
        bool sound = true;
        for (int n = 1; n <= 300; ++n) {
            Trace2d trace;
            advance_2d_frame(scene, plain, n);
            advance_2d_frame(scene, traced, n, &trace);
            const FighterFrame& a = plain.fighters[0];
            const FighterFrame& b = plain.fighters[1];
            sound = sound && plain == traced && std::abs(plain.camera) <= 100;
            sound = sound && std::max(std::abs(a.position.x - plain.camera),
                                      std::abs(b.position.x - plain.camera)) <= 145 + 1e-9;
            if (a.position.y == 0 && b.position.y == 0)
                sound = sound && std::abs(a.position.x - b.position.x) >= 30 - 1e-9;
        }
        REQUIRE(sound);
    }
}

} // namespace pushback::test
