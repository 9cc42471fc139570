// An import's options, its progress, and its report.
#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pushback {
namespace {

/// A reason's names are folded away if they are longer than this.
constexpr std::size_t short_omission_list = 240; // letters

void draw_import_scale(ImportOptions& options, const LevelReader& reader) {
    if (!reader.scale) return;
    double scale = options.scale.value_or(*reader.scale);
    if (reader.of_models) {
        row_label("Scale", "Metres in one unit of the file: 0.01 for centimetres, 0.0254 for inches");
        if (number_input("Import scale", scale, {"m", 1e-6, 1e6, false, 0.01})) options.scale = scale;
        return;
    }
    double units = 1 / scale;
    row_label("Units a metre", "How many of the map's units make a metre");
    if (number_input("Units a metre", units, {"", 1e-3, 1e6, false, 1})) options.scale = 1 / units;
}

void draw_model_options(ImportOptions& options) {
    auto up = static_cast<int>(options.up);
    row_label("Up axis", "Z for files from 3ds Max, Unreal and most CAD programs");
    if (choice_input("Up axis", up, {"Y", "Z", "X"})) options.up = static_cast<UpAxis>(up);
    int form = options.hulls ? 2 : options.embed ? 1 : 0;
    row_label("Bring in as");
    choice_input(
        "Bring in as", form,
        {"A mesh that follows its file", "A mesh copied into the scene", "One convex hull for each part"});
    options.embed = form == 1;
    options.hulls = form == 2;
    int names = options.ignore_names ? 1 : 0;
    row_label("What collides", "Names in the file, such as wall-col or UCX_Wall, can mark what collides");
    choice_input("What collides", names, {"What the names mark", "Everything: ignore names"});
    options.ignore_names = names == 1;
    auto parts = static_cast<int>(options.parts);
    row_label(
        "Objects",
        "One object for the model, or one for each part. Auto takes each if it has colliders or many copies");
    if (choice_input("Import objects", parts, {"Automatic", "One for the model", "One for each part"}))
        options.parts = static_cast<PartObjects>(parts);
}

void draw_import_patterns(std::vector<std::string>& patterns) {
    std::string typed = fmt::format("{}", fmt::join(patterns, ", "));
    row_label("Leave out",
              "Names of parts that do not collide. * stands for any text, and a ! in front puts parts back");
    if (!text_input("Leave out", typed, "Names or patterns: Grass*, Sky")) return;
    patterns.clear();
    for (const std::string_view pattern : split_text(typed, ','))
        if (!trimmed(pattern).empty()) patterns.emplace_back(trimmed(pattern));
}

void draw_import_options(Editor& editor) {
    ImportDraft& draft = editor.importer.draft;
    const bool was_typing = ImGui::GetIO().WantTextInput;
    colored_text(theme().text, draft.file.filename().string());
    ImGui::Spacing();
    if (const LevelReader* reader = level_reader(draft.file)) {
        if (reader->notice != nullptr) {
            colored_text(theme().warning, tr(reader->notice));
            name_widget("import notice", reader->notice);
        }
        draw_import_scale(draft.options, *reader);
        if (reader->of_models) draw_model_options(draft.options);
        draw_import_patterns(draft.options.leave_out);
    }
    std::vector<const char*> places{"A new scene, ready to play", "The open scene"};
    if (!draft.earlier.empty()) places.push_back("The place of its last import");
    auto into = static_cast<int>(draft.into);
    row_label("Into");
    if (choice_input("Into", into, places)) draft.into = static_cast<ImportDraft::Into>(into);
    begin_button_row({"Import", "Cancel"});
    const bool go = primary_button("Import") || (chord_pressed("Enter") && !was_typing);
    ImGui::SameLine();
    if (button("Cancel") || go) editor.hide_panel("import");
    if (go) editor.attempt([&] { confirm_import(editor, draft); });
}

void draw_import_progress(Editor& editor) {
    colored_text(theme().text, editor.importer.subject());
    ImGui::ProgressBar(static_cast<float>(editor.importer.progress()));
    begin_button_row({"Cancel"});
    if (button("Cancel")) editor.importer.cancel();
}

void draw_omitted_kind(const OmittedKind& kind) {
    const std::string title = fmt::format("{} \u00d7 {}", kind.count, tr(kind.reason.c_str()));
    const ImGuiTreeNodeFlags open =
        kind.names.size() <= short_omission_list ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None;
    const bool shown = ImGui::TreeNodeEx(title.c_str(), open | ImGuiTreeNodeFlags_SpanAvailWidth);
    name_widget("left out:" + kind.reason, kind.names);
    if (!shown) return;
    muted_text(kind.names);
    ImGui::TreePop();
}

void draw_import_report(Editor& editor) {
    const ImportReport& report = editor.importer.report;
    colored_text(theme().text, report.summary);
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
    ImGui::BeginChild("import report", {0, -ImGui::GetFrameHeightWithSpacing() - em(0.5F)});
    for (const std::string& note : report.notes) {
        colored_text(theme().warning, note);
        name_widget("import note", note);
    }
    if (!report.left_out.empty()) heading("Left out");
    for (const OmittedKind& kind : report.left_out)
        draw_omitted_kind(kind);

    ImGui::EndChild();
    ImGui::PopStyleColor();
    begin_button_row({"Close"});
    if (primary_button("Close") || chord_pressed("Enter")) editor.hide_panel("import_report");
}

} // namespace

void add_import_panels(Panels& panels) {
    panels.add({.id = "import",
                .title = "Import",
                .place = PanelPlace::dialog,
                .draw = draw_import_options,
                .width = 28});
    panels.add({.id = "importing",
                .title = "Importing",
                .place = PanelPlace::floating,
                .draw = draw_import_progress,
                .permanent = true,
                .available = [](const Editor& editor) { return editor.importer.busy(); },
                .width = 18});
    panels.add({.id = "import_report",
                .title = "Import",
                .place = PanelPlace::dialog,
                .draw = draw_import_report,
                .width = 36,
                .height = 22});
}

} // namespace pushback
