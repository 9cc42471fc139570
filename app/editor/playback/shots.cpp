#include "app/editor/playback/shots.hpp"

#include <algorithm>

namespace pushback {

namespace {

/// Short numbers keep a scene file readable.
Viewpoint rounded_viewpoint(const Viewpoint& camera) {
    const double per_unit = std::pow(10.0, std::clamp(3 - std::floor(std::log10(camera.span)), 0.0, 6.0));
    return {glm::round(camera.target * per_unit) / per_unit + 0.0,
            std::round(camera.span * per_unit) / per_unit, std::round(camera.yaw * 10) / 10,
            std::round(camera.pitch * 10) / 10};
}

} // namespace

Shot current_shot(const Editor& editor, View view) {
    const Playback& playback = editor.playback;
    const Scene& scene = editor.scene();
    Cameras cameras = editor.cameras;
    Shot shot{.frame = std::min(playback.frame(), scene.settings.frames),
              .step = playback.step() + 1,
              .view = !editor.space().traits().solid ? View::two_d
                      : view == View::automatic      ? cameras.maximised
                                                     : view,
              .overlays = editor.overlays.changes,
              .magnify = editor.magnify};
    if (playback.actor() > 0 && playback.actor() < scene.movers.size())
        shot.mover = scene.movers[playback.actor()].id;
    if (!cameras.follows(shot.view)) shot.camera = rounded_viewpoint(cameras.of(shot.view));
    return shot;
}

void show_shot(Editor& editor, const Shot& shot) {
    const std::vector<Mover>& movers = editor.scene().movers;
    const auto mover = std::ranges::find(movers, shot.mover, &Mover::id);
    editor.playback.pause();
    editor.playback.set_actor(mover == movers.end() ? 0 : static_cast<std::size_t>(mover - movers.begin()));
    editor.playback.seek(shot.frame.value_or(editor.scene().settings.frames), shot.step - 1);
    if (!shot.overlays.empty()) editor.overlays.changes = shot.overlays;
    editor.magnify = shot.magnify;
    Cameras& cameras = editor.cameras;
    cameras.top_follows = shot.view != View::top || !shot.camera;
    cameras.side_follows = shot.view != View::side || !shot.camera;
    if (shot.camera)
        static_cast<Viewpoint&>(cameras.of(editor.space().traits().solid ? shot.view : View::two_d)) =
            *shot.camera;
    editor.redraw();
}

void jump_to(Editor& editor, std::optional<int> frame) {
    if (!frame) return;
    editor.playback.pause();
    editor.playback.seek(*frame);
}

} // namespace pushback
