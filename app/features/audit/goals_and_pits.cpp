#include "app/features/audit/goals_and_pits.hpp"

#include "app/editor/commands/icons.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/picking.hpp"
#include "app/text/language.hpp"

namespace pushback {
namespace {

constexpr const char* goal_icon = "\uf140";
constexpr const char* forbidden_icon = "\uf05e";
constexpr const char* pit_icon = "\uf103";

Placeable goal_placeable(const char* id, const char* label, const char* glyph, const char* help, bool reach) {
    return {id, label, "Goals", glyph, help, [id, reach](Scene& scene, const Placement& where) {
                const ItemRef item = add_item(scene, "goals", id);
                Goal& goal = scene.goals[item.index];
                goal.position = tidy(where.at + Vec3(0, goal.radius, 0));
                goal.reach = reach;
                return std::vector{item};
            }};
}

/// It hangs below the clicks, so that a mover who stands on its rim is not in it.
std::vector<ItemRef> place_pit(Scene& scene, const Placement& where) {
    const ItemRef item = add_item(scene, "pits", "pit");
    Pit& pit = scene.pits[item.index];
    pit.size = dragged_size(where, 2, 2);
    pit.position = tidy((where.at + where.to) / 2.0);
    pit.position.y = tidy(std::min(where.at.y, where.to.y) - pit.size.y / 2);
    return {item};
}

/// One that lies under a whole level is picked by its rims, or there would be no empty space to click in.
std::vector<PickShape> pit_pick_shapes(const Editor& editor, const ItemRef& item) {
    constexpr double widest_picked_whole = 12; // metres
    const Vec3& size = editor.scene().pits[item.index].size;
    const Pose pose = item_pose(editor.scene(), item);
    if (std::min(size.x, size.z) <= widest_picked_whole) return {{Shape::make_box(size), pose}};
    const auto corner = [&](int index) {
        return pose.to_world(box_corner({size / -2.0, size / 2.0}, index));
    };
    std::vector<PickShape> rims;
    for (const int from : {0, 2, 5, 7})
        for (const int along : {1, 4})
            rims.push_back(pick_rod(corner(from), corner(from ^ along)));
    return rims;
}

void draw_goal(const DiagramInput& input, const Goal& goal, Diagram& diagram) {
    const Color color = goal.reach ? input.palette.result : input.palette.fault;
    const Shape ball = Shape::make_sphere(goal.radius);
    diagram.ghosts.push_back({ball, {goal.position}, item_stroke(input, goal.id, color), color.faded(0.3F)});
    diagram.point(goal.position, color, goal.reach ? Mark::dot : Mark::cross, goal.reach ? 6 : 11);
    diagram.label(goal.position + Vec3(0, goal.radius, 0),
                  goal.reach ? goal.id : tr(Phrase{"{0} (forbidden)", {goal.id}}), color, 2);
    diagram.cover(bounds(ball, {goal.position}));
}

void draw_pit(const DiagramInput& input, const Pit& pit, Diagram& diagram) {
    const Color color = input.palette.xz;
    const Pose pose{pit.position, rotation_from_degrees(pit.rotation)};
    // A solid, so that the ground over it hides it.
    diagram.solids.push_back(
        {Shape::make_box(pit.size), pose, color.faded(0.12F), item_stroke(input, pit.id, color).color});
    diagram.label(pose.to_world(pit.size * Vec3(-0.5, 0.5, -0.5)), pit.id, color);
}

} // namespace

void add_goals_and_pits(Registry& registry) {
    registry.placeables.push_back(
        goal_placeable("goal", "Goal", goal_icon, "A ball that the mover must be able to touch", true));
    registry.placeables.push_back(goal_placeable("forbidden", "Forbidden goal", forbidden_icon,
                                                 "A ball that the mover must not be able to touch", false));
    registry.placeables.push_back({"pit", "Pit", "Goals", pit_icon,
                                   "Click two opposite corners of a place that is meant to be fallen into",
                                   place_pit, Placeable::Gesture::two_clicks});
    registry.behaviours.push_back({"goals", goal_icon, {}, {}, {}});
    registry.behaviours.push_back({"pits", pit_icon, pit_pick_shapes, {}, {}});
    registry.behaviours.push_back({"accepted", icon::check, {}, {}, {}});
}

void add_goal_overlays(std::vector<OverlayInfo>& table) {
    table.push_back({"goals", "Goals and pits", "What the level is for, and its accepted findings", true});
}

void draw_goals_and_pits(const DiagramInput& input, Diagram& diagram) {
    if (!input.overlays.on("goals")) return;
    for (const Pit& pit : input.scene().pits)
        draw_pit(input, pit, diagram);
    for (const Goal& goal : input.scene().goals)
        draw_goal(input, goal, diagram);
    for (const Accepted& entry : input.scene().accepted)
        diagram.point(entry.position, input.palette.muted, Mark::diamond, 9);
}

} // namespace pushback
