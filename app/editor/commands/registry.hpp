// What a feature adds to the editor: commands, panels, things to place, handles, drawings and work for each
// frame.
#pragma once

#include "app/editor/commands/commands.hpp"
#include "app/editor/commands/panels.hpp"
#include "core/analysis/space/space.hpp"
#include "core/scene/fields/items.hpp"

namespace pushback {

struct DiagramInput;

/// Where the user clicked, snapped: on a surface or the ground, or (x, y, 0) in a 2D scene.
struct Placement {
    Vec3 at{0};
    Vec3 to{0};                        ///< the second click; before it, and for one click, the same as `at`
    Vec3 normal{0, 1, 0};              ///< of the surface that both are on
    std::optional<double> height;      ///< drawn out from that surface; below zero, into it
    std::optional<std::size_t> object; ///< for an opening: the one to cut
    std::optional<double> ground;      ///< for an opening: the height of the ground in front
};

/// Each becomes the command "add.<id>" and a toolbar button. Texts are English.
struct Placeable {
    enum class Gesture : std::uint8_t {
        click,
        two_clicks, ///< or one drag
        chain,      ///< each click starts the next from the end of the last
        solid,      ///< a footprint is dragged out on any surface, and then a height. A click will do
        upright,    ///< the same, but the footprint is level
        opening,    ///< a rectangle is dragged out on the side of a wall. A click will do
    };
    std::string id;
    std::string label;
    std::string group; ///< a submenu of Add, and one toolbar button for the lot; empty for the basic shapes
    const char* icon = nullptr;
    std::string help;
    /// Adds to the scene and returns what to select. It is also run on an empty scene, for the preview.
    std::function<std::vector<ItemRef>(Scene&, const Placement&)> place;
    Gesture gesture = Gesture::click;
    const Space* space = &space_3d(); ///< of the scenes that it is offered in
};

/// A point of the one selected item that can be dragged.
struct Handle {
    enum class Path : std::uint8_t {
        level, ///< in the level plane; in the side and 2D views, in the picture's plane
        axis,
    };
    std::string name; ///< English; its tooltip and its undo label
    Vec3 position{0};
    /// Changes the scene as it was when the drag began, so that the handle would be at the given place.
    std::function<void(Scene&, const Vec3& to)> drag;
    Path path = Path::level;
    Vec3 axis{0, 1, 0};
    std::optional<Vec3> tail; ///< draws it as the head of an arrow from here
    /// What moves with it and snaps to other objects: a point, or the corners of a face in order.
    std::vector<Vec3> touching;
    bool moves_others = false; ///< `drag` may change other objects than the selected one
};

/// A solid that stands for an item when picking and framing. In 2D, a box or a sphere about z = 0.
struct PickShape {
    Shape shape;
    Pose pose;
};

/// For items that need more than their fields say. Without one, an item is picked by its `shape`, its
/// `position` or its world points; it is moved by those; and its points and sizes have handles.
struct ItemBehaviour {
    std::string list; ///< as in ItemRef
    const char* icon = nullptr;
    std::function<std::vector<PickShape>(const Editor&, const ItemRef&)> shapes;      ///< replaces the usual
    std::function<void(const Editor&, const ItemRef&, std::vector<Handle>&)> handles; ///< adds to the usual
    std::function<void(Scene&, const ItemRef&, const Vec3& by)> move;                 ///< replaces the usual
};

struct Registry {
    CommandTable commands;
    Panels panels;
    std::vector<Placeable> placeables;
    std::vector<ItemBehaviour> behaviours;
    /// Before the views' diagram is built, and after. It is built again when the scene, the playback or the
    /// selection changes, after any click or key, and after Editor::redraw().
    std::vector<std::function<void(const Editor&, DiagramInput&)>> diagram_inputs;
    std::vector<std::function<void(const Editor&, Diagram&)>> drawings;
    /// Once for each drawn frame, with the seconds since the last, before the playback is updated.
    std::vector<std::function<void(Editor&, double seconds)>> updates;
    /// Tried in turn on a file that is dropped on the window; true if it was taken.
    std::vector<std::function<bool(Editor&, const std::filesystem::path&)>> drops;
};

} // namespace pushback
