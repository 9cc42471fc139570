#include "app/editor/items/handles.hpp"

#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/shape_editing.hpp"
#include "app/editor/routes/route_editing.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// The key that steers in the frame shown, or else the first that does.
std::optional<std::size_t> steering_key(const Mover& mover, int frame, double rate) {
    std::optional<std::size_t> key;
    for (std::size_t i = 0; i < mover.input.size(); ++i)
        if ((mover.input[i].velocity || mover.input[i].stick) &&
            (!key || mover.input[i].first_frame(rate) < frame))
            key = i;
    return key;
}

/// A key with a stick and no velocity to speak of is dragged by its stick, at walking speed.
Handle velocity_handle(const Editor& editor, std::size_t index) {
    const Mover& mover = editor.scene().movers[index];
    const double rate = editor.scene().settings.rate;
    const std::optional<std::size_t> key = steering_key(mover, editor.playback.frame(), rate);
    const InputKey shown = key ? mover.input[*key] : InputKey{};
    Vec3 velocity = shown.velocity.value_or(Vec3(0));
    const bool by_stick = shown.stick && velocity == Vec3(0);
    const double speed = std::max(mover.character.walk_speed, 0.1);
    if (by_stick) velocity = Vec3(shown.stick->x, 0, shown.stick->y) * speed;

    Vec3 tail = mover.position;
    const RunRecord& record = editor.playback.record();
    if (const int frame = shown.first_frame(rate);
        frame > 0 && index < record.paths.size() && record.size() > 0)
        tail = record.paths[index][record.sample_at(frame)];
    // With no length it is a dot, which goes to the mover's feet so as not to be in the way of dragging it.
    if (velocity == Vec3(0)) tail.y += bounds(mover.shape, {}).min.y;
    const auto drag = [=](Scene& scene, const Vec3& to) {
        std::vector<InputKey>& input = scene.movers[index].input;
        if (!key && (input.empty() || input[0].first_frame(rate) > 0))
            input.insert(input.begin(), InputKey{});
        const Vec3 wanted = tidy((to - tail) / arrow_seconds);
        const glm::dvec2 level(wanted.x, wanted.z);
        if (by_stick)
            input[key.value_or(0)].stick = tidy_stick(level / speed);
        else
            input[key.value_or(0)].velocity = wanted;
    };
    return {.name = "Velocity", .position = tail + velocity * arrow_seconds, .drag = drag, .tail = tail};
}

} // namespace

std::vector<Handle> item_handles(const Editor& editor, const ItemRef& item) {
    const Scene& scene = editor.scene();
    std::vector<Handle> handles;
    if (item.list == "movers") handles.push_back(velocity_handle(editor, item.index));
    add_shape_handles(editor, item, handles);
    if (item.list == "objects") add_route_handles(scene, item.index, handles);
    const std::vector<Vec3> points = item.list == "objects" ? std::vector<Vec3>() : item_points(scene, item);
    for (std::size_t i = 0; i < std::min(points.size(), most_point_handles); ++i)
        handles.push_back({"Point", points[i], [item, i](Scene& edited, const Vec3& to) {
                               set_item_point(edited, item, i, to);
                           }});
    const ItemBehaviour* behaviour = find_behaviour(editor.registry, item.list);
    if (behaviour != nullptr && behaviour->handles) behaviour->handles(editor, item, handles);
    return handles;
}

} // namespace pushback
