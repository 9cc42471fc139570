// What a World holds, for the code in core that needs more than its public queries.
#pragma once

#include "core/geometry/convex.hpp"
#include "core/world/cell_grid.hpp"

#include <map>

namespace pushback {

/// What is worked out once for a floor, a hull, a ramp, a mesh or stairs, in its own frame.
struct Prepared {
    Polytope polytope;
    BoxTree triangles; ///< or steps
    Aabb bounds;
};

/// A view of a collider and its prepared shape.
struct Entry {
    const Collider& collider;
    const Prepared* prepared; ///< null for the shapes that need nothing
    FloatBox box() const;
    /// The shape at a pose. For a mesh, only its frame.
    Convex convex(const Pose& pose) const {
        return make_convex(collider.shape, pose, prepared ? &prepared->polytope : nullptr);
    }
    /// Turns a mesh's frame into one of its triangles.
    void set_piece(Convex& frame, std::uint32_t triangle) const {
        const TriangleMesh& mesh = *collider.shape.mesh;
        const auto [a, b, c] = mesh.triangles[triangle];
        set_triangle(frame, mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
    }
    bool is_mesh() const { return collider.shape.kind == ShapeKind::mesh; }
    /// Whether it is met a triangle or a step at a time.
    bool has_parts() const { return is_mesh() || collider.shape.kind == ShapeKind::stairs; }
    /// One step of stairs that stand at a pose.
    Convex step(const Pose& pose, int index) const;
};

/// A collider that was added, moved or changed after the world was built.
struct LooseEntry {
    ColliderId id = 0;
    Collider collider;
    std::shared_ptr<const Prepared> prepared;
    FloatBox box;
    bool removed = false;
    bool moving = false; ///< in this step, from `previous`
    Pose previous;
    FloatBox path; ///< holds it all through this step

    Entry entry() const { return {collider, prepared.get()}; }
    /// `share` runs from 0 at the start of this step to 1 at its end.
    Pose pose_at(double share) const;
    /// At least as far as any part of it within `radius` of `point` travels in this step.
    double travel_near(const Vec3& point, double radius) const;
};

/// The world as built. Never changed, so copies of a world share it.
struct FixedColliders {
    std::vector<Collider> colliders;
    std::vector<std::shared_ptr<const Prepared>> prepared;
    std::vector<FloatBox> boxes;
    CullingSettings culling;
    BoxTree tree;
    CellGrid grid;
    std::map<const TriangleMesh*, std::shared_ptr<const Prepared>> meshes; ///< each is prepared once

    Entry entry(ColliderId id) const {
        const Collider& collider = colliders[id];
        const bool plain =
            collider.shape.kind == ShapeKind::box; // the common case, spared a read from memory
        return {collider, plain ? nullptr : prepared[id].get()};
    }
};

class CellMemo;

/// A box that holds `region` as a shape with this frame sees it.
Aabb region_in_frame(const Aabb& region, const Convex& frame);

class WorldData {
public:
    std::shared_ptr<const FixedColliders> fixed;
    std::vector<LooseEntry> loose; ///< by id; these hide the fixed entries of the same id
    std::size_t size = 0;

    const LooseEntry* find_loose(ColliderId id) const {
        const auto place = std::ranges::lower_bound(loose, id, {}, &LooseEntry::id);
        return place != loose.end() && place->id == id ? &*place : nullptr;
    }
    Entry entry(ColliderId id) const {
        const LooseEntry* item = find_loose(id);
        return item ? item->entry() : fixed->entry(id);
    }

    /// Sets `found` to the parts whose bounds meet a region, in order, at a share of this step.
    void gather(const Aabb& region, const Filter& filter, std::vector<Part>& found, double share = 1,
                CellMemo* memo = nullptr) const;
    Pose pose_at(ColliderId id, double share) const;
    Convex piece(const Part& part, double share = 1) const;

    /// The fixed colliders that the chosen culling lets through, in any order.
    void cull(const FloatBox& region, std::vector<ColliderId>& found, CullingReport* report) const;
    /// Whether a fixed collider is still as built, and passes the filter.
    bool takes_fixed(ColliderId id, const Filter& filter) const {
        const Collider& collider = fixed->colliders[id];
        return filter.accepts(collider.shape.kind, collider.surface) && !find_loose(id);
    }
    static bool takes(const LooseEntry& item, const Filter& filter) {
        return !item.removed && filter.accepts(item.collider.shape.kind, item.collider.surface);
    }
};

} // namespace pushback
