#include "app/editor/items/wall_corners.hpp"

#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/pivots.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Metres. Leaves room for corners that were typed to three decimals.
constexpr double corner_slack = 0.002;

struct WallEnd {
    Object* wall;
    Vec3* end;
    Vec3 foot; ///< in the world

    Range heights() const { return {foot.y, foot.y + wall->shape.height}; }
    bool within(const Range& range) const {
        return heights().low < range.high - corner_slack && range.low < heights().high - corner_slack;
    }
};

} // namespace

void move_wall_corner(Scene& scene, std::size_t wall, const Vec3& corner, const Vec3& to) {
    const Object& held = scene.objects[wall];
    std::vector<WallEnd> ends;
    for (Object& object : scene.objects) {
        const bool joins = !object.locked && !object.motion.moves() && !held.motion.moves();
        if (object.shape.kind != ShapeKind::wall || (&object != &held && !joins)) continue;
        for (Vec3* end : {&object.shape.from, &object.shape.to})
            if (const Vec3 foot = object.pose().to_world(*end);
                std::hypot(foot.x - corner.x, foot.z - corner.z) < corner_slack)
                ends.push_back({&object, end, foot});
    }
    // A window's lintel and its sill meet only through the wall beside them.
    const Range own{corner.y, corner.y + held.shape.height};
    Range storey = own;
    for (const WallEnd& each : ends)
        if (each.within(own))
            storey = {std::min(storey.low, each.heights().low), std::max(storey.high, each.heights().high)};
    for (const WallEnd& each : ends) {
        if (each.wall != &held && !each.within(storey)) continue;
        const bool centred = glm::length(shape_middle(each.wall->shape)) < corner_slack;
        *each.end = tidy(each.wall->pose().to_local({to.x, each.foot.y + to.y - corner.y, to.z}));
        if (centred) centre_origin(*each.wall);
    }
}

} // namespace pushback
