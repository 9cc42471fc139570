// Building a model's triangles, and taking them apart.
#include "core/scene/import/model.hpp"
#include "core/text/strings.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <tuple>

namespace pushback {

double widened_float(float number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    return read_double({digits.data(), static_cast<std::size_t>(end - digits.data())}).value_or(number);
}

Vec3 without_noise(const Vec3& numbers) {
    return glm::round(numbers * 1e9) / 1e9 + Vec3(0); // The sum turns -0 into 0.
}

std::size_t checked_index(double index, std::size_t count, const char* whose) {
    if (index >= 0 && index < static_cast<double>(count)) return static_cast<std::size_t>(index);
    throw InputError(std::string(whose) + " index is past the end of its list");
}

std::string over_triangle_limit() {
    return "it is over the limit of " + std::to_string(most_model_triangles) + " triangles";
}

std::string path_below(const std::string& path, const std::string& name) {
    return path.empty() || name.empty() ? path + name : path + "/" + name;
}

void add_polygon(TriangleMesh& mesh, std::vector<std::uint32_t> corners) {
    const auto at = [&](std::size_t i) { return mesh.vertices[corners[i % corners.size()]]; };
    Vec3 normal(0);
    for (std::size_t i = 2; i < corners.size(); ++i)
        normal += glm::cross(at(i - 1) - at(0), at(i) - at(0));
    const auto turn = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        return glm::dot(glm::cross(b - a, c - a), normal);
    };
    const auto is_ear = [&](std::size_t i) {
        const Vec3 a = at(i);
        const Vec3 b = at(i + 1);
        const Vec3 c = at(i + 2);
        return turn(a, b, c) > 0 && std::ranges::none_of(corners, [&](std::uint32_t corner) {
                   const Vec3& p = mesh.vertices[corner];
                   return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                          turn(c, a, p) >= 0;
               });
    };

    // Cuts off ears. What is left when there is none has no area, or crosses itself, and becomes a fan.
    for (std::size_t i = 0, misses = 0; corners.size() > 3 && misses < corners.size();) {
        if (!is_ear(i)) {
            i = (i + 1) % corners.size();
            ++misses;
            continue;
        }
        const std::size_t tip = (i + 1) % corners.size();
        mesh.triangles.push_back({corners[i], corners[tip], corners[(i + 2) % corners.size()]});
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(tip));
        i %= corners.size();
        misses = 0;
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
        mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

std::vector<std::size_t> joined_groups(const std::vector<Vec3>& vertices,
                                       std::span<const Corners> triangles) {
    const auto place = [&](std::size_t corner) {
        const Vec3& vertex = vertices[triangles[corner / 3][corner % 3]];
        return std::tuple(vertex.x, vertex.y, vertex.z);
    };
    std::vector<std::size_t> corners(triangles.size() * 3);
    std::iota(corners.begin(), corners.end(), std::size_t{0});
    std::ranges::sort(corners, {}, place);

    std::vector<std::size_t> parent(triangles.size());
    std::iota(parent.begin(), parent.end(), std::size_t{0});
    const auto root = [&](std::size_t i) {
        while (parent[i] != i)
            i = parent[i] = parent[parent[i]];
        return i;
    };
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (place(corners[i - 1]) != place(corners[i])) continue;
        const std::size_t a = root(corners[i - 1] / 3);
        const std::size_t b = root(corners[i] / 3);
        parent[std::max(a, b)] = std::min(a, b);
    }
    // A group's root is its first triangle.
    std::vector<std::size_t> groups(triangles.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < groups.size(); ++i)
        groups[i] = root(i) == i ? count++ : groups[root(i)];
    return groups;
}

std::span<const Corners> Model::triangles_of(std::size_t piece) const {
    const std::size_t end =
        piece + 1 < pieces.size() ? pieces[piece + 1].first_triangle : mesh.triangles.size();
    return std::span(mesh.triangles).first(end).subspan(pieces[piece].first_triangle);
}

std::vector<Vec3> distinct_points(std::vector<Vec3> points) {
    std::ranges::sort(points, {}, [](const Vec3& point) { return std::tuple(point.x, point.y, point.z); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

std::vector<TriangleMesh> piece_hulls(const Model& model, std::size_t piece, bool each_part) {
    const std::vector<Vec3>& vertices = model.mesh.vertices;
    std::vector<Corners> triangles;
    for (const Corners& c : model.triangles_of(piece))
        if (has_area(vertices[c[0]], vertices[c[1]], vertices[c[2]])) triangles.push_back(c);
    const std::vector<std::size_t> groups =
        each_part ? joined_groups(vertices, triangles) : std::vector<std::size_t>(triangles.size());
    std::vector<std::vector<Vec3>> parts(groups.empty() ? 0 : std::ranges::max(groups) + 1);
    for (std::size_t t = 0; t < triangles.size(); ++t)
        for (const std::uint32_t corner : triangles[t])
            parts[groups[t]].push_back(vertices[corner]);
    std::vector<TriangleMesh> hulls(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
        hulls[i] = convex_hull(distinct_points(std::move(parts[i])));
    return hulls;
}

} // namespace pushback
