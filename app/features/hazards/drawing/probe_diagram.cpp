#include "app/features/hazards/drawing/hazard_drawings.hpp"
#include "app/text/language.hpp"
#include "core/analysis/words/hazard_words.hpp"
#include "core/analysis/words/probe_reports.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/simulation/hazards/hazard_plan.hpp"
#include "core/simulation/hazards/probe_answers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

class ProbeDrawing {
public:
    ProbeDrawing(const DiagramInput& input, std::size_t index, Diagram& diagram)
        : input_(input), scene_(input.scene()), palette_(input.palette), probe_(scene_.hazard.probes[index]),
          answer_(input.frame().hazard.probes[index]), diagram_(diagram),
          // With many probes, only the one that is picked is given its lesser labels.
          detailed_(scene_.hazard.probes.size() == 1 || input.selected(probe_.id) ||
                    input.hovered == probe_.id) {}

    void draw() {
        keep_in_view(answer_.from);
        keep_in_view(answer_.to);
        if (detailed_ && probe_.kind != ProbeKind::distance && probe_.kind != ProbeKind::route)
            show_left_out(input_, probe_.id, scene_attribute_names(scene_).filter(probe_.rules), diagram_);
        switch (probe_.kind) {
        case ProbeKind::near_walls:
            near_walls();
            break;
        case ProbeKind::line:
            line();
            break;
        case ProbeKind::level:
            level();
            break;
        case ProbeKind::shot:
            shot();
            break;
        case ProbeKind::distance:
            distance();
            break;
        case ProbeKind::culling:
            culling();
            break;
        case ProbeKind::route:
            route();
            break;
        }
    }

private:
    /// A probe is something to look at, as a mover's path is, and not scenery.
    void keep_in_view(const Aabb& box) {
        diagram_.cover(box);
        diagram_.action = diagram_.action ? merged(*diagram_.action, box) : box;
    }
    void keep_in_view(const Vec3& point) { keep_in_view(Aabb{point, point}); }

    Stroke stroke(const Color& color, double dash = 0) const {
        return item_stroke(input_, probe_.id, color, dash);
    }

    std::string line_of_answer(std::size_t line) const {
        return tr(probe_words(scene_, probe_, answer_).at(line));
    }

    void title(const Vec3& at, const std::string& answer, const Color& color) {
        diagram_.point(at, stroke(color).color, Mark::diamond, 11);
        diagram_.label(at, answer.empty() ? probe_.id : probe_.id + "\n" + answer, color, detailed_ ? 4 : 2);
    }

    void light_up(const SurfacePoint& found, const Color& color) {
        diagram_.point(found.point, color, Mark::dot, 8);
        if (!detailed_ || found.collider >= scene_.objects.size() || found.collider >= diagram_.solids.size())
            return;
        Solid& solid = diagram_.solids[found.collider];
        if (solid.outline == no_color && found.kind == ShapeKind::wall) solid.outline = color;
    }

    void near_walls() {
        const Vec3 up(0, 1, 0);
        const Vec3& at = answer_.from;
        const Color color = answer_.reaction ? palette_.xz : palette_.fault;
        diagram_.circle(at, up, probe_.radius, stroke(palette_.muted, 5));
        keep_in_view(
            Aabb{at - Vec3(probe_.radius, 0, probe_.radius), at + Vec3(probe_.radius, 0, probe_.radius)});
        diagram_.circle(at, up, probe_.keep_off, {color, 1.5}, color.faded(0.1F));
        for (const SurfacePoint& wall : answer_.hits) {
            diagram_.line(at, wall.point, {palette_.xz, 1.5, 3});
            light_up(wall, palette_.xz);
            if (detailed_)
                diagram_.label(wall.point,
                               fmt::format("{}: {} m", collider_name(scene_, wall.collider),
                                           metres_text(glm::length(wall.vector))),
                               palette_.xz, 3);
        }
        if (answer_.reaction && *answer_.reaction != Vec3(0)) {
            const Vec3 end = at + *answer_.reaction;
            diagram_.circle(end, up, probe_.keep_off, {palette_.result, 2}, palette_.result.faded(0.1F));
            diagram_.arrow(at, end, {palette_.result, 2.5});
            keep_in_view(end);
        }
        title(at, line_of_answer(0), color);
        // At the rim, where it does not hide the reaction.
        diagram_.labels.back().position.z += std::min(probe_.radius, 4 * probe_.keep_off);
    }

    void line() {
        const Color color = palette_.blue;
        if (answer_.hits.empty()) {
            diagram_.arrow(answer_.from, answer_.to, stroke(color));
        } else {
            const SurfacePoint& hit = answer_.hits.front();
            diagram_.line(hit.point, answer_.to, stroke(palette_.muted, 4));
            diagram_.point(answer_.to, palette_.muted, Mark::ring, 7);
            diagram_.arrow(answer_.from, hit.point, stroke(color));
            light_up(hit, color);
            if (answer_.triangle && (input_.selected(probe_.id) || hit.triangle >= 0))
                triangle(*answer_.triangle);
        }
        title(answer_.from, line_of_answer(0), color);
    }

    /// From the first corner, u of the way along one edge and then v of the way along the other.
    void triangle(const TrianglePlace& place) {
        const auto& [a, b, c] = place.corners;
        diagram_.polygons.push_back({{a, b, c}, palette_.blue.faded(0.12F), {palette_.blue, 1}});
        const Vec3 turn = a + (b - a) * place.u;
        diagram_.arrow(a, turn, {palette_.purple, 2}, fmt::format("u = {:.3f}", place.u)).priority = 3;
        diagram_
            .arrow(turn, turn + (c - a) * place.v, {palette_.yellow, 2}, fmt::format("v = {:.3f}", place.v))
            .priority = 3;
        for (const auto& [corner, name] : {std::pair(a, "a"), std::pair(b, "b"), std::pair(c, "c")})
            diagram_.label(corner, name, palette_.muted, 1);
    }

    void level() {
        const Vec3& at = answer_.from;
        for (const double up : {-1.0, 1.0}) {
            const std::optional<SurfacePoint>& found = up < 0 ? answer_.floor : answer_.ceiling;
            if (!found) {
                diagram_.line(at, at + Vec3(0, up * 0.6, 0), stroke(palette_.muted, 3));
                continue;
            }
            diagram_.arrow(at, found->point, stroke(palette_.y));
            diagram_.circle(found->point, found->normal, 0.25, {palette_.y, 1.5}, palette_.y.faded(0.2F));
            keep_in_view(found->point);
        }
        title(at, line_of_answer(0) + "\n" + line_of_answer(1), palette_.y);
    }

    void shot() {
        const Color color = palette_.text;
        Vec3 start = answer_.from;
        for (std::size_t i = 0; i < answer_.hits.size(); ++i) {
            const SurfacePoint& hit = answer_.hits[i];
            diagram_.arrow(start, hit.point, stroke(color));
            keep_in_view(hit.point);
            start = hit.point;
            if (answer_.stopped && i + 1 == answer_.hits.size()) {
                diagram_.point(hit.point, palette_.fault, Mark::cross, 12);
            } else {
                diagram_.point(hit.point, color);
                diagram_.line(hit.point, hit.point + hit.normal * 0.5, {palette_.muted, 1, 3});
            }
            if (detailed_ && i < 8) diagram_.label(hit.point, line_of_answer(i), color, 3);
        }
        if (!answer_.stopped) diagram_.arrow(start, answer_.to, stroke(color)).head = Head::open;
        title(answer_.from, detailed_ ? "" : tr(probe_words(scene_, probe_, answer_).back()), color);
    }

    std::optional<Collider> shape_named(const std::string& id) const {
        for (ColliderId object = 0; object < scene_.objects.size(); ++object)
            if (scene_.objects[object].id == id) return input_.simulation.world().collider(object);
        for (std::size_t mover = 0; mover < scene_.movers.size(); ++mover)
            if (scene_.movers[mover].id == id)
                return Collider{
                    input_.simulation.body(mover).shape,
                    {input_.frame().movers[mover].state.position, input_.simulation.body(mover).rotation},
                    {}};
        return std::nullopt;
    }

    void distance() {
        const std::optional<Collider> a = shape_named(probe_.a);
        const std::optional<Collider> b = shape_named(probe_.b);
        if (!a || !b) return;
        const Color color = answer_.distance < 0 ? palette_.fault : palette_.yellow;
        diagram_.line(answer_.from, answer_.to, {stroke(color).color, 2.5});
        diagram_.point(answer_.from, color);
        diagram_.point(answer_.to, color);
        diagram_.label((answer_.from + answer_.to) / 2.0, line_of_answer(0), color, 4);
        if (probe_.move != Vec3(0)) {
            const Vec3 end = a->pose.position + probe_.move;
            const Vec3 reached = a->pose.position + probe_.move * answer_.touch.value_or(1);
            diagram_.arrow(a->pose.position, end, {palette_.wanted, 1.5});
            diagram_.ghosts.push_back({a->shape, {end, a->pose.rotation}, {palette_.wanted, 1, 4}});
            diagram_.ghosts.push_back(
                {a->shape, {reached, a->pose.rotation}, {palette_.result, 2}, palette_.result.faded(0.12F)});
            diagram_.label(reached, line_of_answer(1), palette_.result, 3);
            keep_in_view(bounds(a->shape, {end, a->pose.rotation}));
        }
        if (probe_.box_frame && b->shape.kind == ShapeKind::box)
            draw_box_frame(*b, a->shape, a->pose, diagram_);
    }

    void culling() {
        const Vec3 around(3 * probe_.radius, 0, 3 * probe_.radius);
        draw_culling(input_, culling_region(probe_, answer_.from),
                     scene_attribute_names(scene_).filter(probe_.rules), diagram_);
        keep_in_view(Aabb{answer_.from - around, answer_.from + around});
        title(answer_.from, "", palette_.yellow);
    }

    void route() {
        const Color color = answer_.route.empty() ? palette_.fault : palette_.yellow;
        std::vector<Vec3> stops{answer_.from};
        for (const int zone : answer_.route)
            stops.push_back(scene_.hazard.zones[zone].position);
        stops.push_back(answer_.to);
        for (std::size_t i = 1; i < stops.size(); ++i) {
            if (i == 1 || i + 1 == stops.size())
                diagram_.line(stops[i - 1], stops[i], stroke(color, 4));
            else
                diagram_.arrow(stops[i - 1], stops[i], {stroke(color).color, 2.5});
        }
        diagram_.point(answer_.to, color, Mark::ring, 11);
        title(answer_.from, line_of_answer(0), color);
    }

    const DiagramInput& input_;
    const Scene& scene_;
    const Palette& palette_;
    const Probe& probe_;
    const ProbeAnswer& answer_;
    Diagram& diagram_;
    bool detailed_;
};

} // namespace

void draw_probes(const DiagramInput& input, Diagram& diagram) {
    for (std::size_t index = 0; index < input.frame().hazard.probes.size(); ++index)
        if (!input.scene().hazard.probes[index].hidden) ProbeDrawing(input, index, diagram).draw();
}

} // namespace pushback
