// A straight run at an edge, and the jumps that can be made from it.
#pragma once

#include "core/simulation/character/walker.hpp"

#include <algorithm>
#include <climits>

namespace pushback {

/// Who jumps, and under what rules.
struct Jumper {
    Body body;
    Character character;
    Settings settings;
    std::vector<Pit> pits;
};

/// Roughly how long a jump on the level lasts. It only sizes searches.
double seconds_aloft(const Jumper& jumper);
/// Metres in which to gather this speed, and still take off a whole jump early.
double run_up_length(const Jumper& jumper, double speed);

inline double top_speed(const Character& character) {
    return std::max(character.walk_speed, character.run_speed);
}

/// What the player does, from a standstill. The numbers are frames.
struct Presses {
    static constexpr int never = INT_MAX;

    Vec3 start{0}; ///< the mover's position
    glm::dvec2 stick{0};
    bool runs = false;
    int jump = never;
    int release = never; ///< of jump
    int stop = never;    ///< the stick is let go

    Intent at(int frame) const;
};

struct Flight {
    Presses presses;
    int first_frame = 0;
    std::vector<Vec3> feet;      ///< at each frame from that one
    Part landing;                ///< what it ends on, if anything
    std::vector<ColliderId> met; ///< walls and ceilings
};

class Lane {
public:
    /// Runs through `edge` along the stick, from as far back as the ground allows and the character needs.
    Lane(const World& world, const Jumper& jumper, const Vec3& edge, const glm::dvec2& stick, bool runs);

    /// False if the mover cannot stand there.
    bool usable() const { return !states_.empty(); }
    /// Metres beyond the edge.
    double progress(const Vec3& point) const { return glm::dot(point - edge_, way_); }
    /// Frames in which a press jumps, latest first: from the edge to the end of coyote time, and before it.
    std::vector<int> late_take_offs() const;
    std::vector<int> early_take_offs() const;
    /// The few whose apex is nearest to so many metres beyond the edge.
    std::vector<int> take_offs_peaking_at(double distance) const;

    /// Goes on until it lands, or has fallen below the height `lowest`. Without a jump, it runs off the edge.
    Flight fly(double lowest, int jump, int release = Presses::never, int stop = Presses::never);

private:
    std::optional<Vec3> find_start(double length) const;
    bool may_jump(const WalkerState& state) const;

    const World& world_;
    const Jumper& jumper_;
    Walker walker_;
    Vec3 edge_;
    Vec3 way_;
    Presses presses_;
    std::vector<WalkerState> states_; ///< at each frame of the run-up
    int at_edge_ = 0;                 ///< the last frame before the centre passes the edge
};

} // namespace pushback
