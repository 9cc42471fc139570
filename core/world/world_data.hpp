// What a World holds, for the code in core that needs more than its public queries.
#pragma once

#include "core/world/cell_grid.hpp"
#include "core/world/colliders.hpp"

#include <map>

namespace pushback {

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

class NearbyMemo;

/// A box that holds `region` as a shape with this frame sees it.
Aabb region_in_frame(const Aabb& region, const Convex& frame);

class WorldData {
public:
    std::shared_ptr<const FixedColliders> fixed;
    LooseColliders loose; ///< these hide the fixed entries of the same id
    std::size_t size = 0;

    Entry entry(ColliderId id) const {
        const LooseEntry* item = loose.find(id);
        return item ? item->entry() : fixed->entry(id);
    }

    /// Whether a collider moves in this step.
    bool moves(ColliderId id) const {
        const LooseEntry* item = loose.find(id);
        return item && item->moving;
    }

    /// Sets `found` to the parts whose bounds meet a region, in order, at a share of this step.
    void gather(const Aabb& region, const Filter& filter, std::vector<Part>& found, double share = 1,
                NearbyMemo* memo = nullptr) const;
    /// The same, of one collider as it now stands.
    std::vector<Part> parts_of(ColliderId id, const Aabb& region, const Filter& filter) const;
    Pose pose_at(ColliderId id, double share) const;
    Convex piece(const Part& part, double share = 1) const;

    /// The fixed colliders that the chosen culling lets through, in any order.
    void cull(const FloatBox& region, std::vector<ColliderId>& found, CullingReport* report) const;
    /// Whether a fixed collider is still as built, and passes the filter.
    bool takes_fixed(ColliderId id, const Filter& filter) const {
        const Collider& collider = fixed->colliders[id];
        return filter.accepts(collider.shape.kind, collider.surface) && !loose.find(id);
    }
    static bool takes(const LooseEntry& item, const Filter& filter) {
        return !item.removed && filter.accepts(item.collider.shape.kind, item.collider.surface);
    }
};

} // namespace pushback
