#include "app/features/script/script_drafts.hpp"

#include "app/editor/document/scene_files.hpp"
#include "app/editor/document/script_files.hpp"
#include "app/text/language.hpp"
#include "core/scene/character/scripts.hpp"
#include "core/text/files.hpp"
#include "core/text/fingerprint.hpp"

namespace pushback {
namespace {

/// Starts the first line of a rescue file, in version 1 of its format.
constexpr std::string_view base_comment = "-- draft 1 of ";

std::filesystem::path path_of_script(const Editor& editor, const ScriptFile& script) {
    return full_path(named_file(editor.document.folder(), script.file.str()));
}

} // namespace

const ScriptDrafts::Draft* ScriptDrafts::find(const Editor& editor, const ScriptFile& script) const {
    if (drafts_.empty()) return nullptr;
    const auto found = drafts_.find(path_of_script(editor, script));
    return found != drafts_.end() ? &found->second : nullptr;
}

const std::string& ScriptDrafts::text(const Editor& editor, const ScriptFile& script) const {
    const Draft* draft = find(editor, script);
    return draft != nullptr ? draft->text : script.text->str();
}

std::filesystem::path ScriptDrafts::rescue_file(const std::filesystem::path& file) const {
    return rescue_folder / (fingerprint(file.string()) + ".lua");
}

void ScriptDrafts::recover(Editor& editor, const ScriptFile& script) {
    const std::filesystem::path file = path_of_script(editor, script);
    if (rescue_folder.empty() || !looked_for_.insert(file).second) return;
    const std::string kept = stored_text(rescue_file(file)).value_or("");
    const std::size_t end = kept.find('\n');
    if (!kept.starts_with(base_comment) || end == std::string::npos) return;
    drafts_.try_emplace(file, Draft{kept.substr(end + 1), kept.substr(0, end).substr(base_comment.size())});
    editor.notify(tr(Phrase{"Recovered your unsaved changes to {0}", {file.filename().string()}}));
}

void ScriptDrafts::edit(Editor& editor, const ScriptFile& script, std::string text) {
    if (text == script.text->str()) return revert(editor, script);
    const std::filesystem::path file = path_of_script(editor, script);
    Draft& draft = drafts_.try_emplace(file, Draft{"", fingerprint(script.text->str())}).first->second;
    draft.text = std::move(text);
    if (rescue_folder.empty()) return;
    try {
        make_folder(rescue_folder);
        write_file(rescue_file(file), std::string(base_comment) + draft.base + "\n" + draft.text, Sync::no);
    } catch (const InputError& error) {
        editor.notify(tr(Phrase{"Autosave is not working, so save often. {0}", {error.what()}}),
                      Notice::Tone::error);
        rescue_folder.clear();
    }
}

void ScriptDrafts::forget(const std::filesystem::path& file) {
    std::error_code not_there;
    if (!rescue_folder.empty()) std::filesystem::remove(rescue_file(file), not_there);
    drafts_.erase(file);
}

void ScriptDrafts::revert(const Editor& editor, const ScriptFile& script) {
    forget(path_of_script(editor, script));
}

bool ScriptDrafts::unsaved(const Editor& editor, const ScriptFile& script) const {
    return find(editor, script) != nullptr;
}

bool ScriptDrafts::outdated(const Editor& editor, const ScriptFile& script) const {
    const Draft* draft = find(editor, script);
    return draft != nullptr && draft->base != fingerprint(script.text->str());
}

void ScriptDrafts::ask_about_change(Editor& editor, const std::filesystem::path& file, const Then& then) {
    const auto replace = [this, file, then](Editor& asked) {
        const std::filesystem::path backup = keep_backup(file);
        asked.notify(tr(Phrase{"The other version is in {0}", {backup.filename().string()}}));
        drafts_.at(file).base = fingerprint(read_text(backup));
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
        const std::string stored = stored_text(file).value_or(draft.text);
        if (stored != draft.text && fingerprint(stored) != draft.base)
            return ask_about_change(editor, file, then);
        write_file(file, draft.text);
        forget(file);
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
    const auto give_up = [this, then](Editor& asked) {
        while (!drafts_.empty())
            forget(std::filesystem::path(drafts_.begin()->first));
        then(asked);
    };
    editor.ask({tr("Unsaved changes"),
                tr(Phrase{"Save the changes to {0} first?", {names}}),
                {{"Save", [this, then](Editor& asked) { save(asked, then); }},
                 {"Don't save", give_up},
                 {"Cancel", {}}}});
}

void use_script(Editor& editor, std::size_t mover, const std::filesystem::path& file) {
    const ScriptFile script{LastingText(file_name_from(editor.document.folder(), file)), load_script(file)};
    editor.edit("Use a script", [&](Scene& scene) {
        scene.movers.at(mover).solver.method = Method::script;
        scene.movers.at(mover).solver.script = script;
    });
    reload_scripts(editor);
}

} // namespace pushback
