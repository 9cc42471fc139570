#include "app/diagram/layout/projector.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace pushback {
namespace {

/// Cuts a segment to a box. False if nothing is left.
bool clip_to_box(Vec2& from, Vec2& to, const PixelBox& box) {
    if (box.holds(from) && box.holds(to)) return true;
    const Vec2 along = to - from;
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 2; ++axis) {
        if (along[axis] == 0) {
            if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) return false;
            continue;
        }
        const double low = (box.min[axis] - from[axis]) / along[axis];
        const double high = (box.max[axis] - from[axis]) / along[axis];
        enter = std::max(enter, std::min(low, high));
        leave = std::min(leave, std::max(low, high));
    }
    if (enter > leave || !std::isfinite(along.x + along.y)) return false;
    if (leave < 1) to = from + along * leave;
    from += along * enter;
    return true;
}

PixelBox sheet_reach(const Sheet& sheet) {
    return PixelBox{Vec2(0), sheet.size}.grown(16);
}

/// Enough sides for a circle of this many pixels to look round.
int circle_sides(double radius) {
    // A side then strays a tenth of a pixel from the circle.
    return 4 * static_cast<int>(std::clamp(1.8 * std::sqrt(std::max(radius, 0.0)), 3.0, 400.0));
}

} // namespace

Projector::Projector(const Camera& seen_by)
    : camera(seen_by), right(camera.right()), up(camera.up()), forward(camera.forward()),
      scale_(camera.size.y / camera.span), convergence_(camera.orthographic() ? 0 : 1 / camera.distance()),
      nearest_(camera.orthographic() ? -std::numeric_limits<double>::max() : -0.98 * camera.distance()) {}

std::optional<Vec2> Projector::project(const Vec3& point) const {
    const Vec3 view = to_view(point);
    if (view.z < nearest_) return std::nullopt;
    return to_pixel(view);
}

bool Projector::may_see(const Vec3& view, double radius) const {
    if (std::isinf(radius)) return true;
    const double spread = (1 + (view.z + radius) * convergence_) / (2 * scale_);
    return view.z + radius > nearest_ && std::abs(view.x) - radius < camera.size.x * spread &&
           std::abs(view.y) - radius < camera.size.y * spread;
}

std::vector<std::size_t> Projector::in_view(const Solids& solids) const {
    return solids.near([&](const Vec3& centre, double radius) { return may_see(to_view(centre), radius); });
}

void Projector::add_line(Sheet& sheet, std::span<const Vec3> points, const Stroke& stroke,
                         bool closed) const {
    if (points.size() < 2 || stroke.color.a <= 0) return;
    std::vector<Vec2> run;
    bool whole = true;
    Vec3 before(0);
    const std::size_t count = points.size() + (closed ? 1 : 0);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 view = to_view(points[i < points.size() ? i : 0]);
        const bool ahead = view.z >= nearest_;
        if (i > 0 && ahead != (before.z >= nearest_))
            run.push_back(to_pixel(before + (view - before) * ((nearest_ - before.z) / (view.z - before.z))));
        before = view;
        if (!ahead) {
            add_pixel_line(sheet, run, stroke);
            run.clear();
            whole = false;
            continue;
        }
        // A long path has many points to a pixel.
        const Vec2 pixel = to_pixel(view);
        const Vec2 moved = run.empty() ? Vec2(9) : pixel - run.back();
        if (i + 1 == count || glm::dot(moved, moved) > 2) run.push_back(pixel);
    }
    if (closed && whole) run.pop_back();
    add_pixel_line(sheet, run, stroke, closed && whole);
}

void Projector::add_polygon(Sheet& sheet, std::span<const Vec3> points, const Color& fill,
                            const Stroke& stroke) const {
    std::vector<Vec3> views;
    views.reserve(points.size());
    for (const Vec3& point : points)
        views.push_back(to_view(point));
    if (!camera.orthographic()) views = clip_polygon(views, {0, 0, 1}, nearest_);
    std::vector<Vec2> pixels;
    pixels.reserve(views.size());
    for (const Vec3& view : views)
        pixels.push_back(to_pixel(view));
    add_pixel_polygon(sheet, std::move(pixels), fill, stroke);
}

std::vector<Vec3> clip_polygon(std::span<const Vec3> points, const Vec3& normal, double least) {
    std::vector<Vec3> kept;
    kept.reserve(points.size() + 1);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3& from = points[i];
        const Vec3& to = points[(i + 1) % points.size()];
        const double from_height = glm::dot(from, normal) - least;
        const double to_height = glm::dot(to, normal) - least;
        if (from_height >= 0) kept.push_back(from);
        if ((from_height >= 0) != (to_height >= 0))
            kept.push_back(from + (to - from) * (from_height / (from_height - to_height)));
    }
    return kept;
}

void add_pixel_line(Sheet& sheet, std::span<const Vec2> points, const Stroke& stroke, bool closed) {
    if (points.size() < 2 || stroke.color.a <= 0 || stroke.width <= 0) return;
    const PixelBox box = sheet_reach(sheet);
    if (std::ranges::all_of(points, [&](const Vec2& point) { return box.holds(point); })) {
        sheet.add(SheetShape{{points.begin(), points.end()}, stroke, no_color, closed});
        return;
    }
    std::vector<Vec2> run;
    const auto finish_run = [&] {
        if (!run.empty()) sheet.add(SheetShape{run, stroke});
        run.clear();
    };
    for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
        Vec2 from = points[i];
        Vec2 to = points[(i + 1) % points.size()];
        if (!clip_to_box(from, to, box)) continue;
        if (!run.empty() && run.back() != from) finish_run();
        if (run.empty()) run.push_back(from);
        run.push_back(to);
    }
    finish_run();
}

void add_pixel_segments(Sheet& sheet, std::vector<Vec2> ends, const Stroke& stroke) {
    const PixelBox box = sheet_reach(sheet);
    std::size_t kept = 0;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
        if (ends[i] == ends[i + 1] || !clip_to_box(ends[i], ends[i + 1], box)) continue;
        ends[kept++] = ends[i];
        ends[kept++] = ends[i + 1];
    }
    ends.resize(kept);
    if (kept > 0) sheet.add(SheetSegments{std::move(ends), stroke});
}

void add_pixel_polygon(Sheet& sheet, std::vector<Vec2> points, const Color& fill, const Stroke& stroke) {
    if (points.size() < 2) return;
    const PixelBox box = sheet_reach(sheet);
    if (std::ranges::all_of(points, [&](const Vec2& point) { return box.holds(point); })) {
        sheet.add(SheetShape{std::move(points), stroke, fill, true});
        return;
    }
    if (fill.a > 0) {
        std::vector<Vec3> kept;
        kept.reserve(points.size());
        for (const Vec2& point : points)
            kept.emplace_back(point, 0);
        kept = clip_polygon(clip_polygon(kept, {1, 0, 0}, box.min.x), {-1, 0, 0}, -box.max.x);
        kept = clip_polygon(clip_polygon(kept, {0, 1, 0}, box.min.y), {0, -1, 0}, -box.max.y);
        // Kept whole where floats can hold it, since a cut may take away the point that a fan spreads from.
        const bool near =
            std::ranges::all_of(points, [&](const Vec2& p) { return box.grown(4000).holds(p); });
        if (kept.size() > 2)
            sheet.add(SheetShape{near ? points : std::vector<Vec2>(kept.begin(), kept.end()), no_stroke, fill,
                                 true});
    }
    add_pixel_line(sheet, points, stroke, true);
}

std::vector<Vec2> pixel_circle(const Vec2& centre, double radius) {
    const int sides = circle_sides(radius);
    const Vec2 turn(std::cos(2 * std::numbers::pi / sides), std::sin(2 * std::numbers::pi / sides));
    std::vector<Vec2> points(sides);
    Vec2 spoke(radius, 0);
    for (Vec2& point : points) {
        point = centre + spoke;
        spoke = {spoke.x * turn.x - spoke.y * turn.y, spoke.x * turn.y + spoke.y * turn.x};
    }
    return points;
}

} // namespace pushback
