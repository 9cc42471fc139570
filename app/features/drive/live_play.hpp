// Driving a mover by keyboard or gamepad. What is pressed becomes the scene's input, so a replay is exact.
#pragma once

#include "app/editor/editor.hpp"
#include "app/features/drive/controls.hpp"
#include "app/features/drive/follow_camera.hpp"

namespace pushback {

class LivePlay {
public:
    PadState gamepad; ///< set by the window; the keyboard is read from Editor::keys
    Vec2 look{0};     ///< the gamepad's right stick, which turns the camera

    static bool possible(const Editor& editor);
    /// Takes over from the frame shown. Input that this would replace is first kept as a take.
    void start(Editor& editor);
    /// Drives a new take, in which the mover begins on this point of the ground.
    void start_at(Editor& editor, const Vec3& ground);
    /// The mover is left standing from the last frame driven.
    void stop(Editor& editor);
    /// Goes back a little, and drives on from there.
    void rewind(Editor& editor, double seconds);
    void update(Editor& editor, double seconds);

    /// The main camera keeps to the mover. Driving switches this on.
    bool following() const { return follow_; }
    void set_following(Editor& editor, bool on);

private:
    struct Drive {
        std::string actor;
        int frames_before = 0; ///< the scene's length when it began
        int last_frame = 0;
        std::uint64_t generation = 0;
        std::string kept; ///< the take that holds the input it replaced, if any
    };
    /// `start` is where the mover begins a new take.
    void begin(Editor& editor, const std::optional<Vec3>& start);
    void drive(Editor& editor, double seconds);
    void advance(Editor& editor, const Steering& steering);
    void finish_drive(Editor& editor);
    void move_camera(Editor& editor, double seconds);

    std::optional<Drive> drive_;
    Controls controls_;
    double frames_owed_ = 0;
    bool follow_ = false;
    FollowCamera camera_;
};

} // namespace pushback
