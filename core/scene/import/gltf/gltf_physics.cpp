#include "core/scene/import/gltf/gltf_physics.hpp"

#include "core/geometry/maths/maths.hpp"
#include "core/geometry/triangles.hpp"
#include "core/scene/fields/fields.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pushback {
namespace {

/// The flat sides are within 0.5% of the radius.
constexpr int cylinder_sides = 32;
constexpr int hull_ball_sides = 16;

/// Null if the index is missing or is -1, which stands for none.
const JsonValue* listed_shape(const GltfFile& file, const JsonValue* owner, const char* key = "shape",
                              const char* extension = "OMI_physics_shape", const char* list = "shapes") {
    const JsonValue* index = owner != nullptr ? owner->find(key) : nullptr;
    if (index == nullptr || index->number == -1) return nullptr;
    const JsonValue* holder = gltf_extension(file.root(), extension);
    if (holder == nullptr || gltf_size(*index) >= gltf_items(*holder, list).size())
        fail_in_gltf(*index, std::string(extension) + " has no shape " + std::to_string(gltf_size(*index)));
    return &gltf_items(*holder, list)[gltf_size(*index)];
}

double shape_length(const JsonValue& details, const char* key, double otherwise) {
    const JsonValue* value = details.find(key);
    if (value == nullptr) return otherwise;
    if (value->type != JsonType::number || value->number < 0 || value->number > largest_number)
        fail_in_gltf(*value, in_quotes(key) + " should be a length in metres, from 0");
    return value->number;
}

GltfShape primitive_shape(const Shape& shape, const Vec3& size) {
    return {shape.kind, size, shape_triangles(shape, hull_ball_sides)};
}

/// Two discs, or two balls, `height` apart.
GltfShape tapered_shape(double height, double bottom, double top, bool round) {
    std::vector<Vec3> end;
    if (round) end = shape_triangles(Shape::make_sphere(1), hull_ball_sides).vertices;
    for (int i = 0; !round && i < cylinder_sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / cylinder_sides;
        end.emplace_back(maths::cos(angle), 0, maths::sin(angle));
    }
    std::vector<Vec3> points;
    for (const Vec3& point : end) {
        points.push_back(point * bottom - Vec3(0, height / 2, 0));
        points.push_back(point * top + Vec3(0, height / 2, 0));
    }
    return {.surface = convex_hull(points)};
}

/// `older` has one radius, and a capsule's height from tip to tip. Now it is from centre to centre.
GltfShape tall_shape(const JsonValue& details, bool round, bool older) {
    const double radius = shape_length(details, "radius", 0.5);
    const double bottom = shape_length(details, "radiusBottom", radius);
    const double top = shape_length(details, "radiusTop", radius);
    double height = shape_length(details, "height", round && !older ? 1 : 2);
    if (round && older) height = std::max(0.0, height - 2 * radius);
    if (!round || top != bottom) return tapered_shape(height, bottom, top, round);
    return primitive_shape(Shape::make_capsule(top, height + 2 * top), {2 * top, height + 2 * top, 2 * top});
}

} // namespace

GltfBody gltf_body(const GltfFile& file, const JsonValue& node, bool in_trigger) {
    GltfBody body{.holds_triggers = in_trigger};
    if (const JsonValue* own = gltf_extension(node, "OMI_physics_body")) {
        const JsonValue* motion = own->find("motion");
        const std::string type = gltf_text(motion != nullptr ? *motion : *own, "type");
        body = {.collider = listed_shape(file, own->find("collider")),
                .trigger = listed_shape(file, own->find("trigger")) != nullptr,
                .holds_triggers = type == "trigger",
                .moves = !type.empty() && type != "static" && type != "trigger"};
    }
    const JsonValue* older = listed_shape(file, gltf_extension(node, "OMI_physics_shape"));
    if (older == nullptr)
        older =
            listed_shape(file, gltf_extension(node, "OMI_collider"), "collider", "OMI_collider", "colliders");
    if (older == nullptr) return body;
    const JsonValue* flag = older->find("isTrigger");
    if (body.holds_triggers || (flag != nullptr && flag->number != 0))
        body.trigger = true;
    else
        body.collider = older;
    return body;
}

GltfShape gltf_shape(const GltfFile& file, const JsonValue& shape) {
    const std::string type = gltf_text(shape, "type");
    // The details were at first beside the type, and are now under its name.
    const JsonValue* nested = shape.find(type);
    const JsonValue& details = nested != nullptr ? *nested : shape;
    if (type == "box") {
        const std::vector<double> size = listed_numbers(details, "size", {1, 1, 1});
        if (std::ranges::min(size) < 0) fail_in_gltf(details, "a box's \"size\" should be 3 lengths, from 0");
        const Vec3 lengths(size[0], size[1], size[2]);
        return primitive_shape(Shape::make_box(lengths), lengths);
    }
    if (type == "sphere") {
        const double radius = shape_length(details, "radius", 0.5);
        return primitive_shape(Shape::make_sphere(radius), Vec3(2 * radius));
    }
    if (type == "capsule" || type == "cylinder")
        return tall_shape(details, type == "capsule", nested == nullptr || details.find("radius") != nullptr);
    if (type != "convex" && type != "hull" && type != "trimesh")
        fail_in_gltf(shape, in_quotes(type) +
                                " is not a type of physics shape. Expected box, sphere, capsule, "
                                "cylinder, convex or trimesh");
    return {.kind = type == "trimesh" ? ShapeKind::mesh : ShapeKind::hull,
            .mesh = &file.item("meshes", gltf_member(details, "mesh"))};
}

} // namespace pushback
