// Points, segments, planes and triangles.
#include "app/features/lessons/figures/figure_draft.hpp"
#include "app/text/language.hpp"
#include "core/geometry/working.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace pushback {
namespace {

/// The ends of a capsule's core. A sphere's are both its centre.
struct CoreEnds {
    Vec3 from{0};
    Vec3 to{0};
};

/// Dragging one end of a capsule leaves the other where it is.
FigurePoint capsule_end(const FigureBody& body, const std::string& name, const Vec3& end, const Vec3& other) {
    return {name, end, [=](const Vec3& by) {
                // Its own Y must go on pointing at the same end, or the ends would swap names.
                const double side = glm::dot(end - other, body.pose.rotation * up) < 0 ? -1 : 1;
                const Vec3 along = (end + by - other) * side;
                const double tilt = glm::degrees(std::atan2(along.z, std::hypot(along.x, along.y)));
                const double roll = glm::degrees(std::atan2(-along.x, along.y));
                const Quat turn = rotation_from_degrees({0, 0, roll}) * rotation_from_degrees({tilt, 0, 0});
                std::vector<FieldChange> changes{
                    {body.id + ".height", std::to_string(glm::length(along) + 2 * body.shape.radius + 1e-6)}};
                add_vector_changes(changes, body.id + ".position", (end + by + other) / 2.0);
                add_vector_changes(changes, body.id + ".rotation", degrees_from_rotation(turn));
                return changes;
            }};
}

CoreEnds draw_core(FigureDraft& figure, const FigureBody& body, const Color& color, const char* centre,
                   const char* from, const char* to) {
    const Convex core = make_convex(body.shape, body.pose, nullptr);
    const Vec3 half = core.axes[1] * core.half.y;
    const CoreEnds ends{core.center - half, core.center + half};
    figure.see_through(body, color);
    if (body.shape.kind == ShapeKind::sphere) {
        figure.handle(core.center, centre, body.id + ".position");
    } else {
        figure.diagram.line(ends.from, ends.to, {color, 3.5});
        figure.handle(capsule_end(body, from, ends.from, ends.to));
        figure.handle(capsule_end(body, to, ends.to, ends.from));
    }
    return ends;
}

/// The line between two cores, in three parts: a radius, the gap, and a radius.
void draw_core_gap(FigureDraft& figure, const Vec3& on_b, const Vec3& normal, double radius_b, double gap,
                   double radius_a) {
    const Palette& palette = figure.palette;
    const Vec3 surface_b = on_b + normal * radius_b;
    const Vec3 surface_a = surface_b + normal * gap;
    if (radius_b > 0) figure.diagram.dimension(on_b, surface_b, palette.y, "r = " + figure_text(radius_b));
    figure.diagram.dimension(surface_a, surface_a + normal * radius_a, palette.xz,
                             "r = " + figure_text(radius_a));
    figure.diagram
        .arrow(surface_b, surface_a, {gap < 0 ? palette.fault : palette.result, 3},
               tr(Phrase{"gap {0}", {figure_text(gap)}}))
        .priority = 9;
}

/// Returns the nearest point of the segment.
Vec3 work_point_to_segment(FigureDraft& figure, const Vec3& point, const CoreEnds& segment) {
    const SegmentWorking working = segment_working(point, segment.from, segment.to);
    const Vec3 along = segment.to - segment.from;
    const double t = working.t();
    const double clamped = std::clamp(t, 0.0, 1.0);
    figure.sum("AP · AB = {0} · {1} = {2}", point - segment.from, along, working.reach);
    figure.sum("t = AP · AB / |AB|² = {0} / {1} = {2}", working.reach, working.whole, t);
    figure.diagram.arrow(segment.from, point, {figure.palette.wanted, 1.5});
    const Vec3 foot = segment.from + along * t;
    figure.right_angle(foot, point - foot, t > 0 ? -along : along);
    if (t == clamped) {
        figure.sum("t is within 0 to 1, so it stays.");
    } else {
        figure.sum("t is past an end: clamp it to {0}.", clamped);
        figure.diagram.lines.push_back({{working.nearest, foot, point}, {figure.palette.muted, 1.5, 5}});
        figure.mark(foot, "t = " + figure_text(t), figure.palette.muted);
    }
    figure.sum("Q = A + {0} AB = {1}", clamped, working.nearest);
    figure.mark(working.nearest, "Q: t = " + figure_text(clamped), figure.palette.y);
    return working.nearest;
}

NearestPoints work_segment_to_segment(FigureDraft& figure, const CoreEnds& a, const CoreEnds& b) {
    const SegmentsWorking working = segments_working(a.from, a.to, b.from, b.to);
    if (working.across) {
        figure.sum("n = cross(CD, AB) = {0}", *working.across);
        figure.sum("s = cross(CA, AB) · n / |n|² = {0} / {1} = {2}", working.reach, working.skew,
                   working.reach / working.skew);
        figure.sum("Clamp s to 0 to 1: P = C + s CD = {0}", working.first);
    } else {
        figure.sum("They are parallel: start at P = {0}", working.first);
    }
    const NearestPoints pair{working.on_a.nearest, working.on_b.nearest};
    figure.sum("t = AP · AB / |AB|² = {0} / {1} = {2}", working.on_b.reach, working.on_b.whole,
               working.on_b.t());
    figure.sum("Clamp t to 0 to 1: Q = A + t AB = {0}", pair.on_b);
    if (glm::distance(pair.on_a, working.first) > 1e-9)
        figure.sum("The nearest to that Q is P = {0}", pair.on_a);
    figure.mark(pair.on_a, "P", figure.palette.xz);
    figure.mark(pair.on_b, "Q", figure.palette.y);
    figure.right_angle(pair.on_a, pair.on_b - pair.on_a, a.to - a.from);
    figure.right_angle(pair.on_b, pair.on_a - pair.on_b, b.to - b.from);
    return pair;
}

} // namespace

void draw_cores_figure(FigureDraft& figure) {
    FigureBody a = figure.body(0, {ShapeKind::sphere, ShapeKind::capsule});
    FigureBody b = figure.body(1, {ShapeKind::sphere, ShapeKind::capsule});
    if (a.shape.kind == ShapeKind::capsule && b.shape.kind == ShapeKind::sphere) std::swap(a, b);
    const CoreEnds of_a = draw_core(figure, a, figure.palette.xz, "P", "C", "D");
    const CoreEnds of_b = draw_core(figure, b, figure.palette.y, "Q", "A", "B");
    NearestPoints pair{of_a.from, of_b.from};
    if (a.shape.kind == ShapeKind::capsule) {
        pair = work_segment_to_segment(figure, of_a, of_b);
    } else if (b.shape.kind == ShapeKind::capsule) {
        pair.on_b = work_point_to_segment(figure, pair.on_a, of_b);
    } else {
        const Vec3 between = pair.on_a - pair.on_b;
        const double radii = a.shape.radius + b.shape.radius;
        figure.sum("QP = P − Q = {0}", between);
        figure.sum("|QP|² = QP · QP = {0}", length_squared(between));
        figure.sum("radii² = ({0} + {1})² = {2}", a.shape.radius, b.shape.radius, radii * radii);
    }
    const Contact contact = separation(a.shape, a.pose, b.shape, b.pose);
    const double distance = glm::distance(pair.on_a, pair.on_b);
    figure.sum("distance = |QP| = |{0}| = {1}", pair.on_a - pair.on_b, distance);
    if (distance > 1e-9) figure.sum("normal = QP / distance = {0}", contact.normal);
    figure.sum("gap = distance − radii = {0} − {1} − {2} = {3}", distance, a.shape.radius, b.shape.radius,
               contact.distance);
    figure.conclude(contact.distance);
    draw_core_gap(figure, pair.on_b, contact.normal, b.shape.radius, contact.distance, a.shape.radius);
}

void draw_plane_figure(FigureDraft& figure) {
    const FigureBody body = figure.body(0, {ShapeKind::sphere, ShapeKind::capsule});
    const FigureBody flat = figure.body(1, {ShapeKind::floor, ShapeKind::wall});
    const Polytope polytope = make_polytope(flat.shape);
    const Convex plane = make_convex(flat.shape, flat.pose, &polytope);
    const Vec3 facing = plane.axes * plane.normal;
    const Vec3 normal = facing.y < 0 ? -facing : facing;
    const Vec3 origin = plane.center + plane.axes * plane.vertices().front();
    figure.see_through(flat, figure.palette.y);
    figure.mark(origin, "O", figure.palette.y);
    figure.diagram.arrow(origin, origin + normal, {figure.palette.y, 2.5}, "n");
    figure.sum("n = {0}", normal);

    const CoreEnds ends = draw_core(figure, body, figure.palette.xz, "P", "A", "B");
    const auto drop = [&](const std::string& name, const Vec3& point) {
        const double height = distance_to_plane(point, origin, normal);
        const Vec3 foot = point - normal * height;
        figure.sum("O{0} · n = {1} · {2} = {3}", name, point - origin, normal, height);
        figure.diagram.arrow(origin, point, {figure.palette.wanted, 1.5});
        figure.diagram.line(point, foot, {figure.palette.muted, 1.5, 5});
        figure.right_angle(foot, point - foot, origin - foot);
        return height;
    };
    const bool one_point = body.shape.kind == ShapeKind::sphere;
    const double from = drop(one_point ? "P" : "A", ends.from);
    const double to = one_point ? from : drop("B", ends.to);
    const double distance = segment_distance_to_plane(ends.from, ends.to, origin, normal);
    const double gap = distance - body.shape.radius;
    if (from * to < 0) {
        figure.sum("The signs differ: the core crosses the plane.");
    } else {
        const bool first = std::abs(from) <= std::abs(to);
        const Vec3 foot = first ? ends.from - normal * from : ends.to - normal * to;
        if (!one_point) figure.sum("The nearer end is {0}.", std::string(first ? "A" : "B"));
        figure.sum("foot = {0} − ({1}) n = {2}", first ? ends.from : ends.to, first ? from : to, foot);
        figure.mark(foot, tr("foot"), figure.palette.y);
        draw_core_gap(figure, foot, from + to < 0 ? -normal : normal, 0, gap, body.shape.radius);
    }
    figure.sum("gap = distance − radius = {0} − {1} = {2}", distance, body.shape.radius, gap);
    if (from * to >= 0) figure.conclude(gap);
}

void draw_triangle_figure(FigureDraft& figure) {
    const std::size_t index = figure.index_in("probes", 0);
    const Probe& probe = figure.input.scene().hazard.probes[index];
    const FigureBody mesh = figure.body(1, {ShapeKind::mesh});
    figure.require(probe.kind == ProbeKind::line && mesh.shape.mesh && !mesh.shape.mesh->triangles.empty());
    const ProbeAnswer& line = figure.input.frame().hazard.probes.at(index);
    const bool met = !line.hits.empty() && line.hits[0].collider == mesh.solid;
    const auto corner = [&](std::size_t which) {
        const TriangleMesh& triangles = *mesh.shape.mesh;
        return mesh.pose.to_world(
            triangles.vertices[triangles.triangles.at(met ? line.hits[0].triangle : 0).at(which)]);
    };
    const Vec3 a = corner(0);
    const Vec3 b = corner(1);
    const Vec3 c = corner(2);
    const Palette& palette = figure.palette;
    figure.mark(a, "a", palette.muted);
    figure.mark(b, "b", palette.xz);
    figure.mark(c, "c", palette.y);
    figure.diagram.arrow(line.from, line.to, {palette.wanted, 2});
    figure.handle(line.from, "P", probe.id + ".from");
    figure.handle(line.to, "Q", probe.id + ".to");
    const std::optional<TriangleCrossing> crossing = crossing_working(line.from, line.to, a, b, c);
    if (!crossing) return figure.sum("The line is parallel to the triangle: a miss.");

    const bool hit = cross_triangle(line.from, line.to, a, b, c).has_value();
    const Vec3 point = line.from + (line.to - line.from) * crossing->time;
    const Vec3 turn = a + (b - a) * crossing->u;
    figure.sum("It meets the plane at t = {0}", crossing->time);
    figure.sum("X = P + t PQ = {0}", point);
    figure.sum("X − a = {0} = u {1} + v {2}", point - a, b - a, c - a);
    figure.sum("u = {0}, v = {1}, u + v = {2}", crossing->u, crossing->v, crossing->u + crossing->v);
    figure.sum(hit ? "t, u, v and u + v are all within 0 to 1: a hit."
                   : "One of t, u, v and u + v is outside 0 to 1: a miss.");
    figure.diagram.arrow(a, turn, {palette.xz, 3}, "u = " + figure_text(crossing->u));
    figure.diagram.arrow(turn, point, {palette.y, 3}, "v = " + figure_text(crossing->v));
    figure.mark(point, "X", hit ? palette.result : palette.fault);
}

} // namespace pushback
