// The keys of a character, its input and its profile.
#include "core/scene/keys/feature_fields.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <set>

namespace pushback {
namespace {

const Record& take_record() {
    static const Record record = describe<Take>("Take", [](Fields& f, Take& take) {
        f.add("name", take.name, "Name", "Unique among the mover's takes").required();
        f.add("start", take.start, "Start", "Where the mover begins").unit("m").required();
        f.add("input", take.input, input_key_record(), "Input", "What it is asked to do, and when");
    });
    return record;
}

void check_sticks(const std::vector<InputKey>& input, const std::string& path, Problems& problems) {
    constexpr double longest = 1.01; // leaves room for a diagonal typed to two decimals
    for (std::size_t i = 0; i < input.size(); ++i)
        if (const double length = glm::length(input[i].stick.value_or(glm::dvec2(0))); length > longest)
            problems.error(
                item_path(path + ".input", i, "stick"),
                fmt::format("its length must be at most 1, not {:.3g}. At full tilt it is [{:.3g}, {:.3g}]",
                            length, input[i].stick->x / length, input[i].stick->y / length));
}

} // namespace

const Record& character_record() {
    static const Record record = describe<Character>("Character", [](Fields& f, Character& c) {
        const auto amount = [&f](const char* key, double& member, const char* label, const char* unit,
                                 double usual_most, const char* help) -> Field& {
            return f.add(key, member, label, help).unit(unit).range(0, 1000000).slider(0, usual_most);
        };
        amount("walk_speed", c.walk_speed, "Walk speed", "m/s", 12, "At full stick");
        amount("run_speed", c.run_speed, "Run speed", "m/s", 20, "At full stick, while run is held");
        amount("jump_height", c.jump_height, "Jump height", "m", 4, "The rise of a held jump");
        amount("time_to_apex", c.time_to_apex, "Time to apex", "s", 1,
               "How long that rise takes. It gives the character a gravity of its own; 0 takes the scene's");
        amount("fall_multiplier", c.fall_multiplier, "Fall gravity", "", 4,
               "Gravity's factor while it falls");
        amount("max_fall_speed", c.max_fall_speed, "Max fall speed", "m/s", 60, "0 sets no limit");
        amount("jump_cut", c.jump_cut, "Jump cut", "", 1,
               "The share of upward speed kept when jump is let go")
            .range(0, 1);
        amount("coyote_time", c.coyote_time, "Coyote time", "s", 0.3,
               "How long after leaving the ground a press still jumps");
        amount("jump_buffer", c.jump_buffer, "Jump buffer", "s", 0.3,
               "How long before landing a press still jumps");
        amount("crouch_height", c.crouch_height, "Crouch height", "m", 2,
               "Its height while crouched. 0 never crouches");
        amount("crouch_speed", c.crouch_speed, "Crouch speed", "m/s", 6, "At full stick, while crouched");
        amount("turn_rate", c.turn_rate, "Turn rate", "deg/s", 1080,
               "How fast its heading follows the stick. 0 turns at once");
    });
    return record;
}

const Record& input_key_record() {
    static const Record record = describe<InputKey>("Key", [](Fields& f, InputKey& key) {
        f.add("time", key.time, "Time",
              "In place of a frame: it first acts in the step that begins then or later")
            .unit("s")
            .at_least(0);
        f.add("frame", key.frame, "Frame", "It first acts in the step from this frame to the next")
            .frames()
            .range(0, most_frames)
            .required()
            .unless(key.time);
        f.add("stick", key.stick, "Stick", "Along X and Z, at most 1 long. Holds until the next one")
            .range(-1, 1);
        f.set("buttons", key.buttons, {"jump", "run", "crouch"}, "Buttons",
              "Those held, until the next list");
        f.add("velocity", key.velocity, "Velocity",
              "Holds until the next one, and is added to the speed of falling")
            .unit("m/s");
        f.add("jump", key.jump, "Jump", "An upward speed, taken only when grounded")
            .unit("m/s")
            .at_least(0)
            .slider(0, 12);
    });
    return record;
}

const Record& profile_record() {
    static const Record record = describe<Profile>("Profile", [](Fields& f, Profile& p) {
        f.add("name", p.name, "Name", "The profile's title");
        f.add("notes", p.notes, "Notes", "What it is for").prose();
        f.choice("shape", p.shape, {}, "Shape", "The kind of shape")
            .offers(mover_record().find("shape")->choices);
        f.add("radius", p.radius, "Radius", "Half the width").unit("m").positive();
        f.add("height", p.height, "Height", "From end to end, so at least twice the radius")
            .unit("m")
            .positive();
        f.add("size", p.size, "Size", "Full lengths along its own axes").unit("m").positive();
        f.add("solver", p.solver, solver_record(), "Solver", "How its moves are resolved");
        f.add("character", p.character, character_record(), "Character", "How stick and buttons move it");
    });
    return record;
}

void add_character_fields(Fields& f, Mover& mover) {
    f.add("character", mover.character, character_record(), "Character", "How stick and buttons move it");
    f.add("input", mover.input, input_key_record(), "Input", "What it is asked to do, and when");
    const auto never = +[](const Mover&) { return false; };
    f.add("take", mover.take, "Take", "The name of that input").shown_if(never);
    f.add("takes", mover.takes, take_record(), "Takes", "Other inputs, kept by name")
        .count(0, 1000)
        .shown_if(never);
}

void check_characters(const Scene& scene, Problems& problems) {
    for (std::size_t i = 0; i < scene.movers.size(); ++i) {
        const Mover& mover = scene.movers[i];
        const std::string path = item_path("movers", i);
        check_sticks(mover.input, path, problems);
        // Any quicker, and the gravity that it stands for would overflow a step's sums.
        if (const double time = mover.character.time_to_apex; time > 0 && time < 0.001)
            problems.error(path + ".character.time_to_apex",
                           "must be 0, or at least 0.001, not " + number_text(time));
        if (mover.takes.empty()) continue;
        std::set<std::string_view> names{mover.take};
        for (std::size_t take = 0; take < mover.takes.size(); ++take) {
            const std::string place = item_path(path + ".takes", take);
            check_sticks(mover.takes[take].input, place, problems);
            if (const std::string& name = mover.takes[take].name; name.empty() || !names.insert(name).second)
                problems.error(place + ".name", "each take needs a name of its own, not " + in_quotes(name));
        }
    }
}

} // namespace pushback
