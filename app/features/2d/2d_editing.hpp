// Edits of 2D scenes that the commands and the panels share. Those that read files throw InputError.
#pragma once

#include "app/editor/editor.hpp"
#include "core/2d/fighters/fighter_actions.hpp"

namespace pushback {

inline bool has_fighters(const Editor& editor) {
    return !editor.scene().flat.fighters.empty();
}

/// The first selected item of a list, such as "sprites".
std::optional<std::size_t> first_selected_in(const Editor& editor, std::string_view list);
/// The selected fighter, or else the first. The scene must have one.
std::size_t current_fighter(const Editor& editor);

/// Appends a fighter with the usual values, on the team with fewer fighters, facing the middle.
ItemRef add_fighter(Scene& scene, double x, FighterKind kind);

/// Gives a sprite, or a new one in the middle of the field, a PNG and its size, with insets from its alpha.
void use_sprite_png(Editor& editor, std::optional<std::size_t> sprite, const std::filesystem::path& file);
void apply_suggested_insets(Editor& editor, std::size_t sprite);

/// Loads a character into the current fighter, or a stage under all of them.
void load_def_into_scene(Editor& editor, const std::filesystem::path& file);

/// One frame of one of a fighter's actions, by index.
struct ActionPlace {
    std::size_t fighter = 0;
    std::size_t action = 0;
    std::size_t frame = 0;
};

/// With `linked`, the action's other frames that had the same boxes change too. A fighter with only the
/// built-in actions first gets its own copy of them.
void set_action_boxes(Scene& scene, const ActionPlace& place, BoxKind kind, const std::vector<Rect2d>& boxes,
                      bool linked);

void add_2d_items(Registry& registry);

} // namespace pushback
