// The commands of 2D scenes.
#include "app/editor/commands/icons.hpp"
#include "app/features/2d/2d_editing.hpp"
#include "app/features/2d/2d_panels.hpp"
#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/fighters/rule_comparison.hpp"
#include "core/scene/import/mugen/air_file.hpp"
#include "core/scene/import/mugen/mugen_import.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace pushback {
namespace {

bool edits_2d_scene(const Editor& editor) {
    return !is_3d(editor);
}

bool has_selected_sprite(const Editor& editor) {
    return first_selected_in(editor, "sprites").has_value();
}

void add_new_2d_scenes(CommandTable& table) {
    const auto add = [&](const char* id, const char* label, const char* help,
                         const std::function<Scene()>& make, bool separated = false) {
        table.add({.id = id,
                   .menu = "File/New 2D scene",
                   .label = label,
                   .run =
                       [make](Editor& editor) {
                           editor.confirm_discard([make](Editor& ready) { ready.set_scene(make()); });
                       },
                   .help = help,
                   .separated = separated});
    };
    const auto example = [](const std::string& name) {
        return [name] { return parse_scene(embedded_file("scenes/flat/" + name), name); };
    };
    add("2d.new_field", "Empty field", "A 640 by 480 field for sprites and balls",
        [] { return Scene{.flat = {.field = {640, 480}}}; });
    add("2d.new_fight", "Two fighters", "A stage with two fighters and no script",
        [] { return Scene{.flat = usual_fight()}; });
    add("2d.example_insets", "Inset rectangles", "A ship that is sent home when it hits a rock",
        example("inset-rectangles.json"), true);
    add("2d.example_balls", "Balls and pixels", "A geometric test and a pixel test, side by side",
        example("balls-and-pixels.json"));
    add("2d.example_cross_up", "Corner cross-up",
        "A jump behind a lying fighter, which only one rule set allows", example("corner-cross-up.json"));
    add("2d.example_teams", "Teams and helpers", "Who pushes whom, and who holds the camera",
        example("teams-and-helpers.json"));
}

void ask_for_sprite_png(Editor& editor, std::optional<std::size_t> sprite) {
    editor.ask_file({tr("Choose a PNG"),
                     FileRequest::Mode::open,
                     {".png"},
                     "",
                     [sprite](Editor& chosen, const std::filesystem::path& file) {
                         use_sprite_png(chosen, sprite, file);
                     }});
}

void add_sprite_commands(CommandTable& table) {
    table.add({.id = "2d.add_png",
               .menu = "Add",
               .label = "Sprite from PNG...",
               .run = [](Editor& editor) { ask_for_sprite_png(editor, std::nullopt); },
               .enabled = edits_2d_scene,
               .help = "A sprite with your own picture. Dropping a PNG on the window does the same",
               .icon = icon::picture});
    table.add(
        {.id = "2d.choose_png",
         .menu = "Edit/2D",
         .label = "Choose PNG...",
         .run = [](Editor& editor) { ask_for_sprite_png(editor, first_selected_in(editor, "sprites")); },
         .enabled = has_selected_sprite,
         .help = "Give the sprite your own picture",
         .icon = icon::picture});
    table.add(
        {.id = "2d.suggest_insets",
         .menu = "Edit/2D",
         .label = "Suggest insets",
         .run = [](Editor& editor) { apply_suggested_insets(editor, *first_selected_in(editor, "sprites")); },
         .enabled = has_selected_sprite,
         .help = "Fit the hit rectangle to the picture's opaque pixels",
         .icon = icon::target});
}

void ask_for_air_copy(Editor& editor) {
    const Fighter fighter = editor.scene().flat.fighters[current_fighter(editor)];
    const auto write = [fighter](Editor& chosen, const std::filesystem::path& file) {
        const int changed = export_air(fighter, chosen.document.folder(), file);
        chosen.notify(tr(Phrase{"Wrote {0}. Frames with changed boxes: {1}",
                                {file.filename().string(), std::to_string(changed)}}));
    };
    editor.ask_file({tr("Export boxes to a copy of the .air file"),
                     FileRequest::Mode::save,
                     {".air"},
                     std::filesystem::path(fighter.air_file).stem().string() + "-edited.air",
                     write});
}

void add_fight_commands(CommandTable& table) {
    table.add({.id = "2d.load_def",
               .menu = "Edit/2D",
               .label = "Load .def...",
               .run =
                   [](Editor& editor) {
                       editor.ask_file({tr("Load a MUGEN character or stage"),
                                        FileRequest::Mode::open,
                                        {".def"},
                                        "",
                                        load_def_into_scene});
                   },
               .enabled = has_fighters,
               .help = "Load a MUGEN character into the selected fighter, or a stage into the scene",
               .icon = icon::download,
               .separated = true});
    table.add({.id = "2d.actions",
               .menu = "Edit/2D",
               .label = "Actions and boxes",
               .run = [](Editor& editor) { editor.show_panel("actions"); },
               .enabled = has_fighters,
               .help = "Step through the fighter's actions and edit their boxes",
               .icon = icon::film});
    table.add(
        {.id = "2d.export_air",
         .menu = "File/Export",
         .label = "Boxes to .air...",
         .run = ask_for_air_copy,
         .enabled =
             [](const Editor& editor) {
                 return has_fighters(editor) &&
                        !editor.scene().flat.fighters[current_fighter(editor)].air_file.empty();
             },
         .help = "Write a loaded character's boxes into a copy of its .air file, keeping every other byte",
         .icon = icon::upload});
    table.add({.id = "2d.switch_rules",
               .menu = "Edit/2D",
               .label = "Switch rule set",
               .run =
                   [](Editor& editor) {
                       editor.edit("Switch rule set", [](Scene& scene) {
                           scene.flat.stage.rules = other_rules(scene.flat.stage.rules);
                       });
                   },
               .enabled = has_fighters,
               .help = "Run the same input under the other of win and 1.0"});
}

struct FollowedScreen {
    std::uint64_t generation = 0;
    int frame = 0;
    double camera = 0;
};

/// A view too narrow for the whole stage scrolls with the fighters' screen, so that they stay in it.
void follow_fight_screen(Editor& editor, FollowedScreen& followed) {
    if (!has_fighters(editor)) return;
    const Frame& frame = editor.playback.simulation().frame();
    const Scene2d& scene = editor.scene().flat;
    const FollowedScreen now{editor.document.generation(), frame.number, frame.flat.camera};
    const FollowedScreen before = std::exchange(followed, now);
    Camera& view = editor.cameras.two_d;
    const bool narrow = view.span * view.size.x / view.size.y < stage_side(scene, 1) - stage_side(scene, -1);
    // An edit can move the screen too, but the view must hold still under a drag.
    if (narrow && before.generation == now.generation && before.frame != now.frame)
        view.target.x += now.camera - before.camera;
}

bool take_2d_drop(Editor& editor, const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".png" && edits_2d_scene(editor))
        use_sprite_png(editor, std::nullopt, file);
    else if (extension == ".def" && has_fighters(editor))
        load_def_into_scene(editor, file);
    else
        return false;
    return true;
}

} // namespace

void add_2d(Registry& registry) {
    add_2d_panels(registry.panels);
    add_2d_items(registry);
    add_new_2d_scenes(registry.commands);
    add_sprite_commands(registry.commands);
    add_fight_commands(registry.commands);
    registry.drops.emplace_back(take_2d_drop);
    registry.updates.emplace_back([followed = FollowedScreen()](Editor& editor, double) mutable {
        follow_fight_screen(editor, followed);
    });
}

} // namespace pushback
