// A camera that keeps to a mover, and inside the level.
#pragma once

#include "app/diagram/model/camera.hpp"
#include "app/editor/playback/playback.hpp"

namespace pushback {

class FollowCamera {
public:
    static bool far_from(const Camera& camera, const Mover& mover);
    /// Comes near enough to steer by.
    void close_in(Camera& camera, const Mover& mover);
    /// Moves the camera's target and span, never its angles. While paused it moves only when the frame does,
    /// so that the user can still pan.
    void update(Camera& camera, const Playback& playback, double seconds);

private:
    int frame_ = -1;
    double wanted_span_ = 0; ///< where nothing is in the way
    double given_span_ = 0;  ///< if the camera's differs, the user has zoomed
};

} // namespace pushback
