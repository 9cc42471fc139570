#include "app/editor/document/autosave.hpp"

#include "app/editor/document/relinking.hpp"
#include "app/text/language.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"
#include "core/text/fingerprint.hpp"
#include "core/text/json.hpp"
#include "core/text/json_writer.hpp"

#include <fmt/format.h>

#include <random>
#include <utility>

namespace pushback {
namespace {

// A copy is an ordinary scene after one line of comment, which says where it belongs and what was there:
// // {"autosave":2,"path":"/levels/a.json","folder":"/levels","fingerprint":"07d1c3f2a95be604"}
// Version 1 has no fingerprint, and none of the scene's comments.
struct AutosaveCopy {
    KnownFile file;
    std::filesystem::path folder;
};

AutosaveCopy read_autosave(const std::filesystem::path& path) {
    std::string text = read_text(path);
    AutosaveCopy copy{{}, path.parent_path()};
    if (text.starts_with("// ")) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const JsonValue line = parse_json(std::string_view(text).substr(3, end - 3), path.string());
        if (const JsonValue* file = line.find("path")) copy.file.path = file->text;
        if (const JsonValue* folder = line.find("folder")) copy.folder = folder->text;
        if (const JsonValue* fingerprint = line.find("fingerprint"))
            copy.file.fingerprint = fingerprint->text;
        text.erase(0, end + 1);
    }
    copy.file.text = std::make_shared<const std::string>(std::move(text));
    return copy;
}

/// Takes the comments from the scene's own file, unless that has changed: in the copy, some may have moved.
KnownFile with_original_text(KnownFile file) {
    std::optional<std::string> text = stored_text(file.path);
    if (text && (file.fingerprint.empty() || file.fingerprint == fingerprint(*text)))
        file.text = std::make_shared<const std::string>(std::move(*text));
    return file;
}

std::filesystem::path lock_beside(std::filesystem::path copy) {
    return copy.replace_extension(".lock");
}

void remove_copy(const std::filesystem::path& copy) {
    std::error_code ignored;
    std::filesystem::remove(copy, ignored);
    std::filesystem::remove(lock_beside(copy), ignored);
}

} // namespace

Autosave::Autosave(std::filesystem::path folder) : folder_(std::move(folder)) {
    std::random_device random;
    file_ = folder_ / fmt::format("{:08x}{:08x}.json", random(), random());
}

Autosave::~Autosave() = default;

void Autosave::write(Editor& editor) {
    written_revision_ = editor.document.revision();
    waited_ = 0;
    if (!lock_ || !lock_->held()) {
        std::error_code reported_by_the_write;
        std::filesystem::create_directories(folder_, reported_by_the_write);
        lock_ = std::make_unique<FileLock>(lock_beside(file_));
    }
    JsonWriter origin;
    origin.begin_object().member("autosave", 2).member("path", editor.document.path().string());
    origin.member("folder", editor.document.folder().string());
    origin.member("fingerprint", editor.document.file().fingerprint).end_object();
    writing_.start([file = file_, line = origin.text(), scene = editor.document.shared(),
                    old = editor.document.file().text](JobControl& /*job*/) {
        write_file(file, "// " + line + "\n" + commented_scene_text(*scene, *old).with_strays_at_end());
    });
}

void Autosave::finish(Editor& editor) {
    collect(editor, true);
}

void Autosave::collect(Editor& editor, bool wait) {
    try {
        if (writing_.finished(wait)) complained_ = false;
    } catch (const std::exception& error) {
        written_revision_ = 0;
        if (std::exchange(complained_, true)) return;
        editor.notify(tr(Phrase{"Autosave is not working, so save often. {0}", {error.what()}}),
                      Notice::Tone::error);
    }
}

void Autosave::update(Editor& editor, double seconds) {
    waited_ += seconds;
    collect(editor, false);
    if (writing_.busy()) return;
    if (!editor.document.dirty()) {
        discard();
    } else if (written_revision_ != editor.document.revision() &&
               waited_ >= editor.preferences.autosave_seconds) {
        write(editor);
    }
}

void Autosave::discard() {
    if (!lock_) return;
    writing_.stop();
    remove_copy(file_);
    lock_.reset();
    written_revision_ = 0;
}

void Autosave::recover(Editor& editor, const std::filesystem::path& copy) {
    AutosaveCopy origin = read_autosave(copy);
    const std::filesystem::path path = origin.file.path;
    Scene scene;
    try {
        // The line break stands for the copy's first line, so that messages count lines as the copy does.
        scene = parse_scene_leniently("\n" + *origin.file.text,
                                      origin.folder / (path.empty() ? "autosave" : path.filename()));
    } catch (const InputError& error) {
        throw InputError(tr(Phrase{"{0}\nThe work is still in {1}", {error.what(), copy.string()}}));
    }
    if (path.empty()) rebase_files(scene, origin.folder, Document().folder());
    editor.attempt([&] { origin.file = with_original_text(origin.file); });
    editor.set_scene(std::move(scene), origin.file, true);
    offer_relink(editor);
    // The old copy goes only when there is a new one.
    finish(editor);
    write(editor);
    finish(editor);
    if (written_revision_ != 0) remove_copy(copy);
}

void Autosave::offer_recovery(Editor& editor) {
    std::map<std::filesystem::file_time_type, std::filesystem::path> orphans;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored))
        if (entry.path().extension() == ".json" && FileLock(lock_beside(entry.path())).held())
            orphans[entry.last_write_time(ignored)] = entry.path();
    if (orphans.empty()) return;

    const std::filesystem::path copy = orphans.rbegin()->second;
    std::string name;
    editor.attempt([&] { name = read_autosave(copy).file.path.filename().string(); });
    const auto throw_away = [this, copy](Editor& asked) {
        remove_copy(copy);
        offer_recovery(asked);
    };
    editor.ask({tr("Recover unsaved work"),
                tr(Phrase{"The editor was closed with unsaved changes to {0}.",
                          {name.empty() ? tr("Untitled") : name}}),
                {{"Recover", [this, copy](Editor& asked) { recover(asked, copy); }},
                 {"Discard", throw_away},
                 {"Later", {}}}});
}

} // namespace pushback
