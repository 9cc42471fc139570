#include "app/editor/tools/dropping.hpp"

#include "app/editor/groups/groups.hpp"
#include "app/editor/items/children.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/picking.hpp"
#include "app/text/language.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// How far up an item must go to rest on the world: below zero for a fall. None for one that has no place.
std::optional<double> rise_to_rest(const Editor& editor, const World& world, const ItemRef& item) {
    constexpr double reach = 1000;
    const std::optional<Aabb> box = start_bounds(editor, {item});
    if (!box || item_flag(editor.scene(), item, "locked").value_or(false)) return std::nullopt;
    PickShape body = start_shapes(editor, item)[0];
    const Vec3 size = box->max - box->min;
    const ShapeKind kind = body.shape.kind;
    if (kind != ShapeKind::sphere && kind != ShapeKind::capsule && kind != ShapeKind::box)
        body = {Shape::make_box(glm::max(size, Vec3(0.01))), {(box->min + box->max) / 2.0}};
    // From where it is if that is clear, or else from the first clear place above.
    double lift = 0;
    const auto raised = [&] { return Pose{body.pose.position + Vec3(0, lift, 0), body.pose.rotation}; };
    while (lift < 8 * size.y + 1 && !world.overlaps(body.shape, raised()).empty())
        lift += size.y / 4 + 0.01;
    const auto hit = world.cast_shape(body.shape, raised(), {0, -reach, 0});
    const double gap = item.list == "movers" ? editor.scene().movers[item.index].solver.skin : 0;
    return std::round(((hit ? lift - reach * hit->time : -box->min.y) + gap) * 1e5) / 1e5;
}

} // namespace

void drop_selection(Editor& editor) {
    const std::vector<ItemRef>& items = editor.selection();
    const Children children(editor.scene());
    World world = Simulation(editor.document.shared()).world();
    for (const ItemRef& item : children.with(items))
        if (item.list == "objects") world.remove(static_cast<ColliderId>(item.index));
    // A whole group stops when its first member does.
    const std::vector<std::string> groups = whole_groups(editor.scene(), items);
    std::vector<std::optional<double>> rises;
    std::map<std::string_view, std::optional<double>> group_rises;
    for (std::size_t i = 0; i < items.size(); ++i) {
        rises.push_back(rise_to_rest(editor, world, items[i]));
        group_rises[groups[i]] = std::max(group_rises[groups[i]], rises[i]);
    }
    const bool moved = editor.edit("Drop to ground", [&](Scene& scene) {
        std::set<ItemRef> dropped;
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::optional<double> rise =
                groups[i].empty() || !rises[i] ? rises[i] : group_rises[groups[i]];
            if (!rise) continue;
            for (const ItemRef& part : children.with({items[i]}))
                if (dropped.insert(part).second) move_item(editor.registry, scene, part, {0, *rise, 0});
        }
    });
    if (!moved) editor.notify(tr("Already on the ground"));
}

} // namespace pushback
