#include "app/features/hazards/drawing/hazard_diagram.hpp"

#include "app/features/hazards/drawing/hazard_drawings.hpp"
#include "app/text/language.hpp"
#include "core/analysis/space/space.hpp"
#include "pushback/queries.hpp"

#include <algorithm>

namespace pushback {
namespace {

Presence presence_in(const Frame& frame, ColliderId object) {
    const auto found = std::ranges::lower_bound(frame.hazard.objects, object, {}, &DynamicObject::object);
    return found != frame.hazard.objects.end() && found->object == object ? found->presence : Presence::on;
}

const Trace* shown_trace(const DiagramInput& input) {
    return input.trace && input.mover < input.trace->movers.size() ? &input.trace->movers[input.mover]
                                                                   : nullptr;
}

/// The step shown if it met a box, or for the whole frame the last that did.
void draw_step_box_frame(const DiagramInput& input, const Trace& trace, Diagram& diagram) {
    const World& world = input.simulation.world();
    const Step* chosen = nullptr;
    for (std::size_t index = 0; index < trace.steps.size(); ++index) {
        const ColliderId met = trace.steps[index].part.collider;
        if (input.step != 0 && static_cast<int>(index) + 1 != input.step) continue;
        if (met < world.size() && world.collider(met).shape.kind == ShapeKind::box)
            chosen = &trace.steps[index];
    }
    if (!chosen) return;
    const Body& body = input.simulation.body(input.mover);
    const Vec3 at = chosen->depth > 0 ? chosen->before : chosen->after;
    draw_box_frame(world.collider(chosen->part.collider), body.shape, {at, body.rotation}, diagram);
}

void label_switched_objects(const DiagramInput& input, Diagram& diagram) {
    for (const auto& [id, presence] : input.frame().hazard.objects) {
        const Object& object = input.scene().objects[id];
        if (presence != Presence::off || object.hidden || !object.hazard.parent.empty()) continue;
        const Aabb box = bounds(object.shape, input.simulation.world().collider(id).pose);
        diagram.label((box.min + box.max) / 2.0, tr(Phrase{"{0}: off", {object.id}}), input.palette.muted);
    }
}

} // namespace

void add_hazard_overlays(std::vector<OverlayInfo>& table) {
    table.push_back({"probes", "Probes", "The scene's queries and their answers", true});
    table.push_back({"traps", "Traps", "Trap volumes, and what they act on", true});
    table.push_back({"zones", "Zones", "Zones, their neighbours and links, and each mover's address", true});
    table.push_back({"sight", "Sight and attacks", "Sight cones, cover and attack volumes", true});
}

void style_hazard_object(const DiagramInput& input, ColliderId object, Solid& solid) {
    const Attributes bits = input.simulation.world().collider(object).surface.attributes;
    if (bits == 0) return;
    if ((bits & attribute::carried) != 0) {
        solid.color = input.palette.mover.faded(solid.color.a);
        solid.scenery = false;
    }
    if ((bits & (attribute::no_enemy_sight | attribute::ricochet_only | attribute::drone_only)) != 0)
        solid.color = solid.color.faded(0.4F);
    const Presence presence = presence_in(input.frame(), object);
    if (presence == Presence::absent && !input.selected(input.scene().objects[object].id))
        solid.color.a = 0;
    else if (presence != Presence::on)
        solid.color = solid.color.faded(0.12F);
}

void add_hazard_diagram(const DiagramInput& input, Diagram& diagram) {
    if (!space_of(input.scene()).traits().solid) return;
    const Overlays& overlays = input.overlays;
    colour_surfaces(input, diagram);
    if (input.mover < input.scene().movers.size())
        show_left_out(input, input.scene().movers[input.mover].id, input.simulation.body(input.mover).filter,
                      diagram);
    label_switched_objects(input, diagram);
    if (overlays.on("zones")) draw_zones(input, diagram);
    if (overlays.on("traps")) draw_traps(input, diagram);
    if (overlays.on("sight")) {
        draw_sights(input, diagram);
        draw_attacks(input, diagram);
    }
    if (overlays.on("probes")) draw_probes(input, diagram);
    if (const Trace* trace = shown_trace(input)) {
        if (overlays.on("culling"))
            draw_culling(input, trace->region, input.simulation.body(input.mover).filter, diagram);
        if (overlays.on("local-frame")) draw_step_box_frame(input, *trace, diagram);
    }
}

} // namespace pushback
