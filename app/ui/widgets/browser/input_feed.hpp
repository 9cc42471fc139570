// Joins Dear ImGui 1.86 to a web page, as its GLFW back end does to a window.
#pragma once

#include "app/platform/window.hpp"

#include <imgui.h>

#include <chrono>

namespace pushback::compat {

/// Call feed() for each event, then new_frame().
class PageInputFeed {
public:
    explicit PageInputFeed(Window& window);

    void feed(const WindowEvent& event);
    void new_frame(bool ctrl, bool shift, bool alt);

private:
    void begin_finger_drag(const WindowEvent& event);
    void move_to(ImVec2 place);

    Window& window_;
    std::string pasted_;
    ImGuiID scrolled_ = 0; ///< the window that a finger is dragging
    bool scrolls_across_ = false;
    std::chrono::steady_clock::time_point last_frame_ = std::chrono::steady_clock::now();
};

using InputFeed = PageInputFeed;

} // namespace pushback::compat
