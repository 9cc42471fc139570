// Saves the open scene, asking first about anything that the save would lose.
#include "app/editor/document/scene_files.hpp"

#include "app/text/language.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"
#include "core/text/fingerprint.hpp"
#include "core/text/strings.hpp"

namespace pushback {
namespace {

/// A save, with the answers given so far.
struct SaveOrder {
    enum class Strays : std::uint8_t { ask, keep, drop };

    std::filesystem::path path;
    std::function<void(Editor&)> then;
    Strays strays = Strays::ask;
    std::string may_replace; ///< the fingerprint of a changed file that the user has given up
};

void carry_out_save(Editor& editor, const SaveOrder& order);

void ask_about_strays(Editor& editor, const SaveOrder& order, const std::vector<std::string>& strays) {
    constexpr std::size_t most_shown = 5;
    std::string text = tr("These comments were on things that are no longer in the scene:");
    text += "\n";
    for (std::size_t i = 0; i < std::min(strays.size(), most_shown); ++i)
        text += "\n" + in_quotes(strays[i].substr(0, strays[i].find('\n')));
    if (strays.size() > most_shown)
        text += "\n" + tr(Phrase{"and {0} more", {std::to_string(strays.size() - most_shown)}});
    const auto go_on = [&order](SaveOrder::Strays answer) {
        SaveOrder answered = order;
        answered.strays = answer;
        return [answered](Editor& asked) { carry_out_save(asked, answered); };
    };
    editor.ask({tr("Comments have lost their place"),
                text,
                {{"Move to the end", go_on(SaveOrder::Strays::keep)},
                 {"Delete them", go_on(SaveOrder::Strays::drop)},
                 {"Cancel", {}}}});
}

void ask_about_replacing(Editor& editor, SaveOrder order, std::string fingerprint) {
    const std::string name = document_name(editor.document);
    const std::string text =
        editor.document.file().fingerprint.empty()
            ? tr(Phrase{
                  "{0} may have changed since this work was autosaved. Replacing it would lose any such "
                  "changes.",
                  {name}})
            : tr(Phrase{
                  "Another program changed {0} after it was opened. Replacing it would lose those changes.",
                  {name}});
    order.may_replace = std::move(fingerprint);
    editor.document.mark_unsaved();
    editor.ask({tr("The file has changed"),
                text,
                {{"Save as...", [then = order.then](Editor& asked) { save_then(asked, then, true); }},
                 {"Replace", [order](Editor& asked) { carry_out_save(asked, order); }},
                 {"Reload", reload_scene},
                 {"Cancel", {}}}});
}

/// The fingerprint of the scene's own file, if `path` is that file and it is no longer as it was read.
std::optional<std::string> outside_change(const Document& document, const std::filesystem::path& path) {
    std::error_code missing;
    if (!std::filesystem::equivalent(path, document.path(), missing)) return std::nullopt;
    const std::optional<std::string> text = stored_text(path);
    if (!text) return std::nullopt;
    std::string found = fingerprint(*text);
    return found != document.file().fingerprint ? std::optional(std::move(found)) : std::nullopt;
}

void carry_out_save(Editor& editor, const SaveOrder& order) {
    Document& document = editor.document;
    const std::filesystem::path old_folder = document.folder();
    const auto rebase = [&](Scene& scene) { rebase_files(scene, old_folder, order.path.parent_path()); };
    Scene scene = editor.scene();
    rebase(scene);
    check_before_saving(scene, order.path);
    CommentedText fresh = commented_scene_text(scene, *document.file().text);
    if (!fresh.strays.empty() && order.strays == SaveOrder::Strays::ask)
        return ask_about_strays(editor, order, fresh.strays);
    if (order.strays == SaveOrder::Strays::drop) fresh.strays.clear();
    KnownFile saved = known_file(order.path, fresh.with_strays_at_end());

    // Last of all, so that the file has no time to change again.
    if (const auto change = outside_change(document, order.path); change && change != order.may_replace)
        return ask_about_replacing(editor, order, *change);
    write_file(order.path, *saved.text);

    if (order.path.parent_path() != old_folder) document.rewrite(rebase);
    document.mark_saved(std::move(saved));
    editor.follow_scene();
    remember_disk_state(editor);
    editor.preferences.add_recent(order.path);
    editor.notify(tr(Phrase{"Saved {0}", {document_name(document)}}));
    if (order.then) order.then(editor);
}

} // namespace

void save_scene_as(Editor& editor, const std::filesystem::path& file,
                   const std::function<void(Editor&)>& then) {
    carry_out_save(editor, {full_path(file), then});
}

void save_then(Editor& editor, const std::function<void(Editor&)>& then, bool ask_name) {
    const std::filesystem::path path = editor.document.path();
    if (!ask_name && !path.empty()) return save_scene_as(editor, path, then);
    const std::string name = path.empty()
                                 ? safe_file_name(lower_case(document_name(editor.document))) + ".json"
                                 : path.filename().string();
    editor.ask_file(
        {tr("Save scene"),
         FileRequest::Mode::save,
         {".json"},
         name,
         [then](Editor& saving, const std::filesystem::path& file) { save_scene_as(saving, file, then); }});
}

} // namespace pushback
