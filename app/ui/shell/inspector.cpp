#include "app/editor/document/checked_edit.hpp"
#include "app/editor/items/item_changes.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/field_rows.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include "core/scene/character/profiles.hpp"
#include "core/scene/character/timing.hpp"
#include "core/scene/import/mesh_loader.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

/// Changes that the scene cannot take yet, such as the first of two corners that tilt a floor. They stay in
/// the inspector until more changes make them sound.
struct InspectorDraft {
    std::shared_ptr<const Scene> scene;
    std::string fault;
    std::uint64_t revision = 0;
    std::vector<ItemRef> selection;
};

struct Inspector {
    InspectorDraft draft;
    std::shared_ptr<const Scene> before_drag;
};

/// A new rate keeps the scene's timing. Frames are scaled from where a drag began, or their rounding would
/// add up.
void edit_scene_fields(const Editor& editor, Inspector& inspector, Scene& scene, const FieldEdit& edit) {
    if (!inspector.before_drag || editor.document.merge_key() != widget_merge_key())
        inspector.before_drag = editor.document.shared();
    const double old_rate = scene.settings.rate;
    edit(&scene);
    const double rate = scene.settings.rate;
    if (rate == old_rate) return;
    scene = *inspector.before_drag;
    change_rate(scene, rate);
}

void apply_inspector_edit(Editor& editor, Inspector& inspector, const FieldEdit& edit) {
    InspectorDraft& draft = inspector.draft;
    auto next = editor.scene_pool.copy_of(draft.scene ? *draft.scene : editor.scene());
    const std::vector<ItemRef> items = editor.selection();
    const bool made = editor.attempt([&] {
        if (items.empty()) edit_scene_fields(editor, inspector, *next, edit);
        MeshLoader meshes(editor.document.folder());
        for (const ItemRef& item : items)
            if (item.list == items.back().list) change_item(*next, item, edit, meshes);
    });
    if (!made) return;
    const auto fault = try_edit(editor, "Change", next, widget_merge_key());
    draft = fault ? InspectorDraft{next, *fault, editor.document.revision(), items} : InspectorDraft{};
}

void draw_draft_fault(InspectorDraft& draft) {
    const std::string text = tr(Phrase{"Not applied yet. {0}", {draft.fault}});
    colored_text(theme().warning, text);
    name_widget("draft", text);
    if (button("Revert")) draft = {};
}

bool draw_placing_options(Editor& editor) {
    const Tools& tools = editor.tools;
    if (tools.tool != Tool::place) return false;
    const Placeable& placeable = editor.registry.placeables[tools.placing];
    heading(placeable.label.c_str());
    muted_text(tr(placeable.help.c_str()));
    if (const Record* sizes = build_sizes_record(placeable.id))
        record_rows(editor, *sizes, &editor.build_sizes);
    return true;
}

FieldEdit draw_inspected_fields(Editor& editor, const Scene& scene) {
    const std::vector<ItemRef>& items = editor.selection();
    const ItemRef item = items.empty() ? ItemRef() : items.back();
    bool placed = false;
    if (items.size() > 1) {
        for (const auto& section : editor.registry.panels.selection_sections)
            placed |= section(editor);
        const auto alike = std::ranges::count(items, item.list, &ItemRef::list);
        muted_text(tr(Phrase{"{0} selected. A change here goes to {1} of them.",
                             {std::to_string(items.size()), std::to_string(alike)}}));
    } else {
        const std::uint64_t revision = editor.document.revision();
        for (const auto& section : editor.registry.panels.inspector_sections)
            if (revision == editor.document.revision()) section(editor, item);
    }
    if (item.list.empty())
        return edit_record(editor, scene_record(), &scene, [&](const Field& field) {
            const bool solid_only =
                &field == settings_record().find("gravity") || &field == settings_record().find("culling");
            return (solid_only && !is_3d(editor)) ||
                   std::ranges::count(item_lists(), &field, &ItemList::field) > 0;
        });
    if (!item_exists(scene, item)) return {};
    ImGui::PushID(item.list.c_str());
    const Field* id = items.size() > 1 ? item_record(item).id_field() : nullptr;
    std::vector<ItemRef> movers;
    if (item.list == "movers")
        std::ranges::copy_if(items, std::back_inserter(movers),
                             [](const ItemRef& each) { return each.list == "movers"; });
    const auto unread = [&](const Field& field) {
        return item.list == "movers" && std::ranges::all_of(movers, [&](const ItemRef& each) {
                   return mover_ignores(scene.movers[each.index], field);
               });
    };
    FieldEdit reverted;
    Overrides marks;
    if (item.list == "movers" && scene.movers[item.index].profile.values) {
        marks.marked = [&mover = scene.movers[item.index]](const Field& field) {
            const SharedKey* key = find_shared_key(field);
            return key != nullptr && gives(*mover.profile.values, *key) && overrides(mover, *key);
        };
        marks.revert = [&](const Field& field) {
            reverted = [key = find_shared_key(field)](void* mover) {
                revert(*static_cast<Mover*>(mover), *key);
            };
        };
    }
    const FieldEdit edit = edit_record(
        editor, item_record(item), item_data(scene, item),
        [&](const Field& field) {
            const std::string_view key = field.key;
            return &field == id || (placed && (key == "position" || key == "rotation")) || unread(field);
        },
        marks);
    ImGui::PopID();
    return reverted ? reverted : edit;
}

void draw_inspector(Editor& editor, Inspector& inspector) {
    InspectorDraft& draft = inspector.draft;
    if (draw_placing_options(editor)) return;

    if (draft.revision != editor.document.revision() || draft.selection != editor.selection()) draft = {};

    // The fault goes below the fields, so that they do not move under a drag when it comes and goes.
    const float room = ImGui::GetContentRegionAvail().x;
    const float foot = draft.scene ? ImGui::CalcTextSize(wrapped(draft.fault, room).c_str()).y + em(3.2F) : 0;
    ImGui::BeginChild(editor.selection().empty() ? "scene" : editor.selection().back().list.c_str(),
                      {0, -foot});
    name_area("inspector", ImGui::GetWindowPos(),
              {ImGui::GetWindowPos().x + room, ImGui::GetWindowPos().y + ImGui::GetWindowHeight()});
    const std::shared_ptr<const Scene> shown = draft.scene ? draft.scene : editor.document.shared();
    const FieldEdit edit = draw_inspected_fields(editor, *shown);
    ImGui::EndChild();
    if (draft.scene) draw_draft_fault(draft);
    if (edit) apply_inspector_edit(editor, inspector, edit);
}

} // namespace

PanelDraw make_inspector() {
    return [inspector = Inspector()](Editor& editor) mutable { draw_inspector(editor, inspector); };
}

} // namespace pushback
