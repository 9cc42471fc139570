// What the tools remember between one event and the next.
#pragma once

#include "app/diagram/model/camera.hpp"
#include "app/editor/commands/registry.hpp"
#include "pushback/geometry.hpp"

namespace pushback {

/// A press that strays no further than this is a click.
inline constexpr double click_pixels = 4;

/// The pointer in one view.
struct Pointer {
    Camera camera;
    Vec2 pixel{0};
    bool shift = false;
    bool ctrl = false;
    std::optional<Focus> cut; ///< the mover that the view cuts the scenery away for; clicks pass through too
};

/// One thing that can be taken hold of.
struct Grip {
    enum class Kind : std::uint8_t { move_axis, move_plane, turn, size_axis, size_all, handle, face };
    Kind kind = Kind::move_plane;
    std::string name; ///< English
    Pose frame;       ///< where the gizmo stands, and its axes
    int axis = 1;     ///< of the frame: the one moved along, turned about or normal to the plane
    Handle handle;
    std::vector<Vec2> outline; ///< pixels: a line, a ring or a square. A handle is at the last
    Vec3 grabbed{0};           ///< the point of a plane that the pointer holds

    Vec3 direction() const;
};

/// Where the gizmo stands. Kept between frames, since it takes a pass over every selected vertex.
struct GizmoPlace {
    std::pair<std::uint64_t, std::uint64_t> found_at;
    std::vector<ItemRef> items;
    std::optional<Aabb> box;
};

enum class Tool : std::uint8_t { select, move, rotate, size, pull, ruler, place, point };

/// Shows what a point has snapped to.
struct SnapCue {
    std::string object;
    std::vector<Vec3> face; ///< none for a corner
    Vec3 from{0};           ///< on the object
    Vec3 to{0};             ///< the point, which is there or in line with it
};

/// A command's request for one click in the level.
struct Pointing {
    const char* hint = ""; ///< English
    /// Where a click would land. With none, a click is passed over.
    std::function<std::optional<Vec3>(const Editor&, const Pointer&)> aim;
    std::function<void(Editor&, const Pointer&)> take;
};

/// From a press of the button to its release.
struct ToolDrag {
    Pointer start;
    Vec2 pixel{0};
    bool moved = false;       ///< further than a click strays
    std::optional<Grip> grip; ///< without one, a drag selects by a box
    std::optional<ItemRef> clicked;
    std::shared_ptr<const Scene> base;
    std::vector<ItemRef> items; ///< what the grip moves: the selection, and all that it carries
    /// The selection with which it began, as long as nothing but the drag has changed that or the scene.
    std::optional<std::vector<ItemRef>> undisturbed;
    std::string measure;
};

struct Tools {
    Tool tool = Tool::select;
    std::size_t placing = 0;     ///< in Registry::placeables
    std::optional<Vec3> anchor;  ///< the first of two clicks
    std::optional<Vec3> cursor;  ///< where a click would land
    Placement sketch;            ///< of a solid or an opening, as far as it is drawn
    std::optional<Vec2> raising; ///< the pixel where a footprint was let go; now the pointer sets its height
    std::vector<SnapCue> cues;
    std::vector<Vec3> lit_face; ///< the corners of the face that a drag would push or pull
    std::optional<std::pair<Vec3, Vec3>> measured;
    std::optional<ItemRef> hovered;
    std::optional<ToolDrag> drag;
    View working_in = View::automatic; ///< the view that holds still for a drag or a placing
    Pointing pointing;

    /// Whether a click gives a place, and does not select.
    bool takes_points() const { return tool == Tool::place || tool == Tool::ruler || tool == Tool::point; }
};

/// The sizes that things are made with, where the mouse does not give them.
struct BuildSizes {
    double wall_height = 2.5;
    double width = 1.5; ///< of stairs and ramps
    double step_rise = 0.2;
    double slope = 20; ///< degrees
    double door_width = 1;
    double door_height = 2;
};

} // namespace pushback
