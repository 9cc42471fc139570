// Boxes, hulls and meshes.
#include "app/features/lessons/figures/figure_draft.hpp"
#include "app/text/language.hpp"
#include "core/geometry/rounded.hpp"
#include "core/geometry/working.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// More lines than this could not be read.
constexpr std::size_t most_figure_faces = 8;

std::string figure_axis_name(const Vec3& axis) {
    for (int i = 0; i < 3; ++i)
        if (std::abs(axis[i]) > 1 - 1e-12) return {"XYZ"[i]};
    return figure_text(axis);
}

/// The two boxes' shadows on one of their own axes, drawn clear of both.
void draw_box_shadows(FigureDraft& figure, const Convex& a, const Convex& b, const Vec3& axis,
                      double overlap) {
    const auto own_axis = [&](const Convex& box) {
        const Vec3 lean = glm::abs(box.local(axis));
        return std::max({lean.x, lean.y, lean.z}) > 1 - 1e-9;
    };
    if (!own_axis(a) && !own_axis(b)) return;
    const Vec3 offset = a.center - b.center;
    Vec3 origin = b.center;
    Vec3 outward(0);
    for (int i = 0; i < 3; ++i) {
        const Vec3 side = -(own_axis(b) ? b : a).axes[i];
        if (std::abs(glm::dot(side, axis)) > 0.5) continue;
        origin += side * std::max(b.reach(side), glm::dot(offset, side) + a.reach(side));
        outward += side * 0.15;
    }
    const auto at = [&](double along, double row) { return origin + axis * along + outward * row; };
    const double middle = glm::dot(offset, axis);
    figure.diagram.line(at(middle - a.reach(axis), 2), at(middle + a.reach(axis), 2), {figure.palette.xz, 4});
    figure.diagram.line(at(-b.reach(axis), 3), at(b.reach(axis), 3), {figure.palette.y, 4});
    const double side = middle < 0 ? -1 : 1;
    const Vec3 edge = at(side * b.reach(axis), 4);
    const Color color = overlap > 0 ? figure.palette.fault : figure.palette.result;
    figure.diagram.dimension(edge, edge - axis * side * overlap, color, "");
    figure.caption(edge - axis * side * overlap / 2.0 + outward * 2.2,
                   figure_axis_name(axis) + ": " + figure_text(overlap), color, true);
}

/// What one face or triangle says about a point.
struct FaceReading {
    std::string number;
    double distance = 0;
    Vec3 foot{0};
    Vec3 normal{0};
    Vec3 corner{0};
};

void work_hull_faces(FigureDraft& figure, const Vec3& point, const FigureBody& hull) {
    const TriangleMesh surface = convex_hull(hull.shape.points);
    std::vector<FaceReading> faces;
    for (const auto& [a, b, c] : surface.triangles) {
        const std::vector<Vec3>& v = surface.vertices;
        if (!has_area(v[a], v[b], v[c])) continue;
        const Vec3 normal = hull.pose.rotation * glm::normalize(glm::cross(v[b] - v[a], v[c] - v[a]));
        if (std::ranges::any_of(
                faces, [&](const FaceReading& face) { return glm::dot(face.normal, normal) > 1 - 1e-9; }))
            continue;
        const Vec3 corner = hull.pose.to_world(v[a]);
        const double height = distance_to_plane(point, corner, normal);
        faces.push_back({std::to_string(faces.size() + 1), height, point - normal * height, normal, corner});
    }
    figure.require(faces.size() >= 4);
    const double highest = std::ranges::max(faces, {}, &FaceReading::distance).distance;
    figure.sum("For each face: (P − corner) · normal");
    if (faces.size() > most_figure_faces) {
        figure.sum("The highest {0} of {1}:", std::to_string(most_figure_faces),
                   std::to_string(faces.size()));
        std::ranges::sort(faces, std::greater(), &FaceReading::distance);
        faces.resize(most_figure_faces);
    }
    for (const FaceReading& face : faces) {
        const Color color = face.distance > 0 ? figure.palette.result : figure.palette.fault;
        figure.sum("{0}: {1} · {2} = {3}", face.number, point - face.corner, face.normal, face.distance);
        figure.diagram.line(point, face.foot, {color, 1.5, 5});
        figure.diagram.arrow(face.foot, face.foot + face.normal * 0.4, {color, 2.5},
                             face.number + ": " + figure_text(face.distance));
    }
    figure.sum(highest > 0 ? "One is above 0: P is outside." : "None is above 0: P is inside.");
}

void work_mesh_triangles(FigureDraft& figure, const FigureBody& ball, const FigureBody& mesh) {
    figure.require(mesh.shape.mesh && !mesh.shape.mesh->triangles.empty());
    const Vec3& point = ball.pose.position;
    const std::vector<Vec3>& v = mesh.shape.mesh->vertices;
    const Vec3 local = mesh.pose.to_local(point);
    std::vector<FaceReading> triangles;
    for (const auto& [a, b, c] : mesh.shape.mesh->triangles) {
        const Vec3 foot = mesh.pose.to_world(nearest_segment_triangle(local, local, v[a], v[b], v[c]).on_b);
        triangles.push_back({std::to_string(triangles.size()), glm::distance(point, foot), foot});
    }
    std::ranges::sort(triangles, {}, &FaceReading::distance);
    const std::size_t shown = std::min(triangles.size(), most_figure_faces / 2);
    figure.sum("The nearest {0} of {1} triangles:", std::to_string(shown), std::to_string(triangles.size()));
    for (const FaceReading& triangle : std::span(triangles).first(shown)) {
        figure.sum("distance to #{0} = {1}", triangle.number, triangle.distance);
        figure.diagram.line(point, triangle.foot, {figure.palette.result, 1.5, 5});
        figure.mark(triangle.foot, "#" + triangle.number + ": " + figure_text(triangle.distance),
                    figure.palette.result);
    }
    figure.sum("A distance has no sign to say inside.");
    figure.sum("As a hull, the gap would be {0}",
               separation(ball.shape, ball.pose, Shape::make_hull(v), mesh.pose).distance);
}

} // namespace

void draw_axes_figure(FigureDraft& figure) {
    const FigureBody first = figure.body(0, {ShapeKind::box});
    const FigureBody second = figure.body(1, {ShapeKind::box});
    const Convex a = make_convex(first.shape, first.pose, nullptr);
    const Convex b = make_convex(second.shape, second.pose, nullptr);
    figure.see_through(first, figure.palette.xz);
    figure.see_through(second, figure.palette.y);
    figure.handle(a.center, "A", first.id + ".position");
    figure.handle(b.center, "B", second.id + ".position");

    const Vec3 offset = a.center - b.center;
    const std::vector<Penetration> tried = penetration_working(a, offset, b);
    std::vector<Vec3> axes;
    figure.sum("overlap = half of A + half of B − distance");
    for (std::size_t i = 0; i + 1 < tried.size(); i += 2) {
        const Vec3& axis = tried[i].normal;
        if (std::ranges::any_of(axes,
                                [&](const Vec3& old) { return std::abs(glm::dot(old, axis)) > 1 - 1e-12; }))
            continue;
        axes.push_back(axis);
        const double overlap = std::min(tried[i].depth, tried[i + 1].depth);
        figure.sum("{0}: {1} + {2} − {3} = {4}", figure_axis_name(axis), a.reach(axis), b.reach(axis),
                   std::abs(glm::dot(offset, axis)), overlap);
        draw_box_shadows(figure, a, b, axis, overlap);
    }
    const Penetration least = penetration(a, offset, b);
    if (least.depth <= 0)
        return figure.sum("No overlap on {0}: they are apart.", figure_axis_name(least.normal));
    const Vec3 push = least.normal * least.depth;
    figure.sum("The least is on {0}: depth = {1}", figure_axis_name(least.normal), least.depth);
    figure.sum("push = {0} {1} = {2}", least.depth, least.normal, push);
    figure.diagram.ghosts.push_back(
        {first.shape, {a.center + push, first.pose.rotation}, {figure.palette.result, 1.5, 5}});
    figure.diagram.arrow(a.center, a.center + push, {figure.palette.result, 3},
                         tr(Phrase{"push {0}", {figure_text(least.depth)}}));
}

void draw_box_frame_figure(FigureDraft& figure) {
    const FigureBody ball = figure.body(0, {ShapeKind::sphere});
    const FigureBody crate = figure.body(1, {ShapeKind::box});
    const Palette& palette = figure.palette;
    const Convex box = make_convex(crate.shape, crate.pose, nullptr);
    const Vec3& point = ball.pose.position;
    const Vec3 local = box.local(point - box.center);
    const Vec3 clamped = nearest_segment_box(local, local, box.half).on_b;
    const Vec3 nearest = box.center + box.axes * clamped;
    const Contact contact = separation(ball.shape, ball.pose, crate.shape, crate.pose);
    figure.sum("CP = P − C = {0}", point - box.center);
    figure.sum("In: P' = (CP · x, CP · y, CP · z) = {0}", local);
    figure.sum("Clamp to ±{0}: Q' = {1}", box.half, clamped);
    figure.sum("Back: Q = C + ({0}) x + ({1}) y + ({2}) z = {3}", clamped.x, clamped.y, clamped.z, nearest);
    if (clamped == local) {
        figure.sum("Nothing was clamped: P is inside the box.");
    } else {
        figure.sum("normal = QP / distance = {0}", contact.normal);
        figure.sum("gap = distance − radius = {0} − {1} = {2}", glm::distance(point, nearest),
                   ball.shape.radius, contact.distance);
    }
    figure.conclude(contact.distance);

    // The same scene twice: in the world, and beside it in the box's frame.
    const auto draw = [&](const Pose& frame, const std::string& prime, const char* title) {
        figure.see_through({crate.id, crate.shape, frame, crate.solid}, palette.y);
        figure.see_through({ball.id, ball.shape, {frame.to_world(local)}, ball.solid}, palette.xz);
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 tip(0);
            tip[axis] = box.half[axis] + 0.4;
            figure.diagram.arrow(frame.position, frame.to_world(tip), {palette.muted, 1.5},
                                 std::string{"xyz"[axis]});
        }
        figure.diagram.line(frame.to_world(clamped), frame.to_world(local), {palette.result, 3});
        figure.mark(frame.to_world(clamped), "Q" + prime, palette.result);
        figure.caption(frame.position + Vec3(0, 1, -1) * (glm::length(box.half) + 0.5), title, palette.text,
                       true);
    };
    const Pose beside{box.center + Vec3(2 * glm::length(box.half) + 1.5, 0, 0)};
    draw(crate.pose, "", tr("In the world"));
    draw(beside, "'", tr("In the box's frame"));
    figure.mark(beside.to_world(local), "P'", palette.text);
    figure.handle(point, "P", ball.id + ".position");
    figure.handle(box.center, "C", crate.id + ".position");
}

void draw_faces_figure(FigureDraft& figure) {
    const FigureBody ball = figure.body(0, {ShapeKind::sphere});
    const FigureBody solid = figure.body(1, {ShapeKind::hull, ShapeKind::mesh});
    figure.see_through(solid, figure.palette.y);
    figure.see_through(ball, figure.palette.xz);
    figure.handle(ball.pose.position, "P", ball.id + ".position");
    if (solid.shape.kind == ShapeKind::hull)
        work_hull_faces(figure, ball.pose.position, solid);
    else
        work_mesh_triangles(figure, ball, solid);
    figure.sum("The ball's gap is {0}", separation(ball.shape, ball.pose, solid.shape, solid.pose).distance);
}

} // namespace pushback
