// Cameras. All sums are in doubles and relative to the target, so they hold far from the origin.
#pragma once

#include "app/diagram/model/diagram.hpp"
#include "pushback/presentation.hpp"

namespace pushback {

struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, 0, -1}; ///< unit

    /// Where it meets a plane, if that is ahead.
    std::optional<Vec3> on_plane(const Vec3& point, const Vec3& normal) const;
};

/// Pixels count from the top left of the picture, in the units of `size`.
struct Camera : Viewpoint {
    View view = View::perspective; ///< perspective, top, side or 2D
    Vec2 size{640, 400};           ///< of the picture, in pixels at a scale of 1

    /// The tangent of half the perspective view's vertical angle.
    static constexpr double half_angle_tangent = 0.36;

    bool orthographic() const { return view != View::perspective; }
    Vec3 right() const;
    Vec3 up() const;
    Vec3 forward() const;
    /// From the eye to the target. The views without perspective stand well back from everything.
    double distance() const;
    Vec3 eye() const { return target - forward() * distance(); }

    /// Nothing for a point behind the eye.
    std::optional<Vec2> project(const Vec3& point) const;
    Ray ray(const Vec2& pixel) const;
    /// The length that one pixel covers at a point.
    double pixel_size(const Vec3& point) const;

    /// Each takes a drag in pixels. Only the perspective view tilts; the side view turns about Y.
    void orbit(const Vec2& drag);
    void look(const Vec2& drag); ///< turns about the eye, for flying
    void pan(const Vec2& drag);
    /// Above 1 goes closer. What is under the pixel stays there.
    void zoom(double factor, const Vec2& pixel);
    /// Metres to the right, upwards and forwards.
    void fly(const Vec3& move);
    /// Fits a region into the picture without turning. A margin of 1 fills it.
    void frame(const Aabb& region, double margin = 1.2);

    bool operator==(const Camera&) const = default;
};

/// A view at its usual angle. View::automatic and View::all give the perspective view.
Camera make_camera(View view, const Vec2& size);
/// Frames the whole of a diagram.
void frame_all(Camera& camera, const Diagram& diagram);
/// Frames where the movers go, with the scenery around that. It is the whole of a small scene.
void frame_run(Camera& camera, const Diagram& diagram);
/// Follows the mover and zooms to the step shown, and turns the side view to it. With no mover, frames all.
void frame_step(Camera& camera, const Diagram& diagram);

} // namespace pushback
