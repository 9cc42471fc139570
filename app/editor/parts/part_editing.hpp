// Picking the named parts of a mesh, and leaving them out.
#pragma once

#include "app/editor/tools/picking.hpp"
#include "core/scene/parts/mesh_parts.hpp"

namespace pushback {

struct PartRef {
    std::size_t object = 0;
    std::size_t part = 0;

    bool operator==(const PartRef&) const = default;
};

/// With those that are left out. Empty for any other item than a mesh with names.
std::span<const MeshPart> parts_of(const Scene& scene, const ItemRef& item);
bool part_is_out(const Scene& scene, const PartRef& part);
/// In its object's frame, whether it is left out or not.
Shape part_shape(const Scene& scene, const PartRef& part);

std::optional<PartRef> part_under(const Editor& editor, const std::optional<Picked>& picked);
std::optional<PartRef> picked_part(const Editor& editor);
/// After a click has selected what it hit.
void pick_part_at(Editor& editor, const std::optional<Picked>& picked);
/// Selects its object too.
void pick_part(Editor& editor, const PartRef& part);
/// In the frame shown.
Aabb part_bounds(const Editor& editor, const PartRef& part);

/// Each is one undo. Leaving out every part is refused, with a notice.
void set_leave_out(Editor& editor, std::size_t object, const std::vector<std::string>& patterns);
void toggle_part(Editor& editor, const PartRef& part);

} // namespace pushback
