#include "app/editor/commands/icons.hpp"
#include "app/text/language.hpp"
#include "app/ui/shell/shell_parts.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "core/system/paths.hpp"
#include "core/system/system.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

struct BrowserEntry {
    bool file = false; ///< so that folders sort first
    std::string sorted_as;
    std::string name;

    auto operator<=>(const BrowserEntry&) const = default;
};

struct BrowserState {
    std::filesystem::path folder;
    std::vector<BrowserEntry> entries;
    std::string name;
    std::string error;
    std::filesystem::path replacing; ///< a file that the user has been warned is there
    bool all_files = false;
    bool focus_name = false;
    bool begun = false;
};

bool is_folder(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

bool has_listed_extension(const FileRequest& request, const std::filesystem::path& file) {
    return request.extensions.empty() ||
           std::ranges::count(request.extensions, lower_case(file.extension().string())) > 0;
}

void browse_to(BrowserState& state, const FileRequest& request, const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::directory_iterator entry(folder, error);
    state.error = error ? folder.string() + ": " + error.message() : "";
    if (error) return;
    state.folder = path_from(folder, "").parent_path();
    state.entries.clear();
    for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const bool file = !is_folder(entry->path());
        const bool wanted =
            !file || (request.mode != FileRequest::Mode::folder && has_listed_extension(request, name));
        if (state.all_files || (wanted && !name.starts_with('.')))
            state.entries.push_back({file, lower_case(name), name});
    }
    if (!state.folder.has_relative_path())
        for (const std::filesystem::path& drive : drive_folders())
            if (drive != state.folder) state.entries.push_back({false, "", drive.string()});
    std::ranges::sort(state.entries);
}

std::filesystem::path typed_path(const BrowserState& state, std::string_view typed) {
    typed = trimmed(typed);
    if (typed == "~" || typed.starts_with("~/"))
        return home_folder() / typed.substr(std::min<std::size_t>(2, typed.size()));
    return path_from(state.folder, typed);
}

void accept_browsed_name(Editor& editor, BrowserState& state) {
    const FileRequest request = *editor.file_request;
    std::filesystem::path path = typed_path(state, state.name);
    state.focus_name = true;
    if (request.mode != FileRequest::Mode::folder && is_folder(path)) {
        browse_to(state, request, path);
        state.name = request.name;
        return;
    }
    if (request.mode == FileRequest::Mode::save) {
        if (!has_listed_extension(request, path)) path += request.extensions[0];
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored) && std::exchange(state.replacing, path) != path) {
            state.error = tr(Phrase{"{0} is already there. Replace it?", {path.filename().string()}});
            return;
        }
    }
    // Cleared first, since what is chosen may ask for another file.
    editor.file_request.reset();
    try {
        if (request.mode == FileRequest::Mode::folder) make_folder(path);
        request.chosen(editor, path);
        state.folder = request.mode == FileRequest::Mode::folder ? path : path.parent_path();
        state.begun = false;
    } catch (const std::exception& error) {
        editor.file_request = request;
        state.error = error.what();
    }
}

void draw_browser_places(Editor& editor, BrowserState& state) {
    const FileRequest& request = *editor.file_request;
    if (icon_button(icon::up, "Up one folder")) browse_to(state, request, state.folder.parent_path());
    ImGui::SameLine(0, 0);
    if (icon_button(icon::home, "Home folder")) browse_to(state, request, home_folder());
    ImGui::SameLine(0, 0);
    if (icon_button(icon::file, "The scene's folder")) browse_to(state, request, editor.document.folder());
    ImGui::SameLine();
    std::string folder = state.folder.string();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (text_input("Folder", folder)) browse_to(state, request, typed_path(state, folder));
}

/// True if a file was double-clicked.
bool draw_browser_entries(BrowserState& state, const FileRequest& request, float foot) {
    std::optional<BrowserEntry> opened;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, im_color(theme().field));
    ImGui::BeginChild(("entries " + state.folder.string()).c_str(), {0, -foot}, true);
    ImGui::PopStyleColor();
    if (state.entries.empty()) muted_text(tr("Nothing here of the kind that is wanted."));
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(state.entries.size()));
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const BrowserEntry& entry = state.entries[i];
            const ImVec2 at = ImGui::GetCursorScreenPos();
            ImGui::PushID(i);
            if (ImGui::Selectable("##entry", entry.name == state.name,
                                  ImGuiSelectableFlags_AllowDoubleClick)) {
                if (entry.file) state.name = entry.name;
                if (!entry.file || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) opened = entry;
            }
            ImGui::PopID();
            name_widget("file:" + entry.name);
            draw_clipped_text(at, at.x + em(3), theme().muted, entry.file ? icon::file : icon::folder);
            draw_clipped_text({at.x + em(1.5F), at.y}, ImGui::GetItemRectMax().x, theme().text, entry.name);
        }
    ImGui::EndChild();
    if (opened && !opened->file) browse_to(state, request, state.folder / opened->name);
    return opened && opened->file;
}

void draw_file_browser(Editor& editor, BrowserState& state) {
    const FileRequest request = *editor.file_request;
    if (ImGui::IsWindowAppearing() || !state.begun) {
        const bool own = !editor.document.path().empty() || !is_folder(state.folder);
        state = {.folder = own ? editor.document.folder() : state.folder,
                 .name = request.name,
                 .focus_name = true,
                 .begun = true};
        browse_to(state, request, std::filesystem::path(state.folder));
    }
    if (!request.folder.empty()) browse_to(state, request, std::exchange(editor.file_request->folder, {}));
    if (editor.registry.panels.file_sources) editor.registry.panels.file_sources(editor);
    draw_browser_places(editor, state);
    const float said =
        state.error.empty()
            ? 0
            : ImGui::CalcTextSize(wrapped(state.error, ImGui::GetContentRegionAvail().x).c_str()).y +
                  em(0.3F);
    bool accepted =
        draw_browser_entries(state, request, said + 2 * ImGui::GetFrameHeightWithSpacing() + em(0.1F));
    if (!state.error.empty()) {
        colored_text(state.replacing.empty() ? theme().error : theme().warning, state.error);
        name_widget("file error", state.error);
    }
    if (std::exchange(state.focus_name, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (text_input("File name", state.name, "A name, or a whole path", true)) {
        state.replacing.clear();
        state.error.clear();
    }
    accepted |= chord_pressed("Enter") && (ImGui::IsItemDeactivated() || !ImGui::GetIO().WantTextInput);

    if (checkbox("Show all files", state.all_files))
        browse_to(state, request, std::filesystem::path(state.folder));
    const bool saving = request.mode == FileRequest::Mode::save;
    const char* verb = !state.replacing.empty()                  ? "Replace"
                       : saving                                  ? "Save"
                       : request.mode == FileRequest::Mode::open ? "Open"
                                                                 : "Choose";
    ImGui::SameLine();
    begin_button_row({verb, "Cancel"}, false);
    accepted |=
        primary_button(verb, nullptr, !state.name.empty() || request.mode == FileRequest::Mode::folder);
    ImGui::SameLine();
    if (button("Cancel"))
        editor.file_request.reset();
    else if (accepted)
        accept_browsed_name(editor, state);
}

} // namespace

PanelDraw make_file_browser() {
    return [state = BrowserState()](Editor& editor) mutable { draw_file_browser(editor, state); };
}

} // namespace pushback
