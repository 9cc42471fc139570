// The extensions OMI_physics_body and OMI_physics_shape, in each of their spellings, and OMI_collider, which
// came before them. Both functions throw InputError.
#pragma once

#include "core/scene/import/gltf/gltf_file.hpp"
#include "pushback/geometry.hpp"

namespace pushback {

/// What one node says.
struct GltfBody {
    const JsonValue* collider = nullptr; ///< a solid shape
    bool trigger = false;                ///< it has a shape that is not solid
    bool holds_triggers = false;         ///< in the older spellings, the shapes below it are not solid
    bool moves = false;
};
/// `in_trigger` is its parent's `holds_triggers`.
GltfBody gltf_body(const GltfFile& file, const JsonValue& node, bool in_trigger);

struct GltfShape {
    ShapeKind kind = ShapeKind::hull;
    Vec3 size{0};                    ///< of a box, a sphere or a capsule: full lengths
    TriangleMesh surface = {};       ///< as near as flat faces come
    const JsonValue* mesh = nullptr; ///< in place of the surface
};
GltfShape gltf_shape(const GltfFile& file, const JsonValue& shape);

} // namespace pushback
