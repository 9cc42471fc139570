#include "app/features/drive/live_play.hpp"

#include "app/editor/document/checked_edit.hpp"
#include "app/features/drive/takes.hpp"
#include "app/text/language.hpp"
#include "core/analysis/reach/standing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

/// One drive is one undo step, unless other edits come between.
constexpr const char* drive_merge_key = "drive";
constexpr const char* drive_label = "Record input";
constexpr double camera_degrees_per_second = 120;

int longest_run() {
    return static_cast<int>(settings_record().find("frames")->high);
}

} // namespace

bool LivePlay::possible(const Editor& editor) {
    return editor.space().driving_keys(editor.scene(), editor.playback.actor()).has_value();
}

void LivePlay::start(Editor& editor) {
    if (!editor.playback.live() && possible(editor)) begin(editor, std::nullopt);
}

void LivePlay::start_at(Editor& editor, const Vec3& ground) {
    if (editor.playback.live() || !has_movers(editor)) return;
    editor.playback.seek(0);
    const Simulation& simulation = editor.playback.simulation();
    const Vec3 start =
        standing_position(simulation.world(), simulation.body(editor.playback.actor()), ground);
    begin(editor, glm::round(start * 1000.0) / 1000.0 + 0.0);
}

void LivePlay::begin(Editor& editor, const std::optional<Vec3>& start) {
    finish_drive(editor);
    const int frame = editor.playback.frame();
    const Space& space = editor.space();
    const std::size_t actor = editor.playback.actor();
    Drive begun{std::string(space.actors(editor.scene())[actor]), editor.scene().settings.frames, frame,
                editor.document.generation()};
    auto next = std::make_shared<Scene>(editor.scene());
    if (has_movers(editor) && (start || has_input_from(*next, actor, frame))) {
        branch_take(next->movers[actor]);
        begun.kept = next->movers[actor].takes.back().name;
    }
    if (start) next->movers[actor].position = *start;
    space.take_over(*next, actor, frame);
    if (const auto fault = try_edit(editor, drive_label, next, drive_merge_key)) throw InputError(*fault);
    editor.playback.begin_live();
    drive_ = begun;
    controls_ = {};
    frames_owed_ = 0;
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
    finish_drive(editor);
}

void LivePlay::rewind(Editor& editor, double seconds) {
    Playback& playback = editor.playback;
    const auto actor = drive_ ? editor.space().find_actor(editor.scene(), drive_->actor) : std::nullopt;
    if (!actor) return;
    playback.seek(playback.frame() - static_cast<int>(seconds * editor.scene().settings.rate));
    const int frame = drive_->last_frame = playback.frame();
    playback.begin_live();
    editor.edit(
        drive_label, [&](Scene& scene) { space_of(scene).take_over(scene, *actor, frame); }, drive_merge_key);
}

void LivePlay::finish_drive(Editor& editor) {
    const std::optional<Drive> ended = std::exchange(drive_, std::nullopt);
    if (!ended || ended->generation != editor.document.generation()) return;
    editor.edit(
        drive_label,
        [&](Scene& scene) {
            int frames = std::max(ended->frames_before, ended->last_frame);
            for (const Expectation& expectation : scene.expect)
                frames = std::max(frames, expectation.last);
            scene.settings.frames = std::min(scene.settings.frames, frames);
            const Space& space = space_of(scene);
            if (const auto actor = space.find_actor(scene, ended->actor))
                space.steer(scene, *actor, ended->last_frame, {}, [&]() -> Scene& { return scene; });
        },
        drive_merge_key);
    if (editor.document.merge_key() == drive_merge_key) editor.document.end_merge();
    // Said only now, since a notice would cover the banner of keys.
    if (!ended->kept.empty()) editor.notify(tr(Phrase{"The earlier input is kept as {0}.", {ended->kept}}));
}

void LivePlay::update(Editor& editor, double seconds) {
    if (drive_ && drive_->generation != editor.document.generation()) stop(editor);
    // Seeking and pausing end live play too.
    if (!editor.playback.live()) finish_drive(editor);
    if (drive_) drive(editor, seconds);
    move_camera(editor, seconds);
}

void LivePlay::drive(Editor& editor, double seconds) {
    Playback& playback = editor.playback;
    playback.set_scene(editor.document.shared());
    controls_.read(editor.keys, gamepad);
    if (playback.busy()) return;
    frames_owed_ += std::min(seconds, 0.25) * editor.scene().settings.rate * playback.speed();
    for (; frames_owed_ >= 1 && drive_; --frames_owed_) {
        const Camera& camera =
            editor.cameras.of(editor.cameras.maximised == View::top ? View::top : View::perspective);
        advance(editor, controls_.next_step(camera));
    }
}

void LivePlay::advance(Editor& editor, const Steering& steering) {
    const Scene& scene = editor.scene();
    const int frame = editor.playback.frame();
    const auto actor = editor.space().find_actor(scene, drive_->actor);
    if (frame >= longest_run() || !actor) return stop(editor);

    std::shared_ptr<Scene> next;
    const auto change = [&]() -> Scene& { return *(next ? next : next = std::make_shared<Scene>(scene)); };
    editor.space().steer(scene, *actor, frame, steering, change);
    if (frame >= scene.settings.frames) {
        const double more = std::max(1.0, 5 * scene.settings.rate);
        change().settings.frames = static_cast<int>(std::min<double>(frame + more, longest_run()));
    }
    if (next) editor.document.replace(drive_label, next, drive_merge_key);
    editor.playback.step_live(editor.document.shared());
    drive_->last_frame = editor.playback.frame();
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
