#include "app/editor/items/drawn_solids.hpp"

#include "app/editor/items/faces.hpp"
#include "app/editor/items/item_parts.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double least_drawn = 0.001;   ///< metres
constexpr double line_thickness = 0.25; ///< of a box whose footprint is a line
constexpr double lift_thickness = 0.2;  ///< low enough to step onto

double drawn_or(double drawn, double usual) {
    return std::abs(drawn) < least_drawn ? usual : drawn;
}

/// In the side view, the one drag gives the height too.
double upright_height(const Placement& where, double usual) {
    return drawn_or(where.height.value_or(where.to.y - where.at.y), usual);
}

Object sized_object(ShapeKind kind, const Vec3& size, const Vec3& centre, const Vec3& rotation = Vec3(0)) {
    Object object;
    object.shape = {.kind = kind, .size = tidy(glm::abs(size))};
    object.position = tidy(centre);
    object.rotation = tidy(rotation);
    return object;
}

/// `usual_height` is given the length.
template <class Height>
Object drawn_flight(ShapeKind kind, const Placement& where, double usual_width, const Height& usual_height) {
    Vec3 span = where.to - where.at;
    const int along = std::abs(span.x) + least_drawn >= std::abs(span.z) ? 0 : 2;
    span[along] = drawn_or(span[along], 2);
    span.y = upright_height(where, usual_height(std::abs(span[along])));
    const bool forwards = (span[along] > 0) == (span.y > 0);
    const double yaw = along == 0 ? (forwards ? 0 : 180) : (forwards ? -90 : 90);
    return sized_object(kind, {span[along], span.y, drawn_or(span[2 - along], usual_width)},
                        where.at + span / 2.0, {0, yaw, 0});
}

} // namespace

int steps_to_climb(double height, const BuildSizes& sizes) {
    return static_cast<int>(std::clamp<double>(std::ceil(height / sizes.step_rise - 1e-6), 1, most_steps));
}

Object drawn_box(const Placement& where) {
    const SurfaceFrame frame(where.normal);
    Vec3 span = frame.pose.to_local(where.to - where.at);
    span[frame.axis] = frame.side * drawn_or(where.height.value_or(0), 1);
    const double usual = where.at == where.to ? 1 : line_thickness;
    const Vec3 size(drawn_or(span.x, usual), drawn_or(span.y, usual), drawn_or(span.z, usual));
    return sized_object(ShapeKind::box, size, where.at + frame.pose.to_world(span / 2.0),
                        degrees_from_rotation(frame.pose.rotation));
}

Object drawn_stairs(const Placement& where, const BuildSizes& sizes) {
    Object stairs =
        drawn_flight(ShapeKind::stairs, where, sizes.width, [&](double) { return 5 * sizes.step_rise; });
    stairs.shape.steps = steps_to_climb(stairs.shape.size.y, sizes);
    return stairs;
}

Object drawn_ramp(const Placement& where, const BuildSizes& sizes) {
    return drawn_flight(ShapeKind::ramp, where, sizes.width,
                        [&](double length) { return length * std::tan(glm::radians(sizes.slope)); });
}

Object drawn_lift(const Placement& where) {
    const double height = upright_height(where, 2);
    // One that goes down starts level with the ground.
    const double top = height > 0 ? lift_thickness : 0;
    Vec3 centre = (where.at + where.to) / 2.0;
    centre.y = where.at.y + top - lift_thickness / 2;
    Object lift = sized_object(ShapeKind::box, dragged_size(where, 2, lift_thickness), centre);
    lift.motion.waypoints = {tidy(centre + Vec3(0, height - top, 0))};
    lift.motion.pause = 1;
    lift.motion.ease = 0.5;
    return lift;
}

} // namespace pushback
