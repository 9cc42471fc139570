#include "app/editor/commands/icons.hpp"
#include "app/editor/commands/shell_commands.hpp"
#include "app/editor/items/doorways.hpp"
#include "app/editor/items/drawn_solids.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/pivots.hpp"
#include "app/editor/tools/tools.hpp"

#include <cmath>

namespace pushback {
namespace {

ItemRef place_object(Scene& scene, std::string_view id, Object object) {
    ItemRef item = add_item(scene, "objects", id);
    object.id = scene.objects[item.index].id;
    scene.objects[item.index] = std::move(object);
    return item;
}

ItemRef place_object(Scene& scene, std::string_view id, Shape shape, const Vec3& position) {
    Object object;
    object.shape = std::move(shape);
    object.position = tidy(position);
    centre_origin(object);
    return place_object(scene, id, std::move(object));
}

Placeable drawn_solid(const char* id, const char* label, const char* glyph, const char* help,
                      const std::function<Object(const Placement&)>& make,
                      Placeable::Gesture gesture = Placeable::Gesture::upright) {
    const auto place = [id, make](Scene& scene, const Placement& where) {
        return std::vector{place_object(scene, id, make(where))};
    };
    return {id, label, "", glyph, help, place, gesture};
}

Placeable standing_shape(const char* id, const char* label, const char* glyph, const char* help,
                         const Shape& shape) {
    return {id, label, "", glyph, help, [id, shape](Scene& scene, const Placement& where) {
                return std::vector{
                    place_object(scene, id, shape, where.at - Vec3(0, bounds(shape, {}).min.y, 0))};
            }};
}

std::vector<ItemRef> place_floor(Scene& scene, const Placement& where) {
    // Two clicks in a line have no area between them, so the missing side gets a usual length.
    const auto half = [](double span) { return std::abs(span) < 1e-3 ? 4 : tidy(std::abs(span) / 2); };
    const double x = half(where.to.x - where.at.x);
    const double z = half(where.to.z - where.at.z);
    return {place_object(scene, "floor", Shape::make_floor({{-x, 0, -z}, {x, 0, -z}, {x, 0, z}, {-x, 0, z}}),
                         (where.at + where.to) / 2.0)};
}

std::vector<ItemRef> place_mover(Scene& scene, const Placement& where) {
    const ItemRef item = add_item(scene, "movers", scene.movers.empty() ? "hero" : "mover");
    Mover& mover = scene.movers[item.index];
    mover.shape = Shape::make_capsule(0.3, 1.8);
    mover.position = tidy(where.at + Vec3(0, mover.shape.height / 2 + mover.solver.skin, 0));
    mover.input = {{.velocity = Vec3(2, 0, 0)}};
    return {item};
}

void describe_flight_width(Fields& f, BuildSizes& sizes) {
    f.add("width", sizes.width, "Width", "Where the footprint is only a line or a click")
        .unit("m")
        .range(0.05, 100);
}

} // namespace

const Record* build_sizes_record(std::string_view placeable) {
    static const Record wall = describe<BuildSizes>("Wall", [](Fields& f, BuildSizes& sizes) {
        f.add("height", sizes.wall_height, "Height", "Of each new wall").unit("m").range(0.01, 100);
    });
    static const Record stairs = describe<BuildSizes>("Stairs", [](Fields& f, BuildSizes& sizes) {
        f.add("rise", sizes.step_rise, "Rise", "No step is taller than this").unit("m").range(0.01, 10);
        describe_flight_width(f, sizes);
    });
    static const Record ramp = describe<BuildSizes>("Ramp", [](Fields& f, BuildSizes& sizes) {
        f.add("slope", sizes.slope, "Slope", "Where no height is drawn").unit("deg").range(1, 85);
        describe_flight_width(f, sizes);
    });
    static const Record doorway = describe<BuildSizes>("Doorway", [](Fields& f, BuildSizes& sizes) {
        f.add("width", sizes.door_width, "Width", "Of a doorway that is cut by a click")
            .unit("m")
            .range(0.05, 100);
        f.add("height", sizes.door_height, "Height", "Of a doorway that is cut by a click")
            .unit("m")
            .range(0.05, 100);
    });
    if (placeable == "doorway") return &doorway;
    if (placeable == "wall") return &wall;
    if (placeable == "stairs") return &stairs;
    return placeable == "ramp" ? &ramp : nullptr;
}

void add_basic_placeables(Editor& editor) {
    const BuildSizes& sizes = editor.build_sizes;
    const auto wall = [&sizes](Scene& scene, const Placement& where) {
        return std::vector{
            place_object(scene, "wall", Shape::make_wall(where.at, where.to, sizes.wall_height), Vec3(0))};
    };
    const auto stairs = [&sizes](const Placement& where) { return drawn_stairs(where, sizes); };
    const auto ramp = [&sizes](const Placement& where) { return drawn_ramp(where, sizes); };
    const auto doorway = [&sizes](Scene& scene, const Placement& where) {
        return cut_doorway(scene, where, sizes);
    };
    const char* flight_help = "Drag out the footprint from the foot to the far end, then set the height";
    editor.registry.placeables = {
        {"wall", "Wall", "", icon::wall, "Click corner after corner to draw a run of walls", wall,
         Placeable::Gesture::chain},
        {"floor", "Floor", "", icon::floor, "Click two opposite corners", place_floor,
         Placeable::Gesture::two_clicks},
        standing_shape("sphere", "Sphere", icon::sphere, "A ball that stands still", Shape::make_sphere(0.5)),
        standing_shape("capsule", "Capsule", icon::capsule, "A post with round ends",
                       Shape::make_capsule(0.4, 2)),
        drawn_solid("box", "Box", icon::box, "Drag out the footprint on any surface, then set the height",
                    drawn_box, Placeable::Gesture::solid),
        {"mover", "Mover", "", icon::mover, "A character. Drag its arrow to send it somewhere", place_mover},
        drawn_solid("stairs", "Stairs", icon::stairs, flight_help, stairs),
        drawn_solid("ramp", "Ramp", icon::ramp, flight_help, ramp),
        standing_shape("hull", "Hull", icon::hull, "A convex solid, shaped by dragging its corners",
                       Shape::make_hull({{-0.75, 0, -0.5},
                                         {0.75, 0, -0.5},
                                         {0.5, 0, 0.75},
                                         {-0.5, 0, 0.5},
                                         {-0.25, 1, 0},
                                         {0.25, 0.75, 0}})),
        {"doorway", "Doorway", "", icon::doorway,
         "Click the side of a wall or a box, or drag out the opening", doorway, Placeable::Gesture::opening},
        drawn_solid("lift", "Lift", icon::lift,
                    "Drag out the platform, then set the height that it travels to", drawn_lift),
    };
}

void add_placing_commands(Registry& registry) {
    for (std::size_t i = 0; i < registry.placeables.size(); ++i) {
        const Placeable& placeable = registry.placeables[i];
        registry.commands.add(
            {.id = "add." + placeable.id,
             .menu = placeable.group.empty() ? "Add" : "Add/" + placeable.group,
             .label = placeable.label,
             .shortcut = i < 10 ? std::to_string((i + 1) % 10) : "",
             .run = [i](Editor& editor) { choose_tool(editor, Tool::place, i); },
             .enabled = [space = placeable.space](const Editor& editor) { return &editor.space() == space; },
             .checked =
                 [i](const Editor& editor) {
                     return editor.tools.tool == Tool::place && editor.tools.placing == i;
                 },
             .help = placeable.help,
             .icon = placeable.icon});
    }
}

} // namespace pushback
