// What to draw, as plain data. Places are in metres, or in a 2D scene its own pixels as (x, y, 0).
// Widths and sizes are in screen pixels at a scale of 1.
//
// Solids hide one another. All else is drawn over them, in this order and within each list in the order
// added: bitmaps, polygons, ghosts, lines, arrows, markers, notes, labels, prints. Text is given already
// translated.
#pragma once

#include "app/diagram/model/image.hpp"
#include "app/diagram/model/palette.hpp"
#include "app/diagram/model/solids.hpp"
#include "core/geometry/merged_bounds.hpp"
#include "pushback/2d.hpp"

namespace pushback {

/// Grows with each release that draws the same run differently.
inline constexpr int drawing_version = 2;

inline Vec3 point_2d(double x, double y) {
    return {x, y, 0};
}

struct Stroke {
    Color color;
    double width = 1.5;
    double dash = 0; ///< the length of a dash; 0 for an unbroken line
};

inline constexpr Stroke no_stroke{no_color, 0};

/// The outline of a shape as the camera sees it, with a see-through fill.
struct Ghost {
    Shape shape;
    Pose pose;
    Stroke stroke;
    Color fill = no_color;
};

struct Line {
    std::vector<Vec3> points;
    Stroke stroke;
    bool closed = false;
};

/// Flat, and convex or at least wholly in sight of its first point, like a fan.
struct Polygon {
    std::vector<Vec3> points;
    Color fill;
    Stroke stroke = no_stroke;
};

enum class Head : std::uint8_t { filled, open, bar };

struct Arrow {
    Vec3 from{0};
    Vec3 to{0};
    Stroke stroke;
    std::string label;
    Head head = Head::filled;
    bool magnified = false; ///< stretched about Diagram::magnify_about; those with labels choose the factor
    double pixels = 0;      ///< above 0, it shows a direction only, and is this long when seen side-on
    int priority = 5;       ///< of its label
    bool lesser = false;    ///< its label is left out of a small picture
};

enum class Mark : std::uint8_t { dot, ring, square, diamond, cross };

struct Marker {
    Vec3 position{0};
    Color color;
    Mark mark = Mark::dot;
    double size = 8; ///< across
};

/// Put near its place, clear of other labels. Where there is no room, the lowest priorities are left out.
struct Label {
    Vec3 position{0};
    std::string text; ///< may have several lines
    Color color;
    int priority = 0;
    double size = 12;
    bool centred = false; ///< on its place if that is free, and with no plate behind it
};

/// Pixels, drawn sharp, over a rectangle of a 2D scene.
struct Bitmap {
    std::shared_ptr<const Image> image;
    Vec2 corner{0}; ///< top left
    Vec2 size{0};
};

enum class Corner : std::uint8_t { top_left, top_right, bottom_left, bottom_right };

/// Text at a corner of the picture. Notes stack, and long ones wrap.
struct Note {
    std::string text;
    Color color;
    Corner corner = Corner::top_left;
    double size = 12;
    bool main_only = false; ///< left out of the small views beside a main one
};

/// A line of text at a place in pixels, as on a page.
struct Print {
    Vec2 pen{0}; ///< the left end of the baseline
    std::string text;
    Color color;
    double size = 12;
    bool fixed_width = false;
    Color bar = no_color; ///< behind it, across the picture
};

/// The mover that the picture is about. The top and side views cut the scenery through its centre, and the
/// perspective view makes what hides it translucent.
struct Focus {
    Vec3 position{0};
    Vec3 half_size{0.5};
    /// The height of a mesh overhead. A camera above it sees the mesh with its top off.
    std::optional<double> roof;
};

struct Diagram {
    /// Unless 0, a promise that diagrams with this number have the same solids, which spares comparing them.
    std::uint64_t edition = 0;
    Palette palette;
    Solids solids;
    std::vector<Bitmap> bitmaps;
    std::vector<Polygon> polygons;
    std::vector<Ghost> ghosts;
    std::vector<Line> lines;
    std::vector<Arrow> arrows;
    std::vector<Marker> markers;
    std::vector<Label> labels;
    std::vector<Note> notes;
    std::vector<Print> prints;

    bool two_d = false;             ///< a 2D scene, to be seen in View::two_d
    bool grid = true;               ///< of metres; in 2D, of pixels, or of tens of them while they are small
    double grid_height = 0;         ///< where the perspective view's grid lies
    std::optional<Aabb> pixel_grid; ///< the part of a 2D scene that its grid covers
    bool rulers = true;             ///< the axes and the scale bar
    bool labelled = true;           ///< false leaves out every label
    bool cutaway = true;
    std::optional<Focus> focus;
    double magnify = 0; ///< the factor on magnified arrows; 0 lets each view choose. It is printed
    Vec3 magnify_about{0};

    std::optional<Aabb> extent; ///< what a picture of the whole run frames; see cover()
    std::optional<Aabb> action; ///< the part of it that the movers visit
    std::optional<Aabb> detail; ///< what a picture of the step frames
    Vec3 heading{1, 0, 0};      ///< the level direction that the side view should show side-on

    /// Grows `extent` to hold a point or a box.
    void cover(const Vec3& point);
    void cover(const Aabb& box);

    void line(const Vec3& from, const Vec3& to, const Stroke& stroke);
    Arrow& arrow(const Vec3& from, const Vec3& to, const Stroke& stroke, std::string label = {});
    /// A line with a bar at each end and a label, for a distance.
    void dimension(const Vec3& from, const Vec3& to, const Color& color, std::string label);
    void point(const Vec3& position, const Color& color, Mark mark = Mark::dot, double size = 8);
    Label& label(const Vec3& position, std::string text, const Color& color, int priority = 0);
    Note& note(std::string text, const Color& color, Corner corner = Corner::top_left);
    void circle(const Vec3& centre, const Vec3& normal, double radius, const Stroke& stroke,
                const Color& fill = no_color);
    /// The twelve edges of a box.
    void wire_box(const Aabb& box, const Stroke& stroke);

    /// For 2D scenes.
    void rectangle(const Vec2& min, const Vec2& max, const Stroke& stroke, const Color& fill = no_color);
    void disc(const Vec2& centre, double radius, const Stroke& stroke, const Color& fill = no_color);
};

/// From 0 to 7; bits 0, 1 and 2 choose the high side in X, Y and Z.
Vec3 box_corner(const Aabb& box, int index);
/// Any unit vector at right angles to a unit vector.
Vec3 at_right_angles(const Vec3& direction);

} // namespace pushback
