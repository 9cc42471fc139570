// The queries that are made of lines: line, level, shot and sight.
#include "core/geometry/maths/maths.hpp"
#include "core/world/wall_search.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// A short line first: most answers are near, and a short line opens less of the broad phase.
std::optional<SurfacePoint> first_straight(const World& world, const Vec3& point, double up,
                                           const Filter& filter) {
    constexpr double lift = 1e-7; // metres, so that a surface at the point's own height counts as below
    const Vec3 start = point + Vec3(0, lift, 0);
    for (const double reach : {64.0, 1e8}) {
        std::optional<SurfacePoint> hit = query_line(world, start, start + Vec3(0, up * reach, 0), filter);
        if (!hit) continue;
        hit->point = {point.x, hit->vector.y == 0 ? point.y : hit->point.y, point.z};
        hit->vector = hit->point - point;
        return hit;
    }
    return std::nullopt;
}

} // namespace

std::optional<SurfacePoint> query_line(const World& world, const Vec3& from, const Vec3& to,
                                       const Filter& filter) {
    const std::optional<WorldHit> hit = world.cast_line(from, to, filter);
    if (!hit) return std::nullopt;
    const Collider& collider = world.collider(hit->collider);
    const Vec3 point = hit->time == 0 ? from : hit->contact.point;
    return SurfacePoint{hit->collider, collider.shape.kind, collider.surface,     point,
                        point - from,  hit->contact.normal, hit->contact.triangle};
}

std::optional<TrianglePlace> triangle_place(const World& world, const SurfacePoint& hit) {
    const std::vector<Vec3> corners = flat_corners(world.collider(hit.collider), hit.triangle);
    std::optional<TrianglePlace> best;
    double best_margin = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const Vec3& a = corners[0];
        if (!has_area(a, corners[i - 1], corners[i])) continue;
        const Vec3 along_u = corners[i - 1] - a;
        const Vec3 along_v = corners[i] - a;
        const Vec3 area = glm::cross(along_u, along_v);
        const double u = glm::dot(glm::cross(hit.point - a, along_v), area) / glm::dot(area, area);
        const double v = glm::dot(glm::cross(along_u, hit.point - a), area) / glm::dot(area, area);
        const double margin = std::min({u, v, 1 - u - v});
        if (best && margin <= best_margin) continue;
        best = TrianglePlace{{a, corners[i - 1], corners[i]}, u, v};
        best_margin = margin;
    }
    return best;
}

Level query_level(const World& world, const Vec3& point, const Filter& filter) {
    Filter without_walls = filter;
    without_walls.walls = false;
    return {first_straight(world, point, -1, without_walls), first_straight(world, point, 1, without_walls)};
}

ShotPath query_shot(const World& world, const Vec3& from, const Vec3& to, int bounces, const Filter& filter) {
    // Each leg starts a little back along the last one. Stepping off along the normal instead could pass
    // through the other wall of a sharp corner.
    constexpr double back_off = 1e-7;
    Filter asked = filter;
    asked.ignore &= ~attribute::ricochet_only;
    ShotPath shot;
    shot.end = to;
    double range = glm::distance(from, to);
    if (range == 0) return shot;
    Vec3 heading = (to - from) / range;
    Vec3 start = from;
    while (const std::optional<SurfacePoint> hit = query_line(world, start, shot.end, asked)) {
        shot.hits.push_back(*hit);
        const double leg = glm::length(hit->vector);
        const bool absorbs = (hit->surface.attributes & (attribute::no_ricochet | attribute::carried)) != 0;
        if (absorbs || leg == 0 || static_cast<int>(shot.hits.size()) > bounces) {
            shot.end = hit->point;
            shot.stopped = true;
            break;
        }
        range -= leg;
        start = hit->point - heading * std::min(back_off, leg / 2);
        heading = glm::reflect(heading, hit->normal);
        shot.end = hit->point + heading * range;
        if (range <= back_off) break;
    }
    return shot;
}

Sighting query_sight(const World& world, const Vec3& eye, const Vec3& ahead, double range, double angle,
                     const Vec3& target, const Filter& filter) {
    Sighting sighting;
    sighting.distance = glm::distance(eye, target);
    sighting.cosine = sighting.distance > 0 ? glm::dot(target - eye, ahead) / sighting.distance : 1;
    sighting.angle = glm::degrees(maths::acos(std::clamp(sighting.cosine, -1.0, 1.0)));
    if (sighting.distance > range) return sighting;
    sighting.least_cosine = maths::cos(glm::radians(angle / 2));
    if (sighting.cosine < sighting.least_cosine - 1e-12) {
        sighting.verdict = SightVerdict::outside_cone;
    } else {
        sighting.cover = query_line(world, eye, target, filter);
        sighting.verdict = sighting.cover ? SightVerdict::covered : SightVerdict::seen;
    }
    return sighting;
}

} // namespace pushback
