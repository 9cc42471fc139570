// The audited mover, moved a step at a time by the keys that a player's input would have.
#pragma once

#include "core/analysis/audit/audit_level.hpp"
#include "core/simulation/character/walker.hpp"

namespace pushback {

/// All that is needed to go on from a moment.
struct BotState : WalkerState {
    int frame = 0;
    std::uint8_t phase = 0;                       ///< a bit for each trap that has acted
    std::shared_ptr<const Simulation> simulation; ///< only in a level that is simulated

    /// It need be right only within `reach` metres of the mover, seen from above.
    std::shared_ptr<const World> world(const AuditLevel& level, std::optional<double> reach = {}) const;
};

/// The mover at frame 0, put down somewhere.
BotState state_at(const AuditLevel& level, const Vec3& position);
/// Where its centre would be if it stood up.
Vec3 standing_position(const AuditLevel& level, const WalkerState& state);

struct BotMove {
    Vec3 velocity{0};
    int frames = 1;
    bool jumps = false; ///< in its first frame. The button is held to the top of the jump
    bool crouches = false;
};

/// The key that asks for a move. `jump` is the state of that button, or whether to jump outright.
InputKey key_for(const AuditLevel& level, int frame, const BotMove& move, bool jump);
/// Turns a character with a turn_rate on the spot. It has no frames if there is no need.
BotMove turn_on_the_spot(const AuditLevel& level, const Vec3& heading, const Vec3& towards);

/// What puppets work with. Use one per thread.
struct Rig {
    explicit Rig(const AuditLevel& audited);

    const AuditLevel& level;
    Walker walker;
    std::shared_ptr<Scene> scene;         ///< the level, with the key for the coming step as its input
    std::shared_ptr<Timetable> timetable; ///< null unless the level has them
    std::size_t moves = 0;                ///< steps taken
};

/// A copy goes on by itself.
class Puppet {
public:
    Puppet(Rig& rig, const BotState& from);

    /// Holds from the next step on.
    void steer(const BotMove& move);
    /// A trace needs one mover in it.
    MoveResult step(FrameTrace* trace = nullptr);

    /// Without its simulation.
    const BotState& now() const { return now_; }
    BotState saved() const;
    /// Right for what the mover can touch, stop at or fall onto. Each holds until a puppet of this rig is
    /// next used.
    const World& world() const { return world_in(now_.frame); }
    const World& whole_world() const {
        return rig_->timetable ? rig_->timetable->whole(now_.frame) : world();
    }
    Pose pose_of(ColliderId object) const;
    const Body& body() const { return rig_->walker.body(now_); }
    const std::vector<InputKey>& keys() const { return keys_; }
    bool in_pit() const { return in_pit_; }
    /// Whether it would come to rest on the ground if it let go.
    bool can_stop() const;
    /// Metres from its body to the goal's ball; 0 if they touched in the last step. Where that is plainly
    /// over `most`, it gives `most`.
    double distance_to(const Goal& goal, double most) const;

private:
    const World& world_in(int frame) const;
    MoveResult step_simulation(const InputKey& key, FrameTrace* trace);

    Rig* rig_;
    BotState now_;
    std::optional<Simulation> simulation_;
    Vec3 before_;
    BotMove move_;
    std::vector<InputKey> keys_;
    bool in_pit_ = false;
};

/// Whether a key changes nothing after an earlier one.
bool repeats(const InputKey& key, const InputKey& earlier);

} // namespace pushback
