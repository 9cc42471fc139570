#include "core/analysis/expect/transit.hpp"

#include "core/geometry/convex.hpp"

#include <algorithm>
#include <array>

namespace pushback {
namespace {

constexpr double stand_off = 0.0002; ///< metres kept from a face, so that a slide along it is free
constexpr double arrived = 0.0005;   ///< metres
constexpr int most_slides = 24;

/// A body that is moved by casts alone, and so is never anywhere that it could not be.
class Traveller {
public:
    Traveller(const World& world, const Filter& filter, const Transit& transit)
        : world_(&world), filter_(&filter), transit_(&transit), at_(transit.from) {}

    /// Slides along whatever is in the way.
    void go(Vec3 move) {
        std::optional<Vec3> last;
        for (int slide = 0; slide < 4 && glm::length(move) > stand_off / 10; ++slide) {
            const Vec3 start = at_;
            const std::optional<Vec3> normal = advance(move);
            if (!normal) return;
            const Vec3 rest = move - (at_ - start);
            move = rest - *normal * glm::dot(rest, *normal);
            if (last && glm::dot(move, *last) < 0) {
                const Vec3 crease = glm::cross(*last, *normal);
                if (length_squared(crease) < 1e-12) return;
                move = crease * (glm::dot(rest, crease) / length_squared(crease));
            }
            last = normal;
        }
    }

    bool go_to(const Vec3& goal) {
        for (int round = 0; round < most_slides && glm::distance(at_, goal) > arrived; ++round) {
            const Vec3 start = at_;
            go(goal - at_);
            if (glm::distance(start, at_) < stand_off / 10) break;
        }
        return glm::distance(at_, goal) <= arrived;
    }

    void go_over(const Vec3& goal) { go(horizontal(goal - at_)); }

    double across() const { return across_; }
    double upright() const { return upright_; }

private:
    /// The normal of what stopped it.
    std::optional<Vec3> advance(Vec3 move) {
        const auto hit = world_->cast_shape(transit_->shape, {at_, transit_->rotation}, move, *filter_);
        if (hit) {
            const double closing = std::max(-glm::dot(move, hit->contact.normal), 1e-12);
            move *= std::max(0.0, hit->time - stand_off / closing);
        }
        at_ += move;
        across_ += glm::length(horizontal(move));
        upright_ += std::abs(move.y);
        return hit ? std::optional(hit->contact.normal) : std::nullopt;
    }

    const World* world_;
    const Filter* filter_;
    const Transit* transit_;
    Vec3 at_;
    double across_ = 0;
    double upright_ = 0;
};

/// How a way begins, before it heads for the end.
enum class FirstLeg : std::uint8_t { none, across, as_asked };

} // namespace

ColliderId collider_crossed(const World& world, const Filter& filter, const Transit& transit) {
    const Vec3 move = transit.to - transit.from;
    const auto blocked = world.cast_shape(transit.shape, {transit.from, transit.rotation}, move, filter);
    if (!blocked) return no_collider;
    const auto cut = world.cast_line(transit.from, transit.to, filter);
    // A body that began inside something has no way at all, so only its centre is followed.
    if (!world.overlaps(transit.shape, {transit.from, transit.rotation}, filter).empty())
        return cut && cut->time > 0 ? cut->collider : no_collider;

    const double across = glm::length(horizontal(move));
    const Aabb box = bounds(transit.shape, {});
    // A leap far beyond what was asked is no slide. A push may add as much as the body is wide.
    if (cut && across > glm::length(transit.asked) + (box.max.x - box.min.x)) return cut->collider;

    const double most_across = std::max(across, glm::length(transit.asked)) + 1e-6;
    const double rise = std::max(move.y, 0.0);
    for (const double lift : {0.0, rise, rise + transit.lift / 4, rise + transit.lift}) {
        for (const FirstLeg first_leg : {FirstLeg::none, FirstLeg::across, FirstLeg::as_asked}) {
            Traveller body(world, filter, transit);
            body.go(up * lift);
            if (first_leg == FirstLeg::as_asked) body.go(transit.asked);
            if (first_leg != FirstLeg::none) body.go_over(transit.to);
            if (!body.go_to(transit.to)) continue;
            // On the ground it may go over a hill.
            const bool direct = transit.lift > 0 || body.upright() <= std::abs(move.y) + 1e-6;
            if (!cut || (direct && body.across() <= most_across)) return no_collider;
        }
    }
    return (cut ? cut : blocked)->collider;
}

} // namespace pushback
