// The fields of fighters and their stage.
#include "core/scene/keys/2d_records.hpp"

namespace pushback {
namespace {

template <class T>
Field& add_widths(Fields& f, const char* key, T& member, const char* label, const char* help) {
    return f.numbers<double>(key, member, label, help).unit("px").range(0, farthest_pixel);
}

const Record& action_frame_record() {
    static const Record record = describe<ActionFrame>("Frame", [](Fields& f, ActionFrame& frame) {
        f.add("group", frame.group, "Group", "Of the frame's sprite; only shown");
        f.add("image", frame.image, "Image", "Of the frame's sprite; only shown");
        f.add("ticks", frame.ticks, "Ticks", "How many frames it lasts; -1 is for ever")
            .at_least(-1)
            .required();
        f.numbers<double>("hurt", frame.hurt, "Hurt boxes", "Left, top, right and bottom, from the feet")
            .unit("px")
            .range(-farthest_pixel, farthest_pixel)
            .count(0, most_action_boxes);
        f.numbers<double>("attack", frame.attack, "Attack boxes",
                          "Left, top, right and bottom, from the feet")
            .unit("px")
            .range(-farthest_pixel, farthest_pixel)
            .count(0, most_action_boxes);
    });
    return record;
}

const Record& fighter_action_record() {
    static const Record record = describe<FighterAction>("Action", [](Fields& f, FighterAction& action) {
        f.add("number", action.number, "Number",
              "0 stands, 5 and 6 turn, 11 crouches, 20 and 21 walk, 41 to 43 jump, 5110 lies")
            .required();
        f.add("loop_start", action.loop_start, "Loop start", "The frame that follows the last, from 0")
            .at_least(0);
        f.add("frames", action.frames, action_frame_record(), "Frames", "In the order that they play");
    });
    return record;
}

const Record& fighter_key_record() {
    static const Record record = describe<FighterKey>("Key", [](Fields& f, FighterKey& key) {
        f.add("frame", key.frame, "Frame", "It first acts in the step from this frame to the next")
            .at_least(0)
            .frames()
            .required();
        f.choice("walk", key.walk, {"none", "left", "right"}, "Walk", "The direction held, on the screen");
        f.choice("state", key.posture, {"stand", "crouch", nullptr, "lie"}, "State",
                 "Taken at once, or on landing");
        f.add("jump", key.jump, "Jump", "In the direction held; it needs control");
        f.add("action", key.action, "Action", "Plays once, without control. The built-in punch is 200");
        add_widths(f, "width", key.width, "Width", "Front and back, towards fighters, in place of its own")
            .advanced();
        add_widths(f, "edge_width", key.edge_width, "Edge width",
                   "Front and back, towards the screen's edges")
            .advanced();
        f.add("width_frames", key.width_frames, "Width frames", "How long those two last")
            .at_least(1)
            .advanced();
        f.add("control", key.control, "Control", "Without it a fighter does not walk, jump or turn")
            .advanced();
        f.add("push", key.push, "Push", "Both of a pair need it on").advanced();
        f.add("auto_turn", key.auto_turn, "Auto-turn", "It turns to an opponent behind it").advanced();
        f.add("moves_camera", key.moves_camera, "Moves camera", "It scrolls the camera, and holds it")
            .advanced();
        f.add("screen_bound", key.screen_bound, "Screen bound", "The screen's edges hold it").advanced();
    });
    return record;
}

void add_fighter_speeds(Fields& f, Fighter& fighter) {
    const auto speed = [&](const char* key, double& member, const char* label, const char* help) {
        f.add(key, member, label, help).unit("px/f").range(0, fastest_pixels).slider(0, 16);
    };
    speed("walk_forward", fighter.walk_forward, "Walk forward", "Its speed the way it faces");
    speed("walk_back", fighter.walk_back, "Walk back", "Its speed away from where it faces");
    speed("jump_forward", fighter.jump_forward, "Jump forward",
          "Its speed along the stage in a forward jump");
    speed("jump_back", fighter.jump_back, "Jump back", "Its speed along the stage in a backward jump");
    speed("jump_up", fighter.jump_up, "Jump up", "The speed at which it leaves the floor");
    f.add("gravity", fighter.gravity, "Gravity", "Added to its falling speed each frame")
        .unit("px/f²")
        .range(0, 100)
        .slider(0, 2);
}

} // namespace

const Record& fighter_record() {
    static const Record record = describe<Fighter>("Fighter", [](Fields& f, Fighter& fighter) {
        add_2d_item_fields(f, fighter,
                           "Its feet at the start, from the middle of the stage's floor. Up is negative");
        f.add("team", fighter.team, "Team", "Only fighters of different teams push and hit each other")
            .range(1, 99);
        f.choice("kind", fighter.kind, {"player", "player_helper", "helper"}, "Kind",
                 "A plain helper starts with push off, and is nobody's opponent");
        f.choice("facing", fighter.facing, {"right", "left"}, "Facing", "At the start");
        f.choice("state", fighter.posture, {"stand", "crouch", nullptr, "lie"}, "State",
                 "At the start, or on landing if it starts above the floor");
        f.section("Body");
        add_widths(f, "ground", fighter.ground, "Ground width", "Front and back, while on the floor");
        add_widths(f, "air", fighter.air, "Air width", "Front and back, while in the air");
        f.add("height", fighter.height, "Height", "While it stands, a fighter higher than this is not pushed")
            .unit("px")
            .range(0, farthest_pixel)
            .slider(0, 200);
        f.add("box_scale", fighter.box_scale, "Box scale", "Multiplies its hurt and attack boxes")
            .range(0, 1000)
            .positive()
            .advanced();
        f.section("Switches");
        f.add("push", fighter.push, "Push", "Left unset, it is on except for a plain helper");
        f.add("auto_turn", fighter.auto_turn, "Auto-turn", "It turns to an opponent behind it");
        f.add("turn_actions", fighter.turn_actions, "Turn actions",
              "An auto-turn plays its action 5 standing, or 6 crouching, if it has one");
        f.add("moves_camera", fighter.moves_camera, "Moves camera", "It scrolls the camera, and holds it");
        f.add("screen_bound", fighter.screen_bound, "Screen bound", "The screen's edges hold it");
        f.section("Movement");
        add_fighter_speeds(f, fighter);
        f.add("input", fighter.input, fighter_key_record(), "Input", "Its script, in frame order");
        f.section("Actions");
        f.add("air_file", fighter.air_file, ".air file",
              "Where its actions came from; an export changes a copy of it")
            .file()
            .advanced();
        f.add("actions", fighter.actions, fighter_action_record(), "Actions",
              "Its animations' boxes. Built-in ones stand in for any that are missing")
            .advanced();
    });
    return record;
}

const Record& fight_stage_record() {
    static const Record record = describe<FightStage>("Stage", [](Fields& f, FightStage& stage) {
        const auto length = [&](const char* key, double& member, double lowest, const char* label,
                                const char* help) {
            f.add(key, member, label, help).unit("px").range(lowest, farthest_pixel);
        };
        f.choice("rules", stage.rules, {"win", "1.0"}, "Rule set",
                 "How ties are broken, and whether the extra edge width pushes");
        length("camera", stage.camera, -farthest_pixel, "Camera", "The middle of the screen at the start");
        length("bound_left", stage.bound_left, -farthest_pixel, "Left bound",
               "The farthest left that the camera goes");
        length("bound_right", stage.bound_right, -farthest_pixel, "Right bound",
               "The farthest right that the camera goes");
        length("tension", stage.tension, 0, "Tension", "The camera scrolls for a fighter this near a side");
        length("margin_left", stage.margin_left, 0, "Left margin",
               "Fighters are kept this far from the screen's left side");
        length("margin_right", stage.margin_right, 0, "Right margin",
               "Fighters are kept this far from the screen's right side");
    });
    return record;
}

} // namespace pushback
