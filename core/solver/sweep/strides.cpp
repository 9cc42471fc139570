// A level move, as strides that each end on the ground and get somewhere.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// Metres. A stride that loses the ground is tried again shorter, down to this.
constexpr double shortest_stride = 0.02;
/// The share of a move that goes ahead, under which it only goes aside.
constexpr double least_headway = 0.2;
/// Bounds the work at absurd speeds, where strides grow instead.
constexpr double most_strides = 256;

bool against(const Vec3& made, const Vec3& way) {
    return glm::dot(made, way) < 0 && glm::dot(made, way) < -contact_slack * glm::length(way);
}

/// Whether a stride begins to lose along the input, or goes back on the `last` with no good reason: to regain
/// what that lost, or to make headway without climbing.
bool turns_back(const Vec3& made, const Vec3& last, const Vec3& asked, bool climbs) {
    if (glm::dot(made, last) >= 0) return against(made, asked) && !against(last, asked);
    if (against(last, asked)) return against(made, asked);
    return climbs || glm::dot(out_from(made), out_from(asked)) < least_headway;
}

/// The rule that keeps a walker from shaking. Every shake holds a slip or a turn back, and each may come
/// again only once the mover has got further along the input than it may lose. A stride that passes is
/// remembered.
bool pass_as_steady(Move& move, const MoverState& start, const Vec3& wanted, const Stride& stride,
                    bool slips) {
    MoverState& state = move.state;
    const Vec3 made = horizontal(state.position - start.position);
    state.stride = slips ? glm::dvec2(0) : glm::dvec2(made.x, made.z);
    // On one plane of ground the XZ pass is exact, and needs no check.
    if (!slips && !stride.climbs() && state.ground == Ground::firm &&
        length_squared(state.ground_normal - start.ground_normal) < no_move * no_move)
        return true;
    const Vec3 input = horizontal(move.request.velocity);
    const Vec3 asked = input == Vec3(0) ? wanted : input;
    // One that is still braking does not choose its way.
    if (glm::dot(wanted, asked) <= 0) return true;
    if (!slips && !turns_back(made, {start.stride.x, 0, start.stride.y}, asked, stride.climbs())) return true;
    const Vec3 here = state.position - made / 2.0;
    // To turn back just where it has slipped is the same setback again.
    if (!slips && state.slipped_from && glm::distance(here, *state.slipped_from) < shortest_stride)
        return false;
    const std::optional<Vec3> before = std::exchange(slips ? state.slipped_from : state.turned_from, here);
    if (!before || (slips && glm::distance(here, *before) > least_radius(move) + move.skin)) return true;
    const double loss =
        slips ? std::max(glm::length(wanted), shortest_stride / 2) : std::max(stride.aside, tread);
    if (glm::dot(here - *before, out_from(asked)) > loss) return true;
    // It may give way again a stair higher. That counts as no headway, or it could go round in a loop.
    state.turned_from = Vec3(before->x, here.y, before->z);
    return stride.aside > 0 && here.y - before->y > tread;
}

/// Its ground may have been taken out of the world, or be a mover that has walked off.
bool is_held_up(Move& move) {
    return std::ranges::any_of(touched(move, move.state.position, move.skin + underfoot),
                               [](const Hit& hit) { return hit.contact.normal.y >= upright_slack; });
}

/// One stride and its Y pass. Returns the metres that it used, which are infinite if the move ends here.
double take_stride(Move& move, const Vec3& heading, double length, double sink, bool may_step) {
    MoverState& state = move.state;
    // A slip that has landed ahead was no setback.
    if (state.slipped_from && state.stride == glm::dvec2(0) &&
        !against(state.position - *state.slipped_from, horizontal(move.request.velocity)))
        state.slipped_from.reset();
    const MoverState start = state;
    const MoveResult result = move.result;
    const std::size_t recorded = move.trace ? move.trace->steps.size() : 0;
    for (const double whole = length;;) {
        const Stride stride = pass_across(move, heading * length, may_step);
        const double gain = glm::dot(state.position - start.position, heading);
        const bool stands = settle(move, start, heading * length, sink);
        const Vec3 made = horizontal(state.position - start.position);
        const bool moves = length_squared(made) > contact_slack * contact_slack;
        const bool climbs = stride.climbs();
        // Sliding down to the ground may undo half of what it gained. It may undo more if it ends higher up a
        // step, or as a last resort lower down one.
        const double rise = state.position.y - start.position.y;
        const bool comes_down = !may_step && start.ground == Ground::step && rise < -contact_slack &&
                                glm::dot(heading, start.ground_normal) > 0;
        const bool keeps_gain = glm::dot(made, heading) >= gain - std::abs(gain) / 2 - contact_slack ||
                                (climbs ? rise > contact_slack : comes_down);
        // Only a short, plain stride may leave the ground.
        const bool sound = stands ? keeps_gain && (moves || !climbs) : length <= shortest_stride && !climbs;
        if (sound && pass_as_steady(move, start, heading * whole, stride, !stands)) {
            if (!stands) move.leave_ground();
            return moves && !stride.stopped ? length : HUGE_VAL;
        }
        if (move.trace) record_take_back(*move.trace, recorded, state.position, start.position, length);
        state = start;
        move.result = result;
        // It tries shorter, then with steps as walls, and then stays if it can.
        if (length > (stands && !climbs ? underfoot : shortest_stride)) {
            length /= 4;
        } else if (std::exchange(may_step, false)) {
            length = whole;
        } else if (!is_held_up(move)) {
            move.leave_ground();
            return 0;
        } else {
            move.result.blocker = start.support;
            state.walk = up * state.walk.y; // as against a wall
            return HUGE_VAL;
        }
    }
}

} // namespace

Vec3 go_across(Move& move, const Vec3& across, double sink) {
    const bool walks = move.state.grounded();
    double left = glm::length(across);
    const Vec3 heading = left > 0 ? across / left : Vec3(0);
    // Walkable ground cannot fall away by more than `snap` in one stride, nor a step slip by.
    double longest = least_radius(move);
    if (move.settings.snap > 0)
        longest = std::min(longest, 0.9 * move.settings.snap * move.near.run_per_drop());
    longest = std::max({longest, shortest_stride, left / most_strides});
    for (int strides = 0; (left > no_move || (walks && strides == 0)) && strides < 16 * most_strides;
         ++strides) {
        if (move.state.grounded())
            left -= take_stride(move, heading, std::min(left, longest), sink, walks);
        else if (walks && !move.settings.split)
            return heading * left;
        else
            left = pass_across(move, heading * left, false).left;
    }
    if (!walks && move.state.grounded()) move.leave_ground();
    return Vec3(0);
}

} // namespace pushback
