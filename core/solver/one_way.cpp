// Which one-way parts a mover meets. Each is only ground, and only for one who begins the step above it.
#include "core/geometry/directions.hpp"
#include "core/solver/surroundings.hpp"

namespace pushback {
namespace {

/// Whether a point of a piece is also on top of another, whose faces lie the same way.
bool are_flush_at(const Convex& piece, const Convex& other, const Vec3& point) {
    if (!lies_within(point, contact_slack, other) ||
        lies_within(point + up * deepest_touch, contact_slack, other))
        return false;
    bool parallel = false;
    each_face_direction(piece, [&](const Vec3& normal) { parallel = parallel || has_face(other, normal); });
    return parallel;
}

} // namespace

void Surroundings::keep_one_ways_below() {
    const auto gap_under = [&](const Nearby& nearby, const Vec3& at, double share) {
        const Contact met = separate(mover_, at, world_->piece(nearby.part, share));
        return met.normal.y > contact_slack ? met.distance : -HUGE_VAL;
    };
    std::erase_if(parts_, [&](const Nearby& nearby) {
        if (!nearby.one_way) return false;
        // Either may have risen into the other, or sunk away from it, in this step.
        const double now = gap_under(nearby, ride_end_, 1);
        const double before =
            nearby.moving || ride_start_ != ride_end_ ? gap_under(nearby, ride_start_, 0) : now;
        // One that is passing down through the skin would push the mover up, and end its jump.
        const bool leaving = rising_ || now > before + contact_slack;
        const double standing = body_->settings.skin - (grounded_ ? deepest_touch : 10 * contact_slack);
        const double least = leaving ? standing : std::min(standing, -contact_slack);
        if (std::max(now, before) >= least) return false;
        passed_.push_back(nearby.shape);
        return true;
    });
}

bool Surroundings::bears(const Convex& piece, const Contact& contact, const Vec3& at) const {
    // A mover that is passing through one tile does not catch on the edge of the next.
    const auto hides = [&](const Convex& other) {
        return are_flush_at(piece, other, contact.point) &&
               separate(mover_, at, other).distance < contact.distance - 10 * contact_slack;
    };
    return contact.normal.y >= min_rise_ && std::ranges::none_of(passed_, hides) &&
           std::ranges::none_of(parts_,
                                [&](const Nearby& other) { return other.one_way && hides(other.shape); });
}

} // namespace pushback
