// Gets a mover out of what it overlaps. This changes its place, never its speed.
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// Metres. Any deeper, and the shortest push out of one piece may lead into its neighbour.
constexpr double shallow = 0.02;

/// How far along a direction the mover must go to be its skin from all that it overlaps on the way.
double exit_distance(Move& move, const Vec3& direction, double limit) {
    const Convex& mover = move.near.mover();
    double gone = 0;
    for (int round = 0; round < 64 && gone <= limit; ++round) {
        const Vec3 at = move.state.position + direction * gone;
        double further = 0;
        move.near.each_within(at, -contact_slack, [&](const Nearby& nearby, const Contact& /*contact*/) {
            // Come back from beyond the piece until it is met.
            const Convex& piece = nearby.shape;
            const double beyond = glm::dot(piece.center - at, direction) + piece.reach(direction) +
                                  mover.reach(-direction) + 2 * move.skin;
            const Vec3 outside = at + direction * beyond;
            const std::optional<CastHit> back =
                cast(mover, outside, at - outside, piece, separate(mover, outside, piece), move.skin);
            further = std::max(further, back ? beyond * (1 - back->time) : beyond);
        });
        if (further == 0) return gone;
        gone += further;
    }
    return HUGE_VAL;
}

/// Whether the mover's centre would cross a surface on the way. One that is buried has no side to keep to,
/// unless it is buried only in what moves.
bool crosses_surface(Move& move, const Vec3& from, const Vec3& by) {
    std::optional<Hit> hit = move.near.line(from, by);
    if (hit && hit->time <= 0) hit = move.near.line(from, by, Skip::moving);
    return hit && hit->time > 0;
}

/// The shortest straight way out that is shorter than `limit`, trying up first.
std::optional<Vec3> straight_exit(Move& move, const Vec3& along_normal, double limit) {
    std::optional<Vec3> best;
    for (const Vec3& way : {up, along_normal, Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1),
                            Vec3(1, 0, 1), Vec3(-1, 0, 1), Vec3(1, 0, -1), Vec3(-1, 0, -1), -up}) {
        const Vec3 direction = glm::normalize(way);
        const double distance = exit_distance(move, direction, limit);
        if (distance > limit || crosses_surface(move, move.state.position, direction * distance)) continue;
        best = direction * distance;
        limit = distance - 10 * contact_slack;
    }
    return best;
}

} // namespace

void recover(Move& move, double depth) {
    move.result.depth = std::max(move.result.depth, depth);
    if (move.state.crush) return;
    move.begin_pass(Pass::prepare);
    Vec3& position = move.state.position;
    const Vec3 start = position;
    // Room that is further off than this is another place, and going there would be a jump.
    const double limit = 2 * (glm::length(move.near.extent()) + depth + move.skin);
    PushOut outcome = push_out(move, limit, 0, HUGE_VAL);
    if (!outcome.done || depth > shallow) {
        const Vec3 pushed = position - start;
        position = start;
        outcome.done = outcome.done && !crosses_surface(move, start, pushed);
        const std::optional<Vec3> straight = straight_exit(
            move, outcome.pusher.contact.normal, outcome.done ? glm::length(pushed) + contact_slack : limit);
        position += straight.value_or(outcome.done ? pushed : Vec3(0));
        outcome.done = outcome.done || straight;
    }
    move.near.note_tight(position, move.skin);
    move.result.wedged = !outcome.done;
    move.result.blocker = outcome.pusher.part;
    move.record([&] {
        Step step = move.about_shift(outcome.done ? StepKind::recover : StepKind::wedged, outcome.pusher.part,
                                     outcome.pusher.contact, position - start);
        if (!outcome.done) step.other = outcome.blocker.part;
        step.depth = step.measure = depth;
        return step;
    });
}

} // namespace pushback
