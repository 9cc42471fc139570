#include "app/editor/scene_files.hpp"

#include "app/editor/tools.hpp"
#include "app/text/language.hpp"
#include "core/text/files.hpp"

#include <utility>

namespace pushback {
namespace {

/// A file's time and size; nothing while it is missing.
using FileStamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

FileStamp stamp_of(const std::filesystem::path& file) {
    std::error_code no_time;
    std::error_code no_size;
    const std::pair stamp(std::filesystem::last_write_time(file, no_time),
                          std::filesystem::file_size(file, no_size));
    return no_time || no_size ? FileStamp() : stamp;
}

struct DiskState {
    struct Watched {
        FileStamp read;
        FileStamp seen;
    };
    std::map<std::filesystem::path, Watched> files;

    /// True once for each change, when the file has stayed the same for two looks: an exporter may still be
    /// writing it at the first.
    bool changed(const std::filesystem::path& file) {
        const FileStamp now = stamp_of(file);
        Watched& watched = files.try_emplace(file, Watched{now, now}).first->second;
        if (std::exchange(watched.seen, now) != now || !now) return false;
        return std::exchange(watched.read, now) != now;
    }
};

std::set<std::string> mesh_files(const Scene& scene) {
    std::set<std::string> names;
    for (const Object& object : scene.objects)
        if (!object.source.file.empty()) names.insert(object.source.file);
    return names;
}

void reload_scene(Editor& editor) {
    Document& document = editor.document;
    // As an edit, so that what it replaces is one undo away.
    document.replace("Reload", std::make_shared<const Scene>(load_scene(document.path())));
    document.mark_saved(document.path());
    editor.follow_scene();
    editor.notify(tr(Phrase{"Reloaded {0}", {document_name(document)}}));
}

void reload_mesh(Editor& editor, const std::string& name) {
    std::vector<Object> loaded;
    for (Object object : editor.scene().objects) {
        if (object.source.file != name) continue;
        load_object_mesh(object, editor.document.folder());
        loaded.push_back(std::move(object));
    }
    // The scene's own text has not changed, so this is no edit; and undo must not bring the old mesh back.
    editor.document.rewrite([&](Scene& scene) {
        for (Object& object : scene.objects)
            for (const Object& fresh : loaded)
                if (object.source == fresh.source) object.shape = fresh.shape;
    });
    editor.follow_scene();
    editor.notify(tr(Phrase{"Reloaded {0}", {std::filesystem::path(name).filename().string()}}));
}

} // namespace

void remember_disk_state(Editor& editor) {
    DiskState& disk = editor.state<DiskState>();
    disk.files.clear();
    disk.changed(editor.document.path());
    for (const std::string& name : mesh_files(editor.scene()))
        disk.changed(named_file(editor.document.folder(), name));
}

void watch_disk(Editor& editor) {
    if (!editor.document.merge_key().empty() || editor.playback.live() || !editor.questions.empty()) return;
    if (editor.state<Tools>().drag) return;
    DiskState& disk = editor.state<DiskState>();
    for (const std::string& name : mesh_files(editor.scene()))
        if (disk.changed(named_file(editor.document.folder(), name)))
            editor.attempt([&] { reload_mesh(editor, name); });
    if (!disk.changed(editor.document.path())) return;
    if (!editor.document.dirty()) {
        if (!editor.attempt([&] { reload_scene(editor); })) editor.document.mark_unsaved();
        return;
    }
    editor.document.mark_unsaved();
    editor.ask({tr("The file has changed"),
                tr(Phrase{"Another program changed {0}, and you have edits that are not saved.",
                          {document_name(editor.document)}}),
                {{"Reload", reload_scene}, {"Keep my edits", {}}}});
}

} // namespace pushback
