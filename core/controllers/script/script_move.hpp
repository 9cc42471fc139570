// One frame's move as a script makes it: what it may ask and do, with no Lua in sight.
#pragma once

#include "core/solver/move.hpp"

namespace pushback {

/// Every call that moves or draws takes the script's line.
class ScriptMove {
public:
    ScriptMove(const MoveContext& context, const Vec3& wanted);

    const Move& move() const { return move_; }
    bool was_grounded() const { return start_.grounded(); }

    /// What it is in, skin included. Of a mesh, the deepest triangle unless `each_triangle`.
    std::vector<Hit> overlaps(bool each_triangle);
    std::optional<Hit> cast(const Vec3& by);
    /// The parts whose bounds are within `margin` of the mover's.
    std::vector<Nearby> nearby(double margin);

    void go(const Vec3& by, int line);
    /// `from` may be null.
    void push(const Vec3& by, const Hit* from, int line);
    void land(const Hit* on, int line);
    void set_velocity(const Vec3& velocity);
    void begin_pass(Pass pass);
    void give_up(int line);

    /// Works out the ground and the velocity that the script did not set.
    void finish();
    /// Leaves the mover where it began, and only the first few steps.
    void abandon();

private:
    struct Cast {
        Vec3 from;
        Vec3 by;
        Hit hit;
    };
    std::vector<Hit> touching(double gap);
    void count_iteration();
    void record(Step step, int line);
    /// What made the move differ from the one that was wanted.
    std::vector<Hit> held_by(const Vec3& made);

    Move move_;
    MoverState start_;
    Vec3 wanted_;
    std::optional<Cast> last_cast_;
    std::vector<Hit> met_; ///< what it has been told that it is in, or is about to meet
    bool set_velocity_ = false;
};

} // namespace pushback
