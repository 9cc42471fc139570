#include "core/solver/overlap/push_back.hpp"

namespace pushback {
namespace {

void untested_move(Move& move, Pass pass, const Vec3& by) {
    move.begin_pass(pass);
    const Vec3 before = move.state.position;
    move.state.position += by;
    if (by != Vec3(0))
        move.record([&] { return Step{.kind = StepKind::move, .wanted = by, .before = before}; });
}

/// The push along a direction that takes `depth` off an overlap.
Vec3 push_along(const Vec3& direction, const Vec3& normal, double depth) {
    return direction * (depth / glm::dot(direction, normal));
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
    const double closed = -glm::dot(moved, normal);
    if (move.settings.response == Response::stop && found.depth <= closed + 2 * contact_slack) {
        found.push = moved * -std::min(1.0, found.depth / closed);
    } else if (move.pass == Pass::xz) {
        found.push = push_along(horizontal(normal), normal, found.depth);
    } else if (move.pass == Pass::y && vertical) {
        found.push = push_along(up, normal, found.depth);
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
        Step step = slides_down ? move.about(StepKind::slide_down, found.part, found.contact,
                                             slope_degrees(normal), move.settings.max_slope)
                                : move.about(StepKind::push, found.part, found.contact, found.depth);
        step.depth = found.depth;
        step.push = found.push;
        step.before = before;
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
