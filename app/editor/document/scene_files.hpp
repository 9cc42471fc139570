// Opening and saving scenes, and noticing when their files change.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// The file's name, or the scene's, or "Untitled".
std::string document_name(const Document& document);

std::filesystem::path full_path(const std::filesystem::path& file);

/// These throw InputError, and then leave the open scene as it was.
void open_scene_file(Editor& editor, const std::filesystem::path& file);
/// Reads the open scene's file again, as an edit that can be undone.
void reload_scene(Editor& editor);
/// Asks first if a comment, or another program's change to the file, would be lost. Runs `then` once saved.
void save_scene_as(Editor& editor, const std::filesystem::path& file,
                   const std::function<void(Editor&)>& then = {});

/// Saves, asking for a name if there is none, and goes on only if that worked.
void save_then(Editor& editor, const std::function<void(Editor&)>& then, bool ask_name = false);
/// The built-in scene, paused where its corner first pushes back.
void open_welcome_scene(Editor& editor);

/// Opens or imports a file, by its kind.
void take_dropped_file(Editor& editor, const std::filesystem::path& file);

/// Notes the watched files as they are now, so that the editor's own saves are not taken for changes.
void remember_disk_state(Editor& editor);
/// Reloads the scene, its meshes, profiles or scripts if their files have changed, or asks when that would
/// drop edits. A scene whose file has been deleted becomes unsaved.
void watch_disk(Editor& editor);

} // namespace pushback
