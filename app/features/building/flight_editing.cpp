// The rise of stairs and the slope of a ramp, which follow from their fields, and turning them on the spot.
#include "app/editor/commands/icons.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/gizmo.hpp"
#include "app/features/features.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/geometry/flights.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

std::vector<ItemRef> selected_flights(const Editor& editor) {
    std::vector<ItemRef> items = movable_selection(editor);
    std::erase_if(items, [&](const ItemRef& item) {
        return item.list != "objects" || !is_flight(editor.scene().objects[item.index].shape);
    });
    return items;
}

void turn_flights(Editor& editor) {
    editor.edit("Turn in place", [&](Scene& scene) {
        for (const ItemRef& item : selected_flights(editor)) {
            Object& flight = scene.objects[item.index];
            std::swap(flight.shape.size.x, flight.shape.size.z);
            flight.rotation =
                tidy(degrees_from_rotation(flight.pose().rotation * rotation_from_degrees({0, 90, 0})));
        }
    });
}

/// Its foot stays where it is.
void set_flight_height(Editor& editor, const ItemRef& item, double height) {
    const auto change = [&](Scene& scene) {
        Object& flight = scene.objects[item.index];
        const Vec3 rise(0, (tidy(height) - flight.shape.size.y) / 2, 0);
        flight.shape.size.y = tidy(height);
        move_item(editor.registry, scene, item, flight.pose().rotation * rise);
    };
    editor.edit("Change", change, widget_merge_key());
}

void draw_flight_rows(Editor& editor, const ItemRef& item) {
    if (item.list != "objects" || !is_flight(editor.scene().objects[item.index].shape)) return;
    const Shape shape = editor.scene().objects[item.index].shape;
    if (shape.kind == ShapeKind::stairs) {
        double rise = tidy(shape.size.y / shape.steps);
        row_label("Step rise", "The height of each step. A change keeps the foot where it is");
        if (number_input("Step rise", rise, {"m", 0.001, 100, false, 0.002}))
            set_flight_height(editor, item, rise * shape.steps);
    }
    double slope = std::round(glm::degrees(std::atan2(shape.size.y, shape.size.x)) * 100) / 100;
    row_label("Slope", "From the level. A change keeps the foot and the length");
    if (number_input("Slope", slope, {"deg", 0.1, 89.9, false, 0.1}))
        set_flight_height(editor, item, shape.size.x * std::tan(glm::radians(slope)));
    ImGui::Separator();
}

} // namespace

void add_flight_editing(Registry& registry) {
    registry.panels.inspector_sections.emplace_back(draw_flight_rows);
    registry.commands.add({.id = "edit.turn_flight",
                           .menu = "Edit",
                           .label = "Turn in place",
                           .shortcut = "T",
                           .run = turn_flights,
                           .enabled = [](const Editor& editor) { return !selected_flights(editor).empty(); },
                           .help = "Make stairs or a ramp rise towards the next side of the same footprint",
                           .icon = icon::rotate});
}

} // namespace pushback
