#include "app/diagram/scene/object_solids.hpp"

#include "app/diagram/model/facets.hpp"
#include "core/world/world_data.hpp"

#include <utility>

namespace pushback {
namespace {

/// As it is with nothing selected.
Solid plain_solid(const DiagramInput& input, ColliderId id, bool show_hidden) {
    const Palette& palette = input.palette;
    const World& world = input.simulation.world();
    const Object& object = input.scene().objects[id];
    const bool removed = world.removed(id);
    Solid solid{object.shape, removed ? object.pose() : world.collider(id).pose,
                object.one_way          ? palette.one_way
                : object.motion.moves() ? palette.moving
                                        : palette.solid};
    for (const FeatureDrawing& feature : feature_drawings())
        if (feature.style_object != nullptr) feature.style_object(input, id, solid);
    if (object.hidden || removed) solid.color.a = show_hidden ? 0.25F : 0;
    return solid;
}

/// The objects that a run has moved or switched.
std::vector<std::size_t> unsettled_objects(const DiagramInput& input) {
    std::vector<std::size_t> objects;
    for (const LooseEntry& entry : input.simulation.world().data().loose)
        objects.push_back(entry.id);
    for (const DynamicObject& switched : input.frame().hazard.objects)
        objects.push_back(switched.object);
    return objects;
}

/// False if the diagram is better made without one.
bool has_backdrop(const DiagramInput& input, bool show_hidden) {
    const std::size_t count = input.scene().objects.size();
    if (input.memory == nullptr || count <= most_measured_exactly) return false;
    BackdropMemory& memory = *input.memory;
    if (const std::tuple key(input.layout, input.palette.dark, show_hidden); key != memory.key)
        memory = {key};
    if (memory.backdrop) return true;
    // It costs more than a diagram, so none is made for an edit that may be one of a stream.
    constexpr int least_uses = 3;
    if (++memory.uses < least_uses) return false;
    std::vector<Solid> solids;
    solids.reserve(count);
    Diagram covered;
    for (ColliderId id = 0; id < count; ++id)
        if (const Solid& solid = solids.emplace_back(plain_solid(input, id, show_hidden)); solid.color.a > 0)
            covered.cover(framing_bounds(solid, true));
    memory.backdrop = make_backdrop(std::move(solids));
    memory.extent = covered.extent;
    memory.unsettled = unsettled_objects(input);
    return true;
}

} // namespace

Aabb framing_bounds(const Solid& solid, bool roughly) {
    const Shape& shape = solid.shape;
    if (shape.kind == ShapeKind::mesh && shape.mesh && (roughly || shape.mesh->vertices.size() > 2000)) {
        const Aabb box = mesh_box(shape);
        return bounds(Shape::make_box(box.max - box.min),
                      {solid.pose.to_world((box.min + box.max) / 2.0), solid.pose.rotation});
    }
    if (!roughly || (shape.kind != ShapeKind::box && !is_round(shape))) return bounds(shape, solid.pose);
    const double reach = shape_reach(shape);
    return {solid.pose.position - reach, solid.pose.position + reach};
}

void add_object_solids(const DiagramInput& input, Diagram& diagram) {
    const std::vector<Object>& objects = input.scene().objects;
    const bool show_hidden = input.overlays.on("hidden");
    const auto solid_of = [&](std::size_t index) {
        Solid solid = plain_solid(input, static_cast<ColliderId>(index), show_hidden);
        if (input.selection.contains(objects[index].id)) {
            solid.color.a = std::max(solid.color.a, 0.25F);
            solid.outline = input.palette.selection;
        } else if (!input.hovered.empty() && objects[index].id == input.hovered) {
            solid.outline = input.palette.text;
        }
        if (solid.color.a > 0) diagram.cover(framing_bounds(solid, objects.size() > most_measured_exactly));
        return solid;
    };
    if (!has_backdrop(input, show_hidden)) {
        diagram.solids.reserve(objects.size() + input.scene().movers.size() + 16);
        for (std::size_t index = 0; index < objects.size(); ++index)
            diagram.solids.push_back(solid_of(index));
        return;
    }
    diagram.solids = Solids(input.memory->backdrop);
    diagram.extent = input.memory->extent;
    for (const auto& indices : {input.memory->unsettled, unsettled_objects(input), input.singled_out})
        for (const std::size_t index : indices)
            diagram.solids[index] = solid_of(index);
}

} // namespace pushback
