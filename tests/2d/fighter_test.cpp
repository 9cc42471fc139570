#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/fighters/fighter_distances.hpp"
#include "tests/2d/support.hpp"
#include "tests/support/catch.hpp"

namespace pushback::test {
namespace {

Scene2d wide_duel(double first_x, double second_x, PushRules rules = PushRules::v1_0) {
    Scene2d scene = duel(first_x, second_x, rules);
    scene.stage.bound_left = -150;
    scene.stage.bound_right = 150;
    return scene;
}

double screen_x(const Frame2d& frame, std::size_t fighter) {
    return frame.fighters[fighter].position.x - frame.camera + 160;
}

} // namespace

TEST_CASE("the margins leave the 291 positions from 15 to 305", "[fighters]") {
    Scene2d scene = duel(-70, 70);
    scene.fighters[0].input = {{.walk = Stick::left}};
    scene.fighters[1].input = {{.walk = Stick::right}};
    const Frame2d frame = frame_2d_at(scene, 60);
    CHECK(screen_x(frame, 0) == 15);
    CHECK(screen_x(frame, 1) == 305);
}

TEST_CASE("a fighter walks, jumps and lands at its own speeds", "[fighters]") {
    Scene2d scene = duel(-100, 140);
    scene.fighters[0].input = {{.walk = Stick::right},
                               {.frame = 10, .walk = Stick::left},
                               {.frame = 20, .jump = true},
                               {.frame = 30, .posture = Posture::crouch}};
    CHECK(both_x(scene, 10).first == Approx(-76));
    CHECK(both_x(scene, 20).first == Approx(-98));
    CHECK(frame_2d_at(scene, 22).fighters[0].position.y == Approx(-8.4 - 7.96));
    CHECK(both_x(scene, 22).first == Approx(-103));
    // 8.4 n - 0.22 n (n - 1) is first below zero at n = 40.
    CHECK(frame_2d_at(scene, 59).fighters[0].posture == Posture::air);
    CHECK(frame_2d_at(scene, 60).fighters[0].posture == Posture::crouch);
}

TEST_CASE("the extra edge width pushes under win, and only counts under 1.0", "[fighters]") {
    const auto [posture, extra] = GENERATE(std::pair(Posture::stand, 0.0), std::pair(Posture::crouch, 0.0),
                                           std::pair(Posture::air, 1.0), std::pair(Posture::lie, 2.0));
    for (const PushRules rules : {PushRules::win, PushRules::v1_0}) {
        Scene2d scene = duel(0, 145, rules);
        scene.fighters[1].posture = posture;
        if (posture == Posture::air) scene.fighters[1].position.y = -50;
        const Frame2d frame = frame_2d_at(scene, 3);
        CHECK(frame.fighters[1].position.x == (rules == PushRules::win ? 145 - extra : 145));
        CHECK(fighter_distances(scene, frame, 1).screen_back.body == (rules == PushRules::win ? 0 : -extra));
    }
}

TEST_CASE("the camera scrolls within tension of a side, up to its bound", "[camera]") {
    Scene2d scene = wide_duel(60, 100);
    scene.fighters[1].walk_back = 2;
    scene.fighters[1].input = {{.walk = Stick::right}};
    CHECK(frame_2d_at(scene, 5).camera == 0);
    CHECK(frame_2d_at(scene, 6).camera == 2);
    CHECK(screen_x(frame_2d_at(scene, 30), 1) == 270);
    CHECK(frame_2d_at(scene, 200).camera == 150);
    CHECK(both_x(scene, 200).second == 295);
}

TEST_CASE("a fighter at the other side holds the camera", "[camera]") {
    Scene2d scene = wide_duel(-70, 70);
    scene.fighters[1].input = {{.walk = Stick::right}};
    const Frame2d frame = frame_2d_at(scene, 200);
    CHECK(frame.camera == 75);
    CHECK(both_x(scene, 200) == std::pair(-70.0, 220.0));
    CHECK(says(scene, 200, "The camera is held at 75 by p1"));
    const FighterDistances distances = fighter_distances(scene, frame, 1);
    CHECK((distances.screen_back.position == 15 && distances.screen_back.body == 0));
    CHECK((distances.stage_back.position == 90 && distances.stage_back.body == 75));
    CHECK((distances.screen_front.position == 305 && distances.stage_front.body == 515));
}

TEST_CASE("a lying fighter holds the camera 5 from the left or 4 from the right", "[camera]") {
    const PushRules rules = GENERATE(PushRules::win, PushRules::v1_0);
    Scene2d scene = wide_duel(-70, 70, rules);
    SECTION("left") {
        scene.fighters[0].posture = Posture::lie;
        scene.fighters[0].input = {{.frame = 200, .posture = Posture::stand}};
        scene.fighters[1].input = {{.walk = Stick::right}};
        CHECK(screen_x(frame_2d_at(scene, 200), 0) == Approx(5));
        CHECK(both_x(scene, 200).first == Approx(-70));
        CHECK(screen_x(frame_2d_at(scene, 201), 0) == Approx(15));
    }
    SECTION("right") {
        scene.fighters[1].posture = Posture::lie;
        scene.fighters[0].input = {{.walk = Stick::left}};
        CHECK(screen_x(frame_2d_at(scene, 200), 1) == Approx(316));
    }
}

TEST_CASE("a fighter that does not move the camera neither scrolls nor holds it", "[camera]") {
    Scene2d scene = wide_duel(-70, 70);
    scene.fighters[1].input = {{.walk = Stick::right}};
    scene.fighters[1].moves_camera = false;
    CHECK(both_x(scene, 200) == std::pair(-70.0, 145.0));
    std::swap(scene.fighters[0].moves_camera, scene.fighters[1].moves_camera);
    CHECK(both_x(scene, 200) == std::pair(5.0, 295.0));
}

TEST_CASE("a fighter that is bound again is pulled back", "[camera]") {
    Scene2d scene = duel(0, 140);
    scene.fighters[1].input = {{.walk = Stick::right, .screen_bound = false},
                               {.frame = 50, .screen_bound = true}};
    CHECK(both_x(scene, 50).second == Approx(250));
    CHECK(both_x(scene, 51).second == 145);
}

TEST_CASE("auto-turn needs an opponent behind, the feet, control and its switch", "[fighters]") {
    Scene2d scene = duel(-70, 70);
    Fighter& fighter = scene.fighters[0];
    fighter.facing = Facing::left;
    bool turns = false;
    SECTION("standing") {
        turns = true;
    }
    SECTION("crouching") {
        fighter.posture = Posture::crouch;
        turns = true;
    }
    SECTION("lying") {
        fighter.posture = Posture::lie;
    }
    SECTION("in the air") {
        fighter.position.y = -40;
    }
    SECTION("without control") {
        fighter.input = {{.control = false}};
    }
    SECTION("in an action") {
        fighter.input = {{.action = action_number::punch}};
    }
    SECTION("switched off") {
        fighter.auto_turn = false;
    }
    SECTION("the opponent ahead") {
        fighter.position.x = 120;
    }
    SECTION("only a helper behind") {
        scene.fighters[1].kind = FighterKind::helper;
    }
    CHECK((frame_2d_at(scene, 1).fighters[0].facing == Facing::right) == turns);
}

TEST_CASE("distances are positive ahead, and blind to overrides", "[fighters]") {
    Scene2d scene = duel(-20, 60);
    scene.fighters.push_back(duel(0, -100).fighters[1]);
    scene.fighters.push_back(duel(-120, 0).fighters[0]);
    scene.fighters[1].position.y = -60;
    scene.fighters[2].position.x = -110;
    Frame2d frame = first_2d_frame(scene);
    frame.fighters[0].width = {{40, 40}, 5};

    const FighterDistances first = fighter_distances(scene, frame, 0);
    CHECK(first.opponent->position == Vec2(80, -60));
    CHECK(first.opponent->body == 80 - 16 - 12);
    CHECK(first.opponent->straight == 100);
    CHECK(first.second_opponent->position.x == -90);
    CHECK(first.second_opponent->body == -90 + 16 - 16);
    CHECK(first.partner->fighter == 3);
    CHECK(fighter_distances(scene, frame, 1).opponent->position == Vec2(80, 60));
    CHECK(fighter_distances(scene, frame, 1).opponent->body == 80 - 12 - 16);
    CHECK(fighter_distances(scene, frame, 3).partner->body == 100 - 16 - 15);
}

TEST_CASE("an action loops from its loop start, or rests on a frame that lasts for ever", "[fighters]") {
    FighterAction action{1, 1, {{.ticks = 2}, {.ticks = 1}, {.ticks = 0}, {.ticks = 2}}};
    const auto shown = [&] {
        std::string frames;
        for (int time = 0; time < 9; ++time)
            frames += std::to_string(action_frame_at(action, time));
        return frames;
    };
    CHECK(shown() == "001331331");
    CHECK(action_length(action) == 5);
    action.frames[3].ticks = -1;
    CHECK(shown() == "001333333");
    CHECK_FALSE(action_length(action));
}

TEST_CASE("an action plays once, with its boxes mirrored by facing", "[fighters]") {
    Scene2d scene = duel(0, 60);
    scene.fighters[1].input = {{.action = action_number::punch}};
    CHECK_FALSE(frame_2d_at(scene, 4).fighters[0].hit_by);
    const Frame2d frame = frame_2d_at(scene, 5);
    CHECK(placed_boxes(scene.fighters[1], frame.fighters[1], BoxKind::attack) ==
          std::vector<Rect2d>{{8, -66, 38, -52}});
    CHECK(frame.fighters[0].hit_by);
    CHECK(frame_2d_at(scene, 16).fighters[1].action == action_number::punch);
    CHECK(frame_2d_at(scene, 17).fighters[1].action == action_number::stand);
}

} // namespace pushback::test
