#include "app/editor/tools/gizmo.hpp"

#include "app/editor/items/handles.hpp"
#include "app/editor/items/item_parts.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double gizmo_pixels = 78;
constexpr double grab_pixels = 8;

struct GripBuilder {
    const Camera& camera;
    Pose frame;
    std::vector<Grip> grips;

    Vec3 arm(int axis) const {
        Vec3 unit(0);
        unit[axis % 3] = gizmo_pixels * camera.pixel_size(frame.position);
        return frame.rotation * unit;
    }
    /// 1 when the axis points at the eye, and 0 when it lies in the picture.
    double facing(int axis) const {
        const Vec3 sight =
            camera.orthographic() ? camera.forward() : glm::normalize(frame.position - camera.eye());
        return std::abs(glm::dot(glm::normalize(arm(axis)), sight));
    }
    void add(Grip::Kind kind, const char* name, int axis, const std::vector<Vec3>& offsets) {
        Grip grip{.kind = kind, .name = name, .frame = frame, .axis = axis, .grabbed = frame.position};
        for (const Vec3& offset : offsets) {
            const auto pixel = camera.project(frame.position + offset);
            if (!pixel) return;
            grip.outline.push_back(*pixel);
        }
        grips.push_back(std::move(grip));
    }

    void add_move() {
        static constexpr const char* lines[] = {"Move X", "Move Y", "Move Z"};
        static constexpr const char* planes[] = {"Move YZ", "Move XZ", "Move XY"};
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 a = arm(axis + 1);
            const Vec3 b = arm(axis + 2);
            if (facing(axis) > 0.25)
                add(Grip::Kind::move_plane, planes[axis], axis,
                    {0.25 * (a + b), 0.48 * a + 0.25 * b, 0.48 * (a + b), 0.25 * a + 0.48 * b,
                     0.25 * (a + b)});
            if (facing(axis) < 0.97)
                add(Grip::Kind::move_axis, lines[axis], axis, {arm(axis) * 0.15, arm(axis)});
        }
    }
    void add_turn() {
        static constexpr const char* names[] = {"Rotate X", "Rotate Y", "Rotate Z"};
        constexpr int pieces = 48;
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<Vec3> ring;
            for (int i = 0; i <= pieces; ++i) {
                const double angle = glm::two_pi<double>() * (i + 6) / pieces;
                ring.push_back(arm(axis + 1) * std::cos(angle) + arm(axis + 2) * std::sin(angle));
            }
            if (facing(axis) > 0.08) add(Grip::Kind::turn, names[axis], axis, ring);
        }
    }
    void add_size(bool each_axis) {
        static constexpr const char* names[] = {"Size X", "Size Y", "Size Z"};
        add(Grip::Kind::size_all, "Size evenly", 1, {Vec3(0)});
        for (int axis = 0; axis < 3 && each_axis; ++axis)
            if (facing(axis) < 0.97)
                add(Grip::Kind::size_axis, names[axis], axis, {arm(axis) * 0.2, arm(axis)});
    }
};

const GizmoPlace& gizmo_place(const Editor& editor) {
    GizmoPlace& place = editor.gizmo_place;
    // In 3D it depends on nothing but the selection and the tool. Sprites change size with the frame shown.
    const std::pair now(editor.selection_revision(),
                        is_3d(editor) ? static_cast<std::uint64_t>(editor.tools.tool) : editor.redraws());
    if (place.found_at == now) return place;
    place = {now, movable_selection(editor), std::nullopt};
    if (editor.tools.tool != Tool::select) place.box = start_bounds(editor, place.items);
    return place;
}

std::vector<Grip> handle_grips(const Editor& editor, const Camera& camera, const ItemRef& item) {
    std::vector<Grip> grips;
    for (Handle& handle : item_handles(editor, item)) {
        const auto pixel = camera.project(handle.position);
        const bool end_on =
            handle.path == Handle::Path::axis && std::abs(glm::dot(handle.axis, camera.forward())) > 0.98;
        if (!pixel || end_on) continue;
        Grip grip = body_grip(camera, handle.position);
        grip.kind = Grip::Kind::handle;
        grip.name = handle.name;
        const auto tail = handle.tail ? camera.project(*handle.tail) : std::nullopt;
        if (tail && glm::distance(*tail, *pixel) > 1) grip.outline.push_back(*tail);
        grip.outline.push_back(*pixel);
        grip.handle = std::move(handle);
        grips.push_back(std::move(grip));
    }
    return grips;
}

double pixels_from_grip(const Grip& grip, const Vec2& pixel) {
    const std::vector<Vec2>& line = grip.outline;
    if (grip.kind == Grip::Kind::handle || line.size() == 1) return glm::distance(line.back(), pixel) - 2;
    double nearest = HUGE_VAL;
    const Vec3 point(pixel, 0);
    for (std::size_t i = 1; i < line.size(); ++i)
        nearest = std::min(nearest,
                           glm::distance(point, nearest_on_segment(point, {line[i - 1], 0}, {line[i], 0})));
    return nearest;
}

} // namespace

Vec3 Grip::direction() const {
    Vec3 unit(0);
    unit[axis] = 1;
    return frame.rotation * unit;
}

std::vector<ItemRef> movable_selection(const Editor& editor) {
    std::vector<ItemRef> items = editor.selection();
    std::erase_if(items, [&](const ItemRef& item) {
        return item_flag(editor.scene(), item, "locked").value_or(false);
    });
    return items;
}

Grip body_grip(const Camera& camera, const Vec3& point) {
    const Vec3 forward = camera.forward();
    const int axis = std::abs(forward.y) > 0.08 ? 1 : std::abs(forward.x) > std::abs(forward.z) ? 0 : 2;
    return {.name = "Move", .frame = {point}, .axis = axis, .grabbed = point};
}

std::vector<Grip> selection_grips(const Editor& editor, const Camera& camera) {
    const Tool tool = editor.tools.tool;
    const std::vector<ItemRef>& items = gizmo_place(editor).items;
    if (items.empty() || editor.tools.takes_points() || editor.playback.live()) return {};
    if (tool == Tool::select)
        return items.size() == 1 ? handle_grips(editor, camera, items[0]) : std::vector<Grip>{};
    const std::optional<Aabb> box = gizmo_place(editor).box;
    if (!box || (camera.view == View::two_d && tool != Tool::move)) return {};

    GripBuilder builder{camera, {(box->min + box->max) / 2.0}};
    if (tool == Tool::move) builder.add_move();
    if (tool == Tool::rotate) builder.add_turn();
    if (tool == Tool::size) {
        if (items.size() == 1) builder.frame.rotation = item_pose(editor.scene(), items[0]).rotation;
        builder.add_size(items.size() == 1);
    }
    return std::move(builder.grips);
}

std::optional<std::size_t> grip_at(const std::vector<Grip>& grips, const Vec2& pixel) {
    std::optional<std::size_t> best;
    double nearest = grab_pixels;
    for (std::size_t i = 0; i < grips.size(); ++i) {
        double distance = pixels_from_grip(grips[i], pixel);
        if (grips[i].kind == Grip::Kind::move_plane)
            distance =
                std::min(distance, glm::distance(pixel, (grips[i].outline[0] + grips[i].outline[2]) / 2.0));
        if (distance >= nearest) continue;
        nearest = distance;
        best = i;
    }
    return best;
}

} // namespace pushback
