#include "app/features/drive/live_play.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

/// One take is one undo step, unless other edits come between.
constexpr const char* take_merge_key = "take";
constexpr const char* take_label = "Record input";
constexpr double camera_degrees_per_second = 120;

PadState held_controls(const std::set<std::string>& keys, PadState pad) {
    const auto held = [&](const char* a, const char* b) {
        return keys.contains(a) || keys.contains(b) ? 1.0 : 0.0;
    };
    pad.right = std::clamp(pad.right + held("D", "Right") - held("A", "Left"), -1.0, 1.0);
    pad.forward = std::clamp(pad.forward + held("W", "Up") - held("S", "Down"), -1.0, 1.0);
    pad.jump |= keys.contains("Space");
    pad.run |= keys.contains("Shift");
    pad.action |= keys.contains("J");
    pad.second |= keys.contains("K");
    return pad;
}

/// Forward is away from the camera. Whole centimetres a second keep the scene's file readable.
Vec3 steered_velocity(const PadState& pad, const Camera& camera, double speed) {
    const Vec3 right = camera.right();
    Vec3 way = right * pad.right + Vec3(right.z, 0, -right.x) * pad.forward;
    if (glm::length(way) > 1) way = glm::normalize(way);
    way *= speed * (pad.run ? 2 : 1);
    // Adding zero turns -0 into 0.
    return {std::round(way.x * 100) / 100 + 0.0, 0, std::round(way.z * 100) / 100 + 0.0};
}

int longest_run() {
    return static_cast<int>(settings_record().find("frames")->high);
}

} // namespace

bool LivePlay::possible(const Editor& editor) {
    return editor.space().driving_keys(editor.scene(), editor.playback.actor()).has_value();
}

void LivePlay::start(Editor& editor) {
    if (editor.playback.live() || !possible(editor)) return;
    finish_take(editor);
    const int frame = editor.playback.frame();
    const Space& space = editor.space();
    const std::size_t actor = editor.playback.actor();
    take_ = Take{std::string(space.actors(editor.scene())[actor]), editor.scene().settings.frames, frame,
                 editor.document.generation()};
    editor.playback.begin_live();
    editor.edit(take_label, [&](Scene& scene) { space.take_over(scene, actor, frame); }, take_merge_key);
    frames_owed_ = 0;
    jump_due_ = false;
    set_following(editor, true);
}

void LivePlay::set_following(Editor& editor, bool on) {
    follow_ = on && !editor.scene().movers.empty();
    if (!follow_) return;
    camera_.close_in(editor.cameras.perspective, editor.scene().movers[editor.playback.actor()]);
    editor.cameras.top_follows = editor.cameras.side_follows = true;
}

void LivePlay::stop(Editor& editor) {
    editor.playback.end_live();
    finish_take(editor);
}

void LivePlay::rewind(Editor& editor, double seconds) {
    const int frame = editor.playback.frame() - static_cast<int>(seconds * editor.scene().settings.rate);
    stop(editor);
    editor.playback.seek(frame);
    start(editor);
}

void LivePlay::finish_take(Editor& editor) {
    const std::optional<Take> take = std::exchange(take_, std::nullopt);
    if (!take || take->generation != editor.document.generation()) return;
    editor.edit(
        take_label,
        [&](Scene& scene) {
            int frames = std::max(take->frames_before, take->last_frame);
            for (const Expectation& expectation : scene.expect)
                frames = std::max(frames, expectation.last);
            scene.settings.frames = std::min(scene.settings.frames, frames);
            if (take->last_frame >= scene.settings.frames) return;
            const Space& space = space_of(scene);
            if (const auto actor = space.find_actor(scene, take->actor))
                space.steer(scene, *actor, take->last_frame, {}, [&]() -> Scene& { return scene; });
        },
        take_merge_key);
    if (editor.document.merge_key() == take_merge_key) editor.document.end_merge();
}

void LivePlay::update(Editor& editor, double seconds) {
    if (take_ && take_->generation != editor.document.generation()) stop(editor);
    // Seeking and pausing end live play too.
    if (!editor.playback.live()) finish_take(editor);
    if (take_) drive(editor, seconds);
    move_camera(editor, seconds);
}

void LivePlay::drive(Editor& editor, double seconds) {
    Playback& playback = editor.playback;
    playback.set_scene(editor.document.shared());
    PadState pad = held_controls(editor.keys, gamepad);
    jump_due_ |= pad.jump && !jump_held_;
    jump_held_ = pad.jump;
    if (playback.busy()) return;
    frames_owed_ += std::min(seconds, 0.25) * editor.scene().settings.rate * playback.speed();
    for (; frames_owed_ >= 1 && take_; --frames_owed_) {
        const Camera& camera =
            editor.cameras.of(editor.cameras.maximised == View::top ? View::top : View::perspective);
        const bool pressed = std::exchange(jump_due_, false);
        pad.jump = pressed || jump_held_;
        advance(editor, {pad, steered_velocity(pad, camera, speed), pressed ? jump : 0});
    }
}

void LivePlay::advance(Editor& editor, const Steering& steering) {
    const Scene& scene = editor.scene();
    const int frame = editor.playback.frame();
    const auto actor = editor.space().find_actor(scene, take_->actor);
    if (frame >= longest_run() || !actor) return stop(editor);

    std::shared_ptr<Scene> next;
    const auto change = [&]() -> Scene& { return *(next ? next : next = std::make_shared<Scene>(scene)); };
    editor.space().steer(scene, *actor, frame, steering, change);
    if (frame >= scene.settings.frames) {
        const double more = std::max(1.0, 5 * scene.settings.rate);
        change().settings.frames = static_cast<int>(std::min<double>(frame + more, longest_run()));
    }
    if (next) editor.document.replace(take_label, next, take_merge_key);
    editor.playback.step_live(editor.document.shared());
    take_->last_frame = editor.playback.frame();
}

void LivePlay::move_camera(Editor& editor, double seconds) {
    const Playback& playback = editor.playback;
    Camera& camera = editor.cameras.perspective;
    if (playback.live()) {
        const double keys = (editor.keys.contains("E") ? 1 : 0) - (editor.keys.contains("Q") ? 1 : 0);
        const double turn = camera_degrees_per_second * std::min(seconds, 0.25);
        camera.yaw = std::remainder(camera.yaw - (look.x + keys) * turn, 360);
        camera.pitch = std::clamp(camera.pitch + look.y * turn, -89.0, 89.0);
    }
    if (follow_) camera_.update(camera, playback, seconds);
}

} // namespace pushback
