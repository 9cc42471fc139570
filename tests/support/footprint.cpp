#include "tests/support/footprint.hpp"

#include <cmath>

namespace pushback::test {
namespace {

constexpr int disc_sides = 16;

/// The polygon round it.
Blob disc_at(const Vec3& centre, double radius) {
    const double corner = radius / std::cos(glm::radians(180.0 / disc_sides));
    Blob disc{.box = {centre - Vec3(corner, 0, corner), centre + Vec3(corner, 0, corner)}};
    for (int i = 0; i < disc_sides; ++i) {
        disc.points.push_back(centre +
                              rotation_from_degrees({0, 360.0 * i / disc_sides, 0}) * Vec3(corner, 0, 0));
        if (i > 0 && i <= disc_sides / 2) disc.edges.push_back(disc.points[i] - disc.points[i - 1]);
    }
    return disc;
}

} // namespace

double footprint_distance(const Blob& body, const SolverSettings& settings, const std::vector<Blob>& others,
                          double enough) {
    if (settings.foot != Foot::flat || settings.method != Method::sweep || body.radius == 0) return enough;
    // A ball on a slope is as high as the ground is this far up it.
    const double ahead = (body.radius + settings.skin) * std::tan(glm::radians(settings.max_slope / 2));
    for (const Vec3& end : body.points)
        if (const Vec3 sole = end - Vec3(0, body.radius, 0); sole.y < body.box.min.y + 1e-6)
            enough = oracle_distance(disc_at(sole, std::hypot(body.radius, ahead)), others, enough);
    return enough;
}

} // namespace pushback::test
