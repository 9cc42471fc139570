#include "app/editor/items/face_pulling.hpp"

#include "app/diagram/model/facets.hpp"
#include "app/editor/items/faces.hpp"
#include "app/editor/items/item_parts.hpp"
#include "core/geometry/flights.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double least_thickness = 0.01;
constexpr std::size_t most_face_handles = 16;
constexpr std::size_t most_pulled_points = 256; ///< the work grows with the square of the faces

/// In the shape's own frame.
std::vector<FlatFace> pulled_faces(const Shape& shape) {
    if (shape.kind == ShapeKind::box || is_flight(shape)) {
        std::vector<FlatFace> sides = flat_faces(Shape::make_box(shape.size));
        // In one order for any size, since the first of two handles at one pixel is the one taken.
        std::ranges::sort(sides, {},
                          [](const FlatFace& side) { return -glm::dot(side.normal, Vec3(3, 2, 1)); });
        return sides;
    }
    if (shape.kind != ShapeKind::hull || shape.points.size() > most_pulled_points) return {};
    std::vector<FlatFace> faces = flat_faces(shape);
    if (faces.size() < 4) faces.clear(); // a flat hull
    return faces;
}

int axis_of(const Vec3& normal) {
    return std::abs(normal.x) > 0.5 ? 0 : std::abs(normal.y) > 0.5 ? 1 : 2;
}

/// Returns how far the centre must follow. Stairs gain or lose steps, and so keep about their rise.
double pull_side(Shape& shape, int axis, double by) {
    const double old = shape.size[axis];
    shape.size[axis] = std::max(tidy(old + by), least_thickness);
    if (shape.kind == ShapeKind::stairs && axis == 1)
        shape.steps =
            static_cast<int>(std::clamp<double>(std::round(shape.steps * shape.size.y / old), 1, most_steps));
    return (shape.size[axis] - old) / 2;
}

void pull_hull_face(Shape& hull, std::size_t face, double by) {
    std::vector<HalfSpace> sides = half_spaces(flat_faces(hull));
    HalfSpace& side = sides[face];
    double back = side.limit;
    for (const Vec3& point : hull.points)
        back = std::min(back, glm::dot(point, side.normal));
    side.limit = std::max(side.limit + by, back + least_thickness);
    // Sides that spread can carry a corner much further than the face has gone.
    hull.points = corners_within(sides, 100 * (shape_reach(hull) + std::abs(by)));
}

const char* face_name(const Shape& shape, const Vec3& normal) {
    static constexpr std::array of_box{"Width", "Height", "Depth"};
    static constexpr std::array of_flight{"Length", "Height", "Width"};
    if (shape.kind == ShapeKind::hull) return "Push or pull";
    return (is_flight(shape) ? of_flight : of_box).at(static_cast<std::size_t>(axis_of(normal)));
}

Handle pulling_handle(const Editor& editor, const ItemRef& item, const char* name, const FlatFace& face,
                      std::size_t number, const Vec3& from) {
    const Pose pose = item_pose(editor.scene(), item);
    const Vec3 along = pose.rotation * face.normal;
    const auto drag = [=, &registry = editor.registry, axis = axis_of(face.normal)](Scene& scene,
                                                                                    const Vec3& to) {
        const double by = glm::dot(to - from, along);
        if (tidy(by) == 0) return;
        double shift = 0;
        reshape_item(scene, item, [&](Shape& shape) {
            if (shape.kind == ShapeKind::hull)
                pull_hull_face(shape, number, by);
            else
                shift = pull_side(shape, axis, by);
        });
        if (shift != 0) move_item(registry, scene, item, along * shift);
    };
    Handle handle{name, from, drag, Handle::Path::axis, along};
    if (item.list == "objects")
        for (const Vec3& corner : face.corners)
            handle.touching.push_back(pose.to_world(corner));
    return handle;
}

} // namespace

void add_face_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles) {
    const std::optional<Shape> shape = item_volume(editor.scene(), item);
    if (!shape || shape->points.size() > 2 * most_face_handles) return;
    const std::vector<FlatFace> faces = pulled_faces(*shape);
    if (faces.size() > most_face_handles) return;

    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Vec3& normal = faces[i].normal;
        Vec3 at = faces[i].middle();
        // The middles of these two would be in the air, so they go to the top end and the foot.
        if (is_flight(*shape) && normal.y > 0.5) at.x = shape->size.x / 2;
        if (is_flight(*shape) && normal.x < -0.5) at.y = -shape->size.y / 2;
        handles.push_back(pulling_handle(editor, item, face_name(*shape, normal), faces[i], i,
                                         item_pose(editor.scene(), item).to_world(at)));
    }
}

std::optional<Handle> face_handle(const Editor& editor, const ItemRef& item, const Vec3& point,
                                  const Vec3& normal) {
    const std::optional<Shape> shape = item_volume(editor.scene(), item);
    if (!shape) return std::nullopt;
    const std::vector<FlatFace> faces = pulled_faces(*shape);
    if (faces.empty()) return std::nullopt;
    Vec3 facing = Pose{Vec3(0), item_pose(editor.scene(), item).rotation}.to_local(normal);
    if (shape->kind == ShapeKind::ramp && facing.y > 1e-3) facing = {0, 1, 0}; // its slope sets its height
    const auto face = std::ranges::max_element(
        faces, {}, [&](const FlatFace& each) { return glm::dot(each.normal, facing); });
    return pulling_handle(editor, item, "Push or pull", *face, static_cast<std::size_t>(face - faces.begin()),
                          point);
}

} // namespace pushback
