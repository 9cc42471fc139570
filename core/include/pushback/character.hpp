// What turns a player's stick and buttons into motion. It sits above the controllers, and serves them all.
#pragma once

#include "pushback/solver.hpp"

#include <string>

namespace pushback {

using Buttons = std::uint8_t;
inline constexpr Buttons jump_button = 1;
inline constexpr Buttons run_button = 2;
inline constexpr Buttons crouch_button = 4;

struct Character {
    double walk_speed = 4; ///< m/s at full stick, as are the next two
    double run_speed = 8;
    double crouch_speed = 2;
    double jump_height = 1.25;  ///< metres that a held jump rises
    double time_to_apex = 0;    ///< seconds; it gives the character its own gravity, and 0 takes the scene's
    double fall_multiplier = 1; ///< on gravity, while it falls
    double max_fall_speed = 0;  ///< m/s; 0 for no limit
    double jump_cut = 1;        ///< the share of upward speed kept when jump is let go
    double coyote_time = 0;     ///< seconds after leaving the ground in which a press still jumps
    double jump_buffer = 0;     ///< seconds before landing in which it does
    double crouch_height = 0;   ///< metres; 0 never crouches
    double turn_rate = 0;       ///< degrees a second at which its heading follows the stick; 0 is at once

    /// m/s2 while it rises.
    double gravity(double of_scene) const;
    /// m/s upwards, to rise by jump_height.
    double jump_speed(double scene_gravity) const;

    bool operator==(const Character&) const = default;
};

/// What the player does in one step.
struct Intent {
    glm::dvec2 stick{0};
    Buttons held = 0;
    bool presses_jump = false; ///< in this step, even if it is let go again
    Vec3 velocity{0};          ///< m/s, added to what the stick gives
    double jump = 0;           ///< m/s upwards: a jump that is asked for outright

    /// The same in a later step.
    Intent kept_up() const { return {stick, held, false, velocity}; }
};

/// What a character carries from one step to the next.
struct CharacterState {
    Vec3 asked{0};         ///< m/s that it asked of its controller
    glm::dvec2 heading{0}; ///< unit, along X and Z; zero until the stick is first tilted
    Buttons held = 0;
    bool crouched = false;
    bool may_cut = false;    ///< it rises in a jump that letting go would shorten
    int off_ground = -1;     ///< steps since it stood; -1 once it has jumped
    int in_jump = -1;        ///< steps since the one that it jumped in; -1 once it has stood again
    int waiting = -1;        ///< steps since a press that has not jumped; -1 if there is none
    double waiting_jump = 0; ///< m/s, if that was an input key's `jump`

    bool operator==(const CharacterState&) const = default;
};

/// What movers in many scenes share.
struct Profile {
    std::string name;
    std::string notes;
    std::optional<ShapeKind> shape;
    std::optional<double> radius;
    std::optional<double> height;
    std::optional<Vec3> size;
    SolverSettings solver;
    Character character;

    bool operator==(const Profile&) const = default;
};

/// A mover holds its profile's values as its own. This says which of them came from there.
struct ProfileLink {
    std::string file; ///< relative to the scene; empty for none
    /// As the file was when it was read. Null if it could not be.
    std::shared_ptr<const Profile> values = nullptr;
    /// Keys, such as "solver.skin", that the mover gives though they may equal the profile's.
    std::vector<std::string> own;

    bool operator==(const ProfileLink& other) const {
        return file == other.file && own == other.own &&
               (values == other.values || (values && other.values && *values == *other.values));
    }
};

} // namespace pushback
