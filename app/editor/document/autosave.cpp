#include "app/editor/document/autosave.hpp"

#include "app/text/language.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/json_writer.hpp"

#include <fmt/format.h>

#include <random>
#include <utility>

namespace pushback {
namespace {

// A copy is an ordinary scene after one line of comment, which says where it belongs:
// // {"autosave":1,"path":"/levels/a.json","folder":"/levels"}
struct AutosaveOrigin {
    std::filesystem::path path;
    std::filesystem::path folder;
};

AutosaveOrigin origin_of(std::string_view text, const std::filesystem::path& copy) {
    AutosaveOrigin origin{{}, copy.parent_path()};
    if (!text.starts_with("// ")) return origin;
    const JsonValue line = parse_json(text.substr(3, text.find('\n') - 3), copy.string());
    if (const JsonValue* path = line.find("path")) origin.path = path->text;
    if (const JsonValue* folder = line.find("folder")) origin.folder = folder->text;
    return origin;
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
    origin.begin_object().member("autosave", 1).member("path", editor.document.path().string());
    origin.member("folder", editor.document.folder().string()).end_object();
    writing_.start([file = file_, line = origin.text(), scene = editor.document.shared()](
                       JobControl& /*job*/) { write_file(file, "// " + line + "\n" + scene_text(*scene)); });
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
    const std::string text = read_text(copy);
    const AutosaveOrigin origin = origin_of(text, copy);
    Scene scene;
    try {
        scene =
            parse_scene(text, origin.folder / (origin.path.empty() ? "autosave" : origin.path.filename()));
    } catch (const InputError& error) {
        throw InputError(tr(Phrase{"{0}\nThe work is still in {1}", {error.what(), copy.string()}}));
    }
    if (origin.path.empty()) rebase_files(scene, origin.folder, Document().folder());
    editor.set_scene(std::move(scene), origin.path, true);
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
    editor.attempt([&] { name = origin_of(read_text(copy), copy).path.filename().string(); });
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
