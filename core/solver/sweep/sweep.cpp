// `sweep`: leave any overlap, then cast along the move, so that nothing is ever entered.
#include "core/solver/sweep/sweep.hpp"

#include "core/world/world_data.hpp"

namespace pushback {
namespace {

void move_sweep(Move& move, const Vec3& wanted) {
    MoverState& state = move.state;
    const bool walks = state.grounded() && wanted.y <= 0;
    const double sink = std::max(-wanted.y, 0.0);
    Vec3 across = horizontal(wanted);
    // What has pushed it in this step, or has thrown it, may set it back as often as it likes.
    if (move.result.blocker != Part{} || length_squared(horizontal(state.velocity)) > no_move)
        forget_setbacks(state);

    // One gathering serves the whole of an ordinary step.
    Aabb region = move.near.bounds_at(state.position, move.skin + 1e-3);
    region = walks ? grown(region, Vec3(std::min(glm::length(across), 1.0))) : swept(region, wanted);
    if (walks) region.min.y -= std::max(move.settings.snap, sink);
    const double gap = move.near.note_tight(move.near.around(region), state.position, move.skin);
    if (gap < -contact_slack) recover(move, -gap);

    const Vec3 start = state.position;
    if (!walks && state.grounded()) move.leave_ground();
    if (walks || move.settings.split) across = go_across(move, across, sink);
    if (!state.grounded()) {
        move.leave_ground();
        // Ground that it has only brushed takes nothing from its height.
        const double rise = wanted.y + (walks ? 0 : std::max(start.y - state.position.y, 0.0));
        across = pass_fall(move, across + up * rise, horizontal(state.position - start) + across);
        // A jump that is stopped before it has begun leaves the mover standing.
        if (rise > 0 && state.velocity.y < no_move && state.position.y < start.y + no_move) find_ground(move);
    }
    if (state.grounded()) state.velocity.y = 0;
    // One that has landed walks the rest, and goes on through the air if that takes it off the ground again.
    while (length_squared(across) > no_move * no_move)
        across = go_across(move, across, sink);
}

class Sweep final : public Controller {
public:
    Sweep()
        : Controller({"sweep",
                      {"split", "response", "skin", "max_iterations", "max_slope", "step_height", "snap",
                       "bounce", "foot", "corner_forgiveness"},
                      Detection::sweeps}) {}

    void start(const MoveContext& context) const override {
        Move move(context, thinnest_skin);
        find_ground(move);
        choose_support(move);
    }

    void ride(const MoveContext& context) const override {
        if (context.world.data().loose.empty() && !context.state.crush) {
            context.state.ground_velocity = Vec3(0);
            return;
        }
        Move move(context, thinnest_skin);
        ride_objects(move);
    }

    void move(const MoveContext& context, const Vec3& wanted) const override {
        Move move(context, thinnest_skin);
        MoverState& state = move.state;
        const Vec3 frame = pace_kept(state);
        const Part pusher = state.grounded() ? Part{} : move.result.blocker;
        state.velocity -= frame;
        move_sweep(move, wanted);
        if (!state.grounded()) {
            state.velocity += frame;
            // From now on it keeps pace with what has pushed it.
            if (pusher != Part{}) state.ground_velocity += velocity_at(move, pusher, state.position);
        }
        if (!move.world.data().loose.empty()) choose_support(move);
        move.finish();
    }

    bool give_way(const MoveContext& context) const override {
        Move move(context, thinnest_skin);
        return leave_obstacles(move);
    }
};

} // namespace

const Controller& sweep_controller() {
    static const Sweep controller;
    return controller;
}

} // namespace pushback
