// An editor with a keyboard but no window.
#pragma once

#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"

#include <map>

namespace pushback::test {

/// Its camera looks along -Z, so that D walks along +X.
struct DrivenEditor : TestEditor {
    std::map<int, Frame> seen;

    explicit DrivenEditor(const Scene& first) {
        editor.set_scene(first);
        editor.cameras.perspective.yaw = 0;
        settle();
    }
    void settle() {
        editor.update(0);
        editor.playback.finish();
        editor.update(0);
    }
    void hold(std::set<std::string> keys, int frames) {
        editor.keys = std::move(keys);
        editor.playback.finish();
        const int end = editor.playback.frame() + frames;
        while (editor.playback.live() && editor.playback.frame() < end) {
            editor.update(0.007);
            seen[editor.playback.frame()] = editor.playback.simulation().frame();
        }
    }
    const Mover& hero() const { return scene().movers[0]; }
    Vec3 position() const { return editor.playback.simulation().frame().movers[0].state.position; }

    void check_replay_from_file() const {
        Simulation replay(parse_scene(scene_text(editor.scene())));
        for (const auto& [number, frame] : seen) {
            replay.run_to(number);
            REQUIRE(replay.frame() == frame);
        }
    }
};

} // namespace pushback::test
