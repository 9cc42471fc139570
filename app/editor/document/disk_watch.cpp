#include "app/editor/document/scene_files.hpp"

#include "app/editor/document/script_files.hpp"
#include "app/text/language.hpp"
#include "core/scene/character/profiles.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/import/mesh_loader.hpp"
#include "core/text/files.hpp"
#include "core/text/fingerprint.hpp"

#include <utility>

namespace pushback {
namespace {

std::set<std::string> mesh_files(const Scene& scene) {
    std::set<std::string> names;
    for (const Object& object : scene.objects)
        if (!object.source.file.empty()) names.insert(object.source.file);
    return names;
}

std::set<std::string> profile_files(const Scene& scene) {
    std::set<std::string> names;
    for (const Mover& mover : scene.movers)
        if (!mover.profile.file.empty()) names.insert(mover.profile.file);
    return names;
}

bool scripts_changed(Editor& editor) {
    std::set<std::filesystem::path> files;
    for (const Mover& mover : editor.scene().movers)
        if (const std::string& name = mover.solver.script.file.str(); !name.empty())
            files.insert(named_file(editor.document.folder(), name));
    return std::ranges::count_if(files, [&](const auto& file) { return editor.disk.changed(file); }) > 0;
}

void watch_for_deletion(Editor& editor) {
    const bool was_gone = editor.document.file_gone();
    editor.document.look_for_file();
    if (editor.document.file_gone() == was_gone) return;
    editor.redraw();
    if (was_gone) return;
    editor.notify(tr(Phrase{"{0} has been moved or deleted. Save to keep the scene.",
                            {document_name(editor.document)}}),
                  Notice::Tone::warning);
}

/// False if it has only been touched, or put back.
bool file_differs(Editor& editor) {
    const KnownFile& file = editor.document.file();
    bool differs = true;
    editor.attempt([&] { differs = fingerprint(read_text(file.path)) != file.fingerprint; });
    return differs;
}

void notify_reloaded(Editor& editor, const std::string& name) {
    editor.notify(tr(Phrase{"Reloaded {0}", {std::filesystem::path(name).filename().string()}}));
}

void reload_mesh(Editor& editor, const std::string& name) {
    MeshLoader meshes(editor.document.folder());
    std::set<std::pair<double, UpAxis>> in_use;
    // A file that no longer serves the open scene changes nothing.
    for (Object object : editor.scene().objects) {
        if (object.source.file != name) continue;
        meshes.load(object);
        in_use.emplace(object.source.scale, object.source.up);
    }
    // The scene's own text has not changed, so this is no edit; and undo must not bring the old mesh back.
    editor.document.rewrite([&](Scene& scene) {
        for (Object& object : scene.objects) {
            if (object.source.file != name || !in_use.contains({object.source.scale, object.source.up}))
                continue;
            try {
                meshes.load(object);
            } catch (const InputError&) {
                continue; // An object in the history names a part that has gone, and keeps what it had.
            }
        }
    });
    editor.follow_scene();
    notify_reloaded(editor, name);
}

/// Like a mesh, it is no part of the scene's own text, and so no edit.
void reload_profile(Editor& editor, const std::string& name) {
    const std::shared_ptr<const Profile> profile = load_profile(named_file(editor.document.folder(), name));
    const auto outdated = [&](const Mover& mover) {
        return mover.profile.file == name && (!mover.profile.values || *mover.profile.values != *profile);
    };
    if (std::ranges::none_of(editor.scene().movers, outdated)) return;
    const auto follow = [&](Scene& scene) {
        for (Mover& mover : scene.movers)
            if (outdated(mover)) follow_profile(mover, name, profile);
    };
    Scene followed = editor.scene();
    follow(followed);
    const Problems problems = validate_scene(followed);
    if (const Problem* error = problems.first_error())
        throw InputError(tr(Phrase{"{0} has changed, and no longer suits this scene. {1}: {2}",
                                   {name, error->path, error->message}}));
    editor.document.rewrite(follow);
    editor.follow_scene();
    notify_reloaded(editor, name);
}

} // namespace

void remember_disk_state(Editor& editor) {
    DiskStamps& disk = editor.disk;
    disk = {};
    disk.changed(editor.document.path());
    scripts_changed(editor);
    for (const std::string& name : mesh_files(editor.scene()))
        disk.changed(named_file(editor.document.folder(), name));
    for (const std::string& name : profile_files(editor.scene()))
        disk.changed(named_file(editor.document.folder(), name));
}

void watch_disk(Editor& editor) {
    watch_for_deletion(editor);
    if (!editor.document.merge_key().empty() || editor.playback.live() || !editor.questions.empty()) return;
    if (editor.tools.drag) return;
    DiskStamps& disk = editor.disk;
    for (const std::string& name : mesh_files(editor.scene()))
        if (disk.changed(named_file(editor.document.folder(), name)))
            editor.attempt([&] { reload_mesh(editor, name); });
    for (const std::string& name : profile_files(editor.scene()))
        if (disk.changed(named_file(editor.document.folder(), name)))
            editor.attempt([&] { reload_profile(editor, name); });
    if (scripts_changed(editor))
        for (const std::string& name : reload_scripts(editor))
            notify_reloaded(editor, name);
    if (!disk.changed(editor.document.path()) || !file_differs(editor)) return;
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
