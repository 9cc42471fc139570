#include "app/diagram/model/camera.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double smallest_span = 1e-3;
constexpr double largest_span = 1e7;
constexpr double degrees_per_pixel = 0.35;

} // namespace

std::optional<Vec3> Ray::on_plane(const Vec3& point, const Vec3& normal) const {
    const double approach = glm::dot(direction, normal);
    if (std::abs(approach) < 1e-9) return std::nullopt;
    const double along = glm::dot(point - origin, normal) / approach;
    if (along < 0) return std::nullopt;
    return origin + direction * along;
}

Vec3 Camera::right() const {
    if (view == View::top || view == View::two_d) return {1, 0, 0};
    return {std::cos(glm::radians(yaw)), 0, -std::sin(glm::radians(yaw))};
}

Vec3 Camera::forward() const {
    if (view == View::top) return {0, -1, 0};
    if (view == View::two_d) return {0, 0, 1};
    const double tilt = view == View::side ? 0 : glm::radians(pitch);
    const double turn = glm::radians(yaw);
    return -Vec3(std::sin(turn) * std::cos(tilt), std::sin(tilt), std::cos(turn) * std::cos(tilt));
}

Vec3 Camera::up() const {
    return glm::cross(right(), forward());
}

double Camera::distance() const {
    return orthographic() ? 500 + 2 * span : span / (2 * half_angle_tangent);
}

double Camera::pixel_size(const Vec3& point) const {
    if (orthographic()) return span / size.y;
    return span / size.y * std::max(1e-6, 1 + glm::dot(point - target, forward()) / distance());
}

std::optional<Vec2> Camera::project(const Vec3& point) const {
    const Vec3 offset = point - target;
    if (!orthographic() && glm::dot(offset, forward()) <= -distance() * 0.999) return std::nullopt;
    return size / 2.0 + Vec2(glm::dot(offset, right()), -glm::dot(offset, up())) / pixel_size(point);
}

Ray Camera::ray(const Vec2& pixel) const {
    const Vec2 offset = (pixel - size / 2.0) * (span / size.y);
    const Vec3 across = right() * offset.x - up() * offset.y;
    if (orthographic()) return {eye() + across, forward()};
    return {eye(), glm::normalize(forward() * distance() + across)};
}

void Camera::orbit(const Vec2& drag) {
    if (view == View::top || view == View::two_d) return;
    yaw = std::remainder(yaw - drag.x * degrees_per_pixel, 360);
    if (view == View::perspective) pitch = std::clamp(pitch + drag.y * degrees_per_pixel, -89.0, 89.0);
}

void Camera::look(const Vec2& drag) {
    if (orthographic()) return;
    const Vec3 from = eye();
    orbit(drag * 0.5);
    target = from + forward() * distance();
}

void Camera::pan(const Vec2& drag) {
    target += (up() * drag.y - right() * drag.x) * (span / size.y);
}

void Camera::zoom(double factor, const Vec2& pixel) {
    const Vec2 offset = pixel - size / 2.0;
    pan(-offset);
    span = std::clamp(span / factor, smallest_span, largest_span);
    pan(offset);
}

void Camera::fly(const Vec3& move) {
    target += right() * move.x + Vec3(0, move.y, 0) + forward() * move.z;
}

void Camera::frame(const Aabb& region, double margin) {
    target = (region.min + region.max) / 2.0;
    const auto fit = [&] {
        double needed = 0;
        for (int i = 0; i < 8; ++i) {
            const Vec3 offset = box_corner(region, i) - target;
            const double across = std::max(std::abs(glm::dot(offset, right())) * size.y / size.x,
                                           std::abs(glm::dot(offset, up())));
            const double nearer = orthographic() ? 0 : -glm::dot(offset, forward()) * half_angle_tangent;
            needed = std::max(needed, 2 * (across * margin + nearer));
        }
        span = needed > 0 ? std::clamp(needed, smallest_span, largest_span) : 2;
    };
    fit();
    // Perspective makes the near side larger, so the middle of the picture is not that of the region.
    for (int round = 0; round < 3 && !orthographic(); ++round) {
        Vec2 low = size;
        Vec2 high(0);
        for (int i = 0; i < 8; ++i) {
            const Vec2 pixel = project(box_corner(region, i)).value_or(size / 2.0);
            low = glm::min(low, pixel);
            high = glm::max(high, pixel);
        }
        pan((size - low - high) / 2.0);
        fit();
    }
}

Camera make_camera(View view, const Vec2& size) {
    Camera camera;
    camera.view = view == View::automatic || view == View::all ? View::perspective : view;
    camera.size = size;
    camera.yaw = camera.orthographic() ? 0 : 25;
    camera.pitch = 35;
    return camera;
}

namespace {

/// Only the two axes are used, so that the view holds still while a mover steers.
void turn_side_view(Camera& camera, const Vec3& heading) {
    if (camera.view == View::side) camera.yaw = std::abs(heading.z) > 1.2 * std::abs(heading.x) ? -90 : 0;
}

} // namespace

void frame_all(Camera& camera, const Diagram& diagram) {
    turn_side_view(camera, diagram.heading);
    camera.frame(diagram.extent.value_or(Aabb{{-4, 0, -4}, {4, 2, 4}}), camera.orthographic() ? 1.2 : 1.08);
}

void frame_run(Camera& camera, const Diagram& diagram) {
    frame_all(camera, diagram);
    if (!diagram.action || !diagram.extent) return;
    const Aabb& action = *diagram.action;
    const Vec3 around = Vec3(1, 0.4, 1) * std::max(2.5, 0.2 * glm::distance(action.min, action.max));
    Camera closer = camera;
    closer.frame({glm::max(action.min - around, diagram.extent->min),
                  glm::min(action.max + around, diagram.extent->max)},
                 1.08);
    if (closer.span < 0.75 * camera.span) camera = closer;
}

void frame_step(Camera& camera, const Diagram& diagram) {
    if (!diagram.detail) {
        frame_all(camera, diagram);
        return;
    }
    turn_side_view(camera, diagram.heading);
    const double margin = camera.view == View::perspective ? 2 : camera.view == View::top ? 1.8 : 1.45;
    camera.frame(*diagram.detail, margin);
    // Whole quarter-octaves, so that the zoom does not breathe from one step to the next.
    camera.span = std::exp2(std::round(std::log2(camera.span) * 4) / 4);
}

} // namespace pushback
