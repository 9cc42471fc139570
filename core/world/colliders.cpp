#include "core/world/colliders.hpp"

#include "core/geometry/flights.hpp"
#include "core/geometry/maths/rotations.hpp"

#include <glm/gtc/quaternion.hpp>

#include <utility>

namespace pushback {
namespace {

/// Radians between two rotations, the short way.
double turn_between(const Quat& from, const Quat& to) {
    if (from == to) return 0;
    const Quat turn = to * glm::conjugate(from);
    return 2 * maths::atan2(glm::length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
}

} // namespace

Aabb Entry::outline() const {
    Convex shape = convex({Vec3(0), collider.pose.rotation});
    if (is_mesh()) {
        shape.core = Core::box;
        shape.half = (prepared->bounds.max - prepared->bounds.min) / 2.0;
        shape.center = shape.axes * (prepared->bounds.min + shape.half);
    }
    return shape.bounds();
}

Convex Entry::step(const Pose& pose, int index) const {
    const PlainShape box = plain_shape(collider.shape, pose, index);
    return make_convex(box.shape, box.pose, nullptr);
}

LooseEntry::LooseEntry(ColliderId which, Collider made, std::shared_ptr<const Prepared> worked_out)
    : prepared(std::move(worked_out)), collider(std::move(made)), id(which), outline(entry().outline()) {
    place(collider.pose);
}

void LooseEntry::place(const Pose& pose) {
    const bool turns = pose.rotation != collider.pose.rotation;
    collider.pose = pose;
    if (turns) outline = entry().outline();
    box = FloatBox(shifted(outline, pose.position));
    moving = false;
}

void LooseEntry::move(const Pose& pose) {
    if (!moving) {
        previous = collider.pose;
        path = box;
    }
    place(pose);
    const bool turns = pose.rotation != previous.rotation;
    moving = turns || pose.position != previous.position;
    path.min = glm::min(path.min, box.min);
    path.max = glm::max(path.max, box.max);
    if (!turns) return;
    // A point that turns strays from the line between its two places by less than half its arc.
    const double arm = glm::length(glm::max(outline.max, -outline.min));
    path = FloatBox(grown(path.exact(), Vec3(arm * turn_between(previous.rotation, pose.rotation) / 2)));
}

Pose LooseEntry::pose_at(double share) const {
    const Pose& now = collider.pose;
    if (!moving || share >= 1) return now;
    if (share <= 0) return previous;
    const Quat rotation = previous.rotation == now.rotation
                              ? now.rotation
                              : glm::normalize(maths::turn_between(previous.rotation, now.rotation, share));
    return {previous.position + (now.position - previous.position) * share, rotation};
}

double LooseEntry::travel_near(const Vec3& point, double radius, const Vec3& drift) const {
    const Pose& now = collider.pose;
    const double shift = glm::distance(previous.position + drift, now.position);
    return shift + turn_between(previous.rotation, now.rotation) *
                       (glm::distance(point + drift, now.position) + radius + shift);
}

bool LooseEntry::passes(const Aabb& other, const Vec3& drift) const {
    const Pose& now = collider.pose;
    const double arm = glm::length(glm::max(outline.max, -outline.min));
    const Aabb turning = grown(outline, Vec3(arm * turn_between(previous.rotation, now.rotation)));
    return meets(shifted(turning, previous.position),
                 swept(other, drift - (now.position - previous.position)));
}

std::vector<const LooseEntry*> LooseColliders::by_id() const {
    std::vector<const LooseEntry*> sorted(size());
    std::ranges::transform(entries_, sorted.begin(), [](const LooseEntry& entry) { return &entry; });
    std::ranges::sort(sorted, {}, &LooseEntry::id);
    return sorted;
}

const LooseEntry& LooseColliders::add(LooseEntry entry) {
    forest_.add(entry.moving ? entry.path : entry.box);
    entries_.push_back(std::move(entry));
    const bool grows = 2 * size() > table_.size();
    if (grows) table_.assign(std::bit_ceil(2 * size()), {});
    for (auto place = static_cast<std::uint32_t>(grows ? 0 : size() - 1); place < size(); ++place)
        table_[slot_of(entries_[place].id)] = {entries_[place].id, place};
    return entries_.back();
}

void LooseColliders::stop_all() {
    for (LooseEntry& entry : entries_)
        entry.moving = false;
}

} // namespace pushback
