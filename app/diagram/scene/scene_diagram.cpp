#include "app/diagram/scene/scene_diagram.hpp"

#include "app/diagram/model/facets.hpp"
#include "app/diagram/scene/object_solids.hpp"
#include "app/diagram/scene/step_diagram.hpp"
#include "app/text/language.hpp"
#include "core/analysis/space/space.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

std::optional<double> mesh_roof(const World& world, const Vec3& position) {
    const auto hit = world.cast_line(position, position + Vec3(0, 40, 0));
    if (!hit || world.collider(hit->collider).shape.kind != ShapeKind::mesh) return std::nullopt;
    return hit->contact.point.y;
}

void add_scene_movers(const DiagramInput& input, Diagram& diagram) {
    const Palette& palette = diagram.palette;
    const std::vector<Mover>& movers = input.scene().movers;
    for (std::size_t i = 0; i < movers.size(); ++i) {
        const Body& body = input.simulation.body(i);
        const Pose pose{shown_position(input, i), body.rotation};
        const bool followed = i == input.mover;
        Solid solid{body.shape, pose, palette.mover, followed ? palette.result : no_color, false};
        if (input.selected(movers[i].id))
            solid.outline = palette.selection;
        else if (movers[i].id == input.hovered)
            solid.outline = palette.text;
        if (movers[i].hidden) solid.color.a = input.overlays.on("hidden") ? 0.25F : 0;
        diagram.solids.push_back(std::move(solid));
        const Aabb box = bounds(body.shape, pose);
        diagram.cover(box);
        if (!followed) continue;
        diagram.focus = Focus{pose.position, (box.max - box.min) / 2.0,
                              mesh_roof(input.simulation.world(), pose.position)};
        diagram.detail = diagram.action = box;
    }
}

void add_path_trail(const DiagramInput& input, const PathLine& path, const Color& color, Diagram& diagram) {
    const Body& body = input.simulation.body(path.mover);
    const Aabb box = bounds(body.shape, {Vec3(0), body.rotation});
    const double apart = 1.1 * std::min(box.max.x - box.min.x, box.max.z - box.min.z);
    const Vec3* last = nullptr;
    for (const Vec3& point : path.points) {
        if (diagram.ghosts.size() > 200) break;
        if (last != nullptr && glm::distance(*last, point) < apart) continue;
        diagram.ghosts.push_back({body.shape, {point, body.rotation}, {color.faded(0.4F), 1}});
        last = &point;
    }
}

/// Draws every `stride`th point from `first` to `last`, with a cross and a gap at each fall.
void add_path_stretch(const PathLine& path, std::size_t first, std::size_t last, std::size_t stride,
                      const Stroke& stroke, Diagram& diagram) {
    const auto draw_to = [&](std::size_t end) {
        Line& line = diagram.lines.emplace_back(Line{{}, stroke});
        line.points.reserve((end - first) / stride + 2);
        for (std::size_t i = first; i < end; i += stride)
            line.points.push_back(path.points[i]);
        line.points.push_back(path.points[end]);
    };
    for (const std::size_t restart : path.restarts) {
        if (restart <= first || restart > last) continue;
        draw_to(restart - 1);
        diagram.point(path.points[restart - 1], stroke.color, Mark::cross);
        first = restart;
    }
    draw_to(last);
}

void add_path_line(const DiagramInput& input, const PathLine& path, const Color& color, Diagram& diagram) {
    // A crowd's paths are thinned, so that the work stays bounded. The followed mover's is exact.
    const bool followed = path.mover == input.mover;
    const std::size_t stride = followed ? 1 : 1 + path.points.size() * input.paths.size() / 12000;
    const std::size_t last = path.points.size() - 1;
    const std::size_t now = std::min(static_cast<std::size_t>(input.frame().number), last);
    Aabb reach{path.points[0], path.points[0]};
    for (std::size_t i = 0; i <= last; i += stride)
        reach = merged(reach, {path.points[i], path.points[i]});
    const Body& body = input.simulation.body(path.mover);
    const Aabb size = bounds(body.shape, {Vec3(0), body.rotation});
    const Aabb swept{reach.min + size.min, reach.max + size.max};
    diagram.cover(swept);
    diagram.action = diagram.action ? merged(*diagram.action, swept) : swept;
    if (followed && !path.ghost && reach.max != reach.min) diagram.heading = reach.max - reach.min;
    if (!input.overlays.on("path")) return;

    // Beside a step's arrows the path is only context.
    const float strength = shown_steps(input).empty() ? 1 : input.step > 0 ? 0.35F : 0.6F;
    const double dash = path.ghost ? 6 : 0;
    add_path_stretch(path, 0, now, stride, {color.faded(strength), followed ? 2 : 1.5, dash}, diagram);
    add_path_stretch(path, now, last, stride, {color.faded(0.55F * strength), 1.25, dash}, diagram);
    diagram.point(path.points[0], color.faded(strength), Mark::ring, 7);
    if (path.ghost)
        diagram.ghosts.push_back(
            {body.shape, {path.points[now], body.rotation}, {color, 1.5, 6}, color.faded(0.1F)});
    if (!path.label.empty()) diagram.label(path.points[now], path.label, color, 3);
    if (input.overlays.on("trail")) add_path_trail(input, path, color, diagram);
}

void add_scene_paths(const DiagramInput& input, Diagram& diagram) {
    std::size_t ghosts = 0;
    for (const PathLine& path : input.paths) {
        if (path.points.empty() || path.mover >= input.scene().movers.size()) continue;
        add_path_line(input, path, diagram.palette.series(path.ghost ? 1 + ghosts++ % 3 : 0), diagram);
    }
}

void add_scene_names(const DiagramInput& input, Diagram& diagram) {
    constexpr std::size_t most_names = 60;
    const Scene& scene = input.scene();
    const Vec3 middle = diagram.focus ? diagram.focus->position : Vec3(0);
    std::vector<Label> names;
    for (std::size_t i = 0; i < scene.objects.size() + scene.movers.size(); ++i) {
        const Solid& solid = std::as_const(diagram.solids)[i];
        if (solid.color.a <= 0) continue;
        const Aabb box = framing_bounds(solid, solid.shape.kind == ShapeKind::mesh &&
                                                   scene.objects.size() > most_measured_exactly);
        const Vec3 top((box.min.x + box.max.x) / 2, box.max.y, (box.min.z + box.max.z) / 2);
        names.push_back(
            {top, i < scene.objects.size() ? scene.objects[i].id : scene.movers[i - scene.objects.size()].id,
             diagram.palette.muted, solid.scenery ? -2 : -1, 11});
    }
    const auto kept = names.begin() + static_cast<std::ptrdiff_t>(std::min(names.size(), most_names));
    std::ranges::partial_sort(names, kept, {},
                              [&](const Label& name) { return glm::distance(name.position, middle); });
    diagram.labels.insert(diagram.labels.end(), names.begin(), kept);
}

void add_frame_caption(const DiagramInput& input, Diagram& diagram) {
    const std::string frame = std::to_string(input.frame().number);
    const int steps =
        input.trace != nullptr ? space_of(input.scene()).step_count(*input.trace, input.mover) : 0;
    const Phrase words =
        input.step > 0 && steps > 0
            ? Phrase{"Frame {0}, step {1} of {2}", {frame, std::to_string(input.step), std::to_string(steps)}}
            : Phrase{"Frame {0} of {1}", {frame, std::to_string(input.scene().settings.frames)}};
    diagram.note(tr(words), diagram.palette.muted).main_only = true;
}

} // namespace

bool DiagramInput::selected(std::string_view id) const {
    return selection.contains(std::string(id));
}

Stroke item_stroke(const DiagramInput& input, std::string_view id, const Color& color, double dash) {
    if (input.selected(id)) return {input.palette.selection, 2.5, dash};
    return {color, input.hovered == id ? 2.5 : 1.5, dash};
}

Diagram build_diagram(const DiagramInput& input) {
    const Overlays& overlays = input.overlays;
    Diagram diagram;
    diagram.palette = input.palette;
    diagram.grid = overlays.on("grid");
    diagram.rulers = overlays.on("rulers");
    diagram.labelled = overlays.on("labels");
    diagram.cutaway = overlays.on("cutaway");
    diagram.magnify = input.magnify;
    if (overlays.on("caption")) add_frame_caption(input, diagram);
    add_object_solids(input, diagram);
    add_scene_movers(input, diagram);
    add_scene_paths(input, diagram);
    if (diagram.extent && (diagram.extent->min.y > 50 || diagram.extent->max.y < -50))
        diagram.grid_height = std::floor(diagram.extent->min.y);
    if (overlays.on("names")) add_scene_names(input, diagram);
    add_step_diagram(input, diagram);
    for (const FeatureDrawing& feature : feature_drawings())
        feature.draw(input, diagram);
    return diagram;
}

} // namespace pushback
