// Deals window events out to frames. On a slow machine a whole click or a word can arrive between two frames;
// ImGui, which sees only the state in each frame, would lose or reorder them.
#pragma once

#include "app/editor/editor.hpp"
#include "app/ui/widgets/imgui_compat.hpp"

namespace pushback {

class InputPacer {
public:
    explicit InputPacer(Window& window) : window_(window), feed_(window) {}

    /// Takes as many events as one frame can tell apart, and begins ImGui's frame. True if there were any.
    bool begin_frame(Editor& editor);
    /// Runs the commands of this frame's keys, unless they belong to a text box, a dialog or a drag.
    void run_shortcuts(Editor& editor, bool restricted);
    /// True if this frame had a click or a key, which may have changed anything.
    bool acted() const { return acted_; }
    /// How often the Pause key has been pressed. Tests use it to learn that their input has been taken.
    int marks() const { return marks_; }

private:
    /// False if the frame should take no more.
    bool take(Editor& editor, const WindowEvent& event);
    bool take_key(const Editor& editor, const WindowEvent& event);

    Window& window_;
    compat::InputFeed feed_;
    std::set<std::string> held_;
    bool repeated_ = false;
    bool acted_ = false;
    bool typing_ = false;
    bool mark_may_follow_ = false; ///< the last key had Shift or AltGr, and has typed nothing yet
    int keys_wait_ = 0;            ///< frames until a text box that was just asked for has the keyboard
    int marks_ = 0;
};

} // namespace pushback
