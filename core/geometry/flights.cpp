#include "core/geometry/flights.hpp"

namespace pushback {
namespace {

/// Its outline from the side, anticlockwise from under its top end. That corner sees all the others.
std::vector<Vec3> flight_profile(const Shape& flight) {
    const Vec3 half(flight.size.x / 2, flight.size.y / 2, 0);
    std::vector<Vec3> profile{{half.x, -half.y, 0}, half};
    const auto corner = [&](int along, int high) {
        return 2.0 * half * Vec3(along, high, 0) / static_cast<double>(flight.steps) - half;
    };
    for (int step = flight.steps - 1; flight.kind == ShapeKind::stairs && step >= 0; --step) {
        profile.push_back(corner(step, step + 1));
        if (step > 0) profile.push_back(corner(step, step));
    }
    profile.push_back(-half);
    return profile;
}

} // namespace

PlainShape plain_shape(const Shape& shape, const Pose& pose, int step) {
    if (shape.kind == ShapeKind::ramp) return {Shape::make_hull(flight_surface(shape).vertices), pose};
    if (shape.kind != ShapeKind::stairs) return {shape, pose};
    const Vec3 size(shape.size.x / shape.steps, shape.size.y * (step + 1) / shape.steps, shape.size.z);
    const Vec3 centre(size.x * (step + 0.5) - shape.size.x / 2, (size.y - shape.size.y) / 2, 0);
    return {Shape::make_box(size), {pose.to_world(centre), pose.rotation}, step};
}

std::vector<PlainShape> plain_shapes(const Shape& shape, const Pose& pose) {
    std::vector<PlainShape> shapes{plain_shape(shape, pose, 0)};
    for (int step = 1; shape.kind == ShapeKind::stairs && step < shape.steps; ++step)
        shapes.push_back(plain_shape(shape, pose, step));
    return shapes;
}

TriangleMesh flight_surface(const Shape& flight) {
    const std::vector<Vec3> profile = flight_profile(flight);
    const auto count = static_cast<std::uint32_t>(profile.size());
    TriangleMesh mesh;
    for (const double side : {0.5, -0.5})
        for (const Vec3& corner : profile)
            mesh.vertices.emplace_back(corner.x, corner.y, side * flight.size.z);
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t next = (i + 1) % count;
        mesh.triangles.push_back({next, i, count + i});
        mesh.triangles.push_back({next, count + i, count + next});
        if (i == 0 || next == 0) continue;
        mesh.triangles.push_back({0, i, next});
        mesh.triangles.push_back({count, count + next, count + i});
    }
    return mesh;
}

} // namespace pushback
