// The widget for each kind of value.
#include "app/editor/commands/icons.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/field_rows.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "core/text/files.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

constexpr std::size_t most_offered = 200;

NumberStyle field_number_style(const Field& field) {
    const std::string_view unit = field.units;
    const bool whole = field.whole || field.kind == FieldKind::integer;
    const double step = whole || unit == "px" ? 0.2 : unit.starts_with("deg") ? 1 : 0.01;
    return {field.units,    field.above_low ? field.low + 1e-3 : field.low,
            field.high,     whole,
            step,           field.soft_low,
            field.soft_high};
}

FieldEdit set_field_number(const Field& field, double number, int component = 0) {
    return [&field, number, component](void* value) { field.set_number(value, number, component); };
}

FieldEdit set_field_text(const Field& field, std::string text) {
    return [&field, text = std::move(text)](void* value) { field.set_text(value, text); };
}

FieldEdit edit_numbers(const Field& field, const void* value) {
    const int count = field.components;
    const float gap = em(0.2F);
    const float width =
        (ImGui::CalcItemWidth() - gap * static_cast<float>(count - 1)) / static_cast<float>(count);
    const bool axes = field.kind == FieldKind::vector && (count == 3 || field.use == FieldUse::world_point);
    FieldEdit edit;
    for (int i = 0; i < count; ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        NumberStyle style = field_number_style(field);
        if (axes) style.stripe = packed(theme().axes[i % 3]);
        const std::string name = count == 1 ? field.label
                                            : std::string(field.label) + "." +
                                                  (axes ? std::string(1, "xyz"[i % 3]) : std::to_string(i));
        double number = field.number(value, i);
        ImGui::SetNextItemWidth(width);
        if (!number_input(name.c_str(), number, style)) continue;
        edit = set_field_number(field, number, i);
        if (field.kind != FieldKind::range) continue;
        // One end of a range pushes the other before it.
        edit = [&field, number, i](void* range) {
            const double other = field.number(range, 1 - i);
            field.set_number(range, number, i);
            field.set_number(range, i == 0 ? std::max(other, number) : std::min(other, number), 1 - i);
        };
    }
    return edit;
}

FieldEdit edit_set(const Field& field, unsigned bits) {
    FieldEdit edit;
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < field.choices.size(); ++i) {
        bool on = (bits >> i & 1U) != 0;
        if (ImGui::Checkbox(field.choices[i], &on)) edit = set_field_number(field, bits ^ 1U << i);
        name_widget(std::string(field.label) + "/" + field.choices[i], on ? "on" : "off");
    }
    ImGui::EndGroup();
    return edit;
}

std::vector<std::string> offered_names(const Editor& editor, const Field& field) {
    std::vector<std::string> names(field.choices.begin(), field.choices.end());
    if (field.use != FieldUse::reference) return names;
    const auto offer = [&](const ItemRef& item) {
        const auto wanted = [&](const char* list) { return item.list == list; };
        const std::string& id = item_id(editor.scene(), item);
        if (!id.empty() && names.size() < most_offered &&
            (field.targets.empty() || std::ranges::any_of(field.targets, wanted)))
            names.push_back(id);
    };
    for (const ItemRef& item : all_items(editor.scene()))
        offer(item);
    return names;
}

FieldEdit offer_names(const Editor& editor, const Field& field, const std::string& current) {
    FieldEdit edit;
    if (icon_button(icon::caret_down, "Choose")) ImGui::OpenPopup("names");
    name_widget(std::string(field.label) + "/Choose");
    ImGui::SetNextWindowSizeConstraints({em(8), 0}, {em(30), em(20)});
    if (!ImGui::BeginPopup("names")) return edit;
    if (!field.needed && field.holder == Holder::single && ImGui::Selectable(tr("(none)"), current.empty()))
        edit = set_field_text(field, "");
    for (const std::string& name : offered_names(editor, field)) {
        if (ImGui::Selectable(name.c_str(), name == current)) edit = set_field_text(field, name);
        name_widget(std::string(field.label) + "/" + name);
    }
    ImGui::EndPopup();
    return edit;
}

FieldEdit browse_for_file(const Field& field) {
    BrowsedFile& browsed = ui_context().browsed;
    const ImGuiID row = ImGui::GetID("browse");
    if (icon_button(icon::open, "Browse")) {
        browsed = {row, std::nullopt};
        const auto chosen = [&browsed](Editor& asker, const std::filesystem::path& file) {
            browsed.name = file_name_from(asker.document.folder(), file);
        };
        ui_context().file_request = FileRequest{tr(field.label), FileRequest::Mode::open, {}, "", chosen};
    }
    if (browsed.row != row || !browsed.name) return {};
    return set_field_text(field, *std::exchange(browsed.name, std::nullopt));
}

/// The text box cannot wrap, so long text is shown wrapped until it is clicked.
FieldEdit edit_prose(const Field& field, std::string text) {
    ImGui::PushID(field.label);
    const ImGuiID box = ImGui::GetID("##text");
    ImGui::PopID();
    UiContext& context = ui_context();
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    if (context.focus_next == box) storage.SetInt(box, ImGui::GetFrameCount() + 3);
    if (text.empty() || context.typing.contains(box) || storage.GetInt(box) > ImGui::GetFrameCount())
        return prose_input(field.label, text, text.empty() ? 2 : 5) ? set_field_text(field, text)
                                                                    : FieldEdit();
    muted_text(text);
    name_widget(field.label, text);
    tooltip(tr("Click to edit"));
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) context.focus_next = box;
    return {};
}

FieldEdit edit_text(const Editor& editor, const Field& field, std::string text) {
    if (field.use == FieldUse::prose) return edit_prose(field, std::move(text));
    const bool offers = field.use == FieldUse::reference || !field.choices.empty();
    if (offers || field.use == FieldUse::file)
        ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - ImGui::GetFrameHeight());
    FieldEdit edit = text_input(field.label, text) ? set_field_text(field, text) : FieldEdit();
    if (!offers && field.use != FieldUse::file) return edit;
    ImGui::SameLine(0, 0);
    FieldEdit chosen = offers ? offer_names(editor, field, text) : browse_for_file(field);
    return chosen ? chosen : edit;
}

} // namespace

FieldEdit edit_value(const Editor& editor, const Field& field, const void* value) {
    switch (field.kind) {
    case FieldKind::flag: {
        bool on = field.number(value) != 0;
        const bool changed = ImGui::Checkbox("##flag", &on);
        name_widget(field.label, on ? "on" : "off");
        return changed ? set_field_number(field, on ? 1 : 0) : FieldEdit();
    }
    case FieldKind::choice: {
        auto index = static_cast<int>(field.number(value));
        return choice_input(field.label, index, field.choices) ? set_field_number(field, index) : FieldEdit();
    }
    case FieldKind::set:
        return edit_set(field, static_cast<unsigned>(field.number(value)));
    case FieldKind::text:
    case FieldKind::json:
        return edit_text(editor, field, field.text(value));
    case FieldKind::mesh: {
        const auto& mesh = *static_cast<const std::shared_ptr<const TriangleMesh>*>(value);
        ImGui::AlignTextToFramePadding();
        muted_text(tr(Phrase{"{0} triangles", {std::to_string(mesh ? mesh->triangles.size() : 0)}}));
        return {};
    }
    case FieldKind::record:
        return {};
    default:
        return edit_numbers(field, value);
    }
}

} // namespace pushback
