// `sweep`: leave any overlap, then cast along the move, so that nothing is ever entered.
#include "core/solver/sweep/sweep.hpp"

#include "core/solver/ride.hpp"

#include <utility>

namespace pushback {
namespace {

/// Metres. A stride that loses the ground is tried again shorter, down to this.
constexpr double shortest_stride = 0.02;
/// Metres that count as getting somewhere.
constexpr double least_gain = 0.01;
/// The share of a move that goes ahead, under which it only goes aside.
constexpr double least_headway = 0.2;
/// Bounds the work at absurd speeds, where strides grow instead.
constexpr double most_strides = 256;

/// Short enough that walkable ground cannot fall away by more than `snap`, nor a step slip by.
double stride_length(const Move& move, double whole) {
    double length = std::min(move.near.extent().x, move.near.extent().z);
    if (move.settings.snap > 0)
        length = std::min(length, 0.9 * move.settings.snap * move.near.run_per_drop());
    return std::max({length, shortest_stride, whole / most_strides});
}

bool against(const Vec3& made, const Vec3& way) {
    return glm::dot(made, way) < 0 && glm::dot(made, way) < -contact_slack * glm::length(way);
}

/// Whether a stride begins to set a mover back: it slips, gives way, or has overshot its place of rest.
bool sets_back(const Move& move, const MoverState& start, const Vec3& made, bool stands) {
    if (move.settings.bounce > 0) return false; // a ball is meant to come back
    const Vec3 last(start.stride.x, 0, start.stride.y);
    const Vec3 asked = horizontal(move.request.velocity);
    if (!stands) return !against(made, asked); // one that is still braking has not gone there by choice
    if (against(made, asked) && !against(last, asked)) return true;
    return against(made, last) && glm::dot(out_from(made), asked) < least_headway * glm::length(asked);
}

/// So that a mover cannot shake, the same input sets it back in the same way again nearby only once it has
/// got further ahead than it may now lose.
bool may_be_set_back(const Move& move, const MoverState& start, const Vec3& heading, double loss,
                     bool slips) {
    const std::optional<Vec3>& before = slips ? start.slipped_from : start.turned_from;
    if (!before) return true;
    const Vec3 gain = start.position - *before;
    return glm::dot(gain, heading) > std::max(loss, least_gain) ||
           glm::length(gain) > std::max(move.near.extent().x, move.near.extent().z);
}

/// One stride and its Y pass. Returns the length used, which is less than asked near the edge of the ground.
double take_stride(Move& move, const Vec3& heading, double length, double sink, bool& stopped) {
    MoverState& state = move.state;
    const MoverState start = state;
    const MoveResult result = move.result;
    const std::size_t recorded = move.trace ? move.trace->steps.size() : 0;
    const double whole = length;
    for (Steps steps = Steps::giving_way;;) {
        const Stride stride = pass_across(move, heading * length, length, steps);
        stopped = stride.stopped;
        const bool stands = settle(move, start, heading * length, sink);
        const Vec3 made = state.position - start.position;
        const bool gave_way = stride.gives_way > 0;
        const bool too_long = !stands && length > shortest_stride;
        const bool in_vain = (stride.stepped || gave_way) && (!stands || glm::length(made) < contact_slack);
        const bool set_back = sets_back(move, start, made, stands);
        const double loss = std::max(stride.gives_way, whole);
        if (!too_long && !in_vain && (!set_back || may_be_set_back(move, start, heading, loss, !stands))) {
            if (set_back && stands) state.turned_from = start.position;
            if (set_back && !stands) state.slipped_from = start.position + made / 2.0;
            state.stride = stands ? glm::dvec2(made.x, made.z) : glm::dvec2(0);
            if (!stands) move.leave_ground();
            return length * (1 - stride.leftover);
        }
        if (move.trace) record_take_back(*move.trace, recorded, state.position, start.position, length);
        state = start;
        move.result = result;
        if (too_long) {
            length /= 4;
        } else if (gave_way || stride.stepped) {
            steps = gave_way ? Steps::straight : Steps::none;
        } else {
            move.result.blocker = start.support;
            state.walk = up * state.walk.y; // as against a wall
            return length;
        }
    }
}

/// Walks until the move is made or the ground is lost, and returns what is left of it.
Vec3 walk(Move& move, const Vec3& across, double sink) {
    double left = glm::length(across);
    const Vec3 heading = left > 0 ? across / left : Vec3(0);
    const double longest = stride_length(move, left);
    for (int strides = 0; move.state.grounded() && strides < 16 * most_strides; ++strides) {
        const Vec3 before = move.state.position;
        bool stopped = false;
        left -= take_stride(move, heading, std::min(left, longest), sink, stopped);
        if (left < no_move || stopped || length_squared(move.state.position - before) < no_move * no_move)
            return Vec3(0);
    }
    return heading * left;
}

/// A ramp lifts a mover in the air only as far as it must, so it is let down again by what it gained.
void fly_across(Move& move, Vec3 across) {
    const double longest = stride_length(move, glm::length(across));
    while (length_squared(across) > no_move * no_move) {
        const double height = move.state.position.y;
        across *= pass_across(move, across, longest, Steps::none).leftover;
        const Vec3 down = up * (height - move.state.position.y);
        if (down.y >= 0) continue;
        const Vec3 before = travel(move, down, move.near.cast(move.state.position, down, move.skin));
        if (before == move.state.position) continue;
        move.begin_pass(Pass::y);
        move.record_free(before, move.state.position - before);
    }
}

void move_sweep(Move& move, const Vec3& wanted) {
    MoverState& state = move.state;
    const bool walks = state.grounded() && wanted.y <= 0;
    Vec3 across = horizontal(wanted);
    const double reach = glm::length(across);
    // What has pushed it in this step may set it back as often as it likes.
    if (move.result.blocker.collider != no_collider) state.slipped_from = state.turned_from = std::nullopt;

    // One gathering serves the whole of an ordinary step.
    const double sink = std::max(-wanted.y, 0.0);
    Aabb region = move.near.bounds_at(state.position, move.skin + 1e-3);
    if (walks) {
        const double ahead = std::min(reach, 1.0);
        region = grown(region, Vec3(ahead));
        region.min.y -= std::max(move.settings.snap, sink);
    } else {
        region = swept(region, wanted);
    }
    if (const double gap = move.near.note_tight(move.near.around(region), state.position, move.skin);
        gap < -contact_slack) {
        recover(move, -gap);
        move.near.note_tight(state.position, move.skin);
    }

    const Vec3 start = state.position;
    if (walks) {
        across = walk(move, across, sink);
        if (state.grounded()) {
            state.velocity.y = 0;
            return;
        }
    }
    if (state.grounded()) move.leave_ground();
    if (move.settings.split) fly_across(move, std::exchange(across, Vec3(0)));
    move.leave_ground();
    const Vec3 left = pass_fall(move, across + up * wanted.y, horizontal(state.position - start) + across);
    if (!state.grounded()) return fly_across(move, left);
    // A slip that lands ahead was no setback.
    const Vec3 asked = horizontal(move.request.velocity);
    if (state.slipped_from && !against(state.position - *state.slipped_from, asked))
        state.slipped_from.reset();
    if (length_squared(left) > no_move * no_move) walk(move, left, sink);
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
        ride_objects(context, thinnest_skin, follow_objects, true);
    }

    void move(const MoveContext& context, const Vec3& wanted) const override {
        Move move(context, thinnest_skin);
        // In the air it has kept pace with what it left, so the rest of its move is seen from there.
        const Vec3 frame = move.state.grounded() ? Vec3(0) : move.state.ground_velocity;
        move.state.velocity -= frame;
        move_sweep(move, wanted - frame * move.request.dt);
        if (!move.state.grounded()) move.state.velocity += frame;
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
