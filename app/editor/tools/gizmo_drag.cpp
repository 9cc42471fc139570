#include "app/editor/tools/gizmo.hpp"

#include "app/editor/items/handles.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/snapping.hpp"
#include "core/scene/import/mesh_loader.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

bool snapping(const Editor& editor, const Pointer& pointer) {
    return editor.preferences.snap != pointer.ctrl;
}

std::optional<Vec3> pointer_on_plane(const Pointer& pointer, const Vec3& point, const Vec3& normal) {
    const auto hit = pointer.camera.ray(pointer.pixel).on_plane(point, normal);
    // Near the horizon one pixel is miles.
    if (hit && glm::distance(*hit, point) > 20 * pointer.camera.span + 50) return std::nullopt;
    return hit;
}

std::optional<Vec3> travel_in_plane(const Pointer& start, const Pointer& now, const Vec3& point,
                                    const Vec3& normal) {
    const auto from = pointer_on_plane(start, point, normal);
    const auto to = pointer_on_plane(now, point, normal);
    if (!from || !to) return std::nullopt;
    return *to - *from;
}

std::optional<double> travel_along(const Pointer& start, const Pointer& now, const Vec3& point,
                                   const Vec3& axis) {
    const Vec3 sight = start.camera.ray(start.pixel).direction;
    const auto travel = travel_in_plane(start, now, point, sight - axis * glm::dot(sight, axis));
    if (!travel) return std::nullopt;
    return glm::dot(*travel, axis);
}

std::string drag_length_text(const Pointer& pointer, double length) {
    return fmt::format("{:.6g} {}", std::round(length * 1000) / 1000 + 0.0,
                       pointer.camera.view == View::two_d ? "px" : "m");
}

/// Of the selected object, along its own axes.
std::string pulled_size_text(const Editor& editor, const Scene& scene) {
    const std::optional<Shape> shape =
        editor.selection().size() == 1 ? item_volume(scene, editor.selection()[0]) : std::nullopt;
    if (!shape) return {};
    const Aabb box = bounds(*shape, {});
    const Vec3 size = glm::round((box.max - box.min) * 1000.0) / 1000.0;
    return fmt::format("\n{:.6g} \u00d7 {:.6g} \u00d7 {:.6g} m", size.x, size.y, size.z);
}

/// The two that lie in a grip's plane.
std::vector<Vec3> plane_axes(const Grip& grip) {
    std::vector<Vec3> axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    axes.erase(axes.begin() + grip.axis);
    return axes;
}

std::optional<std::string> drag_handle(const Editor& editor, const Grip& grip, const Pointer& start,
                                       const Pointer& now, Scene& scene, std::vector<SnapCue>& cues) {
    const Handle& handle = grip.handle;
    const double step = snap_step(editor, now);
    if (handle.path == Handle::Path::axis) {
        const auto travel = travel_along(start, now, handle.position, handle.axis);
        if (!travel) return std::nullopt;
        // Sizes are tuned more finely than things are laid out.
        const bool fine = grip.kind == Grip::Kind::handle && now.camera.view != View::two_d;
        const Vec3 on_grid = handle.axis * snapped(*travel, fine ? std::min(step, 0.05) : step);
        const Vec3 move = snap_slide(
            editor, now, {handle.touching, {handle.axis}, handle.axis * *travel, on_grid, &scene}, cues);
        handle.drag(scene, handle.position + move);
        const double by = glm::dot(move, handle.axis);
        return (by > 0 ? "+" : "") + drag_length_text(now, by) +
               (handle.touching.size() > 2 ? pulled_size_text(editor, scene) : "");
    }
    const auto travel = travel_in_plane(start, now, handle.position, grip.direction());
    if (!travel) return std::nullopt;
    const Vec3 origin = handle.tail.value_or(Vec3(0));
    Vec3 to = handle.position;
    for (int i = 0; i < 3; ++i)
        if (i != grip.axis) to[i] = origin[i] + snapped(to[i] + (*travel)[i] - origin[i], step);
    if (!handle.touching.empty())
        to = tidy(handle.position +
                  snap_slide(editor, now,
                             {handle.touching, plane_axes(grip), *travel, to - handle.position, &scene},
                             cues));
    handle.drag(scene, to);
    if (now.camera.view == View::two_d) return fmt::format("{:.6g}, {:.6g}", to.x, to.y);
    if (handle.name == "Velocity")
        return fmt::format("{:.2f} m/s", glm::distance(to, origin) / arrow_seconds);
    return fmt::format("{:.2f}, {:.2f}, {:.2f}", to.x, to.y, to.z);
}

std::optional<std::string> drag_move(const Editor& editor, const Grip& grip, std::span<const ItemRef> items,
                                     const Pointer& start, const Pointer& now, Scene& scene,
                                     std::vector<SnapCue>& cues) {
    std::optional<Vec3> by;
    if (grip.kind == Grip::Kind::move_plane) {
        by = travel_in_plane(start, now, grip.grabbed, grip.direction());
        if (by) (*by)[grip.axis] = 0;
    } else if (const auto travel = travel_along(start, now, grip.frame.position, grip.direction())) {
        by = grip.direction() * *travel;
    }
    if (!by) return std::nullopt;
    Slide slide{snapping_corners(scene, movable_selection(editor)),
                grip.kind == Grip::Kind::move_plane ? plane_axes(grip) : std::vector{grip.direction()}, *by,
                Vec3(0), &scene};
    for (int i = 0; i < 3; ++i)
        slide.on_grid[i] = snapped((*by)[i], snap_step(editor, now));
    by = tidy(snap_slide(editor, now, slide, cues));
    if (*by != Vec3(0))
        for (const ItemRef& item : items)
            move_item(editor.registry, scene, item, *by);
    return drag_length_text(now, glm::length(*by));
}

std::optional<std::string> drag_turn(const Editor& editor, const Grip& grip, std::span<const ItemRef> items,
                                     const Pointer& start, const Pointer& now, Scene& scene) {
    const Vec3 axis = grip.direction();
    const Vec3 pivot = grip.frame.position;
    const auto from = pointer_on_plane(start, pivot, axis);
    const auto to = pointer_on_plane(now, pivot, axis);
    if (!from || !to) return std::nullopt;
    const double angle = std::atan2(glm::dot(glm::cross(*from - pivot, *to - pivot), axis),
                                    glm::dot(*from - pivot, *to - pivot));
    const double degrees =
        snapped(glm::degrees(angle), snapping(editor, now) ? editor.preferences.angle_step : 0.1);
    if (degrees != 0)
        for (const ItemRef& item : items)
            turn_item(scene, item, glm::angleAxis(glm::radians(degrees), axis), pivot);
    return fmt::format("{:.6g}\u00b0", degrees);
}

std::optional<std::string> drag_size(const Editor& editor, const Grip& grip, const Pointer& start,
                                     const Pointer& now, Scene& scene) {
    const Vec2 travel = now.pixel - start.pixel;
    double factor = std::exp2((travel.x - travel.y) / 120);
    if (grip.kind == Grip::Kind::size_axis) {
        const Vec2 arm = (grip.outline[1] - grip.outline[0]) * 1.25;
        factor = 1 + glm::dot(travel, arm) / glm::dot(arm, arm);
    }
    const double step = snapping(editor, now) ? 0.1 : 0.01;
    factor = std::clamp(snapped(factor, step), step, 100.0);
    Vec3 factors(grip.kind == Grip::Kind::size_all ? factor : 1);
    factors[grip.axis] = factor;
    MeshLoader meshes(editor.document.folder());
    for (const ItemRef& item : factor == 1 ? std::vector<ItemRef>{} : movable_selection(editor)) {
        scale_item(scene, item, factors, grip.frame);
        // Read again, so that the vertices have the very bits that loading the scene will give.
        if (item.list == "objects" && !scene.objects[item.index].source.file.empty())
            meshes.load(scene.objects[item.index]);
    }
    return fmt::format("\u00d7{:.6g}", factor);
}

} // namespace

double snap_step(const Editor& editor, const Pointer& pointer) {
    if (pointer.camera.view == View::two_d) return 1;
    return snapping(editor, pointer) ? editor.preferences.grid_step : 0.001;
}

double snapped(double value, double step) {
    return tidy(std::round(value / step) * step);
}

std::optional<std::string> drag_grip(const Editor& editor, const Grip& grip, std::span<const ItemRef> items,
                                     const Pointer& start, const Pointer& now, Scene& scene,
                                     std::vector<SnapCue>& cues) {
    switch (grip.kind) {
    case Grip::Kind::handle:
    case Grip::Kind::face:
        return drag_handle(editor, grip, start, now, scene, cues);
    case Grip::Kind::turn:
        return drag_turn(editor, grip, items, start, now, scene);
    case Grip::Kind::size_axis:
    case Grip::Kind::size_all:
        return drag_size(editor, grip, start, now, scene);
    default:
        return drag_move(editor, grip, items, start, now, scene, cues);
    }
}

} // namespace pushback
