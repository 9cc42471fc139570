#include "core/scene/fields/fields.hpp"
#include "core/scene/format/problems.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// In the order of ShapeKind.
constexpr std::array shape_names{"wall", "floor", "sphere", "capsule", "box",
                                 "hull", "mesh",  "stairs", "ramp"};
constexpr std::size_t most_floor_points = 1000;

/// Metres. Leaves room for corners that were typed to three decimals.
constexpr double floor_tolerance = 0.002;

/// Three of the points that span a large triangle.
std::array<Vec3, 3> spanning_corners(const std::vector<Vec3>& points) {
    const auto furthest = [&](auto measure) { return *std::ranges::max_element(points, {}, measure); };
    const Vec3 a = points[0];
    const Vec3 b = furthest([&](const Vec3& point) { return glm::length(point - a); });
    return {a, b, furthest([&](const Vec3& point) { return glm::length(glm::cross(b - a, point - a)); })};
}

/// Every corner lies on one side of every edge, and on the same side for all of them.
bool polygon_is_convex(const std::vector<Vec3>& points, const Vec3& normal) {
    bool left = false;
    bool right = false;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 edge = points[(i + 1) % points.size()] - points[i];
        if (glm::length(edge) <= floor_tolerance) continue;
        const Vec3 across = glm::cross(normal, glm::normalize(edge));
        for (const Vec3& point : points) {
            const Vec3 offset = point - points[i];
            const double slack = floor_tolerance + 1e-4 * glm::length(offset);
            left = left || glm::dot(offset, across) > slack;
            right = right || glm::dot(offset, across) < -slack;
        }
    }
    return !(left && right);
}

void check_points_shape(const Shape& shape, const std::string& path, Problems& problems) {
    if (shape.points.size() < 3) {
        problems.error(path, "needs at least 3 points");
        return;
    }
    const auto [a, b, c] = spanning_corners(shape.points);
    if (!has_area(a, b, c)) {
        problems.error(path, "the points lie on one line, so the size is zero. They must span an area");
        return;
    }
    if (shape.kind != ShapeKind::floor) return;
    const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
        const double off = std::abs(glm::dot(shape.points[i] - a, normal));
        if (off <= floor_tolerance) continue;
        problems.error(path, fmt::format("the floor is not flat: point {} is {:.3g} m off the plane of the "
                                         "others. Keep all in one plane, or use a mesh",
                                         i, off));
        return;
    }
    if (!polygon_is_convex(shape.points, normal))
        problems.error(path, "the floor is not convex. List the corners in order around its edge, or split "
                             "it into convex floors");
}

void check_mesh_shape(const TriangleMesh& mesh, const std::string& path, Problems& problems) {
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        const int first = mesh.parts[i].first_triangle;
        const int least = i > 0 ? mesh.parts[i - 1].first_triangle : 0;
        if (first >= least && static_cast<std::size_t>(first) <= mesh.triangles.size()) continue;
        problems.error(item_path(path + ".parts", i, "first"),
                       fmt::format("expected {} to {}: parts are listed in the order of their triangles",
                                   least, mesh.triangles.size()));
        return;
    }
    std::size_t thin = 0;
    std::size_t first_thin = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto& corners = mesh.triangles[i];
        if (const std::uint32_t last = std::ranges::max(corners); last >= mesh.vertices.size()) {
            problems.error(item_path(path + ".triangles", i),
                           fmt::format("index {} is past the end: there are {} vertices, numbered from 0",
                                       last, mesh.vertices.size()));
            return;
        }
        // One corner three times is a blank, which keeps the numbers of the triangles after it.
        if (corners[0] == corners[1] && corners[1] == corners[2]) continue;
        if (has_area(mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]))
            continue;
        if (thin++ == 0) first_thin = i;
    }
    if (mesh.triangles.empty())
        problems.error(path + ".triangles", "a mesh needs at least one triangle");
    else if (thin == 1)
        problems.warn(path, fmt::format("triangle {} has no area and is dropped", first_thin));
    else if (thin > 1)
        problems.warn(path, fmt::format("{} triangles have no area and are dropped; the first is triangle {}",
                                        thin, first_thin));
}

} // namespace

void check_shape(const Shape& shape, const std::string& path, Problems& problems) {
    switch (shape.kind) {
    case ShapeKind::wall:
        if (shape.from.x == shape.to.x && shape.from.z == shape.to.z)
            problems.error(path + ".to",
                           R"(the wall's length is zero. "to" must differ from "from" in X or Z)");
        break;
    case ShapeKind::capsule:
        if (shape.height < 2 * shape.radius * (1 - 1e-12))
            problems.error(
                path + ".height",
                "a capsule's height is from end to end, so it must be at least twice the radius, " +
                    number_text(2 * shape.radius) + ", not " + number_text(shape.height));
        break;
    case ShapeKind::floor:
    case ShapeKind::hull:
        check_points_shape(shape, path + ".points", problems);
        break;
    case ShapeKind::mesh:
        if (shape.mesh)
            check_mesh_shape(*shape.mesh, path, problems);
        else
            problems.error(path, R"(a mesh needs "file", or both "vertices" and "triangles")");
        break;
    default:
        break;
    }
}

const char* machine_name(ShapeKind kind) {
    return shape_names.at(static_cast<std::size_t>(kind));
}

void add_shape_fields(Fields& f, Shape& shape, Vec3& position, Vec3& rotation,
                      std::initializer_list<ShapeKind> kinds) {
    using enum ShapeKind;
    const auto allowed = [&](ShapeKind kind) {
        return kinds.size() == 0 || std::ranges::count(kinds, kind) > 0;
    };
    Field& kind = f.choice("shape", shape.kind, {}, "Shape", "The kind of shape").required();
    for (std::size_t i = 0; i < shape_names.size(); ++i)
        kind.choices.push_back(allowed(static_cast<ShapeKind>(i)) ? shape_names[i] : nullptr);
    if (!allowed(shape.kind)) shape.kind = *kinds.begin();

    f.add("position", position, "Position",
          "The centre of a shape that has a radius or a size; the origin of other shapes' points")
        .unit("m")
        .world_point();
    f.add("rotation", rotation, "Rotation", "About Z, then X, then Y").unit("deg");
    f.add("radius", shape.radius, "Radius", "Half the width")
        .unit("m")
        .positive()
        .slider(0.05, 2)
        .required()
        .when(shape.kind, {sphere, capsule});
    f.add("height", shape.height, "Height", "From end to end, so at least twice the radius")
        .unit("m")
        .positive()
        .slider(0.1, 4)
        .required()
        .when(shape.kind, {capsule});
    f.add("size", shape.size, "Size", "Full lengths along its own axes")
        .unit("m")
        .positive()
        .required()
        .when(shape.kind, {box});
    if (allowed(stairs)) {
        f.add("size", shape.size, "Size", "Length, height and width. It rises along its own X")
            .unit("m")
            .positive()
            .required()
            .when(shape.kind, {stairs, ramp});
        f.add("steps", shape.steps, "Steps", "How many share the length and the height")
            .range(1, most_steps)
            .slider(1, 30)
            .required()
            .when(shape.kind, {stairs});
    }
    if (allowed(wall)) {
        f.add("from", shape.from, "From", "One end of its foot")
            .unit("m")
            .local_point()
            .required()
            .when(shape.kind, {wall});
        f.add("to", shape.to, "To", "The other end of its foot")
            .unit("m")
            .local_point()
            .required()
            .when(shape.kind, {wall});
        f.add("height", shape.height, "Height", "Above its foot")
            .unit("m")
            .positive()
            .slider(0.1, 6)
            .required()
            .when(shape.kind, {wall});
    }
    if (allowed(floor))
        f.add("points", shape.points, "Corners", "A flat convex polygon, in order around its edge")
            .unit("m")
            .local_point()
            .count(3, most_floor_points)
            .required()
            .when(shape.kind, {floor});
    if (allowed(hull))
        f.add("points", shape.points, "Points", "The shape is the convex hull of these")
            .unit("m")
            .local_point()
            .count(3, 100000)
            .required()
            .when(shape.kind, {hull});
}

} // namespace pushback
