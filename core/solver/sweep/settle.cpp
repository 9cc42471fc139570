// The Y pass of a grounded mover: down to the ground, if the settings let it stay there.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// Bounds the surfaces that one look for the ground may slide along.
constexpr int most_surfaces = 8;

/// Lets the mover down, sliding off what it cannot stand on, and returns the ground that it comes to.
std::optional<Hit> let_down(Move& move, double depth, const Vec3& moved) {
    Vec3 along = up * -depth;
    for (int slides = 0; slides <= most_surfaces; ++slides) {
        std::optional<Hit> hit = move.try_cast(TrialKind::ground, move.state.position, along);
        if (hit) move.state.position += along * hit->time;
        if (!hit || take_footing(move, *hit, moved)) return hit;
        const Vec3 way = nearest_allowed(-up, move.near.blockers).move;
        if (way.y > -upright_slack) break;
        along = way * (along.y * (1 - hit->time) / way.y);
    }
    return {};
}

/// The height of the riser under the point that a mover stood on, followed to just past `most`.
double drop_below(Move& move, const MoverState& stood, double most) {
    if (is_face(move, stood.support, stood.ground_normal)) return 0;
    Hit edge;
    edge.contact = {stood.ground_point, stood.ground_normal};
    return measure_step(move, edge, edge.contact.point.y + most, most).height();
}

} // namespace

bool settle(Move& move, const MoverState& start, const Vec3& stride, double sink) {
    MoverState& state = move.state;
    move.begin_pass(Pass::y);
    move.next_iteration();
    const Vec3 before = state.position;
    const double most = std::max({move.settings.snap, sink, underfoot});
    const double depth = most + std::max(0.0, before.y - start.position.y) + contact_slack;
    const std::optional<Hit> hit = let_down(move, depth, horizontal(before - start.position));
    const Vec3 made = state.position - start.position;
    const bool still = length_squared(made) <= contact_slack * contact_slack;
    const auto within_snap = [&] {
        if (start.footing - hit->contact.point.y <= most + height_slack)
            return !rolls_past_snap(move, *hit, horizontal(made));
        // Across a valley, the point that a round foot touches jumps down, but not the mover.
        return -made.y <= sink || (-made.y <= most && drop_below(move, start, most) <= most + height_slack);
    };
    // A slide may not take it further than it was asked to go.
    const bool strays = horizontal(state.position) != horizontal(before) &&
                        glm::length(horizontal(made)) > glm::length(stride) + no_move;
    if (!hit || (!still && (strays || !within_snap()))) {
        state.position = before;
        if (move.trace) tell_lost_ground(move, start, hit, depth);
        return false;
    }
    // A mover put down closer than its skin gets the gap back once it walks. Round an edge, the gap grows
    // faster than its plane says.
    const Contact& ground = hit->contact;
    if (!still && state.ground == Ground::firm && ground.distance < move.skin - 2 * contact_slack)
        move.advance(up * ((move.skin - ground.distance) /
                           (is_face(move, hit->part, ground.normal) ? ground.normal.y : 1)));
    if (move.trace) tell_landing(move, start, {*hit, before, up * -depth}, sink);
    return true;
}

void find_ground(Move& move) {
    const MoverState start = move.state;
    const std::optional<Hit> hit = move.untraced([&] { return let_down(move, underfoot, Vec3(0)); });
    if (hit && hit->contact.distance < -deepest_touch) move.state = start;
    move.state.position = start.position;
}

} // namespace pushback
