#include "app/diagram/layout/sheet.hpp"

#include "app/diagram/layout/contours.hpp"
#include "app/diagram/layout/lettering.hpp"
#include "app/diagram/layout/rulers.hpp"
#include "app/text/language.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

bool is_faint_arrow(const Arrow& arrow) {
    return arrow.magnified && arrow.stroke.color.a < 0.5F;
}

/// The least round factor at which the step's chief arrow can be read, short of the arrows outgrowing the
/// picture or the mover.
double choose_magnification(const Diagram& diagram, const Projector& projector) {
    const Camera& camera = projector.camera;
    const auto seen_length = [&](const Vec3& v) {
        return camera.orthographic() ? std::hypot(glm::dot(v, projector.right), glm::dot(v, projector.up))
                                     : glm::length(v);
    };
    double furthest = 0;
    std::pair<int, double> chief{0, 0};
    for (const Arrow& arrow : diagram.arrows) {
        if (arrow.magnified && diagram.magnify > 0) return diagram.magnify;
        const double length = seen_length(arrow.to - arrow.from);
        // The faint arrows of earlier steps may be a thousand times longer, so they have no say.
        if (!arrow.magnified || is_faint_arrow(arrow) || length < 1e-6) continue;
        furthest = std::max({furthest, seen_length(arrow.from - diagram.magnify_about),
                             seen_length(arrow.to - diagram.magnify_about)});
        if (!arrow.label.empty()) chief = std::max(chief, {arrow.priority, length});
    }
    const double pixel = camera.pixel_size(diagram.magnify_about);
    const double side = std::min(camera.size.x, camera.size.y) * pixel;
    if (chief.second == 0 || chief.second >= 22 * pixel) return 1;
    const double room =
        std::min(0.44 * side, diagram.focus ? 1.25 * glm::length(diagram.focus->half_size) : side);
    double factor = 1;
    for (int power = 1; power <= 10000; power *= 10) {
        for (const int digit : {2, 3, 5, 10}) {
            if (chief.second * factor >= std::max(30 * pixel, 0.1 * side) || furthest * digit * power > room)
                return factor;
            factor = digit * power;
        }
    }
    return factor;
}

class SheetLayout {
public:
    SheetLayout(const Diagram& diagram, const Camera& camera)
        : diagram_(diagram), palette_(diagram.palette), projector_(camera) {
        sheet_.size = camera.size;
        sheet_.magnification = choose_magnification(diagram, projector_);
        Vec3 sum(0);
        double ends = 1e-9;
        for (const Arrow& arrow : diagram.arrows) {
            if (!arrow.magnified || arrow.label.empty()) continue;
            sum += arrow.from + arrow.to - 2.0 * diagram.magnify_about;
            ends += 2;
        }
        step_middle_ =
            projector_.project(diagram.magnify_about + sum * (sheet_.magnification / ends)).value_or(Vec2(0));
    }

    Sheet finish(bool main) && {
        add_backdrop();
        for (const Polygon& polygon : diagram_.polygons)
            projector_.add_polygon(sheet_, polygon.points, polygon.fill, polygon.stroke);
        add_movers();
        for (const Ghost& ghost : diagram_.ghosts)
            add_pixel_polygon(sheet_, silhouette(projector_, ghost.shape, ghost.pose), ghost.fill,
                              ghost.stroke);
        for (const Line& line : diagram_.lines)
            projector_.add_line(sheet_, line.points, line.stroke, line.closed);
        for (const Arrow& arrow : diagram_.arrows)
            add_arrow(arrow);
        for (const Marker& marker : diagram_.markers)
            add_marker(marker);
        add_text(main);
        return std::move(sheet_);
    }

private:
    void add_backdrop() {
        const Camera& camera = projector_.camera;
        for (const Bitmap& bitmap : diagram_.bitmaps)
            if (camera.view == View::two_d && bitmap.image && !bitmap.image->pixels.empty())
                sheet_.bitmaps.push_back({bitmap.image, *projector_.project({bitmap.corner, 0}),
                                          bitmap.size * projector_.scale_at(0)});
        if (diagram_.grid && camera.orthographic()) add_2d_grid(sheet_, projector_, diagram_);
        if (const auto cut = cut_point(diagram_, camera)) add_sections(sheet_, projector_, diagram_, *cut);
    }

    /// Without perspective a mover is an exact outline, so that a gap of a millimetre can be believed.
    void add_movers() {
        if (!projector_.camera.orthographic()) return;
        for (const std::size_t index : projector_.in_view(diagram_.solids))
            if (const Solid& solid = diagram_.solids[index]; !solid.scenery && solid.color.a > 0)
                add_pixel_polygon(sheet_, silhouette(projector_, solid.shape, solid.pose),
                                  solid.color.faded(palette_.dark ? 0.45F : 0.7F),
                                  {solid.outline.a > 0 ? solid.outline : palette_.outline, 2});
    }

    void add_arrow(const Arrow& arrow) {
        Vec3 from = arrow.from;
        Vec3 to = arrow.to;
        if (arrow.magnified) {
            from = diagram_.magnify_about + (from - diagram_.magnify_about) * sheet_.magnification;
            to = diagram_.magnify_about + (to - diagram_.magnify_about) * sheet_.magnification;
        }
        if (arrow.pixels > 0 && from != to)
            to = from + glm::normalize(to - from) * arrow.pixels * projector_.camera.pixel_size(from);
        const std::optional<Vec2> tail = projector_.project(from);
        const std::optional<Vec2> tip = projector_.project(to);
        if (!tail || !tip) {
            projector_.add_line(sheet_, std::array{from, to}, arrow.stroke, false);
            return;
        }
        // An earlier step's arrow, stretched right across the picture, would tell nothing.
        if (is_faint_arrow(arrow) && sheet_.magnification > 1 && glm::distance(*tail, *tip) > sheet_.size.y)
            return;
        const bool cramped = arrow.lesser && std::min(sheet_.size.x, sheet_.size.y) < 380;
        const Label label{{}, cramped ? "" : arrow.label, arrow.stroke.color, arrow.priority};
        if (glm::distance(*tail, *tip) >= 1.5) {
            add_pixel_arrow(arrow, *tail, *tip, label);
        } else if (!arrow.label.empty() && arrow.priority >= 10) {
            // Seen end-on, or too short to see: what it has to say still matters.
            add_marker({to, arrow.stroke.color, Mark::ring, 11});
            labels_.push_back({*tip, label});
        }
    }

    void add_pixel_arrow(const Arrow& arrow, const Vec2& tail, const Vec2& tip, const Label& label) {
        const double length = glm::distance(tail, tip);
        const Vec2 way = (tip - tail) / length;
        const Vec2 across(-way.y, way.x);
        const Stroke unbroken{arrow.stroke.color, arrow.stroke.width};
        const double head = std::min(5 + 2.6 * arrow.stroke.width, std::max(length * 0.7, 5.0));
        const Vec2 neck = tip - way * head;
        const std::vector<Vec2> barbs{neck + across * head * 0.42, tip, neck - across * head * 0.42};
        if (arrow.head == Head::filled) {
            // A rim of the background keeps it apart from a lit collider of its own colour.
            const Color rim = palette_.background.faded(0.55F * arrow.stroke.color.a);
            add_pixel_line(sheet_, std::array{tail, neck}, {rim, arrow.stroke.width + 2});
            add_pixel_polygon(sheet_, barbs, no_color, {rim, 2});
            if (length > head) add_pixel_line(sheet_, std::array{tail, neck}, arrow.stroke);
            add_pixel_polygon(sheet_, barbs, arrow.stroke.color, no_stroke);
        } else {
            add_pixel_line(sheet_, std::array{tail, tip}, arrow.stroke);
            if (arrow.head == Head::open) add_pixel_line(sheet_, barbs, unbroken);
            for (const Vec2& end : {tail, tip})
                if (arrow.head == Head::bar)
                    add_pixel_line(sheet_, std::array{end - across * 4.0, end + across * 4.0}, unbroken);
        }
        keep_clear({tail, tip});
        if (label.text.empty()) return;
        const Vec2 anchor = arrow.pixels > 0 ? tip : (tail + tip) / 2.0;
        const double outwards = glm::dot(anchor - step_middle_, across);
        const bool flip = arrow.magnified && std::abs(outwards) > 1 ? outwards < 0 : across.y > 1e-6;
        labels_.push_back({anchor, label, arrow.pixels > 0 ? way : flip ? -across : across});
    }

    void add_marker(const Marker& marker) {
        const std::optional<Vec2> at = projector_.project(marker.position);
        if (!at || !PixelBox{Vec2(0), sheet_.size}.grown(marker.size).holds(*at)) return;
        const double r = marker.size / 2;
        const Stroke rim{palette_.background.faded(marker.color.a), 1};
        const auto add_corners = [&](const Vec2& spoke) {
            const Vec2 turned(-spoke.y, spoke.x);
            sheet_.add(
                SheetShape{{*at + spoke, *at + turned, *at - spoke, *at - turned}, rim, marker.color, true});
        };
        switch (marker.mark) {
        case Mark::dot:
            sheet_.add(SheetShape{pixel_circle(*at, r), rim, marker.color, true});
            break;
        case Mark::ring:
            sheet_.add(SheetShape{pixel_circle(*at, r), {marker.color, 1.75}, no_color, true});
            break;
        case Mark::square:
            add_corners({r, r});
            break;
        case Mark::diamond:
            add_corners({r * 1.25, 0});
            break;
        case Mark::cross:
            sheet_.add(SheetShape{{*at - r, *at + r}, {marker.color, 2.25}});
            sheet_.add(SheetShape{{*at + Vec2(r, -r), *at + Vec2(-r, r)}, {marker.color, 2.25}});
            break;
        }
        keep_clear({*at, *at});
    }

    void keep_clear(const KeepClear& stroke) {
        if (strokes_.size() < 200) strokes_.push_back(stroke);
    }

    void add_text(bool main) {
        if (diagram_.rulers) add_rulers(sheet_, projector_, palette_);
        std::vector<Note> notes;
        for (const Note& note : diagram_.notes)
            if (main || !note.main_only) notes.push_back(note);
        if (sheet_.magnification != 1)
            notes.push_back({tr(Phrase{"arrows ×{0}", {fmt::format("{:g}", sheet_.magnification)}}),
                             palette_.text, Corner::bottom_right, 11});
        add_notes(sheet_, notes, palette_);
        for (const Label& label : diagram_.labels)
            if (const auto anchor = projector_.project(label.position)) labels_.push_back({*anchor, label});
        if (diagram_.labelled) add_labels(sheet_, std::move(labels_), strokes_, palette_);
    }

    const Diagram& diagram_;
    const Palette& palette_;
    Projector projector_;
    Sheet sheet_;
    Vec2 step_middle_{0}; ///< the labels of a step's arrows go on the side away from this
    std::vector<PixelLabel> labels_;
    std::vector<KeepClear> strokes_;
};

} // namespace

std::optional<Vec3> cut_point(const Diagram& diagram, const Camera& camera) {
    if (!diagram.cutaway || !diagram.focus || (camera.view != View::top && camera.view != View::side))
        return std::nullopt;
    // A hair towards the eye, so that a face in the mover's own plane is on one side for certain.
    return diagram.focus->position - camera.forward() * 1e-3;
}

Vec2 haze_of(const Camera& camera, double cut_depth) {
    return camera.view == View::side ? Vec2(cut_depth - 2, 0.5) : Vec2(cut_depth, 0.3);
}

Sheet lay_out(const Diagram& diagram, const Camera& camera, bool main) {
    Sheet sheet = SheetLayout(diagram, camera).finish(main);
    for (const Print& print : diagram.prints) {
        const double top = print.pen.y - print.size;
        const double foot = print.pen.y + 0.35 * print.size;
        if (print.bar.a > 0)
            sheet.add(SheetShape{{{0, top}, {sheet.size.x, top}, {sheet.size.x, foot}, {0, foot}},
                                 no_stroke,
                                 print.bar,
                                 true});
        if (!print.text.empty())
            sheet.add(SheetText{print.pen, print.text, print.color, print.size, false, print.fixed_width});
    }
    return sheet;
}

} // namespace pushback
