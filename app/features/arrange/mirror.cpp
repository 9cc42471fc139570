#include "app/features/arrange/mirror.hpp"

#include "app/editor/items/item_parts.hpp"
#include "core/scene/import/mesh_loader.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// In a plane through the origin. Subtracting from zero never leaves a -0 in the file.
struct Reflection {
    int axis = 0;

    void point(Vec3& vector) const { vector[axis] = 0 - vector[axis]; }
    /// A spin, or the angles of a rotation. Only a turn about the plane's normal keeps its sense.
    void turn(Vec3& degrees) const {
        degrees = Vec3(0) - degrees;
        point(degrees);
    }
};

/// A rotation cannot reflect, so the shape is reflected in its own frame. Returns along which of its axes.
int mirror_shape(Object& object, const Reflection& flip, MeshLoader& meshes) {
    Shape& shape = object.shape;
    switch (shape.kind) {
    case ShapeKind::sphere:
    case ShapeKind::capsule:
    case ShapeKind::box:
        break;
    case ShapeKind::stairs:
    case ShapeKind::ramp:
        return 2; // they are the same on both sides
    case ShapeKind::wall:
        for (Vec3* end : {&shape.from, &shape.to}) {
            if (flip.axis == 1) end->y = tidy(end->y + shape.height); // its top becomes its foot
            flip.point(*end);
        }
        break;
    case ShapeKind::floor:
    case ShapeKind::hull:
        for (Vec3& point : shape.points)
            flip.point(point);
        break;
    case ShapeKind::mesh:
        meshes.mirror(object);
        return 0;
    }
    return flip.axis;
}

void mirror_object(Object& object, const Reflection& flip, MeshLoader& meshes) {
    // Reflections along two axes differ by half a turn about the third.
    if (const int own = mirror_shape(object, flip, meshes); own != flip.axis) {
        Vec3 half_turn(0);
        half_turn[3 - own - flip.axis] = 180;
        object.rotation =
            tidy(degrees_from_rotation(object.pose().rotation * rotation_from_degrees(half_turn)));
    }
    flip.point(object.motion.velocity);
    flip.turn(object.motion.spin);
    for (ObjectChange& change : object.hazard.changes)
        flip.point(change.by);
}

void mirror_input(std::vector<InputKey>& input, const Reflection& flip) {
    for (InputKey& key : input) {
        if (key.velocity) flip.point(*key.velocity);
        if (key.stick) (*key.stick)[flip.axis / 2] = 0 - (*key.stick)[flip.axis / 2];
    }
}

/// A mover stays upright, so a level mirror changes only its place.
void mirror_mover(Mover& mover, const Reflection& flip, double middle) {
    for (Take& take : mover.takes)
        take.start[flip.axis] = tidy(2 * middle - take.start[flip.axis]);
    if (flip.axis == 1) return;
    mirror_input(mover.input, flip);
    for (Take& take : mover.takes)
        mirror_input(take.input, flip);
    MoverHazard& hazard = mover.hazard;
    hazard.facing = std::remainder((flip.axis == 0 ? 0 : 180) - hazard.facing, 360);
    hazard.turn = 0 - hazard.turn;
    const Reflection sideways{0};
    for (Sight& sight : hazard.sights)
        sideways.point(sight.eye);
    for (Attack& attack : hazard.attacks) {
        sideways.point(attack.position);
        sideways.point(attack.thrust);
        sideways.turn(attack.rotation);
    }
}

void mirror_item(const Registry& registry, Scene& scene, const ItemRef& item, int axis, double middle,
                 MeshLoader& meshes) {
    const Reflection flip{axis};
    each_value(item_record(item), item_data(scene, item), [&](const Field& field, void* value) {
        if (field.use == FieldUse::world_point) flip.point(*static_cast<Vec3*>(value));
    });
    if (const Field* rotation = item_record(item).find("rotation", item_data(scene, item)))
        flip.turn(*static_cast<Vec3*>(rotation->at(item_data(scene, item))));
    Vec3 by(0);
    by[axis] = 2 * middle;
    if (item.list == "objects") mirror_object(scene.objects[item.index], flip, meshes);
    if (item.list == "movers") mirror_mover(scene.movers[item.index], flip, middle);
    if (item.list == "probes") flip.point(scene.hazard.probes[item.index].move);
    if (item.list == "zones" && axis == 1) by.y -= scene.hazard.zones[item.index].height;
    if (item.list == "traps")
        for (TrapAction& action : scene.hazard.traps[item.index].actions)
            flip.point(action.by);
    move_item(registry, scene, item, by);
}

} // namespace

void mirror_items(const Registry& registry, Scene& scene, std::span<const ItemRef> items, int axis,
                  double middle) {
    MeshLoader meshes({});
    for (const ItemRef& item : items)
        mirror_item(registry, scene, item, axis, middle, meshes);
}

} // namespace pushback
