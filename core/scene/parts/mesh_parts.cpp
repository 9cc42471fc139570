#include "core/scene/parts/mesh_parts.hpp"

#include "core/scene/parts/part_patterns.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace pushback {
namespace {

/// Quick to take, and seldom the same for meshes that differ.
std::array<double, 3> mesh_sample(const TriangleMesh& mesh) {
    double sum = 0;
    for (std::size_t i = 0; i < mesh.vertices.size(); i += 1 + mesh.vertices.size() / 32)
        sum = 1.1 * sum + glm::dot(mesh.vertices[i], Vec3(1, 3.7, 11.3));
    return {static_cast<double>(mesh.vertices.size()), static_cast<double>(mesh.triangles.size()), sum};
}

/// Calls `replacement` once for each mesh, so that those that were shared still are.
void replace_meshes(Scene& scene, const std::function<MeshPointer(const MeshPointer&)>& replacement) {
    std::map<MeshPointer, MeshPointer> replaced;
    for (Object& object : scene.objects) {
        if (!object.shape.mesh) continue;
        MeshPointer& known = replaced[object.shape.mesh];
        if (!known) known = replacement(object.shape.mesh);
        object.shape.mesh = known;
    }
}

MeshPointer cut_mesh(const MeshPointer& whole, const std::function<bool(std::size_t part)>& left_out) {
    TriangleMesh kept{.parts = whole->parts, .whole = whole};
    append_triangles(kept, whole->vertices, unnamed_triangles(*whole));
    for (std::size_t i = 0; i < kept.parts.size(); ++i) {
        kept.parts[i].first_triangle = static_cast<int>(kept.triangles.size());
        if (!left_out(i)) append_triangles(kept, whole->vertices, part_triangles(*whole, i));
    }
    if (kept.triangles.empty())
        throw InputError("that leaves out every part. Keep one, or delete the object");
    return std::make_shared<const TriangleMesh>(std::move(kept));
}

} // namespace

const MeshPointer& whole_mesh(const MeshPointer& mesh) {
    return mesh && mesh->whole ? mesh->whole : mesh;
}

const MeshPart* part_at(const TriangleMesh& mesh, int triangle) {
    const auto next = std::ranges::upper_bound(mesh.parts, triangle, {}, &MeshPart::first_triangle);
    return next == mesh.parts.begin() ? nullptr : &*(next - 1);
}

std::string mesh_part_name(const Scene& scene, const Part& part) {
    if (part.triangle < 0 || part.collider >= scene.objects.size()) return {};
    const MeshPointer& mesh = scene.objects[part.collider].shape.mesh;
    const MeshPart* named = mesh ? part_at(*mesh, part.triangle) : nullptr;
    return named != nullptr ? named->name : "";
}

std::span<const Corners> part_triangles(const TriangleMesh& mesh, std::size_t part) {
    const std::size_t end = part + 1 < mesh.parts.size()
                                ? static_cast<std::size_t>(mesh.parts[part + 1].first_triangle)
                                : mesh.triangles.size();
    return std::span(mesh.triangles).first(end).subspan(mesh.parts[part].first_triangle);
}

std::span<const Corners> unnamed_triangles(const TriangleMesh& mesh) {
    return mesh.parts.empty() ? std::span(mesh.triangles)
                              : std::span(mesh.triangles).first(mesh.parts[0].first_triangle);
}

void append_triangles(TriangleMesh& to, const std::vector<Vec3>& vertices,
                      std::span<const Corners> triangles) {
    std::unordered_map<std::uint32_t, std::uint32_t> copies;
    for (Corners corners : triangles) {
        for (std::uint32_t& corner : corners) {
            const auto [copy, is_new] =
                copies.try_emplace(corner, static_cast<std::uint32_t>(to.vertices.size()));
            if (is_new) to.vertices.push_back(vertices[corner]);
            corner = copy->second;
        }
        to.triangles.push_back(corners);
    }
}

MeshPointer without_parts(const MeshPointer& mesh, std::span<const std::string> patterns) {
    const MeshPointer& whole = whole_mesh(mesh);
    const auto left_out = [&](const MeshPart& part) { return is_left_out(patterns, part); };
    if (!whole || std::ranges::none_of(whole->parts, left_out)) return whole;
    return cut_mesh(whole, [&](std::size_t part) { return left_out(whole->parts[part]); });
}

MeshPointer changed_mesh(const TriangleMesh& mesh, const std::function<void(TriangleMesh&)>& change) {
    TriangleMesh copy = mesh.whole ? *mesh.whole : mesh;
    change(copy);
    MeshPointer whole = std::make_shared<const TriangleMesh>(std::move(copy));
    if (!mesh.whole) return whole;
    return cut_mesh(whole, [&](std::size_t part) { return part_triangles(mesh, part).empty(); });
}

void share_equal_meshes(Scene& scene) {
    std::map<std::array<double, 3>, std::vector<MeshPointer>> alike;
    replace_meshes(scene, [&](const MeshPointer& mesh) {
        std::vector<MeshPointer>& known = alike[mesh_sample(*mesh)];
        const auto equal = std::ranges::find_if(known, [&](const MeshPointer& it) { return *it == *mesh; });
        return equal != known.end() ? *equal : known.emplace_back(mesh);
    });
}

Scene without_part_names(Scene scene) {
    replace_meshes(scene, [](const MeshPointer& mesh) {
        return mesh->parts.empty() ? mesh : Shape::make_mesh({mesh->vertices, mesh->triangles}).mesh;
    });
    return scene;
}

} // namespace pushback
