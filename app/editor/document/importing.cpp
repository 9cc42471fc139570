#include "app/editor/document/importing.hpp"

#include "app/editor/document/scene_files.hpp"
#include "app/editor/tools/framing.hpp"
#include "app/platform/site.hpp"
#include "app/text/language.hpp"
#include "core/scene/import/merging.hpp"
#include "core/text/files.hpp"

#include <algorithm>

namespace pushback {
namespace {

using ImportInto = ImportDraft::Into;

/// A notice is enough where nothing was left out.
void show_import_report(Editor& editor, const std::string& summary, const std::vector<Imported>& results,
                        const std::vector<Phrase>& notes = {}) {
    ImportReport report{summary, {}, {}};
    std::vector<SourceLevel::Omission> left_out;
    for (const Phrase& note : notes)
        report.notes.push_back(tr(note));
    for (const Imported& result : results) {
        report.notes.insert(report.notes.end(), result.warnings.begin(), result.warnings.end());
        left_out.insert(left_out.end(), result.left_out.begin(), result.left_out.end());
    }
    report.left_out = by_reason(left_out);
    if (report.left_out.empty() && report.notes.empty())
        editor.notify(summary);
    else
        editor.show_panel("import_report");
    editor.importer.report = std::move(report);
}

void open_import(Editor& editor, const Imported& result) {
    editor.set_scene(result.scene, {}, true);
    const bool playable = !result.scene.movers.empty();
    if (playable) editor.select({{"movers", 0}});
    show_import_report(editor,
                       playable
                           ? tr(Phrase{"Imported. Press {0} to drive the mover.", {local_shortcuts("F5")}})
                           : tr("Imported."),
                       {result});
}

void add_to_open_scene(Editor& editor, const Imported& result) {
    std::vector<ItemRef> items;
    if (!editor.edit("Import", [&](Scene& scene) { items = add_import(scene, result.scene); })) return;
    editor.select(items);
    frame_selection(editor);
    show_import_report(editor, tr("Imported."), {result});
}

void replace_in_open_scene(Editor& editor, const std::vector<ImportDraft>& drafts,
                           const std::vector<Imported>& results) {
    Scene next = editor.scene();
    std::vector<Phrase> notes;
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        earlier_import(next, editor.document.folder(), drafts[i].file); // An older scene gets its note.
        const auto source = std::ranges::find(next.imports, drafts[i].earlier, &ImportSource::name);
        if (source == next.imports.end()) continue;
        const auto index = static_cast<std::size_t>(source - next.imports.begin());
        for (Phrase& note : replace_import(next, index, results[i].scene))
            notes.push_back(std::move(note));
    }
    if (next == editor.scene())
        editor.notify(tr("Imported again. Nothing has changed."));
    else if (editor.edit("Import again", [&](Scene& scene) { scene = std::move(next); }))
        show_import_report(editor, tr("Imported again. What you added is kept."), results, notes);
}

} // namespace

void Importer::start(Editor& editor, std::vector<ImportDraft> drafts) {
    cancel();
    Run& run = runs_.emplace_back();
    run.folder = drafts[0].into == ImportInto::new_scene ? Document().folder() : editor.document.folder();
    run.generation = editor.document.generation();
    run.revision = editor.document.revision();
    run.drafts = std::move(drafts);
    run.job.start(
        [files = run.drafts, folder = run.folder](JobControl& job) {
            std::vector<Imported> results;
            const auto tell = [&](double share) {
                return job.report((static_cast<double>(results.size()) + share) /
                                  static_cast<double>(files.size()));
            };
            results.reserve(files.size());
            for (const ImportDraft& it : files)
                results.push_back(read_import(it.file, folder, it.options, tell));
            return results;
        },
        editor.wake);
}

void Importer::cancel() {
    if (busy()) runs_.back().job.cancel();
}

void Importer::update(Editor& editor, bool wait) {
    std::list<Run> ended;
    std::optional<std::vector<Imported>> results;
    for (auto run = runs_.begin(); run != runs_.end();) {
        const bool wanted = !run->job.cancelled();
        try {
            if (auto taken = run->job.take(wait); wanted) results = std::move(taken);
        } catch (const std::exception& error) {
            if (wanted) editor.notify(error.what(), Notice::Tone::error);
        }
        if (const auto done = run++; !done->job.busy()) ended.splice(ended.end(), runs_, done);
    }
    if (!ended.empty()) editor.redraw();
    if (!results) return;

    const Run& run = ended.back();
    if (run.drafts[0].into == ImportInto::new_scene) {
        const auto open = [result = std::move(results->front())](Editor& ready) {
            open_import(ready, result);
        };
        // Edits from before it began have been asked about.
        if (editor.document.revision() == run.revision)
            open(editor);
        else
            editor.confirm_discard(open);
        return;
    }
    if (editor.document.generation() != run.generation) {
        editor.notify(tr("The import was dropped, because another scene has been opened."),
                      Notice::Tone::warning);
        return;
    }
    for (Imported& result : *results)
        rebase_files(result.scene, run.folder, editor.document.folder());
    if (run.drafts[0].into == ImportInto::open_scene)
        add_to_open_scene(editor, results->front());
    else
        replace_in_open_scene(editor, run.drafts, *results);
}

void begin_import(Editor& editor, const std::filesystem::path& file) {
    ImportDraft& draft = editor.importer.draft;
    if (level_reader(file) != level_reader(draft.file)) draft.options = {};
    if (draft.into == ImportInto::earlier_import) draft.into = ImportInto::new_scene;
    draft.file = full_path(file);
    draft.earlier.clear();
    Scene scene = editor.scene();
    if (const auto earlier = earlier_import(scene, editor.document.folder(), draft.file);
        earlier && level_reader(file) != nullptr) {
        const ImportSource& source = scene.imports[*earlier];
        draft.earlier = source.name;
        draft.into = ImportInto::earlier_import;
        if (level_reader(source.file) == level_reader(file)) draft.options = source.options;
    }
    editor.show_panel("import");
}

void confirm_import(Editor& editor, const ImportDraft& draft) {
    const auto start = [draft](Editor& ready) { ready.importer.start(ready, {draft}); };
    if (draft.into == ImportInto::new_scene)
        editor.confirm_discard(start);
    else
        start(editor);
}

void import_again(Editor& editor) {
    std::vector<ImportDraft> drafts;
    std::string notices;
    for (const ImportSource& source : editor.scene().imports) {
        const LevelReader* reader = level_reader(source.file);
        if (reader == nullptr)
            throw InputError(
                tr(Phrase{"{0} is not a kind of level that can be imported again.", {source.file}}));
        drafts.push_back({named_file(editor.document.folder(), source.file), source.options,
                          ImportInto::earlier_import, source.name});
        if (reader->notice != nullptr)
            notices += (notices.empty() ? "" : "\n\n") + source.file + "\n" + tr(reader->notice);
    }
    const auto start = [drafts](Editor& ready) { ready.importer.start(ready, drafts); };
    if (!notices.empty())
        editor.ask({tr("Import again"), notices, {{"Import", start}, {"Cancel", {}}}});
    else if (!drafts.empty())
        start(editor);
}

} // namespace pushback
