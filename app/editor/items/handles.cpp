#include "app/editor/items/handles.hpp"

#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/shape_editing.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// For the input key that holds in the frame shown.
Handle velocity_handle(const Editor& editor, std::size_t index) {
    const Mover& mover = editor.scene().movers[index];
    std::optional<std::size_t> key;
    for (std::size_t i = 0; i < mover.input.size(); ++i)
        if (mover.input[i].velocity && (!key || mover.input[i].frame < editor.playback.frame())) key = i;

    Vec3 tail = mover.position;
    const RunRecord& record = editor.playback.record();
    if (key && mover.input[*key].frame > 0 && index < record.paths.size() && record.size() > 0)
        tail = record.paths[index][record.sample_at(mover.input[*key].frame)];
    const Vec3 velocity = key ? *mover.input[*key].velocity : Vec3(0);
    // With no length it is a dot, which goes to the mover's feet so as not to be in the way of dragging it.
    if (velocity == Vec3(0)) tail.y += bounds(mover.shape, {}).min.y;
    const auto drag = [index, key, tail](Scene& scene, const Vec3& to) {
        std::vector<InputKey>& input = scene.movers[index].input;
        if (!key && (input.empty() || input[0].frame > 0)) input.insert(input.begin(), InputKey{});
        input[key.value_or(0)].velocity = tidy((to - tail) / arrow_seconds);
    };
    return {.name = "Velocity", .position = tail + velocity * arrow_seconds, .drag = drag, .tail = tail};
}

} // namespace

std::vector<Handle> item_handles(const Editor& editor, const ItemRef& item) {
    const Scene& scene = editor.scene();
    std::vector<Handle> handles;
    if (item.list == "movers") handles.push_back(velocity_handle(editor, item.index));
    add_shape_handles(editor, item, handles);
    const std::vector<Vec3> points = item_points(scene, item);
    for (std::size_t i = 0; i < std::min(points.size(), most_point_handles); ++i)
        handles.push_back({"Point", points[i], [item, i](Scene& edited, const Vec3& to) {
                               set_item_point(edited, item, i, to);
                           }});
    const ItemBehaviour* behaviour = find_behaviour(editor.registry, item.list);
    if (behaviour != nullptr && behaviour->handles) behaviour->handles(editor, item, handles);
    return handles;
}

} // namespace pushback
