#include "app/features/parts/parts_section.hpp"

#include "app/text/language.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/scene/parts/part_patterns.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

constexpr std::size_t most_part_rows = 7;

/// Plain words are looked for anywhere in a name.
std::string pattern_of_search(const std::string& typed) {
    return typed.find_first_of("*?") == std::string::npos ? "*" + typed + "*" : typed;
}

/// `pattern` goes last, so that it decides, unless dropping its opposite is enough.
std::vector<std::string> with_pattern(const Object& object, const std::string& pattern, bool leave_out) {
    std::vector<std::string> patterns = object.leave_out;
    std::erase_if(patterns, [&](const std::string& it) { return it == pattern || it == "!" + pattern; });
    if (std::ranges::any_of(object.shape.mesh->parts, [&](const MeshPart& part) {
            return fits_part(pattern, part) && is_left_out(patterns, part) != leave_out;
        }))
        patterns.push_back(leave_out ? pattern : "!" + pattern);
    return patterns;
}

} // namespace

void PartsSection::search(const Object& object) {
    if (mesh_.lock() == object.shape.mesh && searched_ == typed_ && patterns_ == object.leave_out) return;
    mesh_ = object.shape.mesh;
    searched_ = typed_;
    patterns_ = object.leave_out;
    const std::vector<MeshPart>& parts = object.shape.mesh->parts;
    const std::string pattern = pattern_of_search(typed_);
    listed_.clear();
    left_out_ = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (fits_part(pattern, parts[i])) listed_.push_back(i);
        if (is_left_out(patterns_, parts[i])) ++left_out_;
    }
    warnings_ = unmatched_patterns(patterns_, parts);
}

std::optional<std::size_t> PartsSection::draw_rows(Editor& editor, std::size_t object) {
    const Scene& scene = editor.scene();
    const std::span<const MeshPart> parts = parts_of(scene, {"objects", object});
    const std::optional<PartRef> picked = picked_part(editor);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.1F), em(0.1F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5F), em(0.2F)});
    const float row = ImGui::GetFrameHeightWithSpacing();
    const float height = row * static_cast<float>(std::min(parts.size(), most_part_rows));
    ImGui::BeginChild("parts", {0, height});
    if (std::exchange(scrolled_to_, picked) != picked && picked)
        if (const auto place = std::ranges::find(listed_, picked->part); place != listed_.end())
            ImGui::SetScrollY(row * static_cast<float>(place - listed_.begin()) - (height - row) / 2);
    if (listed_.empty()) muted_text(tr("No part matches."));
    std::optional<std::size_t> toggled;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed_.size()), row);
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const PartRef part{object, listed_[static_cast<std::size_t>(i)]};
            const MeshPart& named = parts[part.part];
            bool solid = !part_is_out(scene, part);
            ImGui::PushID(i);
            if (ImGui::Checkbox("##solid", &solid)) toggled = part.part;
            name_widget("solid " + named.name, solid ? "on" : "off");
            ImGui::SameLine();
            const ImVec2 at = ImGui::GetCursorScreenPos();
            if (ImGui::Selectable("##part", picked == part, ImGuiSelectableFlags_AllowDoubleClick)) {
                pick_part(editor, part);
                scrolled_to_ = part;
                if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
                    editor.frame(part_bounds(editor, part));
            }
            name_widget("part " + named.name, picked == part ? "picked" : "");
            tooltip((named.path.empty() ? named.name : named.path) + "\n" + tr("Double-click to frame it."));
            draw_clipped_text({at.x, at.y + em(0.1F)}, ImGui::GetItemRectMax().x - em(0.3F),
                              solid ? theme().text : theme().muted, named.name);
            ImGui::PopID();
        }
    ImGui::EndChild();
    ImGui::PopStyleVar(2);
    return toggled;
}

void PartsSection::operator()(Editor& editor, const ItemRef& item) {
    const std::size_t count = parts_of(editor.scene(), item).size();
    if (count < 2) return;
    const Object& object = editor.scene().objects[item.index];
    search(object);
    heading("Parts");
    ImGui::SameLine();
    const std::string summary =
        left_out_ == 0
            ? std::to_string(count)
            : tr(Phrase{"{0}, of which {1} left out", {std::to_string(count), std::to_string(left_out_)}});
    muted_text(summary);
    name_widget("parts", summary);
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    text_input("Find parts", typed_, "Name, or a pattern: Grass*", true);
    ImGui::SameLine();
    command_button(editor, "parts.click");

    const std::optional<std::size_t> toggled = draw_rows(editor, item.index);
    std::optional<std::vector<std::string>> patterns;
    if (!typed_.empty()) {
        if (button("Leave these out", "Also takes later parts of the model that fit.", !listed_.empty()))
            patterns = with_pattern(object, pattern_of_search(typed_), true);
        ImGui::SameLine();
        if (button("Put these back", nullptr, !listed_.empty()))
            patterns = with_pattern(object, pattern_of_search(typed_), false);
    } else if (button("Put all back", nullptr, !object.leave_out.empty())) {
        patterns.emplace();
    }
    for (const std::string& warning : warnings_)
        colored_text(theme().warning, warning);
    ImGui::Separator();
    if (toggled) toggle_part(editor, {item.index, *toggled});
    if (patterns) set_leave_out(editor, item.index, *patterns);
}

} // namespace pushback
