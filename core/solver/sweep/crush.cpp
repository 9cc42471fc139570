// Which of two objects passes into a mover that has no room between them, and for how long.
#include "core/solver/ride.hpp"
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

bool move_alike(const Move& move, const Part& a, const Part& b) {
    const Vec3& at = move.state.position;
    return glm::distance(velocity_at(move, a, at), velocity_at(move, b, at)) < contact_slack;
}

/// The ground never gives way. Failing that the room holds: what is still, or else moves with more objects.
bool outlasts(const Move& move, const Plane& a, const Plane& b) {
    const auto is_ground = [](const Plane& low, const Plane& high) {
        return low.normal.y > 0.5 && high.normal.y < 0;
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
    Contact inside{move.state.position};
    move.near.each_within(move.state.position, 0, [&](const Nearby& nearby, const Contact& contact) {
        if (nearby.part.collider == crush.yielding && contact.distance < inside.distance) inside = contact;
    });
    if (inside.distance == 0 && !begun) crush = {};
    if (!crush) return;
    Step step = move.about(StepKind::crush, {crush.yielding, inside.triangle}, inside, inside.depth());
    step.other = {crush.holding};
    step.depth = move.result.depth = inside.depth();
    move.record([&] { return step; });
}

} // namespace pushback
