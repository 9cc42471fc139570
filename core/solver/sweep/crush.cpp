// Which of two objects passes into a mover that has no room between them, and for how long.
#include "core/solver/ride.hpp"
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// The normal.y over which something bears a crushed mover.
constexpr double ground_rise = 0.5;

bool move_alike(const Move& move, const Part& a, const Part& b) {
    const Vec3& at = move.state.position;
    return glm::distance(velocity_at(move, a, at), velocity_at(move, b, at)) < contact_slack;
}

/// The ground never gives way. Failing that the room holds: what is still, or else moves with more objects.
bool outlasts(const Move& move, const Plane& a, const Plane& b) {
    const auto is_ground = [](const Plane& low, const Plane& high) {
        return low.normal.y > ground_rise && high.normal.y < 0;
    };
    if (is_ground(a, b) || is_ground(b, a)) return is_ground(a, b);
    if (!moving_object(move, a.part) || !moving_object(move, b.part)) return !moving_object(move, a.part);
    const auto company = [&](const Part& part) {
        return std::ranges::count_if(move.world.data().loose, [&](const LooseEntry& item) {
            return move_alike(move, {item.id}, part);
        });
    };
    return company(a.part) > company(b.part);
}

/// Something that has come into a mover during a crush takes that over: to leave it would throw the mover
/// aside.
Crush next_crush(Move& move) {
    const ColliderId holding = move.state.crush.holding;
    for (const Hit& hit : touched(move, move.state.position, -deepest_touch))
        if (!is_mover(hit.part.collider) && hit.part.collider != holding && pushes(move, hit.part) &&
            hit.contact.normal.y <= ground_rise)
            return {hit.part.collider, holding};
    return {};
}

} // namespace

bool begin_crush(Move& move, const Hit& pusher) {
    std::vector<Plane>& planes = move.near.planes;
    std::erase_if(planes, [&](const Plane& plane) { return move_alike(move, plane.part, pusher.part); });
    if (planes.empty()) return false;
    Plane yielding{pusher.contact.normal, 0, pusher.part};
    Plane holding = most_opposed(yielding.normal, planes);
    if (outlasts(move, yielding, holding)) std::swap(yielding, holding);
    move.state.crush = {yielding.part.collider, holding.part.collider};
    move.near.ignore(yielding.part.collider);
    return true;
}

void review_crush(Move& move, bool begun) {
    Crush& crush = move.state.crush;
    move.near.ignore(no_collider);
    const auto deepest_in = [&](ColliderId collider) {
        Contact deepest{move.state.position};
        move.near.each_within(move.state.position, 0, [&](const Nearby& nearby, const Contact& contact) {
            if (nearby.part.collider == collider && contact.distance < deepest.distance) deepest = contact;
        });
        return deepest;
    };
    if (!begun && deepest_in(crush.yielding).distance == 0) crush = next_crush(move);
    if (!crush) return;
    const Contact inside = deepest_in(crush.yielding);
    Step step = move.about(StepKind::crush, {crush.yielding, inside.triangle}, inside, inside.depth());
    step.other = {crush.holding};
    step.depth = move.result.depth = inside.depth();
    move.record([&] { return step; });
}

} // namespace pushback
