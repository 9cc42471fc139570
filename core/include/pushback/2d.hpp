// The 2D techniques: inset rectangles, circles and pixels, and fighting-game push boxes.
// Pixels and frames; X right, Y down.
#pragma once

#include "pushback/phrase.hpp"

#include <glm/ext/vector_double2.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pushback {

using Vec2 = glm::dvec2;

struct Rect2d {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    bool operator==(const Rect2d&) const = default;
};

/// What sprites, balls and fighters have in common.
struct Item2d {
    std::string id;
    /// A sprite's top left corner, or a ball's centre. A fighter's feet, from the middle of the stage's
    /// floor.
    Vec2 position{0};
    bool locked = false; ///< not picked or dragged in the editor

    bool operator==(const Item2d&) const = default;
};

/// Pixels that a hit rectangle is drawn in from its picture's sides.
struct Insets {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    bool operator==(const Insets&) const = default;
};

struct SpriteImage {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels; ///< 0xRRGGBBAA, in rows from the top

    bool operator==(const SpriteImage&) const = default;
};

/// A PNG and its pixels.
struct SpriteSource {
    std::string file; ///< relative to the scene; empty to use the sprite's art
    std::shared_ptr<const SpriteImage> image;

    /// Compares the pixels by content.
    bool operator==(const SpriteSource& other) const;
};

/// Pictures that need no file.
enum class SpriteArt : std::uint8_t { block, ship, rock, runner, bush, cloud };
/// The shape that stands for a sprite in the geometric test against balls.
enum class BallTest : std::uint8_t { rectangle, circle };
/// The pixels that are read under a sprite: none, its hit rectangle's, or those where it is opaque.
enum class PixelTest : std::uint8_t { off, region, mask };

/// First acts in the step from `frame` to `frame` + 1, and holds until the next key.
struct SpriteKey {
    int frame = 0;
    Vec2 velocity{0}; ///< pixels a frame

    bool operator==(const SpriteKey&) const = default;
};

struct Sprite : Item2d {
    int width = 64; ///< the picture is stretched to this size
    int height = 64;
    SpriteArt art = SpriteArt::block;
    SpriteSource source;
    Insets insets;
    double speed = 2;           ///< the most pixels a frame, along each axis
    bool sideways_only = false; ///< input moves it along X alone
    bool goes_home = false;     ///< a geometric hit sends it back to `position`
    bool scenery = false;       ///< drawn, so that pixel tests see it, but no geometric test does
    BallTest ball_test = BallTest::rectangle;
    double radius = 8; ///< of the circle about the hit rectangle's centre
    PixelTest pixel_test = PixelTest::off;
    std::vector<SpriteKey> input; ///< in frame order

    bool operator==(const Sprite&) const = default;
};

struct Ball : Item2d {
    double radius = 20;
    Vec2 velocity{0};     ///< pixels a frame, at the start
    double gravity = 0.1; ///< pixels a frame squared
    double bounce = 5;    ///< pixels a frame at which it leaves the ground, however it arrived

    bool operator==(const Ball&) const = default;
};

enum class FighterKind : std::uint8_t { player, player_helper, helper };
enum class Posture : std::uint8_t { stand, crouch, air, lie };
enum class Facing : std::uint8_t { right, left };
/// A direction held, on the screen.
enum class Stick : std::uint8_t { none, left, right };
enum class PushRules : std::uint8_t { win, v1_0 };

struct Widths {
    double front = 0;
    double back = 0;

    bool operator==(const Widths&) const = default;
};

/// One frame of an action. Boxes are from the feet, with X the way the fighter faces.
struct ActionFrame {
    int group = 0; ///< with `image`, names the sprite; only shown
    int image = 0;
    int ticks = 1; ///< -1 is for ever
    std::vector<Rect2d> hurt;
    std::vector<Rect2d> attack;

    bool operator==(const ActionFrame&) const = default;
};

struct FighterAction {
    int number = 0;
    int loop_start = 0; ///< the frame that follows the last
    std::vector<ActionFrame> frames;

    bool operator==(const FighterAction&) const = default;
};

/// First acts in the step from `frame` to `frame` + 1. What it leaves out stays as it was.
struct FighterKey {
    int frame = 0;
    std::optional<Stick> walk;
    std::optional<Posture> posture; ///< taken on the ground: stand, crouch or lie
    bool jump = false;
    std::optional<int> action;        ///< plays once, without control
    std::optional<Widths> width;      ///< towards fighters, for `width_frames`
    std::optional<Widths> edge_width; ///< towards the edges, for `width_frames`
    int width_frames = 1;
    std::optional<bool> control, push, auto_turn, moves_camera, screen_bound;

    bool operator==(const FighterKey&) const = default;
};

/// The order of a scene's fighters is their player number.
struct Fighter : Item2d {
    int team = 1;
    FighterKind kind = FighterKind::player;
    Facing facing = Facing::right;
    Posture posture = Posture::stand; ///< it starts in the air if it starts above the floor
    Widths ground{16, 15};
    Widths air{12, 12};
    double height = 60;
    double walk_forward = 2.4; ///< pixels a frame, as are the next four
    double walk_back = 2.2;
    double jump_forward = 2.5;
    double jump_back = 2.5;
    double jump_up = 8.4;
    double gravity = 0.44;    ///< pixels a frame squared
    std::optional<bool> push; ///< unset: on, except for a plain helper
    bool auto_turn = true;
    bool moves_camera = true;
    bool screen_bound = true;
    Vec2 box_scale{1};                  ///< on the boxes of its actions
    std::string air_file;               ///< where the actions came from, relative to the scene
    std::vector<FighterAction> actions; ///< empty for the built-in ones
    std::vector<FighterKey> input;      ///< in frame order

    bool turn_actions = false; ///< an auto-turn plays its action 5 standing, or 6 crouching, if it has one

    bool operator==(const Fighter&) const = default;
};

/// The camera's X is the middle of the screen, on the stage.
struct FightStage {
    PushRules rules = PushRules::v1_0;
    double camera = 0; ///< at the start
    double bound_left = -150;
    double bound_right = 150;
    double tension = 50;     ///< the camera scrolls for a fighter this near a side
    double margin_left = 15; ///< fighters are kept this far from the screen's side
    double margin_right = 15;

    bool operator==(const FightStage&) const = default;
};

/// The field of sprites and balls, which is also the fighters' screen.
struct Field2d {
    int width = 0;  ///< 0 for the usual 320
    int height = 0; ///< 0 for the usual 240

    bool operator==(const Field2d&) const = default;
};

/// The 2D part of a scene.
struct Scene2d {
    Field2d field;
    FightStage stage;
    std::vector<Sprite> sprites;
    std::vector<Ball> balls;
    std::vector<Fighter> fighters;

    /// Whether the scene is 2D.
    bool active() const {
        return field != Field2d{} || !sprites.empty() || !balls.empty() || !fighters.empty();
    }
    Vec2 size() const { return {field.width > 0 ? field.width : 320, field.height > 0 ? field.height : 240}; }
    bool operator==(const Scene2d&) const = default;
};

enum class Kind2d : std::uint8_t { none, sprite, ball, fighter };

/// One of a scene's sprites, balls or fighters.
struct Ref2d {
    Kind2d kind = Kind2d::none;
    int index = 0;

    explicit operator bool() const { return kind != Kind2d::none; }
    bool operator==(const Ref2d&) const = default;
};

struct SpriteFrame {
    Vec2 position{0};
    Vec2 velocity{0};
    Ref2d hit;             ///< the first thing that a geometric test found
    int pixels = 0;        ///< how many of the pixels read were not background
    bool disagree = false; ///< the pixel test is on, and its verdict is not the geometric one
    bool sent_home = false;
    Vec2 tested_at{0}; ///< where it was for the tests: `position`, unless it was sent home

    bool operator==(const SpriteFrame&) const = default;
};

struct BallFrame {
    Vec2 position{0};
    Vec2 velocity{0};

    bool operator==(const BallFrame&) const = default;
};

/// Widths that hold for some frames.
struct WidthOverride {
    Widths widths;
    int frames = 0; ///< left to run, this one included

    bool operator==(const WidthOverride&) const = default;
};

struct FighterFrame {
    Vec2 position{0};
    Vec2 velocity{0};
    Facing facing = Facing::right;
    Posture posture = Posture::stand;
    Stick stick = Stick::none;
    Posture wanted = Posture::stand; ///< to take on the ground
    int action = 0;
    int action_time = 0; ///< ticks since it began
    bool acting = false; ///< playing a key's action
    bool control = true;
    bool push = true;
    bool auto_turn = true;
    bool moves_camera = true;
    bool screen_bound = true;
    WidthOverride width, edge_width;
    double overrun = 0;   ///< how far the camera has scrolled the edge past a lying fighter
    double pushed = 0;    ///< along X by other fighters, in the step that led here
    Ref2d hit_by;         ///< whose attack box is on one of its hurt boxes
    Ref2d pushed_by;      ///< the first fighter that it was pushed apart from, even if an edge held it
    bool turning = false; ///< playing an auto-turn's action, which leaves it in control

    bool operator==(const FighterFrame&) const = default;
};

/// The 2D part of a frame, with each list in the scene's order. It is all that one step hands to the next.
struct Frame2d {
    std::vector<SpriteFrame> sprites;
    std::vector<BallFrame> balls;
    std::vector<FighterFrame> fighters;
    double camera = 0;

    bool operator==(const Frame2d&) const = default;
};

enum class StepKind2d : std::uint8_t {
    move,
    edge,       ///< kept inside the field, or the screen's margins
    bounce,     ///< a ball left the ground or turned at a side
    compare_x,  ///< a left edge against a right edge
    compare_y,  ///< a top edge against a bottom edge
    rectangles, ///< the verdict of the four comparisons
    circle,     ///< the geometric test against a ball
    pixels,
    disagree,
    home,
    turn,
    camera,
    condition, ///< one of the conditions of a push
    tie,       ///< who goes which way, at the same X
    push,
    attack,
};

enum class Verdict2d : std::uint8_t { none, yes, no };

/// One test or decision.
struct Step2d {
    StepKind2d kind = StepKind2d::move;
    Verdict2d verdict = Verdict2d::none;
    Phrase phrase; ///< what happened, with the numbers
    Ref2d subject;
    Ref2d other;
    Vec2 from{0}; ///< with `to`: the move made, or the length measured
    Vec2 to{0};
    std::vector<Rect2d> lit;              ///< the edges, boxes or overlaps that it is about
    std::shared_ptr<const Frame2d> state; ///< just after it
};

/// The 2D tests and decisions of one step.
struct Trace2d {
    std::vector<Step2d> steps;
};

/// Frame 0: nothing has moved, and the tests have been made.
Frame2d first_2d_frame(const Scene2d& scene);
/// Turns frame `number` - 1 into frame `number`. The result is the same with and without a trace.
void advance_2d_frame(const Scene2d& scene, Frame2d& frame, int number, Trace2d* trace = nullptr);

/// The picture's rectangle at a position, cut to whole pixels and drawn in by the insets.
Rect2d hit_rectangle(const Sprite& sprite, const Vec2& position);
/// Edges that touch count.
bool rectangles_hit(const Rect2d& a, const Rect2d& b);
/// Circles that only touch do not count.
bool circles_hit(const Vec2& a, double radius_a, const Vec2& b, double radius_b);
bool circle_hits_rectangle(const Vec2& centre, double radius, const Rect2d& rectangle);

} // namespace pushback
