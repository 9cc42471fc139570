#include "app/features/script/script_drafts.hpp"

#include "app/editor/document/scene_files.hpp"
#include "app/editor/document/script_files.hpp"
#include "app/text/language.hpp"
#include "core/scene/character/scripts.hpp"
#include "core/text/files.hpp"

namespace pushback {
namespace {

std::filesystem::path path_of_script(const Editor& editor, const ScriptFile& script) {
    return full_path(named_file(editor.document.folder(), script.file));
}

} // namespace

const ScriptDrafts::Draft* ScriptDrafts::find(const Editor& editor, const ScriptFile& script) const {
    if (drafts_.empty()) return nullptr;
    const auto found = drafts_.find(path_of_script(editor, script));
    return found != drafts_.end() ? &found->second : nullptr;
}

const std::string& ScriptDrafts::text(const Editor& editor, const ScriptFile& script) const {
    const Draft* draft = find(editor, script);
    return draft != nullptr ? draft->text : *script.text;
}

void ScriptDrafts::edit(const Editor& editor, const ScriptFile& script, std::string text) {
    if (text == *script.text) return revert(editor, script);
    drafts_.try_emplace(path_of_script(editor, script), Draft{"", *script.text}).first->second.text =
        std::move(text);
}

void ScriptDrafts::revert(const Editor& editor, const ScriptFile& script) {
    drafts_.erase(path_of_script(editor, script));
}

bool ScriptDrafts::unsaved(const Editor& editor, const ScriptFile& script) const {
    return find(editor, script) != nullptr;
}

bool ScriptDrafts::outdated(const Editor& editor, const ScriptFile& script) const {
    const Draft* draft = find(editor, script);
    return draft != nullptr && draft->base != *script.text;
}

void ScriptDrafts::ask_about_change(Editor& editor, const std::filesystem::path& file, const Then& then) {
    const auto replace = [this, file, then](Editor& asked) {
        const std::filesystem::path backup = keep_backup(file);
        asked.notify(tr(Phrase{"The other version is in {0}", {backup.filename().string()}}));
        drafts_.at(file).base = read_text(backup);
        save(asked, then);
    };
    editor.ask({tr("The file has changed"),
                tr(Phrase{"Another program changed {0} while you were editing it. Replacing it keeps that "
                          "version beside it, as a backup.",
                          {file.filename().string()}}),
                {{"Replace", replace}, {"Cancel", {}}}});
}

void ScriptDrafts::save(Editor& editor, const Then& then) {
    while (!drafts_.empty()) {
        const auto [file, draft] = *drafts_.begin();
        const std::string stored = stored_text(file).value_or(draft.base);
        if (stored != draft.base && stored != draft.text) return ask_about_change(editor, file, then);
        write_file(file, draft.text);
        drafts_.erase(file);
        reload_scripts(editor);
        editor.notify(tr(Phrase{"Saved {0}", {file.filename().string()}}));
    }
    if (then) then(editor);
}

void ScriptDrafts::confirm_discard(Editor& editor, const Then& then) {
    if (drafts_.empty()) return then(editor);
    std::string names;
    for (const auto& [file, draft] : drafts_)
        names += (names.empty() ? "" : ", ") + file.filename().string();
    editor.ask({tr("Unsaved changes"),
                tr(Phrase{"Save the changes to {0} first?", {names}}),
                {{"Save", [this, then](Editor& asked) { save(asked, then); }},
                 {"Don't save", then},
                 {"Cancel", {}}}});
}

void use_script(Editor& editor, std::size_t mover, const std::filesystem::path& file) {
    const ScriptFile script{file_name_from(editor.document.folder(), file), load_script(file)};
    editor.edit("Use a script", [&](Scene& scene) {
        scene.movers.at(mover).solver.method = Method::script;
        scene.movers.at(mover).solver.script = script;
    });
    reload_scripts(editor);
}

} // namespace pushback
