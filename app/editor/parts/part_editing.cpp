#include "app/editor/parts/part_editing.hpp"

#include "app/text/language.hpp"
#include "core/scene/parts/part_patterns.hpp"

#include <algorithm>

namespace pushback {

std::span<const MeshPart> parts_of(const Scene& scene, const ItemRef& item) {
    if (item.list != "objects" || item.index >= scene.objects.size()) return {};
    const Shape& shape = scene.objects[item.index].shape;
    if (shape.kind != ShapeKind::mesh || !shape.mesh) return {};
    return shape.mesh->parts;
}

bool part_is_out(const Scene& scene, const PartRef& part) {
    const TriangleMesh& mesh = *scene.objects[part.object].shape.mesh;
    return mesh.whole && part_triangles(mesh, part.part).empty();
}

Shape part_shape(const Scene& scene, const PartRef& part) {
    const TriangleMesh& whole = *whole_mesh(scene.objects[part.object].shape.mesh);
    TriangleMesh alone;
    append_triangles(alone, whole.vertices, part_triangles(whole, part.part));
    return Shape::make_mesh(std::move(alone));
}

std::optional<PartRef> part_under(const Editor& editor, const std::optional<Picked>& picked) {
    if (!picked || parts_of(editor.scene(), picked->item).empty()) return std::nullopt;
    const TriangleMesh& mesh = *editor.scene().objects[picked->item.index].shape.mesh;
    const MeshPart* part = part_at(mesh, picked->triangle);
    if (part == nullptr) return std::nullopt;
    return PartRef{picked->item.index, static_cast<std::size_t>(part - mesh.parts.data())};
}

std::optional<PartRef> picked_part(const Editor& editor) {
    if (editor.selection().size() != 1) return std::nullopt;
    const ItemRef& item = editor.selection()[0];
    const std::span<const MeshPart> parts = parts_of(editor.scene(), item);
    if (parts.empty() || item_id(editor.scene(), item) != editor.picked_part.object) return std::nullopt;
    const auto part = std::ranges::find(parts, editor.picked_part.name, &MeshPart::name);
    if (part == parts.end()) return std::nullopt;
    return PartRef{item.index, static_cast<std::size_t>(part - parts.begin())};
}

void pick_part_at(Editor& editor, const std::optional<Picked>& picked) {

    const std::optional<PartRef> part = part_under(editor, picked);
    // Of a mesh with one part, the part is the object.
    if (part && editor.selection() == std::vector<ItemRef>{{"objects", part->object}} &&
        parts_of(editor.scene(), editor.selection()[0]).size() > 1)
        pick_part(editor, *part);
}

void pick_part(Editor& editor, const PartRef& part) {
    editor.select({{"objects", part.object}});
    const Object& object = editor.scene().objects[part.object];
    editor.picked_part = {object.id, object.shape.mesh->parts[part.part].name};
}

Aabb part_bounds(const Editor& editor, const PartRef& part) {
    return bounds(part_shape(editor.scene(), part), shown_shapes(editor, {"objects", part.object})[0].pose);
}

void set_leave_out(Editor& editor, std::size_t object, const std::vector<std::string>& patterns) {
    MeshPointer mesh;
    try {
        mesh = without_parts(editor.scene().objects[object].shape.mesh, patterns);
    } catch (const InputError&) {
        editor.notify(tr("That would leave out every part. Keep one, or delete the object."),
                      Notice::Tone::warning);
        return;
    }
    const bool fewer = mesh->triangles.size() < editor.scene().objects[object].shape.mesh->triangles.size();
    editor.edit(fewer ? "Leave out" : "Put back", [&](Scene& scene) {
        scene.objects[object].leave_out = patterns;
        scene.objects[object].shape.mesh = mesh;
        share_equal_meshes(scene);
    });
}

void toggle_part(Editor& editor, const PartRef& part) {
    const Object& object = editor.scene().objects[part.object];
    std::vector<std::string> patterns = object.leave_out;
    set_left_out(patterns, object.shape.mesh->parts[part.part], !part_is_out(editor.scene(), part));
    set_leave_out(editor, part.object, patterns);
}

} // namespace pushback
