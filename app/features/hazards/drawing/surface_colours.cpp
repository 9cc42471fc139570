#include "app/features/hazards/drawing/hazard_drawings.hpp"
#include "app/text/language.hpp"
#include "core/analysis/words/hazard_words.hpp"
#include "pushback/queries.hpp"

#include <algorithm>
#include <map>

namespace pushback {
namespace {

constexpr std::size_t most_surface_labels = 24;
constexpr std::size_t most_key_lines = 12;

/// What an object is listed under in the key; empty for nothing.
std::string surface_class(const Scene& scene, const Object& object, const Surface& surface) {
    const std::string& by = scene.hazard.view.colour_by;
    if (by == "group") {
        const auto group = static_cast<std::size_t>(surface.group);
        const std::string number = std::to_string(group);
        return group < scene.hazard.groups.size()
                   ? tr(Phrase{"group {0} ({1})", {number, scene.hazard.groups[group].id}})
                   : tr(Phrase{"group {0}", {number}});
    }
    if (by == "sound")
        return surface.sound == 0 ? "" : tr(Phrase{"sound {0}", {std::to_string(surface.sound)}});
    if (by == "dynamic") return (surface.attributes & attribute::dynamic) != 0 ? by : "";
    if (by == "skip") return (surface.attributes & attribute::skip) != 0 && object.hazard.solid ? by : "";
    if (by != "attributes") return std::ranges::count(object.attributes, by) > 0 ? by : "";
    std::string names;
    for (const std::string& name : object.attributes)
        names += (names.empty() ? "" : ", ") + name;
    return names;
}

void label_solid(const Solid& solid, const std::string& text, const Color& color, Diagram& diagram) {
    const Aabb box = bounds(solid.shape, solid.pose);
    diagram.label((box.min + box.max) / 2.0, text, color, -1).size = 11;
}

void add_key_line(const std::string& text, const Color& color, Diagram& diagram) {
    diagram.note(text, color, Corner::bottom_right).main_only = true;
}

void colour_by_class(const DiagramInput& input, Diagram& diagram) {
    const Scene& scene = input.scene();
    std::map<std::string, std::vector<ColliderId>> classes;
    for (ColliderId id = 0; id < scene.objects.size(); ++id) {
        const std::string name =
            surface_class(scene, scene.objects[id], input.simulation.world().collider(id).surface);
        if (!name.empty()) classes[name].push_back(id);
    }
    if (classes.empty())
        add_key_line(tr(Phrase{"Nothing to colour by {0}", {scene.hazard.view.colour_by}}),
                     input.palette.muted, diagram);
    std::size_t index = 0;
    for (const auto& [name, objects] : classes) {
        // The first of the series is the colour of a mover's path.
        const Color color = input.palette.series(++index);
        if (index <= most_key_lines)
            add_key_line(tr(Phrase{"{0}: {1}", {name, std::to_string(objects.size())}}), color, diagram);
        for (const ColliderId id : objects) {
            Solid& solid = diagram.solids[id];
            if (solid.color.a == 0) continue;
            solid.color = mix(solid.color, color.faded(std::max(solid.color.a, 0.6F)), 0.7F);
            const bool few = objects.size() * classes.size() <= most_surface_labels;
            if (few || id == objects.front()) label_solid(solid, name, color, diagram);
        }
    }
}

void show_as_role(const DiagramInput& input, Diagram& diagram) {
    const Scene& scene = input.scene();
    const Filter filter = role_filter(scene.hazard.view.role);
    std::size_t passed = 0;
    for (ColliderId id = 0; id < scene.objects.size(); ++id) {
        const Collider& collider = input.simulation.world().collider(id);
        const Attributes bits = collider.surface.attributes;
        Solid& solid = diagram.solids[id];
        if ((bits & attribute::carried) != 0) continue;
        if (filter.accepts(collider.shape.kind, collider.surface)) {
            // What blocks the role is shown whole, even a hidden collider or a see-through fence.
            if (solid.color.a == 0) solid.color = input.palette.solid;
            solid.color.a = 1;
        } else if (solid.color.a > 0) {
            solid.color.a = 0.07F;
            if ((bits & attribute::skip) == 0 && ++passed <= most_surface_labels)
                label_solid(solid, tr(Phrase{"passes through {0}", {scene.objects[id].id}}),
                            input.palette.muted, diagram);
        }
    }
    add_key_line(tr(Phrase{"The level as the role {0} meets it", {machine_name(scene.hazard.view.role)}}),
                 input.palette.text, diagram);
}

} // namespace

void show_left_out(const DiagramInput& input, const std::string& who, const Filter& filter,
                   Diagram& diagram) {
    Filter wide = filter;
    wide.static_walls = wide.dynamic_walls = wide.static_floors = wide.dynamic_floors = true;
    wide.wall_ignore = wide.floor_ignore = 0;
    const std::vector<Object>& objects = input.scene().objects;
    if (wide == filter || diagram.solids.size() < objects.size()) return;
    std::size_t passed = 0;
    for (ColliderId id = 0; id < objects.size(); ++id) {
        const auto& [shape, pose, surface] = input.simulation.world().collider(id);
        Solid& solid = diagram.solids[id];
        if (solid.color.a == 0 || filter.accepts(shape.kind, surface) || !wide.accepts(shape.kind, surface))
            continue;
        solid.color.a = std::min(solid.color.a, 0.25F);
        if (++passed <= most_surface_labels)
            label_solid(solid, tr(Phrase{"{0} ignores {1}", {who, objects[id].id}}), input.palette.muted,
                        diagram);
    }
}

void colour_surfaces(const DiagramInput& input, Diagram& diagram) {
    if (diagram.solids.size() < input.scene().objects.size()) return;
    const HazardView& view = input.scene().hazard.view;
    if (!view.colour_by.empty()) colour_by_class(input, diagram);
    if (view.role != Role::none) show_as_role(input, diagram);
}

} // namespace pushback
