// Shows where platforms go, and adds waypoints to them.
#include "app/editor/commands/icons.hpp"
#include "app/editor/items/handles.hpp"
#include "app/editor/routes/route_editing.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/features/features.hpp"
#include "app/text/language.hpp"
#include "core/simulation/motion.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

/// Beyond this many, only the selected platform shows its route.
constexpr std::size_t most_routes_shown = 200;

/// An outline of the platform at each waypoint, with its number and its pause.
void draw_route_stops(const Object& object, const std::vector<Vec3>& stops, Diagram& diagram) {
    const Motion& motion = object.motion;
    const Color color = diagram.palette.selection;
    // Labels go to a corner, clear of the handles at the middle.
    const Aabb box = bounds(object.shape, {Vec3(0), object.pose().rotation});
    const Vec3 corner = (box.max - box.min) / 2.0 * Vec3(1, -1, 1);
    for (std::size_t stop = 0; stop <= std::min(motion.waypoints.size(), most_point_handles); ++stop) {
        std::string text = stop > 0 ? std::to_string(stop) : "";
        if (const double pause = pause_at(motion, stop); pause > 0)
            text += (stop > 0 ? "  " : "") + tr(Phrase{"pause {0} s", {fmt::format("{:g}", pause)}});
        if (!text.empty()) diagram.label(stops[stop] + corner, text, color, 4);
        if (stop == 0 || object.shape.kind == ShapeKind::mesh) continue;
        diagram.ghosts.push_back({object.shape,
                                  {motion.waypoints[stop - 1], object.pose().rotation},
                                  {color.faded(0.8F), 1.2, 4},
                                  color.faded(0.08F)});
    }
}

void draw_route(const Object& object, bool selected, Diagram& diagram) {
    const Motion& motion = object.motion;
    const Vec3 middle = route_offset(object);
    std::vector<Vec3> stops{object.position + middle};
    for (const Vec3& waypoint : motion.waypoints)
        stops.push_back(waypoint + middle);
    const Color color = selected ? diagram.palette.selection : diagram.palette.ink(diagram.palette.moving);
    if (selected) draw_route_stops(object, stops, diagram);
    for (std::size_t i = 0; i <= std::min(motion.waypoints.size(), most_point_handles); ++i)
        diagram.point(stops[i], color, i == 0 ? Mark::ring : Mark::diamond, 7);
    diagram.lines.push_back(
        {std::move(stops), {color, 1.5, 5}, motion.repeat == Repeat::loop && motion.waypoints.size() > 1});
}

/// The objects that move, as of a layout of the document.
struct Routed {
    std::uint64_t layout = 0;
    std::vector<std::size_t> objects;
};

void draw_routes(const Editor& editor, Routed& routed, Diagram& diagram) {
    const std::vector<Object>& objects = editor.scene().objects;
    if (routed.layout != editor.document.layout()) {
        routed = {editor.document.layout()};
        for (std::size_t i = 0; i < objects.size(); ++i)
            if (objects[i].motion.moves()) routed.objects.push_back(i);
    }
    std::size_t room = editor.overlays.on("path") ? most_routes_shown : 0;
    for (const std::size_t i : routed.objects) {
        if (objects[i].motion.waypoints.empty()) continue;
        const bool selected =
            editor.selection().size() == 1 && editor.selected({"objects", i}) && !editor.playback.live();
        if (!selected && (objects[i].hidden || room == 0)) continue;
        if (!selected) --room;
        draw_route(objects[i], selected, diagram);
    }
}

bool can_take_waypoint(const Editor& editor) {
    return editor.selection().size() == 1 && editor.selection()[0].list == "objects";
}

void add_selected_waypoint(Editor& editor) {
    const std::size_t index = editor.selection()[0].index;
    // The select tool is the one that shows handles.
    if (editor.edit("Add a waypoint", [&](Scene& scene) { add_waypoint(scene.objects[index]); }))
        choose_tool(editor, Tool::select);
}

} // namespace

void add_routes(Registry& registry) {
    registry.commands.add({.id = "route.add_waypoint",
                           .menu = "Edit/Arrange",
                           .label = "Add a waypoint",
                           .shortcut = "P",
                           .run = add_selected_waypoint,
                           .enabled = can_take_waypoint,
                           .help = "Make the object a lift or a moving platform, or lengthen its route",
                           .icon = icon::flag,
                           .separated = true});
    registry.drawings.emplace_back([routed = Routed()](const Editor& editor, Diagram& diagram) mutable {
        draw_routes(editor, routed, diagram);
    });
}

} // namespace pushback
