// The actions that an auto-turn plays.
#include "tests/2d/support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

namespace pushback::test {
namespace {

FighterAction lasting(int number, int ticks) {
    return {number, 0, {{number, 0, ticks, {{-9, -60, 9, 0}}, {}}}};
}

/// Player 1 starts with its back to player 2.
Scene2d back_turned(std::vector<FighterAction> actions) {
    Scene2d scene = duel(-70, 70);
    scene.fighters[0].facing = Facing::left;
    scene.fighters[0].turn_actions = true;
    scene.fighters[0].actions = std::move(actions);
    return scene;
}

} // namespace

TEST_CASE("an auto-turn plays action 5 or 6 once, if asked to and the character has it", "[turning]") {
    Dice dice(56);
    for (int round = 0; round < 128; ++round) {
        const bool crouches = (round & 1) != 0;
        const bool has_5 = (round & 2) != 0;
        const bool has_6 = (round & 4) != 0;
        const bool asked = (round & 8) != 0;
        const int ticks_5 = 1 + dice.below(8);
        const int ticks_6 = 1 + dice.below(8);
        const int free_at = dice.below(5);
        Scene2d scene = back_turned({});
        Fighter& fighter = scene.fighters[0];
        if (has_5) fighter.actions.push_back(lasting(5, ticks_5));
        if (has_6) fighter.actions.push_back(lasting(6, ticks_6));
        fighter.turn_actions = asked;
        fighter.posture = crouches ? Posture::crouch : Posture::stand;
        fighter.input = {{.control = false}, {.frame = free_at, .control = true}};
        const int ticks = asked && (crouches ? has_6 : has_5) ? (crouches ? ticks_6 : ticks_5) : 0;
        for (int frame = 0; frame < 16; ++frame) {
            CAPTURE(round, frame);
            const FighterFrame state = frame_2d_at(scene, frame).fighters[0];
            const bool plays = frame > free_at && frame <= free_at + ticks;
            CHECK(state.facing == (frame > free_at ? Facing::right : Facing::left));
            CHECK(state.turning == plays);
            CHECK(state.action == (plays ? (crouches ? 6 : 5) : (crouches ? 11 : 0)));
        }
    }
}

TEST_CASE("a turning fighter keeps control", "[turning]") {
    Scene2d scene = back_turned({lasting(5, 10), lasting(6, 10)});
    CHECK(says(scene, 1, "p1 turns with action 5: p2 is 140 behind it"));
    const auto after = [&](const FighterKey& key) {
        scene.fighters[0].input = {key};
        return frame_2d_at(scene, 4).fighters[0];
    };
    CHECK(after({.frame = 2, .walk = Stick::right}).position.x == Approx(-70 + 2 * 2.4));
    CHECK(after({.frame = 2, .walk = Stick::right}).action == 5);
    CHECK(after({.frame = 2, .jump = true}).action == 41);
    CHECK(after({.frame = 2, .posture = Posture::crouch}).action == 11);
    CHECK(after({.frame = 2, .posture = Posture::lie}).action == 5110);
    CHECK(after({.frame = 2, .action = 200}).action == 200);
    CHECK_FALSE(after({.frame = 2, .action = 5}).turning);
}

TEST_CASE("a turn action's hurt boxes are the ones that are hit", "[turning]") {
    Scene2d scene = back_turned({lasting(5, 10)});
    scene.fighters[1].position.x = -5; // its punch reaches to 13 from player 1
    scene.fighters[1].input = {{.action = 200}};
    CHECK_FALSE(frame_2d_at(scene, 6).fighters[0].hit_by);
    scene.fighters[0].turn_actions = false;
    CHECK(frame_2d_at(scene, 6).fighters[0].hit_by);
}

} // namespace pushback::test
