#include "core/geometry/maths/rotations.hpp"
#include "core/geometry/reach.hpp"
#include "pushback/queries.hpp"

#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Radians.
double passage_turn(const Passage& passage) {
    if (passage.before.rotation == passage.after.rotation) return 0;
    return 2 *
           maths::acos(std::min(1.0, std::abs(glm::dot(passage.before.rotation, passage.after.rotation))));
}

Pose passage_pose(const Passage& passage, double time) {
    return {glm::mix(passage.before.position, passage.after.position, time),
            glm::normalize(maths::turn_between(passage.before.rotation, passage.after.rotation, time))};
}

} // namespace

std::optional<Vec3> first_touch(const Passage& a, const Passage& b) {
    const double reach_a = reach_of(a.shape);
    const double reach_b = reach_of(b.shape);
    const Vec3 start = a.before.position - b.before.position;
    const Vec3 end = a.after.position - b.after.position;
    if (glm::length(nearest_on_segment(Vec3(0), start, end)) > reach_a + reach_b) return std::nullopt;

    // A cast cannot turn, so a turn is cut into casts between which no point swings more than this.
    constexpr double metres_a_cut = 0.02;
    const double swing = passage_turn(a) * reach_a + passage_turn(b) * reach_b;
    const int cuts = static_cast<int>(std::clamp(std::ceil(swing / metres_a_cut), 1.0, 256.0));
    for (int cut = 0; cut < cuts; ++cut) {
        const double time = static_cast<double>(cut) / cuts;
        const Vec3 move = (end - start) / static_cast<double>(cuts);
        const auto impact = sweep(a.shape, passage_pose(a, time), move, b.shape, passage_pose(b, time));
        if (impact)
            return impact->contact.point + (b.after.position - b.before.position) * (impact->time / cuts);
    }
    const std::optional<Contact> last = overlap(a.shape, a.after, b.shape, b.after);
    return last ? std::optional(last->point) : std::nullopt;
}

} // namespace pushback
