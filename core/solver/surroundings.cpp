#include "core/solver/surroundings.hpp"

#include "pushback/controller.hpp"

#include <glm/trigonometric.hpp>

#include <stdexcept>

namespace pushback {

void Surroundings::reset(const World& world, const Body& body, std::span<const Obstacle> obstacles,
                         const MoverState& state) {
    world_ = &world.data();
    body_ = &body;
    obstacles_ = obstacles;
    ignored_ = state.crush.yielding;
    start_ = state.position;
    grounded_ = state.grounded();
    rising_ = !grounded_ && state.velocity.y > 0;
    flat_foot_ = body.settings.foot == Foot::flat && body.shape.kind != ShapeKind::box &&
                 controller_of(body).reads("foot");
    share_ = 1;
    const auto source = std::tie(body.shape.kind, body.shape.radius, body.shape.height, body.shape.size,
                                 body.rotation, body.settings.max_slope);
    if (!made_from_ || *made_from_ != source) {
        made_from_ = source;
        mover_ = make_convex(body.shape, {Vec3(0), body.rotation}, nullptr);
        extent_ = mover_.bounds().max;
        min_rise_ = least_ground_rise(body.settings);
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

void Surroundings::gather(const Aabb& region) {
    region_ = region;
    world_->gather(region, body_->filter, found_, share_, &memo_);
    parts_.clear();
    bool one_ways = false;
    for (const Part& part : found_) {
        if (part.collider == ignored_) continue;
        // A mesh's frame is worked out once for all its triangles.
        if (!parts_.empty() && parts_.back().part.collider == part.collider &&
            parts_.back().shape.core != Core::box) {
            parts_.push_back(parts_.back());
            parts_.back().part = part;
            world_->entry(part.collider).set_piece(parts_.back().shape, part.triangle);
            continue;
        }
        const LooseEntry* loose = world_->find_loose(part.collider);
        parts_.emplace_back(part, world_->piece(part, share_), loose && loose->moving);
        const Collider& collider = loose ? loose->collider : world_->fixed->colliders[part.collider];
        parts_.back().one_way = collider.surface.one_way;
        one_ways = one_ways || collider.surface.one_way;
    }
    if (one_ways) keep_one_ways_below();
    for (const Obstacle& other : obstacles_) {
        const Convex shape = make_convex(other.body->shape, {other.position, other.body->rotation}, nullptr);
        if (meets(shape.bounds(), region)) parts_.emplace_back(Part{other.id}, shape);
    }
    gathered_ = most_parts_ < 0 ? region : merged(gathered_, region);
    most_parts_ = std::max(most_parts_, static_cast<int>(parts_.size()));
}

void Surroundings::keep_one_ways_below() {
    const auto gap_under = [&](const Nearby& nearby, double share) {
        const Contact met = separate(mover_, start_, world_->piece(nearby.part, share));
        return met.normal.y > 0 ? met.distance : -HUGE_VAL;
    };
    std::erase_if(parts_, [&](const Nearby& nearby) {
        if (!nearby.one_way) return false;
        // One that moves may have risen into the mover, or sunk away from under it, in this step.
        const double now = gap_under(nearby, 1);
        const double before = nearby.moving ? gap_under(nearby, 0) : now;
        // One that is passing down through the skin would push the mover up, and end its jump.
        const bool leaving = rising_ || now > before + contact_slack;
        const double least = leaving     ? body_->settings.skin - deepest_touch
                             : grounded_ ? -deepest_touch
                                         : -contact_slack;
        return std::max(now, before) < least;
    });
}

std::span<Nearby> Surroundings::around(const Aabb& region) {
    // A second gathering means that the first guess was short, and a third would soon follow.
    if (!region_ || !holds(*region_, region)) gather(region_ ? grown(region, Vec3(0.25)) : region);
    return parts_;
}

const Contact& Surroundings::touch(Nearby& nearby, const Vec3& at) const {
    if (!nearby.seen || nearby.seen_from != at) {
        nearby.last_seen = separate(mover_, at, nearby.shape);
        nearby.last_seen.triangle = nearby.part.triangle;
        nearby.seen_from = at;
        nearby.seen = true;
    }
    return nearby.last_seen;
}

bool Surroundings::beyond(const Nearby& nearby, const Vec3& at, double gap) const {
    return nearby.seen &&
           nearby.last_seen.distance + glm::dot(nearby.last_seen.normal, at - nearby.seen_from) >= gap;
}

double Surroundings::margin_for(const Convex& shape, double margin) const {
    for (const Contact& tight : tight_) {
        const double stands_out =
            glm::dot(shape.center - tight.point, tight.normal) + shape.reach(tight.normal);
        if (stands_out <= contact_slack / 2) margin = std::min(margin, tight.distance);
    }
    return margin;
}

std::optional<Hit> Surroundings::cast(const Vec3& at, const Vec3& move, double margin, Skip skip) {
    std::optional<Hit> first;
    double before = 1;
    for (Nearby& nearby : around(swept(bounds_at(at, margin), move))) {
        if (skip == Skip::moving && nearby.moving) continue;
        const double level = margin - contact_slack / 2;
        if (beyond(nearby, at, level) && beyond(nearby, at + move * before, level)) continue;
        const std::optional<CastHit> hit = pushback::cast(mover_, at, move, nearby.shape, touch(nearby, at),
                                                          margin_for(nearby.shape, margin), before);
        if (!hit || (first && hit->order >= before)) continue;
        if (nearby.one_way && (hit->contact.normal.y < min_rise_ || hit->contact.distance < -deepest_touch))
            continue;
        before = hit->order;
        first = Hit(nearby, hit->time, hit->contact);
    }
    if (flat_foot_ && move.y < 0) cast_sole(at, move, margin, skip, first);
    return first;
}

std::optional<Hit> Surroundings::line(const Vec3& from, const Vec3& move) {
    std::optional<Hit> first;
    for (const Nearby& nearby : around(swept({from, from}, move)))
        if (const std::optional<Impact> hit = cast_line(from, move, nearby.shape, first ? first->time : 1);
            hit && (!nearby.one_way || (hit->time > 0 && hit->contact.normal.y >= min_rise_)))
            first = Hit(nearby, hit->time, hit->contact);
    return first;
}

double Surroundings::note_tight(const Vec3& at, double margin) {
    tight_.clear();
    double least = margin;
    for (Nearby& nearby : around(bounds_at(at, margin))) {
        const Contact& touching = contact(nearby, at);
        if (touching.distance >= margin - contact_slack / 2) continue;
        least = std::min(least, touching.distance);
        if (touching.distance > -10 * contact_slack) tight_.push_back(touching);
    }
    return least;
}

} // namespace pushback
