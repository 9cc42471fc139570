#include "app/features/2d/2d_editing.hpp"

#include "app/text/language.hpp"
#include "core/2d/sprites/sprite_art.hpp"
#include "core/scene/import/mugen/mugen_import.hpp"
#include "core/scene/import/sprite_png.hpp"
#include "core/text/files.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace pushback {

std::optional<std::size_t> first_selected_in(const Editor& editor, std::string_view list) {
    for (const ItemRef& item : editor.selection())
        if (item.list == list) return item.index;
    return std::nullopt;
}

std::size_t current_fighter(const Editor& editor) {
    return first_selected_in(editor, "fighters").value_or(0);
}

ItemRef add_fighter(Scene& scene, double x, FighterKind kind) {
    std::vector<Fighter>& fighters = scene.flat.fighters;
    const auto on_team = [&](int team) { return std::ranges::count(fighters, team, &Fighter::team); };
    const int team = on_team(1) <= on_team(2) ? 1 : 2;
    const ItemRef item =
        add_item(scene, "fighters",
                 kind == FighterKind::player ? "p" + std::to_string(fighters.size() + 1) : "helper");
    Fighter& fighter = fighters[item.index];
    fighter.team = team;
    fighter.kind = kind;
    fighter.position.x = std::round(x);
    fighter.facing = x <= scene.flat.stage.camera ? Facing::right : Facing::left;
    return item;
}

void use_sprite_png(Editor& editor, std::optional<std::size_t> sprite, const std::filesystem::path& file) {
    const std::shared_ptr<const SpriteImage> image = load_sprite_png(file);
    ItemRef item{"sprites", sprite.value_or(0)};
    const bool changed = editor.edit("Use PNG", [&](Scene& scene) {
        if (!sprite) item = add_item(scene, "sprites", file.stem().string());
        Sprite& edited = scene.flat.sprites[item.index];
        edited.source = {file_name_from(editor.document.folder(), file), image};
        edited.width = image->width;
        edited.height = image->height;
        edited.insets = suggest_insets(edited).value_or(Insets{});
        if (!sprite)
            edited.position =
                glm::max(glm::floor((scene.flat.size() - Vec2(edited.width, edited.height)) / 2.0), 0.0);
    });
    if (changed) editor.select({item});
}

void apply_suggested_insets(Editor& editor, std::size_t sprite) {
    const std::optional<Insets> insets = suggest_insets(editor.scene().flat.sprites[sprite]);
    if (!insets)
        editor.notify(tr("The picture has no opaque pixels to fit a rectangle to."), Notice::Tone::warning);
    else if (!editor.edit("Suggest insets",
                          [&](Scene& scene) { scene.flat.sprites[sprite].insets = *insets; }))
        editor.notify(tr("The insets already fit the opaque pixels."));
}

void load_def_into_scene(Editor& editor, const std::filesystem::path& file) {
    const MugenKeys def(file);
    std::vector<std::string> warnings;
    if (def_kind(def) == DefKind::stage) {
        editor.edit("Load stage", [&](Scene& scene) { load_stage(def, scene.flat); });
        editor.cameras.two_d.frame(*editor_diagram(editor).extent);
        return;
    }
    const std::size_t fighter = current_fighter(editor);
    editor.edit("Load character", [&](Scene& scene) {
        load_character(def, scene.flat, fighter, editor.document.folder(), &warnings);
    });
    editor.select({{"fighters", fighter}});
    for (const std::string& warning : warnings)
        editor.notify(warning, Notice::Tone::warning);
    const Fighter& loaded = editor.scene().flat.fighters[fighter];
    editor.notify(tr(Phrase{"{0} is now {1}, with {2} actions",
                            {loaded.id, file.stem().string(), std::to_string(loaded.actions.size())}}));
}

void set_action_boxes(Scene& scene, const ActionPlace& place, BoxKind kind, const std::vector<Rect2d>& boxes,
                      bool linked) {
    Fighter& fighter = scene.flat.fighters.at(place.fighter);
    if (fighter.actions.empty()) fighter.actions = built_in_actions();
    std::vector<ActionFrame>& frames = fighter.actions.at(place.action).frames;
    const std::vector<Rect2d> before = boxes_of(frames.at(place.frame), kind);
    // Having no boxes is not something that frames share: a first attack box belongs to one frame.
    for (ActionFrame& frame : frames)
        if (linked && !before.empty() && boxes_of(frame, kind) == before) boxes_of(frame, kind) = boxes;
    boxes_of(frames[place.frame], kind) = boxes;
}

} // namespace pushback
