#include "core/2d/items.hpp"
#include "core/2d/sprites/pixel_test.hpp"
#include "core/2d/sprites/sprite_art.hpp"
#include "tests/2d/support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

#include <cmath>
#include <random>

namespace pushback::test {
namespace {

Sprite sprite_at(const char* id, Vec2 position, int size) {
    Sprite sprite;
    sprite.id = id;
    sprite.position = position;
    sprite.width = sprite.height = size;
    return sprite;
}

Scene2d inset_example(Insets insets) {
    Scene2d scene;
    scene.field = {640, 480};
    scene.sprites = {sprite_at("ship", {100, 100}, 64), sprite_at("rock", {400, 300}, 96)};
    scene.sprites[0].insets = insets;
    scene.sprites[0].input = {{0, {0, 2}}, {100, {2, 0}}};
    return scene;
}

Scene2d ball_example() {
    Scene2d scene;
    scene.field = {400, 240};
    Sprite player = sprite_at("player", {192, 224}, 16);
    player.insets = {6, 7, 6, 0};
    player.speed = 4;
    player.pixel_test = PixelTest::region;
    scene.sprites = {player};
    return scene;
}

Ball resting_ball(Vec2 centre, double radius) {
    Ball ball;
    ball.id = "ball";
    ball.position = centre;
    ball.radius = radius;
    ball.gravity = 0;
    return ball;
}

Vec2 first_hit_position(const Scene2d& scene) {
    Frame2d frame = first_2d_frame(scene);
    for (int n = 1; n < 400 && !frame.sprites[0].hit; ++n)
        advance_2d_frame(scene, frame, n);
    return frame.sprites[0].tested_at;
}

} // namespace

TEST_CASE("the inset example is hit from 346, and from 336 without insets", "[insets]") {
    CHECK(first_hit_position(inset_example({10, 15, 10, 15})) == Vec2(346, 300));
    CHECK(first_hit_position(inset_example({})) == Vec2(336, 300));
}

TEST_CASE("a hit rectangle is cut to whole pixels before it is drawn in", "[insets]") {
    const Sprite ship = inset_example({10, 15, 11, 16}).sprites[0];
    CHECK(hit_rectangle(ship, {345.99, 300.5}) == Rect2d{355, 315, 398, 348});
}

TEST_CASE("rectangles hit when they share a point of the pixel lattice", "[insets]") {
    std::mt19937 random(7);
    const auto rectangle = [&] {
        const auto pick = [&] { return static_cast<double>(random() % 7); };
        const Vec2 corner{pick(), pick()};
        return Rect2d{corner.x, corner.y, corner.x + pick(), corner.y + pick()};
    };
    for (int trial = 0; trial < 1000; ++trial) {
        const Rect2d a = rectangle();
        const Rect2d b = rectangle();
        bool shared = false;
        for (int x = static_cast<int>(a.left); x <= a.right; ++x)
            for (int y = static_cast<int>(a.top); y <= a.bottom; ++y)
                shared = shared || (b.left <= x && x <= b.right && b.top <= y && y <= b.bottom);
        REQUIRE(rectangles_hit(a, b) == shared);
    }
}

TEST_CASE("the trace gives each of the four comparisons", "[insets]") {
    const Scene2d scene = inset_example({10, 15, 10, 15});
    CHECK(words_2d_at(scene, 223) == "ship moves to (346, 300)\n"
                                     "ship right 400 ≥ rock left 400\n"
                                     "ship left 356 ≤ rock right 496\n"
                                     "ship bottom 349 ≥ rock top 300\n"
                                     "ship top 315 ≤ rock bottom 396\n"
                                     "ship hits rock: all four comparisons hold\n");
    Trace2d trace;
    frame_2d_at(scene, 222, &trace);
    CHECK(trace.steps[1].verdict == Verdict2d::no);
    CHECK(trace.steps[2].verdict == Verdict2d::yes);
    CHECK(trace.steps[5].phrase.text() == "ship misses rock: only 3 of the four hold");
}

TEST_CASE("a hit can send a sprite home", "[insets]") {
    Scene2d scene = inset_example({10, 15, 10, 15});
    scene.sprites[0].goes_home = true;
    CHECK(frame_2d_at(scene, 222).sprites[0].position == Vec2(344, 300));
    const Frame2d frame = frame_2d_at(scene, 223);
    CHECK(frame.sprites[0].position == Vec2(100, 100));
    CHECK(frame.sprites[0].sent_home);
    CHECK(frame.sprites[1].position == Vec2(400, 300));
    CHECK_FALSE(frame_2d_at(scene, 224).sprites[0].sent_home);
}

TEST_CASE("the player goes at most 4 a frame, from x 0 to 384", "[balls]") {
    Scene2d scene = ball_example();
    scene.sprites[0].sideways_only = true;
    scene.sprites[0].input = {{0, {9, -9}}, {60, {-9, 0}}};
    CHECK(frame_2d_at(scene, 1).sprites[0].position == Vec2(196, 224));
    CHECK(frame_2d_at(scene, 60).sprites[0].position == Vec2(384, 224));
    CHECK(frame_2d_at(scene, 200).sprites[0].position == Vec2(0, 224));
}

TEST_CASE("insets are suggested from alpha", "[insets]") {
    SpriteImage image{4, 4, std::vector<std::uint32_t>(16, 0xFFFFFF20)};
    Sprite sprite = sprite_at("a", {0, 0}, 8);
    sprite.source.image = std::make_shared<SpriteImage>(image);
    CHECK_FALSE(suggest_insets(sprite));
    image.pixels[1] = image.pixels[10] = 0x000000FF;
    sprite.source.image = std::make_shared<SpriteImage>(image);
    CHECK(suggest_insets(sprite) == Insets{2, 0, 2, 2});
}

TEST_CASE("circles that only touch do not hit", "[balls]") {
    CHECK_FALSE(circles_hit({0, 0}, 2, {3, 4}, 3));
    CHECK(circles_hit({0, 0}, 2, {3, 4}, 3.001));
    CHECK_FALSE(circle_hits_rectangle({13, 14}, 5, {0, 0, 10, 10}));
    CHECK(circle_hits_rectangle({13, 14}, 5.001, {0, 0, 10, 10}));
    CHECK(circle_hits_rectangle({5, 5}, 1, {0, 0, 10, 10}));
}

TEST_CASE("a ball falls, leaves the ground at its own speed and turns at the sides", "[balls]") {
    Scene2d scene = ball_example();
    scene.balls = {resting_ball({370, 50}, 20)};
    scene.balls[0].gravity = 0.1;
    scene.balls[0].velocity = {3, 0};
    scene.balls[0].bounce = 4.5;
    CHECK(frame_2d_at(scene, 10).balls[0].position.y == Approx(50 + 0.1 * 55));
    CHECK(frame_2d_at(scene, 4).balls[0].position.x == 380);
    CHECK(frame_2d_at(scene, 4).balls[0].velocity.x == -3);
    CHECK(frame_2d_at(scene, 124).balls[0].velocity.x == 3);
    // 0.05 n (n + 1) first reaches the 170 to the ground at n = 58.
    CHECK(frame_2d_at(scene, 57).balls[0].velocity.y == Approx(5.7));
    CHECK(frame_2d_at(scene, 58).balls[0].velocity.y == -4.5);
    CHECK(frame_2d_at(scene, 58).balls[0].position.y == 220);
}

TEST_CASE("the pixel test reads 4 by 9 pixels at (6, 7), and not the player itself", "[balls]") {
    Scene2d scene = ball_example();
    CHECK(sampled_region(scene.sprites[0], {192, 224}) == Rect2d{198, 231, 202, 240});
    CHECK(first_2d_frame(scene).sprites[0].pixels == 0);
    scene.balls = {resting_ball({200, 220}, 49)};
    const SpriteFrame player = first_2d_frame(scene).sprites[0];
    CHECK(player.pixels == 36);
    CHECK(player.hit == ball_ref(0));
    CHECK_FALSE(player.disagree);
}

TEST_CASE("the pixel test counts the pixel centres inside a ball", "[balls]") {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> offset(-30, 30);
    Scene2d scene = ball_example();
    for (int trial = 0; trial < 500; ++trial) {
        const Vec2 centre{200 + offset(random), 220 + offset(random)};
        scene.balls = {resting_ball(centre, 10 + trial % 40)};
        int inside = 0;
        for (int x = 198; x < 202; ++x)
            for (int y = 231; y < 240; ++y)
                inside += std::hypot(x + 0.5 - centre.x, y + 0.5 - centre.y) < scene.balls[0].radius ? 1 : 0;
        const SpriteFrame player = first_2d_frame(scene).sprites[0];
        REQUIRE(player.pixels == inside);
        if (inside > 0) REQUIRE(player.hit);
    }
}

TEST_CASE("the two tests disagree over scenery and over a contact_slack", "[balls]") {
    Scene2d scene = ball_example();
    SECTION("scenery fools the pixels") {
        scene.sprites.push_back(sprite_at("bush", {180, 208}, 32));
        scene.sprites[1].scenery = true;
        const SpriteFrame player = frame_2d_at(scene, 1).sprites[0];
        CHECK((player.pixels == 36 && !player.hit && player.disagree));
        CHECK(says(scene, 1, "fooled by bush"));
    }
    SECTION("the circle is wider than the pixels read") {
        scene.sprites[0].ball_test = BallTest::circle;
        scene.balls = {resting_ball({217, 235.5}, 10)};
        const SpriteFrame player = frame_2d_at(scene, 1).sprites[0];
        CHECK((player.pixels == 0 && player.hit && player.disagree));
        scene.balls[0].position.x = 218;
        CHECK_FALSE(first_2d_frame(scene).sprites[0].hit);
    }
}

TEST_CASE("the pixel test reads what is drawn, pixel for pixel", "[balls]") {
    Dice dice(4);
    int lit = 0;
    for (int round = 0; round < 60; ++round) {
        Scene2d scene = ball_example();
        const auto anywhere = [&] { return Vec2{dice.between(-90, 300), dice.between(-60, 220)}; };
        scene.sprites.resize(5);
        for (Sprite& sprite : scene.sprites) {
            sprite = {{.position = anywhere()},
                      1 + dice.below(260),
                      1 + dice.below(120),
                      static_cast<SpriteArt>(dice.below(6))};
            sprite.scenery = dice.chance(0.3);
            sprite.pixel_test = dice.one_of({PixelTest::mask, PixelTest::region});
            if (dice.chance(0.3))
                sprite.source.image = std::make_shared<SpriteImage>(
                    SpriteImage{3, 2, {0xFF, 0, 0x80, 0x7F, 0xFF, dice.one_of({0U, 0xFFU})}});
        }
        scene.balls = {resting_ball(anywhere(), dice.between(0.3, 80))};
        const Frame2d frame = first_2d_frame(scene);
        const Sprite& reader = scene.sprites[0];
        const DrawnPixels block =
            draw_pixels(scene, frame, sampled_region(reader, reader.position), sprite_ref(0));
        PixelReading expected;
        for (int y = block.top; y < block.top + block.height; ++y)
            for (int x = block.left; x < block.left + block.width; ++x) {
                if (!samples_pixel(reader, reader.position, x, y)) continue;
                ++expected.read;
                if (block.at(x, y) && expected.lit++ == 0) expected.first = block.at(x, y);
            }
        const PixelReading reading = read_pixels(scene, frame, 0);
        CAPTURE(round);
        REQUIRE(reading.read == expected.read);
        REQUIRE(reading.lit == expected.lit);
        REQUIRE(reading.first == expected.first);
        lit += expected.lit > 0 ? 1 : 0;
    }
    CHECK(lit > 20);
}

TEST_CASE("a mask reads only the sprite's opaque pixels", "[balls]") {
    Scene2d scene = ball_example();
    scene.sprites[0].pixel_test = PixelTest::mask;
    scene.sprites[0].source.image = std::make_shared<SpriteImage>(SpriteImage{2, 1, {0xFF, 0}});
    scene.balls = {resting_ball({215, 232}, 14)};
    CHECK(first_2d_frame(scene).sprites[0].pixels == 0);
    scene.balls[0].radius = 49;
    CHECK(first_2d_frame(scene).sprites[0].pixels == 8 * 16);
}

} // namespace pushback::test
