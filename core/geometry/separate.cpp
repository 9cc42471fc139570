// Picks the test for a pair of convex shapes.
#include "core/geometry/hull_faces.hpp"
#include "core/geometry/penetration.hpp"
#include "core/geometry/rounded.hpp"

namespace pushback {
namespace {

CoreGap rounded_gap(const Convex& a, const Vec3& offset, const Convex& b) {
    const Vec3 middle = b.local(offset);
    const Vec3 reach = b.local(a.axes[1] * a.half.y);
    const Vec3 from = middle - reach;
    const Vec3 to = middle + reach;
    NearestPoints pair;
    if (b.core == Core::box)
        pair = nearest_segment_box(from, to, b.half);
    else if (b.core == Core::polygon)
        pair = nearest_segment_polygon(from, to, b.vertices(), b.normal);
    else
        pair = nearest_between_segments(from, to, -b.half, b.half);
    return {b.turned(pair.on_a - pair.on_b), b.turned(pair.on_b)};
}

/// A box that lies wholly over one face of another, or of a polygon, needs no search.
std::optional<CoreGap> box_over_face(const Convex& a, const Vec3& offset, const Convex& b) {
    const Vec3 middle = b.local(offset);
    Vec3 normal(0);
    if (b.core == Core::polygon) {
        normal = glm::dot(middle - b.vertices()[0], b.normal) < 0 ? -b.normal : b.normal;
    } else {
        const Vec3 outside = glm::abs(middle) - b.half;
        const int axis = outside.y >= std::max(outside.x, outside.z) ? 1 : outside.x >= outside.z ? 0 : 2;
        normal[axis] = middle[axis] < 0 ? -1 : 1;
    }
    const Vec3 outward = b.turned(normal);
    // Where a face or an edge of the box lies flat on it, touch with the middle of that.
    const Vec3 lean = a.local(outward);
    Vec3 lowest(0);
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(lean[axis]) > 1e-13) lowest[axis] = lean[axis] < 0 ? a.half[axis] : -a.half[axis];
    const Vec3 corner = middle + b.local(a.turned(lowest));
    const Vec3 on_face = b.core == Core::polygon ? b.vertices()[0] : normal * b.half;
    const double height = glm::dot(corner - on_face, normal);
    const Vec3 foot = corner - normal * height;
    const bool over = b.core == Core::polygon
                          ? over_polygon(foot, b.vertices(), b.normal)
                          : glm::clamp(corner, -b.half, b.half) - corner == normal * -height;
    if (height <= cores_touch || !over) return std::nullopt;
    return CoreGap{outward * height, b.turned(foot)};
}

CoreGap core_gap(const Convex& a, const Vec3& offset, const Convex& b) {
    if (a.round() && b.core != Core::hull) return rounded_gap(a, offset, b);
    if (b.round() && a.core != Core::hull) {
        const CoreGap turned = rounded_gap(b, -offset, a);
        return {-turned.across, offset + turned.on_b + turned.across};
    }
    if (a.core == Core::box && (b.core == Core::box || b.core == Core::polygon))
        if (const std::optional<CoreGap> gap = box_over_face(a, offset, b)) return *gap;
    if (meets_by_faces(a, b))
        if (const std::optional<CoreGap> gap = gap_over_face(a, offset, b)) return *gap;
    return gjk(a, offset, b);
}

/// The commonest pair of all: an upright capsule whose lower end is no lower than an upright box's bottom.
bool stands_by_box(const Convex& a, const Vec3& offset, const Convex& b) {
    return a.round() && b.core == Core::box && a.upright && b.upright && offset.y - a.half.y >= -b.half.y;
}

CoreGap foot_by_box(const Convex& a, const Vec3& offset, const Convex& b) {
    const Vec3 foot = b.local({offset.x, offset.y - a.half.y, offset.z});
    const Vec3 on_box = glm::clamp(foot, -b.half, b.half);
    return {b.turned(foot - on_box), b.turned(on_box)};
}

Contact cores_overlap(const Convex& a, const Vec3& offset, const Convex& b) {
    // The contact point is where they touch once A has been pushed just clear.
    const Penetration way_out = penetration(a, offset, b);
    const CoreGap clear = core_gap(a, offset + way_out.normal * (way_out.depth + 1e-7), b);
    return {b.center + clear.on_b + way_out.normal * b.radius, way_out.normal,
            -way_out.depth - a.radius - b.radius};
}

Contact contact_across(const CoreGap& gap, const Convex& a, const Vec3& offset, const Convex& b) {
    // Level ground, the commonest contact, gives the same bits with no root and no division.
    const bool over = gap.across.x == 0 && gap.across.z == 0 && gap.across.y > 0;
    const double between = over ? gap.across.y : glm::length(gap.across);
    if (!(between > cores_touch)) return cores_overlap(a, offset, b);
    const Vec3 normal = over ? Vec3(gap.across.x, 1, gap.across.z) : gap.across / between;
    return {b.center + gap.on_b + normal * b.radius, normal, between - a.radius - b.radius};
}

} // namespace

bool lies_within(const Vec3& point, double metres, const Convex& b) {
    const Convex speck;
    const Vec3 offset = point - b.center;
    const CoreGap gap =
        stands_by_box(speck, offset, b) ? foot_by_box(speck, offset, b) : core_gap(speck, offset, b);
    return glm::length(gap.across) - b.radius <= metres;
}

Contact separate(const Convex& a, const Vec3& at, const Convex& b) {
    const Vec3 offset = at - b.center;
    // As two calls, so that the common one stays in registers.
    if (stands_by_box(a, offset, b)) return contact_across(foot_by_box(a, offset, b), a, offset, b);
    return contact_across(core_gap(a, offset, b), a, offset, b);
}

} // namespace pushback
