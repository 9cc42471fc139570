#include "core/analysis/audit/reproduction.hpp"
#include "core/scene/fields/items.hpp"
#include "core/scene/parts/mesh_parts.hpp"
#include "core/simulation/character/pits.hpp"

#include <map>
#include <set>

namespace pushback {
namespace {

/// Metres kept on each side of the mover, so that the scene still shows where it is.
constexpr double surroundings_kept = 0.75;

/// Blanks stand for the others, so that these keep their numbers and their names.
Shape mesh_of_triangles(const TriangleMesh& whole, const std::set<int>& triangles) {
    TriangleMesh part;
    std::map<std::uint32_t, std::uint32_t> renumbered;
    for (const int triangle : triangles) {
        std::array<std::uint32_t, 3> corners = whole.triangles[triangle];
        for (std::uint32_t& corner : corners) {
            const auto [entry, fresh] =
                renumbered.try_emplace(corner, static_cast<std::uint32_t>(part.vertices.size()));
            if (fresh) part.vertices.push_back(whole.vertices[corner]);
            corner = entry->second;
        }
        part.triangles.resize(static_cast<std::size_t>(triangle));
        part.triangles.push_back(corners);
        if (const MeshPart* named = part_at(whole, triangle);
            named != nullptr && (part.parts.empty() || part.parts.back() != *named))
            part.parts.push_back(*named);
    }
    return Shape::make_mesh(std::move(part));
}

} // namespace

Scene cut_down(const AuditLevel& level, std::span<const Vec3> path) {
    Scene scene = *level.scene;
    std::map<ColliderId, std::set<int>> near;
    const Vec3 reach = level.extent + Vec3(surroundings_kept,
                                           level.body.settings.snap + level.body.settings.step_height + 0.1,
                                           surroundings_kept);
    for (std::size_t i = 1; i < path.size(); ++i)
        for (const Part& part : level.start.world().parts_in(
                 grown(swept({path[i - 1], path[i - 1]}, path[i] - path[i - 1]), reach), level.body.filter))
            near[part.collider].insert(part.triangle);

    std::set<std::string> needed;
    for (const Object& object : scene.objects)
        needed.insert(object.hazard.parent);
    for (const Trap& trap : scene.hazard.traps) {
        needed.insert(trap.parent);
        for (const TrapAction& action : trap.actions)
            needed.insert(action.object);
    }
    std::vector<ItemRef> far;
    for (ColliderId id = 0; id < scene.objects.size(); ++id) {
        Object& object = scene.objects[id];
        if (changes_by_itself(object) || needed.contains(object.id)) continue;
        if (!near.contains(id)) {
            far.push_back({"objects", id});
        } else if (object.shape.kind == ShapeKind::mesh) {
            object.shape = mesh_of_triangles(*object.shape.mesh, near[id]);
            object.leave_out.clear();
        }
    }
    remove_items(scene, far);
    Aabb around{path[0], path[0]};
    for (const Vec3& point : path)
        around = merged(around, {point - reach, point + reach});
    std::erase_if(scene.pits, [&](const Pit& pit) { return !meets(around, pit_bounds(pit)); });
    if (!level.changes) scene.hazard.traps.clear();
    scene.hazard.zones.clear();
    return scene;
}

} // namespace pushback
