// A collider with what has been worked out about it, as built and as changed since.
#pragma once

#include "core/world/box_forest.hpp"
#include "pushback/world.hpp"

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
    /// Its bounds as it is turned, from its position.
    Aabb outline() const;
    FloatBox box() const { return FloatBox(shifted(outline(), collider.pose.position)); }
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
    LooseEntry(ColliderId which, Collider made, std::shared_ptr<const Prepared> worked_out);

    std::shared_ptr<const Prepared> prepared;
    Collider collider; ///< ends with its pose, so that what a move touches lies together
    ColliderId id = 0;
    bool removed = false;
    bool moving = false; ///< in this step, from `previous`
    FloatBox box;
    FloatBox path; ///< holds it all through this step, if it is moving
    Pose previous;
    Aabb outline;

    Entry entry() const { return {collider, prepared.get()}; }
    void place(const Pose& pose);
    void move(const Pose& pose);
    /// `share` runs from 0 at the start of this step to 1 at its end.
    Pose pose_at(double share) const;
    /// At least as far as any part of it within `radius` of `point` travels in this step, as seen by
    /// someone who moves by `drift`.
    double travel_near(const Vec3& point, double radius, const Vec3& drift) const;
    /// Whether it may meet a box that moves by `drift` in this step. Only the difference of their moves
    /// counts.
    bool passes(const Aabb& other, const Vec3& drift) const;
};

/// In the order that they came loose.
class LooseColliders {
public:
    bool empty() const { return entries_.empty(); }
    std::size_t size() const { return entries_.size(); }
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }
    const LooseEntry& operator[](std::size_t place) const { return entries_[place]; }
    std::vector<const LooseEntry*> by_id() const;

    const LooseEntry* find(ColliderId id) const {
        const std::uint32_t place = empty() ? vacant : table_[slot_of(id)].place;
        return place == vacant ? nullptr : &entries_[place];
    }
    /// Calls `found(entry)` for at least those that meet a region at any time in this step.
    template <typename Found>
    void query(const FloatBox& region, const Found& found) const {
        forest_.query(region, [&](std::uint32_t place) { found(entries_[place]); });
    }
    /// While this stays the same, so do the places in the list that a query finds.
    std::uint64_t stamp() const { return forest_.stamp(); }
    /// As BoxTree::cast.
    template <typename Found>
    void cast(const Aabb& box, const Vec3& move, const double& before, const Found& found) const {
        forest_.cast(box, move, before, [&](std::uint32_t place) { found(entries_[place]); });
    }

    /// Its id must be new here.
    const LooseEntry& add(LooseEntry entry);
    /// Calls `change` on one of the entries.
    template <typename Change>
    void change(const LooseEntry& which, const Change& change) {
        const auto place = static_cast<std::uint32_t>(&which - entries_.data());
        LooseEntry& entry = entries_[place];
        change(entry);
        forest_.update(place, entry.moving ? entry.path : entry.box);
    }
    void stop_all();

private:
    static constexpr std::uint32_t vacant = 0xFFFFFFFF;
    struct Slot {
        ColliderId id = no_collider;
        std::uint32_t place = vacant;
    };

    /// Where an id is, or would go.
    std::size_t slot_of(ColliderId id) const {
        const std::size_t mask = table_.size() - 1;
        auto slot = static_cast<std::size_t>(id * std::uint64_t{0x9E3779B97F4A7C15} >> 32) & mask;
        while (table_[slot].id != id && table_[slot].place != vacant)
            slot = (slot + 1) & mask;
        return slot;
    }

    std::vector<LooseEntry> entries_;
    /// A hash table that is at most half full. It is flat, because worlds are often copied.
    std::vector<Slot> table_;
    BoxForest forest_{6}; ///< metres: most doors and platforms go no further
};

} // namespace pushback
