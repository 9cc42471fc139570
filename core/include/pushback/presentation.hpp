// How a scene asks to be shown: its snapshots, and its pages when it is a lesson.
#pragma once

#include "pushback/geometry.hpp"

#include <string>

namespace pushback {

enum class View : std::uint8_t {
    automatic, ///< `two_d` for a 2D scene, otherwise `perspective`
    perspective,
    top,          ///< from above: X right, Z down
    side,         ///< level, with Y up
    two_d,        ///< the 2D techniques: X right, Y down, in pixels
    all,          ///< perspective, top and side in one picture
    flat = two_d, ///< its name in release 0.1.0
};

/// Where a camera looks, and from which way.
struct Viewpoint {
    Vec3 target{0};
    double span = 10;  ///< metres from the bottom of the picture to its top, at the target; pixels in 2D
    double yaw = 0;    ///< degrees about Y; 0 looks along -Z. For the perspective and side views
    double pitch = 30; ///< degrees above the target. For the perspective view

    bool operator==(const Viewpoint&) const = default;
};

/// One moment of a run, and how to look at it.
struct Shot {
    std::optional<int> frame; ///< without one, the whole run
    int step = 0;             ///< of the mover's trace into that frame, from 1; 0 shows them all
    std::string mover;        ///< whose steps are shown; empty for the first
    View view = View::automatic;
    std::optional<Viewpoint> camera;   ///< without one, the view frames the step or the run
    std::vector<std::string> overlays; ///< changes to the usual set: "culling" adds, "no-grid" takes away
    double magnify = 0;                ///< the factor on a step's arrows; 0 chooses one

    bool operator==(const Shot&) const = default;
};

struct Snapshot {
    std::string name;
    Shot shot;
    int width = 640; ///< pixels
    int height = 400;

    bool operator==(const Snapshot&) const = default;
};

/// What `pushback snapshot` allows one scene. Each outranks the command line's.
struct SnapshotLimits {
    std::optional<double> tolerance; ///< how far a number of the run may stray: metres, or pixels in 2D
    std::optional<int> pixels;       ///< how many of a picture's may differ
    std::optional<double> timeout;   ///< seconds; 0 for no limit

    bool operator==(const SnapshotLimits&) const = default;
};

struct Wording {
    std::string en;
    std::string ja; ///< empty falls back to English

    bool operator==(const Wording&) const = default;
};

/// The code beside a page's picture: the mover's own script, or a shipped one that then moves it.
enum class Listing : std::uint8_t { none, own, one_pass, repeated, split, collide_and_slide };

/// A new value for one field of the scene.
struct FieldChange {
    std::string field; ///< a path such as "hero.solver.split"
    std::string value; ///< JSON text

    bool operator==(const FieldChange&) const = default;
};

/// The scene with some fields changed, such as a fault or its cure.
struct Variant {
    Wording label;
    std::vector<FieldChange> set;

    bool operator==(const Variant&) const = default;
};

/// A calculation that a page draws, with its sums.
enum class FigureKind : std::uint8_t {
    none,
    cores,
    plane,
    triangle,
    axes,
    box_frame,
    faces,
    sweep,
    pushes,
    cells,
    sight,
    pixels,
    groups,
};

struct Page {
    Wording caption;
    Shot shot;
    std::vector<std::string> controls; ///< the one or two fields to try, as paths
    std::vector<FieldChange> set;      ///< applied to the scene for this page
    std::vector<Variant> compare;      ///< shown side by side, each on top of `set`
    bool arithmetic = false;           ///< show the step's sums with their numbers
    FigureKind figure = FigureKind::none;
    std::vector<std::string> subjects = {}; ///< the ids of what the figure is about

    Listing listing = Listing::none;
    Wording alt = {}; ///< describes the picture to someone who cannot see it

    bool operator==(const Page&) const = default;
};

/// A scene is a lesson when it has pages.
struct Lesson {
    Wording title;
    Wording summary;
    std::vector<Page> pages;

    bool operator==(const Lesson&) const = default;
};

struct Presentation {
    std::vector<Snapshot> snapshots;
    Lesson lesson;
    SnapshotLimits snapshot_limits = {};

    bool operator==(const Presentation&) const = default;
};

} // namespace pushback
