#include "core/solver/overlap/push_back.hpp"

#include "core/solver/recording.hpp"

namespace pushback {
namespace {

void untested_move(Move& move, Pass pass, const Vec3& by) {
    move.begin_pass(pass);
    const Vec3 before = move.state.position;
    move.state.position += by;
    if (by != Vec3(0)) move.record_free(before, by);
}

/// The push along a direction that takes `depth` off an overlap.
Vec3 push_along(const Vec3& direction, const Vec3& normal, double depth) {
    return direction * (depth / glm::dot(direction, normal));
}

void sum_push_back(const Move& move, const PushBack& found) {
    Trace& trace = *move.trace;
    const Vec3& normal = found.contact.normal;
    const double gap = found.contact.distance;
    if (const Convex& mover = move.near.mover(); mover.round())
        trace.add_sum("depth = radius + skin − distance = {0} + {1} − {2} = {3}", mover.radius, move.skin,
                      gap + mover.radius, found.depth);
    else
        trace.add_sum("depth = skin − gap = {0} − {1} = {2}", move.skin, gap, found.depth);
    switch (found.rule) {
    case PushRule::along_normal:
        return trace.add_sum("push = normal * depth = {0} * {1} = {2}", normal, found.depth, found.push);
    case PushRule::level:
        return trace.add_sum("push = normal.xz * depth / |normal.xz|² = {0} * {1} / {2} = {3}",
                             horizontal(normal), found.depth, length_squared(horizontal(normal)), found.push);
    case PushRule::upright:
        return trace.add_sum("lift = depth / normal.y = {0} / {1} = {2}", found.depth, normal.y,
                             found.push.y);
    case PushRule::back_along_move:
        return trace.add_sum("push = −move * min(1, depth / closed) = −{0} * min(1, {1} / {2}) = {3}",
                             found.moved, found.depth, found.closed, found.push);
    }
}

} // namespace

void OverlapController::move(const MoveContext& context, const Vec3& wanted) const {
    Move move(context);
    move.leave_ground();
    const auto pass = [&](Pass which, const Vec3& by) {
        untested_move(move, which, by);
        resolve_(move, by);
    };
    if (move.settings.split) {
        pass(Pass::xz, horizontal(wanted));
        pass(Pass::y, up * wanted.y);
    } else {
        pass(Pass::xyz, wanted);
    }
    move.finish();
}

std::span<Nearby> candidates(Move& move) {
    return move.near.around(move.near.bounds_at(move.state.position, move.skin));
}

std::optional<PushBack> push_back(Move& move, Nearby& candidate, const Vec3& moved) {
    const Contact& contact = move.near.contact(candidate, move.state.position);
    const Vec3& normal = contact.normal;
    PushBack found{candidate.part, contact, move.skin - contact.distance};
    // Pushes in a corner shrink for ever, so 0.01 mm counts as clear. One step's fall can be less than that.
    if (found.depth <= (move.walkable(normal) ? contact_slack : 1e-5)) return std::nullopt;

    const bool vertical = move.walkable(normal) || move.ceiling(normal);
    if (move.pass == Pass::xz && vertical) return std::nullopt;
    if (move.pass == Pass::y && std::abs(normal.y) < 1e-3) return std::nullopt;

    // `stop` backs up the way it came, if the overlap is no more than this move made.
    found.moved = moved;
    found.closed = -glm::dot(moved, normal);
    // Where the pass's direction is the normal itself, its formula is the plain one.
    if (move.settings.response == Response::stop && found.depth <= found.closed + 2 * contact_slack) {
        found.push = moved * -std::min(1.0, found.depth / found.closed);
        found.rule = PushRule::back_along_move;
    } else if (move.pass == Pass::xz) {
        found.push = push_along(horizontal(normal), normal, found.depth);
        if (std::abs(normal.y) > no_move) found.rule = PushRule::level;
    } else if (move.pass == Pass::y && vertical) {
        found.push = push_along(up, normal, found.depth);
        if (length_squared(horizontal(normal)) > no_move * no_move) found.rule = PushRule::upright;
    } else {
        found.push = normal * found.depth;
        found.slides = move.pass == Pass::y;
    }
    return found;
}

void note_push(Move& move, const PushBack& found, const Vec3& before) {
    const Vec3& normal = found.contact.normal;
    const bool slides_down = found.slides && normal.y > 0;
    move.record([&] {
        Step step = slides_down ? move.about_slope(StepKind::slide_down, found.part, found.contact)
                                : move.about(StepKind::push, found.part, found.contact, found.depth);
        step.depth = found.depth;
        step.push = found.push;
        step.before = before;
        sum_push_back(move, found);
        if (move.state.position != before) sum_pushed(*move.trace, before, found.push, move.state.position);
        return step;
    });
    move.result.depth = std::max(move.result.depth, found.contact.depth());
    if (!move.walkable(normal)) move.result.blocker = found.part;
    if (move.absorb(found.part, found.contact)) return;
    if (move.walkable(normal))
        move.stand_on(found.part, found.contact);
    else if (normal.y > 1e-3 && move.pass != Pass::xz && !move.state.grounded())
        move.stand_on(found.part, found.contact, Ground::steep);
}

} // namespace pushback
