// Lines, casts and overlaps against a whole world.
#include "core/geometry/cast.hpp"
#include "core/world/world_data.hpp"

#include <stdexcept>

namespace pushback {
namespace {

/// In a large world a collider is rarely in the cache. This asks for all of it at once.
void prefetch([[maybe_unused]] const Collider& collider) {
#ifdef __GNUC__
    __builtin_prefetch(&collider.shape.size.z);
    __builtin_prefetch(&collider.pose);
    __builtin_prefetch(&collider.surface);
#endif
}

/// The first hit of something in `box` that moves by `move`. `test(piece, before)` gives one piece's.
template <typename Test>
std::optional<WorldHit> first_hit(const WorldData& world, const Aabb& box, const Vec3& move,
                                  const Filter& filter, const Test& test) {
    std::optional<WorldHit> best;
    double before = 1;
    const auto try_piece = [&](const Convex& piece, const Part& part) {
        const std::optional<Impact> hit = test(piece, before);
        if (!hit) return;
        // The lower number wins a tie, so that the order of the search does not matter.
        if (best && (hit->time > best->time ||
                     (hit->time == best->time && Part{best->collider, best->contact.triangle} < part)))
            return;
        best = {part.collider, hit->time, hit->contact};
        best->contact.triangle = part.triangle;
        before = std::min(1.0, hit->time + 1e-6);
    };
    const auto try_collider = [&](ColliderId id, const Entry& entry) {
        Convex piece = entry.convex(entry.collider.pose);
        if (!entry.has_parts()) return try_piece(piece, {id});
        entry.prepared->triangles.cast(region_in_frame(box, piece), piece.local(move), before,
                                       [&](std::uint32_t triangle) {
                                           const Part part{id, static_cast<int>(triangle)};
                                           if (entry.is_mesh())
                                               entry.set_piece(piece, triangle);
                                           else
                                               piece = entry.step(entry.collider.pose, part.triangle);
                                           try_piece(piece, part);
                                       });
    };
    const auto try_fixed = [&](ColliderId id) {
        prefetch(world.fixed->colliders[id]);
        if (world.takes_fixed(id, filter)) try_collider(id, world.fixed->entry(id));
    };
    if (world.fixed->culling.method == Culling::tree) {
        // A move of about the shape's own size meets too little for the order of the search to pay.
        if (length_squared(move) < 2 * length_squared(box.max - box.min))
            world.fixed->tree.query(FloatBox(swept(box, move)), try_fixed);
        else
            world.fixed->tree.cast(box, move, before, try_fixed);
    } else {
        std::vector<ColliderId> passed;
        world.cull(FloatBox(swept(box, move)), passed, nullptr);
        for (const ColliderId id : passed)
            try_fixed(id);
    }
    world.loose.cast(box, move, before, [&](const LooseEntry& item) {
        if (item.box.meets(FloatBox(swept(box, move))) && WorldData::takes(item, filter))
            try_collider(item.id, item.entry());
    });
    return best;
}

Polytope query_polytope(const Shape& shape) {
    if (shape.kind == ShapeKind::mesh || shape.kind == ShapeKind::stairs)
        throw std::invalid_argument("a world is queried with a convex shape, not a mesh or stairs");
    return make_polytope(shape);
}

} // namespace

std::optional<WorldHit> World::cast_line(const Vec3& from, const Vec3& to, const Filter& filter) const {
    const Vec3 move = to - from;
    return first_hit(*data_, {from, from}, move, filter, [&](const Convex& piece, double before) {
        return pushback::cast_line(from, move, piece, before);
    });
}

std::optional<WorldHit> World::cast_shape(const Shape& shape, const Pose& pose, const Vec3& move,
                                          const Filter& filter) const {
    const Polytope polytope = query_polytope(shape);
    const Convex moving = make_convex(shape, pose, &polytope);
    return first_hit(*data_, moving.bounds(), move, filter, [&](const Convex& piece, double before) {
        return first_touch(moving, move, piece, before);
    });
}

std::vector<WorldHit> World::overlaps(const Shape& shape, const Pose& pose, const Filter& filter) const {
    const Polytope polytope = query_polytope(shape);
    const Convex asked = make_convex(shape, pose, &polytope);
    std::vector<WorldHit> found;
    for (const Part& part : parts_in(asked.bounds(), filter)) {
        Contact contact = separate(asked, asked.center, data_->piece(part));
        contact.triangle = part.triangle;
        if (contact.distance < 0) found.push_back({part.collider, 0, contact});
    }
    return found;
}

} // namespace pushback
