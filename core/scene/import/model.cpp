#include "core/scene/import/model.hpp"

#include "core/scene/fields/fields.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace pushback {

std::vector<std::string> model_extensions() {
    return {".obj", ".gltf", ".glb", ".fbx"};
}

Model read_model(const std::filesystem::path& file, double scale, UpAxis up) {
    const std::string name = printable(file.string());
    const std::string extension = lower_case(file.extension().string());
    if (std::ranges::count(model_extensions(), extension) == 0)
        throw InputError(name + ": not a kind of model that can be read. Export it as OBJ, glTF, GLB or FBX");
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored))
        throw InputError(name + ": cannot read: it is not an ordinary file");
    Model model = extension == ".obj" ? parse_obj(read_text(file), name) : read_with_assimp(file);
    if (model.mesh.triangles.empty())
        throw InputError(name + ": there are no faces in it, so nothing to collide with");

    for (Vec3& vertex : model.mesh.vertices) {
        if (up == UpAxis::z) vertex = {vertex.x, vertex.z, -vertex.y};
        if (up == UpAxis::x) vertex = {-vertex.y, vertex.x, vertex.z};
        vertex = vertex * scale + Vec3(0); // The sum turns -0 into 0.
        const double reach = glm::length(vertex);
        if (!std::isfinite(reach) || reach > largest_number)
            throw InputError(name + ": a vertex is not a number, or is more than " +
                             number_text(largest_number) + " m from the origin");
    }
    return model;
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
                                       std::span<const std::array<std::uint32_t, 3>> triangles) {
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

} // namespace pushback
