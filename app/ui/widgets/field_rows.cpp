#include "app/ui/widgets/field_rows.hpp"

#include "app/editor/commands/icons.hpp"
#include "app/editor/items/new_values.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

constexpr int rows_per_page = 12;

/// Lifts a change of one value to a change of the struct that holds it.
FieldEdit edit_within(const Field& field, std::size_t index, FieldEdit edit) {
    if (!edit) return {};
    return [&field, index, edit = std::move(edit)](void* owner) {
        if (field.applies(owner) && index < field.size(owner)) edit(field.at(owner, index));
    };
}

FieldEdit erase_from(const Field& field, std::size_t index) {
    return [&field, index](void* owner) {
        if (field.applies(owner) && index < field.size(owner)) field.erase(owner, index);
    };
}

FieldEdit append_to(const Editor& editor, const Field& field) {
    return [&editor, &field](void* owner) {
        if (field.applies(owner)) append_value(editor, field, owner);
    };
}

/// A heading that folds. A button may be put over its right end.
bool fold_header(const char* id, const std::string& title, const char* help, bool open_at_first, bool bold) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID(id);
    bool open = storage.GetBool(key, open_at_first);
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight());
    if (compat::overlappable([&] { return ImGui::InvisibleButton(id, size); })) open = !open;
    // Once open it stays so, though the value that opened it goes back to its default.
    if (open || ImGui::IsItemDeactivated()) storage.SetBool(key, open);
    name_widget(id, open ? "open" : "closed");
    tooltip(tr(help));
    const Color fill = theme().raised.faded(ImGui::IsItemHovered() ? 1 : bold ? 0.65F : 0);
    ImGui::GetWindowDrawList()->AddRectFilled(min, {min.x + size.x, min.y + size.y}, packed(fill),
                                              ImGui::GetStyle().FrameRounding);
    const float top = min.y + ImGui::GetStyle().FramePadding.y;
    draw_clipped_text({min.x, top}, min.x + em(3), theme().muted,
                      open ? icon::caret_down : icon::caret_right);
    push_text_style(bold ? TextStyle::bold : TextStyle::normal);
    draw_clipped_text({min.x + em(1.1F), top}, min.x + size.x - size.y, bold ? theme().text : theme().muted,
                      title);
    ImGui::PopFont();
    return open;
}

/// A button over the right end of the last row.
bool row_end_button(const char* glyph, const char* name, const Field& field, bool enabled) {
    const float right = ImGui::GetItemRectMax().x;
    ImGui::SameLine();
    ImGui::SetCursorScreenPos({right - ImGui::GetFrameHeight(), ImGui::GetCursorScreenPos().y});
    const bool pressed = icon_button(glyph, name, false, enabled);
    if (ui_context().naming) name_widget(std::string(field.label) + "/" + name);
    return pressed;
}

/// The first index of the page of a long list that is shown.
std::size_t list_page(std::size_t count) {
    if (count <= rows_per_page) return 0;
    int& first = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("page"));
    const int last_page = static_cast<int>(count - 1) / rows_per_page * rows_per_page;
    if (icon_button(icon::left, "Earlier", false, first > 0)) first -= rows_per_page;
    ImGui::SameLine();
    if (icon_button(icon::right, "Later", false, first < last_page)) first += rows_per_page;
    ImGui::SameLine();
    if (icon_button(icon::last, "Last")) first = last_page;
    first = std::clamp(first, 0, last_page);
    ImGui::SameLine();
    muted_text(fmt::format("{}\u2013{} / {}", first + 1, std::min<std::size_t>(first + rows_per_page, count),
                           count));
    return first;
}

struct RecordRows {
    const Editor& editor;
    std::function<bool(const Field&)> skip;
    Overrides overrides;

    bool listed(const Field& field, const void* owner) const {
        if (!field.applies(owner) || !field.shown(owner) || (skip && skip(field))) return false;
        if (field.kind != FieldKind::record || field.holder != Holder::single) return true;
        return std::ranges::any_of(field.record->fields,
                                   [&](const Field& inner) { return listed(inner, field.at(owner)); });
    }

    FieldEdit element(const Field& field, const void* owner, std::size_t index) const {
        const bool removable = field.size(owner) > field.fewest;
        const std::string number = std::to_string(index + 1);
        if (field.kind != FieldKind::record) {
            ImGui::AlignTextToFramePadding();
            ImGui::TextDisabled("%s", number.c_str());
            ImGui::SameLine(0, std::max(em(1.6F) - ImGui::GetItemRectSize().x, em(0.3F)));
            ImGui::SetNextItemWidth(-ImGui::GetFrameHeight());
            const FieldEdit edit =
                edit_within(field, index, edit_value(editor, field, field.at(owner, index)));
            ImGui::SameLine(0, 0);
            return icon_button(icon::close, "Remove", false, removable) ? erase_from(field, index) : edit;
        }
        const bool open = fold_header(field.record->label, tr(field.record->label) + (" " + number), "",
                                      field.size(owner) <= 3, false);
        const bool removed = row_end_button(icon::close, "Remove", field, removable);
        FieldEdit edit;
        if (open) {
            ImGui::Indent();
            edit = edit_within(field, index, record(*field.record, field.at(owner, index)));
            ImGui::Unindent();
        }
        return removed ? erase_from(field, index) : edit;
    }

    FieldEdit list(const Field& field, const void* owner) const {
        const std::size_t count = field.size(owner);
        const std::string title =
            count > 0 ? fmt::format("{} ({})", tr(field.label), count) : tr(field.label);
        const bool open =
            fold_header(field.label, title, field.help, count > 0, field.kind == FieldKind::record);
        FieldEdit edit;
        if (row_end_button(icon::plus, "Add", field, count < field.most)) {
            ImGui::GetStateStorage()->SetBool(ImGui::GetID(field.label), true);
            edit = append_to(editor, field);
        }
        if (!open) return edit;
        const std::size_t first = list_page(count);
        for (std::size_t i = first; i < std::min(count, first + rows_per_page); ++i) {
            ImGui::PushID(static_cast<int>(i));
            if (FieldEdit changed = element(field, owner, i)) edit = std::move(changed);
            ImGui::PopID();
        }
        return edit;
    }

    FieldEdit optional(const Field& field, const void* owner) const {
        row_label(field.label, field.help);
        if (field.size(owner) == 0) {
            ImGui::PushStyleColor(ImGuiCol_Text, im_color(theme().muted));
            const bool set = flat_button(field.label, nullptr, tr("not set"), false);
            ImGui::PopStyleColor();
            tooltip(tr("Click to give it a value"));
            return set ? append_to(editor, field) : FieldEdit();
        }
        FieldEdit edit;
        if (field.kind != FieldKind::record) {
            ImGui::SetNextItemWidth(-ImGui::GetFrameHeight());
            edit = edit_value(editor, field, field.at(owner));
            ImGui::SameLine(0, 0);
        }
        const bool cleared = icon_button(icon::close, "Clear");
        if (field.kind == FieldKind::record) {
            ImGui::Indent();
            edit = record(*field.record, field.at(owner));
            ImGui::Unindent();
        }
        return cleared ? erase_from(field, 0) : edit_within(field, 0, edit);
    }

    FieldEdit overriding(const Field& field, const void* owner) const {
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const float height = ImGui::GetFrameHeight();
        ImGui::GetWindowDrawList()->AddRectFilled(
            {at.x - em(0.1F), at.y}, {at.x + ImGui::GetContentRegionAvail().x, at.y + height},
            packed(theme().accent.faded(0.25F)), ImGui::GetStyle().FrameRounding);
        row_label(field.label, field.help);
        ImGui::SetNextItemWidth(-height);
        FieldEdit edit = edit_within(field, 0, edit_value(editor, field, field.at(owner)));
        ImGui::SameLine(0, 0);
        if (icon_button(icon::undo, "Take the profile's value")) overrides.revert(field);
        name_widget(std::string(field.label) + "/Revert");
        return edit;
    }

    FieldEdit single(const Field& field, const void* owner) const {
        if (overrides.marked && overrides.marked(field)) return overriding(field, owner);
        if (field.kind != FieldKind::record) {
            row_label(field.label, field.help);
            if (field.use == FieldUse::prose) ImGui::NewLine();
            return edit_within(field, 0, edit_value(editor, field, field.at(owner)));
        }
        const bool central = field.record == &solver_record() || field.record == &settings_record();
        const bool in_use = central || std::ranges::any_of(field.record->fields, [&](const Field& inner) {
                                return !inner.same(field.at(owner), field.record->defaults.get());
                            });
        if (!fold_header(field.label, tr(field.label), field.help, in_use && !field.rarely_used, true))
            return {};
        return edit_within(field, 0, record(*field.record, field.at(owner)));
    }

    FieldEdit any(const Field& field, const void* owner) const {
        ImGui::PushID(field.key);
        FieldEdit edit = field.holder == Holder::list       ? list(field, owner)
                         : field.holder == Holder::optional ? optional(field, owner)
                                                            : single(field, owner);
        ImGui::PopID();
        return edit;
    }

    /// The plain fields come first, then each section and the rarely used ones under a fold.
    FieldEdit record(const Record& described, const void* owner) const {
        std::vector<std::pair<std::string_view, std::vector<const Field*>>> groups{{"", {}}};
        for (const Field& field : described.fields) {
            if (!listed(field, owner)) continue;
            const std::string_view section = *field.section != '\0' ? field.section
                                             : field.rarely_used    ? "More"
                                                                    : "";
            auto group =
                std::ranges::find_if(groups, [&](const auto& other) { return other.first == section; });
            if (group == groups.end()) group = groups.insert(group, {section, {}});
            group->second.push_back(&field);
        }
        FieldEdit edit;
        for (const auto& [section, fields] : groups) {
            const bool in_use = std::ranges::any_of(fields, [&](const Field* field) {
                return field->needed || !field->same(owner, described.defaults.get());
            });
            const std::string name(section);
            if (!name.empty() && !fold_header(name.c_str(), tr(name.c_str()), "", in_use, name != "More"))
                continue;
            for (const Field* field : fields)
                if (FieldEdit changed = any(*field, owner)) edit = std::move(changed);
        }
        return edit;
    }
};

} // namespace

FieldEdit edit_record(const Editor& editor, const Record& record, const void* owner,
                      const std::function<bool(const Field&)>& skip, const Overrides& overrides) {
    return RecordRows{editor, skip, overrides}.record(record, owner);
}

bool record_rows(const Editor& editor, const Record& record, void* owner) {
    const FieldEdit edit = edit_record(editor, record, owner);
    if (edit) edit(owner);
    return static_cast<bool>(edit);
}

} // namespace pushback
