#include "app/editor/commands/icons.hpp"
#include "app/editor/editor.hpp"
#include "app/editor/items/children.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/features/hazards/hazard_editing.hpp"
#include "core/analysis/words/hazard_words.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace pushback {
namespace {

std::vector<std::size_t> selected_indices(const Editor& editor, std::string_view list) {
    std::vector<std::size_t> found;
    for (const ItemRef& item : editor.selection())
        if (item.list == list) found.push_back(item.index);
    return found;
}

bool is_object_or_mover(const ItemRef& item) {
    return item.list == "objects" || item.list == "movers";
}

void measure_selection(Editor& editor) {
    std::vector<ItemRef> pair = editor.selection();
    const auto is_box = [&](const ItemRef& item) {
        return item_shape(editor.scene(), item)->kind == ShapeKind::box;
    };
    if (is_box(pair[0]) && !is_box(pair[1])) std::swap(pair[0], pair[1]); // only B's frame can be drawn
    ItemRef added;
    const bool done = editor.edit("Measure distance", [&](Scene& scene) {
        added = add_item(scene, "probes", "distance");
        Probe& probe = scene.hazard.probes[added.index];
        probe.kind = ProbeKind::distance;
        probe.a = item_id(scene, pair[0]);
        probe.b = item_id(scene, pair[1]);
    });
    if (done) editor.select({added});
}

void set_parents(Editor& editor, const char* label, std::span<const ItemRef> children,
                 const std::string& parent) {
    editor.edit(label, [&](Scene& scene) {
        for (const ItemRef& child : children)
            set_item_parent(scene, child, parent);
    });
}

void attach_selection(Editor& editor) {
    const std::vector<ItemRef> items = editor.selection();
    set_parents(editor, "Attach", std::span(items).first(items.size() - 1),
                item_id(editor.scene(), items.back()));
}

void wire_trap(Editor& editor) {
    editor.edit("Wire trap", [&](Scene& scene) {
        for (const std::size_t index : selected_indices(editor, "objects")) {
            Object& object = scene.objects[index];
            const bool moves = object.motion.moves();
            object.motion.waits |= moves;
            const ObjectAction action = object.hazard.absent
                                            ? ObjectAction::add
                                            : (moves ? ObjectAction::start : ObjectAction::toggle);
            for (const std::size_t trap : selected_indices(editor, "traps"))
                scene.hazard.traps[trap].actions.push_back({TrapMoment::enter, action, object.id});
        }
    });
}

/// The object becomes a model that is only drawn, and a box around it takes over its surface.
void give_hidden_colliders(Editor& editor) {
    editor.edit("Give a hidden collider", [&](Scene& scene) {
        for (const std::size_t index : selected_indices(editor, "objects")) {
            if (!scene.objects[index].hazard.solid) continue;
            const std::size_t added = add_item(scene, "objects", scene.objects[index].id + "-collider").index;
            Object& model = scene.objects[index];
            Object& collider = scene.objects[added];
            const Aabb box = bounds(model.shape, {});
            collider.shape = Shape::make_box(tidy(glm::max(box.max - box.min, Vec3(0.05))));
            collider.position = tidy(model.pose().to_world((box.min + box.max) / 2.0));
            collider.rotation = model.rotation;
            collider.hidden = true;
            collider.attributes = model.attributes;
            collider.hazard.group = model.hazard.group;
            collider.hazard.sound = model.hazard.sound;
            collider.hazard.parent = model.id;
            model.hazard.solid = false;
        }
    });
    editor.overlays.set("hidden", true);
}

/// Makes two zones neighbours, or links them if their groups differ. Zones that are joined are parted.
void toggle_zone_join(Scene& scene, std::size_t a, std::size_t b) {
    Zone& first = scene.hazard.zones[a];
    Zone& second = scene.hazard.zones[b];
    const std::size_t parted = std::erase(first.neighbours, second.id) +
                               std::erase(second.neighbours, first.id) + std::erase(first.links, second.id) +
                               std::erase(second.links, first.id);
    if (parted == 0) (first.group == second.group ? first.neighbours : first.links).push_back(second.id);
}

void give_sight(Editor& editor) {
    editor.edit("Add sight", [&](Scene& scene) {
        for (const std::size_t index : selected_indices(editor, "movers"))
            scene.movers[index].hazard.sights.emplace_back();
    });
}

void give_attack(Editor& editor) {
    Attack attack;
    attack.position = {0, 0.3, 0.5};
    attack.thrust = {0, 0, 1};
    attack.first = editor.playback.frame();
    attack.last = attack.first + 12;
    editor.edit("Add attack", [&](Scene& scene) {
        for (const std::size_t index : selected_indices(editor, "movers"))
            scene.movers[index].hazard.attacks.push_back(attack);
    });
}

void add_hazard_edit_commands(CommandTable& commands) {
    using Test = std::function<bool(const Editor&)>;
    const auto add = [&](const char* id, const char* label, const char* help,
                         std::function<void(Editor&)> run, Test enabled) {
        commands.add({.id = id,
                      .menu = "Edit/Hazard world",
                      .label = label,
                      .run = std::move(run),
                      .enabled = std::move(enabled),
                      .help = help});
    };
    const auto has = [](const char* list) -> Test {
        return [list](const Editor& editor) { return !selected_indices(editor, list).empty(); };
    };
    add("hazard.measure", "Measure distance", "Adds a distance probe between the two selected shapes",
        measure_selection, [](const Editor& editor) {
            return editor.selection().size() == 2 &&
                   std::ranges::all_of(editor.selection(), is_object_or_mover);
        });
    add("hazard.attach", "Attach to the last selected",
        "Makes a compound: the last item selected carries the others", attach_selection,
        [](const Editor& editor) {
            return editor.selection().size() > 1 && is_object_or_mover(editor.selection().back());
        });
    add(
        "hazard.detach", "Detach from parent", "The selected items are no longer carried",
        [](Editor& editor) { set_parents(editor, "Detach", std::vector(editor.selection()), ""); },
        [](const Editor& editor) { return !editor.selection().empty(); });
    add("hazard.hidden-collider", "Give a hidden collider",
        "The selected model is only drawn, and a plain hidden box collides for it", give_hidden_colliders,
        has("objects"));
    add("hazard.wire", "Wire trap to objects",
        "Entering the selected trap starts the selected objects, or switches those that stand still",
        wire_trap, [=](const Editor& editor) { return has("traps")(editor) && has("objects")(editor); });
    add(
        "hazard.join", "Join or part zones",
        "Two selected zones become neighbours, or are linked if their groups differ",
        [](Editor& editor) {
            const std::vector<std::size_t> zones = selected_indices(editor, "zones");
            editor.edit("Join zones", [&](Scene& scene) { toggle_zone_join(scene, zones[0], zones[1]); });
        },
        [](const Editor& editor) { return selected_indices(editor, "zones").size() == 2; });
    add("hazard.sight", "Add sight", "Gives the selected mover a sight cone", give_sight, has("movers"));
    add("hazard.attack", "Add attack", "Gives the selected mover an attack that starts at this frame",
        give_attack, has("movers"));
}

void add_hazard_view_commands(CommandTable& commands) {
    for (const auto& choice :
         {std::pair("", "Plain colours"), std::pair("attributes", "Colour by attributes"),
          std::pair("group", "Colour by group"), std::pair("sound", "Colour by sound")}) {
        const std::string by = choice.first;
        commands.add(
            {.id = "hazard.colour." + (by.empty() ? "plain" : by),
             .menu = "View/Colour",
             .label = choice.second,
             .run = [by](Editor& editor) { set_colour_by(editor, by); },
             .enabled = is_3d,
             .checked = [by](const Editor& editor) { return editor.scene().hazard.view.colour_by == by; },
             .help = "How the level's surfaces are coloured"});
    }
    for (std::size_t index = 0; index < role_labels.size(); ++index) {
        const auto role = static_cast<Role>(index);
        commands.add(
            {.id = std::string("hazard.role.") + machine_name(role),
             .menu = "View/As a role meets it",
             .label = role_labels[index],
             .run = [role](Editor& editor) { set_view_role(editor, role); },
             .enabled = is_3d,
             .checked = [role](const Editor& editor) { return editor.scene().hazard.view.role == role; },
             .help = "Fades the surfaces that do not exist for this role"});
    }
    commands.add(
        {.id = "hazard.panel",
         .menu = "Analyse",
         .label = "Hazard world",
         .run = [](Editor& editor) { editor.show_panel("hazard"); },
         .enabled = is_3d,
         .help = "Live answers of probes, sight, traps and zones, with the choice of colouring and culling",
         .icon = icon::target});
}

} // namespace

void set_colour_by(Editor& editor, const std::string& colour_by) {
    editor.edit("Colour", [&](Scene& scene) { scene.hazard.view.colour_by = colour_by; });
}

void set_view_role(Editor& editor, Role role) {
    editor.edit("Show as role", [&](Scene& scene) { scene.hazard.view.role = role; });
}

void set_culling_method(Editor& editor, Culling method) {
    editor.edit("Culling", [&](Scene& scene) { scene.settings.culling.method = method; });
}

void add_hazards(Registry& registry) {
    add_hazard_panels(registry.panels);
    add_probe_editing(registry);
    add_hazard_placeables(registry);
    add_hazard_behaviours(registry);
    add_hazard_edit_commands(registry.commands);
    add_hazard_view_commands(registry.commands);
}

} // namespace pushback
