#include "app/editor/document/scene_files.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "app/window/browser/page_editor.hpp"
#include "core/scene/format/scene_search.hpp"
#include "core/system/browser/page.hpp"
#include "core/system/system.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

using PagePaths = std::vector<std::filesystem::path>;

PagePaths with_extension(PagePaths files, const std::vector<std::string>& extensions) {
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return !extensions.empty() &&
               std::ranges::count(extensions, lower_case(file.extension().string())) == 0;
    });
    return files;
}

PagePaths scenes_among(const PagePaths& files) {
    PagePaths scenes = with_extension(files, {".json"});
    std::erase_if(scenes, [](const std::filesystem::path& file) { return !may_be_scene(file); });
    return scenes;
}

void answer_file_request(Editor& editor, const PagePaths& files) {
    FileRequest request = *editor.file_request;
    PagePaths wanted = with_extension(files, request.extensions);
    // A scene comes with its profiles, which are JSON too.
    if (PagePaths scenes = scenes_among(wanted); wanted.size() > 1 && !scenes.empty())
        wanted = std::move(scenes);
    if (wanted.size() != 1) {
        editor.file_request->folder = (wanted.empty() ? files : wanted).front().parent_path();
        return;
    }
    editor.file_request.reset();
    editor.attempt([&] { request.chosen(editor, wanted[0]); });
}

} // namespace

void take_page_files(Editor& editor, const PagePaths& files) {
    if (files.empty()) return;
    if (editor.file_request && editor.file_request->mode == FileRequest::Mode::open)
        return answer_file_request(editor, files);
    if (editor.file_request && editor.file_request->mode == FileRequest::Mode::folder) {
        // The page puts each lot of files into a folder of its own.
        editor.file_request->folder = home_folder() / *files[0].lexically_relative(home_folder()).begin();
        return;
    }
    // The rest are the files that the scene or the level names.
    PagePaths chief = scenes_among(files);
    if (chief.empty()) chief = with_extension(files, import_extensions());
    if (chief.empty()) chief = files;
    if (chief.size() == 1) return take_dropped_file(editor, chief[0]);
    editor.ask_file(
        {.title = tr("Open scene"), .chosen = take_dropped_file, .folder = chief[0].parent_path()});
}

void draw_page_pickers(Editor& editor) {
    if (editor.file_request->mode != FileRequest::Mode::open) {
        if (editor.file_request->mode == FileRequest::Mode::folder && button("Choose a folder..."))
            ask_page("pick", "folder");
        muted_text(tr("What you save is kept in this browser, and downloaded."));
        return;
    }
    if (primary_button("Choose files...",
                       "Choose a scene together with the files that it names, or a zip of them."))
        ask_page("pick");
    ImGui::SameLine();
    if (button("Choose a folder...")) ask_page("pick", "folder");
    muted_text(tr("Or take one that is kept in this browser:"));
}

} // namespace pushback
