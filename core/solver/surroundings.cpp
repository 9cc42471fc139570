#include "core/solver/surroundings.hpp"

#include "core/geometry/hull_faces.hpp"
#include "pushback/controller.hpp"

#include <glm/trigonometric.hpp>

#include <stdexcept>

namespace pushback {

void Surroundings::reset(const World& world, const Body& body, const MoveRequest& request,
                         const MoverState& state) {
    world_ = &world.data();
    body_ = &body;
    obstacles_ = request.obstacles;
    ignored_ = state.crush.yielding;
    set_ride(state.position - state.ground_velocity * request.dt, state.position);
    grounded_ = state.grounded();
    rising_ = !grounded_ && state.velocity.y > state.ground_velocity.y + contact_slack;
    flat_foot_ = body.settings.foot == Foot::flat && body.shape.kind != ShapeKind::box &&
                 controller_of(body).reads("foot");
    share_ = 1;
    const Shape& shape = body.shape;
    const auto source = std::tuple(
        shape.kind, shape.kind == ShapeKind::box ? shape.size : Vec3(shape.radius, shape.height, 0),
        body.rotation, body.settings.max_slope);
    if (!made_from_ || *made_from_ != source) {
        made_from_ = source;
        mover_ = make_convex(body.shape, {Vec3(0), body.rotation}, nullptr);
        extent_ = mover_.bounds().max;
        min_rise_ = least_ground_rise(body.settings);
        run_per_drop_ = min_rise_ / std::sqrt(std::max(1 - min_rise_ * min_rise_, 1e-12));
        parts_.clear();
    }
    if (flat_foot_) {
        const Vec3& normal = state.ground_normal;
        ground_gap_ =
            grounded_ ? glm::dot(state.position - state.ground_point, normal) - mover_.reach(-normal) : 0;
    }
    if (remembered_.owner_before(world_->fixed) || world_->fixed.owner_before(remembered_)) {
        remembered_ = world_->fixed;
        memo_ = {};
        parts_.clear();
    }
    region_.reset();
    gathered_ = {};
    most_parts_ = -1;
    tight_.clear();
}

void Surroundings::set_share(double share) {
    share_ = share;
    region_.reset();
}

void Surroundings::ignore(ColliderId collider) {
    ignored_ = collider;
    region_.reset();
}

void Surroundings::lighten() {
    constexpr std::size_t most_kept = 256;
    if (parts_.capacity() <= most_kept) return;
    parts_ = std::vector<Nearby>();
    earlier_ = std::vector<Nearby>();
    found_ = std::vector<Part>();
    region_.reset();
}

void Surroundings::add_part(const Part& part) {
    // A mesh's frame is worked out once for all its triangles.
    if (!parts_.empty() && parts_.back().part.collider == part.collider &&
        parts_.back().shape.core != Core::box) {
        Nearby& next = parts_.emplace_back(parts_.back());
        next.part = part;
        next.seen = Nearby::Seen::never;
        return world_->entry(part.collider).set_piece(next.shape, part.triangle);
    }
    const LooseEntry* loose = world_->loose.find(part.collider);
    Nearby& next = parts_.emplace_back(part, world_->piece(part, share_), loose && loose->moving);
    next.one_way = (loose ? loose->collider : world_->fixed->colliders[part.collider]).surface.one_way;
    next.lasts = loose == nullptr;
}

/// Both lists are in order, and most often the same.
void Surroundings::take_found() {
    const auto holds_good = [&](const Nearby& nearby, const Part& part) {
        return nearby.part == part && nearby.lasts && !world_->loose.find(part.collider);
    };
    const auto [stale, first_new] = std::ranges::mismatch(parts_, found_, holds_good);
    if (first_new != found_.end()) earlier_.assign(stale, parts_.end());
    parts_.erase(stale, parts_.end());
    auto known = earlier_.begin();
    for (const Part& part : std::span(first_new, found_.end())) {
        while (known != earlier_.end() && known->part < part)
            ++known;
        if (known != earlier_.end() && holds_good(*known, part))
            parts_.push_back(*known);
        else
            add_part(part);
    }
}

void Surroundings::gather(const Aabb& region) {
    region_ = region;
    centres_ = grown(region, -extent_);
    world_->gather(region, body_->filter, found_, share_, &memo_);
    if (ignored_ != no_collider)
        std::erase_if(found_, [&](const Part& part) { return part.collider == ignored_; });
    take_found();
    passed_.clear();
    if (std::ranges::any_of(parts_, &Nearby::one_way)) keep_one_ways_below();
    for (const Obstacle& other : obstacles_) {
        const Convex shape = make_convex(other.body->shape, {other.position, other.body->rotation}, nullptr);
        if (meets(shape.bounds(), region)) parts_.emplace_back(Part{other.id}, shape);
    }
    gathered_ = most_parts_ < 0 ? region : merged(gathered_, region);
    most_parts_ = std::max(most_parts_, static_cast<int>(parts_.size()));
}

const Contact& Surroundings::touch(Nearby& nearby, const Vec3& at) const {
    if (nearby.seen != Nearby::Seen::measured || nearby.seen_from != at) {
        nearby.last_seen = separate(mover_, at, nearby.shape);
        nearby.last_seen.triangle = nearby.part.triangle;
        nearby.seen_from = at;
        nearby.seen = Nearby::Seen::measured;
    }
    return nearby.last_seen;
}

void Surroundings::glance(Nearby& nearby, const Vec3& at) const {
    if (!meets_by_faces(mover_, nearby.shape)) {
        touch(nearby, at);
        return;
    }
    nearby.last_seen = farthest_face(mover_, at - nearby.shape.center, nearby.shape);
    nearby.seen_from = at;
    nearby.seen = Nearby::Seen::glanced;
}

double Surroundings::margin_for(const Convex& shape, double margin) const {
    for (const Contact& tight : tight_)
        if (lies_behind(shape, tight)) margin = std::min(margin, tight.distance);
    return margin;
}

std::optional<Hit> Surroundings::cast(const Vec3& at, const Vec3& move, double margin, Skip skip) {
    const std::span<Nearby> parts = along(at, move, margin);
    const double level = margin - contact_slack / 2;
    // The share of the move before which each part cannot be met, as far as its plane tells.
    Nearby* soonest = nullptr;
    for (Nearby& nearby : parts) {
        nearby.not_before = HUGE_VAL;
        if (skip == Skip::moving && nearby.moving) continue;
        if (nearby.seen == Nearby::Seen::never) glance(nearby, at);
        const double room = nearby.least_gap(at) - level;
        const double closing = -glm::dot(nearby.last_seen.normal, move);
        if (room >= 0 && room >= closing) continue;
        nearby.not_before = closing > 0 ? room / closing : -1;
        if (soonest == nullptr || nearby.not_before < soonest->not_before) soonest = &nearby;
    }
    if (soonest == nullptr && !flat_foot_) return std::nullopt;
    return first_hit(at, move, margin, skip, soonest);
}

std::optional<Hit> Surroundings::first_hit(const Vec3& at, const Vec3& move, double margin, Skip skip,
                                           Nearby* soonest) {
    std::optional<Hit> first;
    double order = 1;
    const auto try_part = [&](Nearby& nearby) {
        // A little past the best so far, so that a tie is found as it is, and goes to the lower number.
        const std::optional<CastHit> hit =
            pushback::cast(mover_, at, move, nearby.shape, touch(nearby, at),
                           margin_for(nearby.shape, margin), std::min(order + 1e-3, 1.0));
        if (!hit || (first && (hit->order > order || (hit->order == order && &nearby > soonest)))) return;
        if (nearby.one_way && (hit->contact.distance < -deepest_touch ||
                               !bears(nearby.shape, hit->contact, at + move * hit->time)))
            return;
        order = hit->order;
        soonest = &nearby;
        first.emplace(nearby, hit->time, hit->contact);
    };
    // The likeliest goes first, since a hit on it rules out most of the rest.
    if (Nearby* const likeliest = soonest) {
        try_part(*likeliest);
        for (Nearby& nearby : parts_)
            if (nearby.not_before < order && &nearby != likeliest) try_part(nearby);
    }
    if (flat_foot_) cast_sole(at, move, margin, skip, first);
    return first;
}

std::optional<Hit> Surroundings::line(const Vec3& from, const Vec3& move, Skip skip) {
    std::optional<Hit> first;
    for (const Nearby& nearby : around(swept({from, from}, move))) {
        if (nearby.moving && skip == Skip::moving) continue;
        if (const std::optional<Impact> hit = cast_line(from, move, nearby.shape, first ? first->time : 1);
            hit && (!nearby.one_way || (hit->time > 0 && hit->contact.normal.y >= min_rise_)))
            first = Hit(nearby, hit->time, hit->contact);
    }
    return first;
}

double Surroundings::note_tight(std::span<Nearby> parts, const Vec3& at, double margin) {
    tight_.clear();
    double least = margin;
    for (Nearby& nearby : parts) {
        if (nearby.seen == Nearby::Seen::never) glance(nearby, at);
        if (beyond(nearby, at, margin - contact_slack / 2)) continue;
        const Contact& touching = contact(nearby, at);
        if (touching.distance >= margin - contact_slack / 2) continue;
        least = std::min(least, touching.distance);
        if (touching.distance > -10 * contact_slack) tight_.push_back(touching);
    }
    return least;
}

} // namespace pushback
