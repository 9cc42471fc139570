// Finds the parts near a region, by the chosen culling.
#include "core/world/nearby_memo.hpp"

namespace pushback {
namespace {

bool bounding_spheres_meet(const FloatBox& a, const FloatBox& b) {
    const Aabb first = a.exact();
    const Aabb second = b.exact();
    // Both sides are doubled, and the distance stays squared.
    const double reach = glm::distance(first.min, first.max) + glm::distance(second.min, second.max);
    return length_squared(first.min + first.max - second.min - second.max) <= reach * reach * (1 + 1e-12);
}

void add_parts(ColliderId id, const Entry& entry, const Pose& pose, const Aabb& region,
               std::vector<Part>& found) {
    if (!entry.has_parts()) return found.push_back({id});
    entry.prepared->triangles.query(
        FloatBox(region_in_frame(region, make_frame(pose))),
        [&](std::uint32_t triangle) { found.push_back({id, static_cast<int>(triangle)}); });
}

} // namespace

Aabb region_in_frame(const Aabb& region, const Convex& frame) {
    const Vec3 half = (region.max - region.min) / 2.0;
    const Vec3 middle = frame.local(region.min + half - frame.center);
    const Vec3 extent(glm::dot(glm::abs(frame.axes[0]), half), glm::dot(glm::abs(frame.axes[1]), half),
                      glm::dot(glm::abs(frame.axes[2]), half));
    return {middle - extent, middle + extent};
}

Pose WorldData::pose_at(ColliderId id, double share) const {
    const LooseEntry* item = loose.find(id);
    return item ? item->pose_at(share) : fixed->colliders[id].pose;
}

Convex WorldData::piece(const Part& part, double share) const {
    const Entry source = entry(part.collider);
    const Pose& pose = share >= 1 ? source.collider.pose : pose_at(part.collider, share);
    if (part.triangle >= 0 && !source.is_mesh()) return source.step(pose, part.triangle);
    Convex convex = source.convex(pose);
    if (part.triangle >= 0) source.set_piece(convex, part.triangle);
    return convex;
}

void WorldData::cull(const FloatBox& region, std::vector<ColliderId>& found, CullingReport* report) const {
    const Culling method = fixed->culling.method;
    if (method == Culling::grid) return fixed->grid.query(region, found, report);
    if (method == Culling::tree) {
        const auto opened = [&](std::uint32_t node) {
            if (!report) return;
            report->cells.push_back(fixed->tree.node_bounds(node).exact());
            report->tests += 4;
        };
        return fixed->tree.query(region, [&](ColliderId id) { found.push_back(id); }, opened);
    }
    for (ColliderId id = 0; id < fixed->boxes.size(); ++id)
        if (method == Culling::none || bounding_spheres_meet(fixed->boxes[id], region)) found.push_back(id);
    if (report && method == Culling::distance) report->tests += fixed->boxes.size();
}

void WorldData::gather(const Aabb& region, const Filter& filter, std::vector<Part>& found, double share,
                       NearbyMemo* memo) const {
    found.clear();
    const FloatBox box(region);
    const auto add_fixed = [&](ColliderId id) {
        const Entry source = fixed->entry(id);
        if (takes_fixed(id, filter)) add_parts(id, source, source.collider.pose, region, found);
    };
    // The tree's last test is this one too, so every way of culling hands on the very same parts.
    if (fixed->culling.method != Culling::tree) {
        std::vector<ColliderId> passed;
        cull(box, passed, nullptr);
        for (const ColliderId id : passed)
            if (fixed->boxes[id].meets(box)) add_fixed(id);
    } else if (const auto remembered = memo ? memo->near(*fixed, filter, box) : std::nullopt) {
        for (const NearbyMemo::Item& item : *remembered) {
            if (!item.box.meets(box) || loose.find(item.id)) continue;
            if (item.has_parts)
                add_fixed(item.id);
            else
                found.push_back({item.id});
        }
    } else {
        fixed->tree.query(box, add_fixed);
    }
    const auto add_loose = [&](const LooseEntry& item) {
        if ((item.moving && share < 1 ? item.path : item.box).meets(box) && takes(item, filter))
            add_parts(item.id, item.entry(), item.pose_at(share), region, found);
    };
    if (memo)
        memo->query(loose, box, add_loose);
    else
        loose.query(box, add_loose);
    if (!std::ranges::is_sorted(found)) std::ranges::sort(found);
}

std::vector<Part> WorldData::parts_of(ColliderId id, const Aabb& region, const Filter& filter) const {
    std::vector<Part> found;
    const LooseEntry* item = loose.find(id);
    if ((item ? item->box : fixed->boxes[id]).meets(FloatBox(region)) &&
        (item ? takes(*item, filter) : takes_fixed(id, filter)))
        add_parts(id, entry(id), entry(id).collider.pose, region, found);
    std::ranges::sort(found);
    return found;
}

std::vector<Part> World::parts_in(const Aabb& region, const Filter& filter) const {
    std::vector<Part> found;
    data_->gather(region, filter, found);
    return found;
}

CullingReport World::explain_culling(const Aabb& region, const Filter& filter) const {
    CullingReport report;
    const FloatBox box(region);
    const bool culls = culling().method != Culling::none;
    std::vector<ColliderId> passed;
    data_->cull(box, passed, &report);
    std::erase_if(passed, [&](ColliderId id) { return !data_->takes_fixed(id, filter); });
    const auto try_loose = [&](const LooseEntry& item) {
        report.tests += culls ? 1 : 0;
        if (WorldData::takes(item, filter) && (!culls || item.box.meets(box))) passed.push_back(item.id);
    };
    // The simpler ways are shown as they would be without the tree.
    if (culling().method == Culling::tree)
        data_->loose.query(box, try_loose);
    else
        std::ranges::for_each(data_->loose, try_loose);
    for (const ColliderId id : passed) {
        const Entry entry = data_->entry(id);
        add_parts(id, entry, entry.collider.pose, culls ? region : entry.box().exact(), report.candidates);
    }
    std::ranges::sort(report.candidates);
    for (ColliderId id = 0; id < size(); ++id) {
        const Shape& shape = collider(id).shape;
        if (removed(id)) continue;
        if (shape.kind == ShapeKind::stairs)
            report.parts += static_cast<std::size_t>(shape.steps);
        else
            report.parts += shape.kind == ShapeKind::mesh && shape.mesh ? shape.mesh->triangles.size() : 1;
    }
    return report;
}

} // namespace pushback
