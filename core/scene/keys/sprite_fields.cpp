// The fields of sprites and balls.
#include "core/scene/import/sprite_png.hpp"
#include "core/scene/keys/2d_records.hpp"

namespace pushback {
namespace {

const Record& insets_record() {
    static const Record record = describe<Insets>("Insets", [](Fields& f, Insets& insets) {
        const auto side = [&](const char* key, int& member, const char* label) {
            f.add(key, member, label, "How far the hit rectangle is drawn in from this side of the picture")
                .unit("px")
                .range(0, largest_sprite_side);
        };
        side("left", insets.left, "Left");
        side("top", insets.top, "Top");
        side("right", insets.right, "Right");
        side("bottom", insets.bottom, "Bottom");
    });
    return record;
}

const Record& sprite_key_record() {
    static const Record record = describe<SpriteKey>("Key", [](Fields& f, SpriteKey& key) {
        f.add("frame", key.frame, "Frame", "It first acts in the step from this frame to the next")
            .at_least(0)
            .frames()
            .required();
        f.add("velocity", key.velocity, "Velocity", "Holds until the next key")
            .unit("px/f")
            .range(-fastest_pixels, fastest_pixels)
            .required();
    });
    return record;
}

bool sprite_is_tested(const Sprite& sprite) {
    return !sprite.scenery;
}

} // namespace

void add_2d_item_fields(Fields& f, Item2d& item, const char* position_help) {
    f.add("id", item.id, "Name", "Unique in the scene").id();
    f.add("position", item.position, "Position", position_help)
        .unit("px")
        .range(-farthest_pixel, farthest_pixel);
    f.add("locked", item.locked, "Locked", "It is not picked or dragged in the view").advanced();
}

const Record& sprite_record() {
    static const Record record = describe<Sprite>("Sprite", [](Fields& f, Sprite& sprite) {
        add_2d_item_fields(f, sprite, "The picture's top left corner at the start, and its home");
        // The height follows the width in the struct.
        f.numbers<int>("size", sprite.width, "Size", "The picture is stretched to this width and height")
            .unit("px")
            .range(1, largest_sprite_side)
            .required()
            .components = 2;
        f.choice("art", sprite.art, {"block", "ship", "rock", "runner", "bush", "cloud"}, "Art",
                 "The built-in picture")
            .shown_if<Sprite>([](const Sprite& s) { return s.source.file.empty(); });
        f.add("image", sprite.source.file, "PNG", "A picture of your own, in place of the built-in art")
            .file();
        f.add("scenery", sprite.scenery, "Scenery", "Pixel tests see it, but geometric tests do not");
        f.add("insets", sprite.insets, insets_record(), "Insets", "From the picture to the hit rectangle")
            .shown_if(sprite_is_tested);
        f.section("Tests");
        f.add("goes_home", sprite.goes_home, "Hit sends home",
              "A geometric hit puts it back where it started")
            .shown_if(sprite_is_tested);
        f.choice("ball_test", sprite.ball_test, {"rectangle", "circle"}, "Against balls",
                 "The shape that stands for it in the geometric test")
            .shown_if(sprite_is_tested);
        f.add("radius", sprite.radius, "Radius", "Of the circle about the hit rectangle's centre")
            .unit("px")
            .range(0, largest_field_side)
            .positive()
            .when(sprite.ball_test, {BallTest::circle});
        f.choice("pixel_test", sprite.pixel_test, {"off", "region", "mask"}, "Pixel test",
                 "Reads what is drawn under the hit rectangle (region), or under its opaque pixels (mask)")
            .shown_if(sprite_is_tested);
        f.section("Movement");
        f.add("speed", sprite.speed, "Speed", "The most that it moves in a frame, along each axis")
            .unit("px/f")
            .range(0, fastest_pixels)
            .slider(0, 16);
        f.add("sideways_only", sprite.sideways_only, "Sideways only", "Input moves it along X alone");
        f.add("input", sprite.input, sprite_key_record(), "Input", "Velocities, in frame order");
    });
    return record;
}

const Record& ball_record() {
    static const Record record = describe<Ball>("Ball", [](Fields& f, Ball& ball) {
        add_2d_item_fields(f, ball, "Its centre at the start");
        f.add("radius", ball.radius, "Radius", "It fills the pixels whose centres are this near")
            .unit("px")
            .range(0, largest_field_side)
            .positive()
            .slider(1, 100)
            .required();
        f.add("velocity", ball.velocity, "Velocity", "At the start. It turns at the field's sides")
            .unit("px/f")
            .range(-fastest_pixels, fastest_pixels);
        f.add("gravity", ball.gravity, "Gravity", "Added to its falling speed each frame")
            .unit("px/f²")
            .range(0, 100)
            .slider(0, 1);
        f.add("bounce", ball.bounce, "Bounce", "The speed at which it leaves the ground, however it arrived")
            .unit("px/f")
            .range(0, fastest_pixels)
            .slider(0, 12);
    });
    return record;
}

} // namespace pushback
