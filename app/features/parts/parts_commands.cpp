// The commands for a mesh's parts, and the light on the one that is picked.
#include "app/diagram/scene/scene_diagram.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/parts/part_editing.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/features/features.hpp"
#include "app/features/parts/parts_section.hpp"
#include "app/text/language.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Kept between pictures, so that its triangles go to the graphics card once.
struct LitPart {
    std::weak_ptr<const TriangleMesh> whole;
    std::size_t part = 0;
    Shape shape;
    Aabb box;
};

void draw_lit_part(const Editor& editor, Diagram& diagram, LitPart& lit) {
    const Scene& scene = editor.scene();
    const std::optional<PartRef> part = picked_part(editor);
    if (!part || part->object >= diagram.solids.size()) return;
    const MeshPointer& whole = whole_mesh(scene.objects[part->object].shape.mesh);
    if (lit.whole.lock() != whole || lit.part != part->part) {
        const Shape shape = part_shape(scene, *part);
        lit = {whole, part->part, shape, bounds(shape, {})};
    }
    const bool out = part_is_out(scene, *part);
    const Color color = diagram.palette.selection;
    // The rest of the object gives up its outline, or the part would not stand out.
    diagram.solids[part->object].outline = no_color;
    const Pose pose = diagram.solids[part->object].pose;
    diagram.solids.push_back({lit.shape, pose, color.faded(out ? 0.12F : 0.5F), color});
    const Vec3 middle = (lit.box.min + lit.box.max) / 2.0;
    const std::string& name = editor.picked_part.name;
    diagram.label(pose.to_world({middle.x, lit.box.max.y, middle.z}),
                  out ? tr(Phrase{"{0}, left out", {name}}) : name, color, 8);
}

std::optional<Picked> clicked_part(const Editor& editor, const Pointer& pointer) {
    const std::optional<Picked> picked = pick_surface(editor, pointer);
    return part_under(editor, picked) && pickable(editor.scene(), picked.value_or(Picked()).item)
               ? picked
               : std::nullopt;
}

void leave_out_by_clicks(Editor& editor) {
    start_pointing(editor, {.hint = "Click each part to leave out. Esc finishes.",
                            .aim =
                                [](const Editor& e, const Pointer& pointer) {
                                    const std::optional<Picked> picked = clicked_part(e, pointer);
                                    return picked ? std::optional(picked->point) : std::nullopt;
                                },
                            .take =
                                [](Editor& e, const Pointer& pointer) {
                                    if (const auto part = part_under(e, clicked_part(e, pointer))) {
                                        pick_part(e, *part);
                                        toggle_part(e, *part);
                                    }
                                    leave_out_by_clicks(e);
                                }});
}

bool has_named_parts(const Editor& editor) {
    return std::ranges::any_of(editor.scene().objects, [](const Object& object) {
        return object.shape.mesh && object.shape.mesh->parts.size() > 1;
    });
}

PartRows rows_of_parts() {
    return {.count =
                [](const Editor& e, std::size_t object) {
                    const std::size_t count = parts_of(e.scene(), {"objects", object}).size();
                    return count > 1 ? count : 0;
                },
            .row =
                [](const Editor& e, std::size_t object, std::size_t index) {
                    const PartRef part{object, index};
                    return PartRows::Row{parts_of(e.scene(), {"objects", object})[index].name,
                                         part_is_out(e.scene(), part), picked_part(e) == part};
                },
            .click = [](Editor& e, std::size_t object, std::size_t part) { pick_part(e, {object, part}); },
            .toggle = [](Editor& e, std::size_t object, std::size_t part) { toggle_part(e, {object, part}); },
            .toggle_name = "Leave out or put back"};
}

} // namespace

void add_mesh_parts(Registry& registry) {
    registry.panels.part_rows = rows_of_parts();
    registry.commands.add({.id = "parts.toggle",
                           .menu = "Edit/Parts",
                           .label = "Leave out the part",
                           .shortcut = "X",
                           .run =
                               [](Editor& e) {
                                   if (const auto part = picked_part(e)) toggle_part(e, *part);
                               },
                           .enabled = [](const Editor& e) { return picked_part(e).has_value(); },
                           .checked =
                               [](const Editor& e) {
                                   const std::optional<PartRef> part = picked_part(e);
                                   return part && part_is_out(e.scene(), *part);
                               },
                           .help = "Takes the picked part of a model out of the level, or puts it back."});
    registry.commands.add({.id = "parts.click",
                           .menu = "Edit/Parts",
                           .label = "Leave out parts by clicking",
                           .shortcut = "Shift+X",
                           .run = leave_out_by_clicks,
                           .enabled = has_named_parts,
                           .help = "Each part of a model that you then click is taken out of the level.",
                           .icon = icon::select});
    registry.drawings.emplace_back(
        [lit = std::make_shared<LitPart>()](const Editor& editor, Diagram& diagram) {
            draw_lit_part(editor, diagram, *lit);
        });
    registry.panels.inspector_sections.emplace_back(PartsSection());
}

} // namespace pushback
