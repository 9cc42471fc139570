#include "app/editor/document/scene_files.hpp"

#include "app/editor/tools/framing.hpp"
#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

void notify_warnings(Editor& editor, const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        editor.notify(warning, Notice::Tone::warning);
}

std::filesystem::path full_path(const std::filesystem::path& file) {
    return std::filesystem::absolute(file).lexically_normal();
}

/// The first frame in which a second thing pushes the first mover sideways about as hard as it ever does.
int first_cornered_frame(const std::shared_ptr<const Scene>& scene) {
    int frame = 0;
    double hardest = 0;
    for (Simulation run(scene); !run.finished();) {
        FrameTrace trace;
        run.step(&trace);
        std::vector<double> depths;
        for (const Step& step : trace.movers.at(0).steps)
            if (step.kind == StepKind::push && step.pass == Pass::xz && step.iteration == 1)
                depths.push_back(step.depth);
        if (depths.size() < 2 || std::ranges::min(depths) <= hardest * 1.1) continue;
        hardest = std::ranges::min(depths);
        frame = run.frame().number;
    }
    return frame;
}

void import_as_new_scene(Editor& editor, const ImportDraft& job) {
    std::vector<std::string> warnings;
    editor.set_scene(import_scene(job.file, Document().folder(), job.options, &warnings), {}, true);
    notify_warnings(editor, warnings);
    if (editor.scene().movers.empty()) return;
    editor.select({{"movers", 0}});
    editor.notify(tr("Imported, with a mover standing on the ground. Press F5 to drive it."));
}

} // namespace

std::string document_name(const Document& document) {
    if (!document.path().empty()) return document.path().filename().string();
    return document.scene().name.empty() ? tr("Untitled") : document.scene().name;
}

void open_scene_file(Editor& editor, const std::filesystem::path& file) {
    std::vector<std::string> warnings;
    editor.set_scene(load_scene(file, &warnings), full_path(file));
    editor.preferences.add_recent(full_path(file));
    std::erase_if(editor.notices, [](const Notice& notice) { return notice.tone == Notice::Tone::error; });
    notify_warnings(editor, warnings);
}

void save_scene_as(Editor& editor, const std::filesystem::path& file) {
    Document& document = editor.document;
    const std::filesystem::path path = full_path(file);
    const std::filesystem::path old_folder = document.folder();
    const auto rebase = [&](Scene& scene) { rebase_files(scene, old_folder, path.parent_path()); };
    if (path.parent_path() == old_folder) {
        save_scene(editor.scene(), path);
    } else {
        Scene moved = editor.scene();
        rebase(moved);
        save_scene(moved, path);
        document.rewrite(rebase);
    }
    document.mark_saved(path);
    editor.follow_scene();
    remember_disk_state(editor);
    editor.preferences.add_recent(path);
    editor.notify(tr(Phrase{"Saved {0}", {path.filename().string()}}));
}

void save_then(Editor& editor, const std::function<void(Editor&)>& then, bool ask_name) {
    const auto save = [then](Editor& saving, const std::filesystem::path& file) {
        save_scene_as(saving, file);
        if (then) then(saving);
    };
    const std::filesystem::path path = editor.document.path();
    if (!ask_name && !path.empty()) {
        save(editor, path);
        return;
    }
    const std::string name = path.empty()
                                 ? safe_file_name(lower_case(document_name(editor.document))) + ".json"
                                 : path.filename().string();
    editor.ask_file({tr("Save scene"), FileRequest::Mode::save, {".json"}, name, save});
}

void open_welcome_scene(Editor& editor) {
    editor.set_scene(parse_scene(embedded_file("scenes/welcome.json"), "welcome.json"));
    editor.playback.seek(first_cornered_frame(editor.document.shared()));
    editor.playback.finish();
    editor.select({{"movers", 0}});
    reset_cameras(editor);
}

void begin_import(Editor& editor, const std::filesystem::path& file) {
    editor.import_draft.file = full_path(file);
    editor.show_panel("import");
}

void finish_import(Editor& editor, const ImportDraft& job) {
    if (!job.into_open_scene) {
        editor.confirm_discard([job](Editor& ready) { import_as_new_scene(ready, job); });
        return;
    }
    std::vector<std::string> warnings;
    const Scene imported = import_scene(job.file, editor.document.folder(), job.options, &warnings);
    std::vector<ItemRef> items = all_items(imported);
    if (!editor.scene().movers.empty())
        std::erase_if(items, [](const ItemRef& item) { return item.list == "movers"; });
    if (!editor.edit("Import", [&](Scene& scene) { items = copy_items(scene, imported, items); })) return;
    editor.select(items);
    frame_selection(editor);
    notify_warnings(editor, warnings);
}

void take_dropped_file(Editor& editor, const std::filesystem::path& file) {
    editor.attempt([&] {
        for (const auto& take : editor.registry.drops)
            if (take(editor, file)) return;
        const std::string extension = lower_case(file.extension().string());
        std::vector<std::string> known = import_extensions();
        if (extension == ".json") {
            editor.confirm_discard([file](Editor& ready) { open_scene_file(ready, file); });
        } else if (std::ranges::count(known, extension) > 0) {
            begin_import(editor, file);
        } else {
            known.insert(known.begin(), ".json");
            throw InputError(tr(Phrase{"{0} cannot be opened. Its name should end in {1}.",
                                       {file.filename().string(), either_of(known)}}));
        }
    });
}

} // namespace pushback
