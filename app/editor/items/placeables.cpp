#include "app/editor/commands/icons.hpp"
#include "app/editor/commands/shell_commands.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/tools.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace pushback {
namespace {

ItemRef place_object(Scene& scene, std::string_view id, Shape shape, const Vec3& position, double yaw = 0) {
    ItemRef item = add_item(scene, "objects", id);
    Object& object = scene.objects[item.index];
    object.shape = std::move(shape);
    object.position = tidy(position);
    object.rotation.y = tidy(yaw);
    return item;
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

/// The level line from the first click to the second.
struct Flight {
    Vec3 way{1, 0, 0};
    double length = 2;
    double yaw = 0;

    explicit Flight(const Placement& where) {
        const Vec3 span(where.to.x - where.at.x, 0, where.to.z - where.at.z);
        if (glm::length(span) < 0.05) return;
        length = glm::length(span);
        way = span / length;
        yaw = glm::degrees(std::atan2(-way.z, way.x));
    }
};

std::vector<ItemRef> place_stairs(Scene& scene, const Placement& where, const BuildSizes& sizes) {
    const Flight flight(where);
    const double tread = flight.length / sizes.steps;
    std::vector<ItemRef> steps;
    for (int i = 0; i < sizes.steps; ++i) {
        const double top = sizes.step_rise * (i + 1);
        steps.push_back(place_object(scene, "step-1", Shape::make_box(tidy({tread, top, sizes.width})),
                                     where.at + flight.way * (tread * (i + 0.5)) + Vec3(0, top / 2, 0),
                                     flight.yaw));
    }
    return steps;
}

std::vector<ItemRef> place_ramp(Scene& scene, const Placement& where, const BuildSizes& sizes) {
    const Flight flight(where);
    const double run = tidy(flight.length);
    const double top = tidy(run * std::tan(glm::radians(sizes.slope)));
    const double side = sizes.width / 2;
    const Shape wedge = Shape::make_hull(
        {{0, 0, -side}, {0, 0, side}, {run, 0, -side}, {run, 0, side}, {run, top, -side}, {run, top, side}});
    return {place_object(scene, "ramp", wedge, where.at, flight.yaw)};
}

void describe_flight_width(Fields& f, BuildSizes& sizes) {
    f.add("width", sizes.width, "Width", "From side to side").unit("m").range(0.05, 100);
}

} // namespace

const Record* build_sizes_record(std::string_view placeable) {
    static const Record wall = describe<BuildSizes>("Wall", [](Fields& f, BuildSizes& sizes) {
        f.add("height", sizes.wall_height, "Height", "Of each new wall").unit("m").range(0.01, 100);
    });
    static const Record stairs = describe<BuildSizes>("Stairs", [](Fields& f, BuildSizes& sizes) {
        f.add("steps", sizes.steps, "Steps", "How many share the length that you draw").range(1, 100);
        f.add("rise", sizes.step_rise, "Rise", "The height of each step").unit("m").range(0.01, 10);
        describe_flight_width(f, sizes);
    });
    static const Record ramp = describe<BuildSizes>("Ramp", [](Fields& f, BuildSizes& sizes) {
        f.add("slope", sizes.slope, "Slope", "From the level").unit("deg").range(1, 85);
        describe_flight_width(f, sizes);
    });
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
    const auto stairs = [&sizes](Scene& scene, const Placement& where) {
        return place_stairs(scene, where, sizes);
    };
    const auto ramp = [&sizes](Scene& scene, const Placement& where) {
        return place_ramp(scene, where, sizes);
    };
    editor.registry.placeables = {
        {"wall", "Wall", "", icon::wall, "Click corner after corner to draw a run of walls", wall,
         Placeable::Gesture::chain},
        {"floor", "Floor", "", icon::floor, "Click two opposite corners", place_floor,
         Placeable::Gesture::two_clicks},
        standing_shape("sphere", "Sphere", icon::sphere, "A ball that stands still", Shape::make_sphere(0.5)),
        standing_shape("capsule", "Capsule", icon::capsule, "A post with round ends",
                       Shape::make_capsule(0.4, 2)),
        standing_shape("box", "Box", icon::box, "A box, which can be turned any way",
                       Shape::make_box(Vec3(1))),
        {"mover", "Mover", "", icon::mover, "A character. Drag its arrow to send it somewhere", place_mover},
        {"stairs", "Stairs", "", icon::stairs, "Click the foot, then the far end", stairs,
         Placeable::Gesture::two_clicks},
        {"ramp", "Ramp", "", icon::ramp, "Click the foot, then the far end", ramp,
         Placeable::Gesture::two_clicks},
        standing_shape("hull", "Hull", icon::hull, "A convex solid, shaped by dragging its corners",
                       Shape::make_hull({{-0.75, 0, -0.5},
                                         {0.75, 0, -0.5},
                                         {0.5, 0, 0.75},
                                         {-0.5, 0, 0.5},
                                         {-0.25, 1, 0},
                                         {0.25, 0.75, 0}})),
    };
}

void add_placing_commands(Registry& registry) {
    for (std::size_t i = 0; i < registry.placeables.size(); ++i) {
        const Placeable& placeable = registry.placeables[i];
        registry.commands.add(
            {.id = "add." + placeable.id,
             .menu = placeable.group.empty() ? "Add" : "Add/" + placeable.group,
             .label = placeable.label,
             .shortcut = i < 9 ? std::to_string(i + 1) : "",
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
