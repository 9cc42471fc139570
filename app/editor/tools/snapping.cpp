#include "app/editor/tools/snapping.hpp"

#include "app/diagram/model/facets.hpp"
#include "app/editor/items/faces.hpp"
#include "core/geometry/flights.hpp"
#include "core/world/wall_search.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double snap_pixels = 10;
constexpr double lining_up_reach = 3; ///< metres: a face lines things up across a gap this wide
constexpr double snap_slack = 1e-4;   ///< metres
constexpr std::size_t most_snap_parts = 48;
constexpr std::size_t most_snap_corners = 64;

struct SnapTarget {
    ColliderId object = 0;
    FlatFace face;

    bool sheet = false; ///< a wall or a floor, whose rim stands in for the faces that it lacks
    double gap = 0;     ///< from the points that slide
};

struct SnapCatch {
    double by = 0; ///< along the axis, beyond the pointer's move
    const SnapTarget* target = nullptr;
    Vec3 point{0};
    std::optional<Vec3> corner;
    bool slanting = false;

    /// Of two in one plane, the nearer.
    double cost() const { return std::abs(by) + target->gap * 1e-3 + (corner ? 1e-6 : 0); }
};

Aabb box_round(const std::vector<Vec3>& points) {
    Aabb box{points[0], points[0]};
    for (const Vec3& point : points)
        box = merged(box, {point, point});
    return box;
}

double gap_between(const Aabb& a, const Aabb& b) {
    return glm::length(glm::max(Vec3(0), glm::max(a.min - b.max, b.min - a.max)));
}

bool snaps_to(const Editor& editor, const Slide& slide, ColliderId id) {
    const std::vector<Object>& objects = editor.scene().objects;
    if (id >= objects.size() || objects[id].hidden || is_round(objects[id].shape)) return false;
    if (slide.base == nullptr) return true;
    const Object& before = slide.base->objects.at(id);
    return !editor.selected({"objects", id}) && before.pose() == objects[id].pose() &&
           (before.shape.mesh || before.shape == objects[id].shape);
}

/// Nearest first. A mesh has too many planes to line things up by, so its triangles must be within `range`.
std::vector<Part> parts_to_snap_to(const Editor& editor, const Slide& slide, const Aabb& box, double range) {
    const World& world = editor.playback.simulation().world();
    std::vector<std::pair<double, Part>> found;
    for (const bool meshes : {true, false}) {
        const double reach = meshes ? range : lining_up_reach;
        for (const Part& part : world.parts_in({box.min - reach, box.max + reach}, {.ignore = 0})) {
            const Collider& collider = world.collider(part.collider);
            if ((collider.shape.kind == ShapeKind::mesh) != meshes ||
                collider.shape.points.size() > 4 * most_snap_corners ||
                !snaps_to(editor, slide, part.collider))
                continue;
            const PlainShape plain = plain_shape(collider.shape, collider.pose, part.triangle);
            found.emplace_back(gap_between(box, meshes ? box_round(flat_corners(collider, part.triangle))
                                                       : bounds(plain.shape, plain.pose)),
                               part);
        }
    }
    std::ranges::sort(found);
    std::vector<Part> parts;
    for (std::size_t i = 0; i < std::min(found.size(), most_snap_parts); ++i)
        parts.push_back(found[i].second);
    return parts;
}

/// Whether a step's face is on the outside of the whole flight.
bool bounds_stairs(const Collider& stairs, const FlatFace& face) {
    const Vec3 normal = glm::conjugate(stairs.pose.rotation) * face.normal;
    return glm::dot(stairs.pose.to_local(face.corners[0]), normal) >
           glm::dot(glm::abs(normal), stairs.shape.size) / 2 - snap_slack;
}

std::vector<SnapTarget> snap_targets(const Editor& editor, const Slide& slide, const Aabb& box,
                                     double range) {
    std::vector<SnapTarget> targets;
    for (const Part& part : parts_to_snap_to(editor, slide, box, range)) {
        const Collider& collider = editor.playback.simulation().world().collider(part.collider);
        const ShapeKind kind = collider.shape.kind;
        const PlainShape plain =
            kind == ShapeKind::mesh ? PlainShape{Shape::make_floor(flat_corners(collider, part.triangle)), {}}
                                    : plain_shape(collider.shape, collider.pose, part.triangle);
        for (FlatFace& face : flat_faces(plain.shape, plain.pose)) {
            const bool lines_up =
                kind == ShapeKind::stairs ? bounds_stairs(collider, face) : kind != ShapeKind::mesh;
            const double gap = gap_between(box, box_round(face.corners));
            if (gap <= (lines_up ? lining_up_reach : range))
                targets.push_back({part.collider, std::move(face),
                                   kind == ShapeKind::wall || kind == ShapeKind::floor, gap});
        }
    }
    return targets;
}

bool lies_on_face(const FlatFace& face, const Vec3& point) {
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
        const Vec3 edge = glm::normalize(face.corners[(i + 1) % face.corners.size()] - face.corners[i]);
        if (glm::dot(glm::cross(edge, point - face.corners[i]), face.normal) < -snap_slack) return false;
    }
    return true;
}

Vec3 nearest_on_face(const FlatFace& face, const Vec3& point) {
    if (lies_on_face(face, point)) return point;
    Vec3 best = face.corners[0];
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
        const Vec3 near =
            nearest_on_segment(point, face.corners[i], face.corners[(i + 1) % face.corners.size()]);
        if (glm::distance(near, point) < glm::distance(best, point)) best = near;
    }
    return best;
}

/// A corner that one of the points can reach exactly. `point` is where that one began.
std::optional<SnapCatch> catch_corner(const std::vector<SnapTarget>& targets, const Slide& slide,
                                      double range) {
    std::optional<SnapCatch> best;
    for (const SnapTarget& target : targets)
        for (const Vec3& corner : target.face.corners)
            for (const Vec3& point : slide.points) {
                Vec3 off = corner - point - slide.wanted;
                const double distance = glm::length(off);
                if (distance >= (best ? best->by : range)) continue;
                for (const Vec3& axis : slide.axes)
                    off -= axis * glm::dot(off, axis);
                if (glm::length(off) < snap_slack) best = {distance, &target, point, corner};
            }
    return best;
}

std::optional<SnapCatch> catch_plane(const std::vector<SnapTarget>& targets, const std::vector<Vec3>& points,
                                     const Vec3& move, const Vec3& axis, double range) {
    std::optional<SnapCatch> best;
    const auto offer = [&](SnapCatch each) {
        // Where several points are in one plane, the cue goes to the one nearest to the face.
        const auto rank = [&](const SnapCatch& c) {
            return c.cost() +
                   1e-8 * glm::distance(c.point + move, c.corner.value_or(c.target->face.middle()));
        };
        if (std::abs(each.by) < range && (!best || rank(each) < rank(*best))) best = each;
    };
    for (const SnapTarget& target : targets) {
        const FlatFace& face = target.face;
        const double facing = glm::dot(face.normal, axis);
        const bool square = std::abs(facing) > 1 - 1e-9;
        for (const Vec3& point : points) {
            const Vec3 at = point + move;
            if (std::abs(facing) > 0.1) {
                const double by = glm::dot(face.corners[0] - at, face.normal) / facing;
                if (square || (std::abs(by) < range && lies_on_face(face, at + axis * by)))
                    offer({by, &target, point, std::nullopt, !square});
            }
            if (target.sheet && !square)
                for (const Vec3& corner : face.corners)
                    offer({glm::dot(corner - at, axis), &target, point, corner});
        }
    }
    return best;
}

SnapCue cue_of(const Editor& editor, const SnapCatch& caught, const Vec3& move) {
    const std::string& id = editor.scene().objects[caught.target->object].id;
    const Vec3 at = caught.point + move;
    if (caught.corner) return {id, {}, *caught.corner, at};
    return {id, caught.target->face.corners, nearest_on_face(caught.target->face, at), at};
}

} // namespace

Vec3 snap_slide(const Editor& editor, const Pointer& pointer, const Slide& slide,
                std::vector<SnapCue>& cues) {
    const Preferences& preferences = editor.preferences;
    if (!preferences.snap_to_objects || pointer.ctrl || !is_3d(editor) || slide.points.empty())
        return slide.on_grid;
    Aabb box = box_round(slide.points);
    box = {box.min + slide.wanted, box.max + slide.wanted};
    // Less than a step of the grid, so that the line next to a face can still be had.
    const double range = std::min(snap_pixels * pointer.camera.pixel_size((box.min + box.max) / 2.0),
                                  preferences.snap ? 0.7 * preferences.grid_step : lining_up_reach);
    const std::vector<SnapTarget> targets = snap_targets(editor, slide, box, range);
    if (const auto caught = catch_corner(targets, slide, range); caught && caught->corner) {
        Vec3 move(0);
        for (const Vec3& axis : slide.axes)
            move += axis * glm::dot(*caught->corner - caught->point, axis);
        cues.push_back(cue_of(editor, *caught, move));
        return move;
    }
    Vec3 move = slide.on_grid;
    std::vector<SnapCatch> catches;
    for (const Vec3& axis : slide.axes) {
        const Vec3 free = move + axis * glm::dot(slide.wanted - move, axis);
        const auto caught = catch_plane(targets, slide.points, free, axis, range);
        if (!caught) continue;
        move = free + axis * caught->by;
        catches.push_back(*caught);
        if (caught->slanting) break; // a move along the other axis would leave it again
    }
    for (const SnapCatch& caught : catches)
        cues.push_back(cue_of(editor, caught, move));
    return move;
}

std::vector<Vec3> snapping_corners(const Scene& scene, const std::vector<ItemRef>& items) {
    std::vector<Vec3> corners;
    for (const ItemRef& item : items) {
        if (item.list != "objects" || scene.objects[item.index].shape.kind == ShapeKind::mesh) continue;
        const Object& object = scene.objects[item.index];
        const bool boxed = is_round(object.shape) || is_flight(object.shape);
        const Aabb own = bounds(object.shape, {});
        const Pose pose = object.pose();
        for (const Vec3& corner :
             !object.shape.points.empty()
                 ? object.shape.points
                 : facets_of(boxed ? Shape::make_box(own.max - own.min) : object.shape, 0).vertices)
            corners.push_back(pose.to_world(corner));
    }
    return corners.size() <= most_snap_corners ? corners : corners_of_box(box_round(corners));
}

} // namespace pushback
