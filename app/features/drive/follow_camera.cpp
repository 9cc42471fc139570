#include "app/features/drive/follow_camera.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

/// In the mover's sizes. From further off, the user is looking at the level and not at the mover.
constexpr double farthest_follow = 12;

double mover_diagonal(const Mover& mover) {
    const Aabb box = bounds(mover.shape, mover.pose());
    return glm::length(box.max - box.min);
}

/// The share of the way from the mover to the eye that is clear. Single shapes turn translucent when they
/// hide the mover, so only a mesh, which may be a whole indoor level, brings the camera in.
double clear_share(const World& world, const Vec3& from, const Vec3& to_eye, double clearance) {
    const auto hit = world.cast_line(from, from + to_eye);
    if (!hit || world.collider(hit->collider).shape.kind != ShapeKind::mesh) return 1;
    return hit->time - clearance / glm::length(to_eye);
}

bool respawned_since(const Playback& playback, int frame) {
    const std::vector<int>& respawns = playback.record().respawns[playback.actor()];
    const auto next = std::ranges::upper_bound(respawns, frame);
    return next != respawns.end() && *next <= playback.simulation().frame().number;
}

} // namespace

bool FollowCamera::far_from(const Camera& camera, const Mover& mover) {
    return camera.span > farthest_follow * mover_diagonal(mover);
}

void FollowCamera::close_in(Camera& camera, const Mover& mover) {
    const double size = mover_diagonal(mover);
    frame_ = -1;
    if (camera.span != given_span_) wanted_span_ = camera.span;
    // A quick character must see where its jump will land.
    const double nearest = std::clamp(1.5 * mover.character.walk_speed, 2 * size, 8 * size);
    wanted_span_ = std::clamp(wanted_span_, nearest, std::max(nearest, 4 * size));
    // Coming from a view of the whole level, it also drops to where the way ahead can be seen.
    if (camera.span > 2 * wanted_span_) camera.pitch = 20;
    given_span_ = camera.span = std::min(camera.span, wanted_span_);
}

void FollowCamera::update(Camera& camera, const Playback& playback, double seconds) {
    const Frame& frame = playback.simulation().frame();
    const bool running = playback.live() || playback.playing();
    const int seen = std::exchange(frame_, frame.number);
    const bool moved = seen != frame.number;
    if (playback.actor() >= frame.movers.size() || (!running && !moved)) return;
    // After a respawn it cuts, and does not fly back through the level.
    const bool eases = running && !respawned_since(playback, seen);
    const auto ease = [&](double per_second) { return eases ? 1 - std::exp(-per_second * seconds) : 1; };
    const Vec3& position = frame.movers[playback.actor()].state.position;
    camera.target += (position - camera.target) * ease(12);

    if (camera.span != given_span_) wanted_span_ = camera.span;
    const double size = mover_diagonal(playback.scene().movers[playback.actor()]);
    double span = wanted_span_;
    if (span <= farthest_follow * size) {
        const Vec3 to_eye = -camera.forward() * (camera.distance() * span / camera.span);
        span = std::max(span * clear_share(playback.simulation().world(), position, to_eye, size / 4),
                        std::min(span, 1.2 * size));
    }
    camera.span += (span - camera.span) * ease(span < camera.span ? 20 : 3);
    given_span_ = camera.span;
}

} // namespace pushback
