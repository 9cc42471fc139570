#include "core/scene/import/start_place.hpp"

#include "core/geometry/triangles.hpp"
#include "core/scene/import/model.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace pushback {
namespace {

constexpr double least_ground_normal = 0.85; ///< its Y: about 32 degrees
constexpr std::size_t spots_tried_in_turn = 40;
constexpr std::size_t most_patches = 200;
/// Beyond this many triangles, no more copies of a shared mesh are searched for ground.
constexpr std::size_t most_copied_surface = 100000;

struct GroundSpot {
    Vec3 point{0};
    double normal_y = 1;
};

/// Gentle triangles that are joined.
struct GroundPatch {
    double area = 0;
    Vec3 middle{0};
    std::vector<GroundSpot> spots;
};

Vec3 surface_area_vector(const TriangleMesh& mesh, const std::array<std::uint32_t, 3>& corners) {
    const Vec3& a = mesh.vertices[corners[0]];
    return glm::cross(mesh.vertices[corners[1]] - a, mesh.vertices[corners[2]] - a) / 2.0;
}

/// The middles of the upright cells of a grid over the triangle; a large one gets more.
void add_ground_spots(GroundPatch& patch, const TriangleMesh& mesh,
                      const std::array<std::uint32_t, 3>& corners) {
    const Vec3 area_vector = surface_area_vector(mesh, corners);
    const double area = glm::length(area_vector);
    const Vec3& a = mesh.vertices[corners[0]];
    const Vec3 ab = mesh.vertices[corners[1]] - a;
    const Vec3 ac = mesh.vertices[corners[2]] - a;
    patch.area += area;
    patch.middle += (a + (ab + ac) / 3.0) * area;
    const int cells = static_cast<int>(std::clamp(std::sqrt(area), 1.0, 8.0));
    for (int u = 0; u < cells; ++u)
        for (int v = 0; u + v < cells; ++v)
            patch.spots.push_back({a + (ab * (u + 1.0 / 3) + ac * (v + 1.0 / 3)) / static_cast<double>(cells),
                                   std::abs(area_vector.y) / area});
}

/// Best first, each with its spots from the middle outwards. `up` is 1, or -1 for faces wound the other way.
std::vector<GroundPatch> ground_patches(const TriangleMesh& mesh, double up) {
    std::vector<std::array<std::uint32_t, 3>> gentle;
    for (const auto& corners : mesh.triangles)
        if (const Vec3 area = surface_area_vector(mesh, corners);
            area.y * up > least_ground_normal * glm::length(area) + 1e-12)
            gentle.push_back(corners);
    if (gentle.empty()) return {};
    const std::vector<std::size_t> groups = joined_groups(mesh.vertices, gentle);
    std::vector<GroundPatch> patches(std::ranges::max(groups) + 1);
    for (std::size_t i = 0; i < gentle.size(); ++i)
        add_ground_spots(patches[groups[i]], mesh, gentle[i]);

    const double large = std::ranges::max_element(patches, {}, &GroundPatch::area)->area / 2;
    for (GroundPatch& patch : patches)
        patch.middle /= patch.area;
    std::ranges::sort(patches, {}, [&](const GroundPatch& patch) {
        return std::tuple(patch.area < large, patch.area < large ? -patch.area : patch.middle.y,
                          patch.middle.x, patch.middle.z);
    });
    patches.resize(std::min(patches.size(), most_patches));
    for (GroundPatch& patch : patches)
        std::ranges::sort(patch.spots, {}, [&](const GroundSpot& spot) {
            return std::tuple(glm::distance(spot.point, patch.middle), spot.point.x, spot.point.z);
        });
    return patches;
}

/// Seen from inside a part of a mesh, most faces are backs. Not all: it may be open, or hold another part.
bool is_inside_mesh(const World& world, const Vec3& point) {
    const std::array<Vec3, 5> ways{
        {{0.01, 1, 0.02}, {1, 0, 0.03}, {-1, 0, 0.05}, {0.07, 0, 1}, {0.02, 0, -1}}};
    return 3 <= std::ranges::count_if(ways, [&](const Vec3& way) {
               const std::optional<WorldHit> hit = world.cast_line(point, point + way * 1000.0);
               if (!hit || hit->contact.triangle < 0) return false;
               const TriangleMesh& mesh = *world.collider(hit->collider).shape.mesh;
               return glm::dot(surface_area_vector(mesh, mesh.triangles[hit->contact.triangle]), way) > 0;
           });
}

/// A fussy search wants room to turn round, ground on every side, and not to be inside anything.
std::optional<Vec3> stand_on_spot(const World& world, const GroundSpot& spot, const Mover& mover,
                                  bool fussy) {
    const double radius = mover.shape.radius;
    const double lift = mover.shape.height / 2 - radius + (radius + mover.solver.skin) / spot.normal_y;
    const Vec3 centre = spot.point + Vec3(0, lift, 0);
    if (!world.overlaps(mover.shape, {centre}).empty()) return std::nullopt;
    if (!fussy) return centre;
    for (const Vec3& side : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        const Vec3 beside = centre + side * (2.5 * radius);
        if (world.cast_line(centre, beside) ||
            !world.cast_line(beside, beside - Vec3(0, mover.shape.height, 0)))
            return std::nullopt;
    }
    return is_inside_mesh(world, centre) ? std::nullopt : std::optional(centre);
}

TriangleMesh surface_of_level(const SourceLevel& level) {
    TriangleMesh surface;
    std::set<MeshPointer> seen;
    for (const Object& object : level.objects) {
        const bool copy = object.shape.mesh && !seen.insert(object.shape.mesh).second;
        if (copy && surface.triangles.size() > most_copied_surface) continue;
        const TriangleMesh own = shape_triangles(object.shape, 8);
        const auto first = static_cast<std::uint32_t>(surface.vertices.size());
        const Pose pose = object.pose();
        for (const Vec3& vertex : own.vertices)
            surface.vertices.push_back(pose.to_world(vertex));
        for (const auto& [a, b, c] : own.triangles)
            surface.triangles.push_back({first + a, first + b, first + c});
    }
    return surface;
}

std::optional<Vec3> find_start_place(const World& world, const TriangleMesh& surface, const Mover& mover) {
    const std::vector<GroundPatch> upward = ground_patches(surface, 1);
    const std::vector<GroundPatch> downward = ground_patches(surface, -1);
    for (const bool fussy : {true, false})
        for (const auto* patches : {&upward, &downward})
            for (const GroundPatch& patch : *patches)
                // The stride grows, so that a bounded search reaches the patch's edge.
                for (std::size_t i = 0; i < patch.spots.size(); i += 1 + i / spots_tried_in_turn)
                    if (const auto place = stand_on_spot(world, patch.spots[i], mover, fussy)) return place;
    return std::nullopt;
}

} // namespace

World world_of_objects(const std::vector<Object>& objects) {
    std::vector<Collider> colliders;
    colliders.reserve(objects.size());
    for (const Object& object : objects)
        colliders.push_back({object.shape, object.pose(), {}});
    return World(std::move(colliders));
}

void stand_in_level(Mover& mover, SourceLevel& level) {
    const TriangleMesh surface = surface_of_level(level);
    if (const auto place = find_start_place(world_of_objects(level.objects), surface, mover)) {
        mover.position = *place;
        return;
    }
    const Aabb box = bounds(Shape::make_mesh(surface), {});
    mover.position = {(box.min.x + box.max.x) / 2, box.max.y + mover.shape.height,
                      (box.min.z + box.max.z) / 2};
    level.warnings.emplace_back(
        "found no ground to stand on, so the mover starts above the level. Try another up axis or scale");
}

} // namespace pushback
