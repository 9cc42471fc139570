#include "app/platform/window.hpp"

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <thread>
#include <utility>

namespace pushback {
namespace {

std::string display_advice() {
    return "The editor needs a desktop session: check that DISPLAY is set, or connect with ssh -X.\n"
           "On a machine with no screen, install the package xvfb and use xvfb-run.\n"
           "The commands run, check, render and snapshot need no display.";
}

std::runtime_error window_failure(const std::string& what, const std::string& advice) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    std::string message = what;
    if (reason != nullptr) message += std::string(" (") + reason + ")";
    glfwTerminate();
    return std::runtime_error(message + ".\n" + advice);
}

Window& window_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

/// The monitor under the window's middle.
GLFWmonitor* monitor_under(const std::array<int, 4>& window) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; ++i) {
        int x = 0;
        int y = 0;
        glfwGetMonitorPos(monitors[i], &x, &y);
        x = window[0] + window[2] / 2 - x;
        y = window[1] + window[3] / 2 - y;
        const GLFWvidmode* mode = glfwGetVideoMode(monitors[i]);
        if (mode != nullptr && x >= 0 && y >= 0 && x < mode->width && y < mode->height) return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

} // namespace

Window::Window(int width, int height, bool maximised, const std::string& advice) {
    if (glfwInit() != GLFW_TRUE) throw window_failure("Cannot open a window", display_advice());
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_MAXIMIZED, maximised ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE); // until it fits the screen
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "pushback");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "pushback");
    handle_ = glfwCreateWindow(width, height, "Pushback", nullptr, nullptr);
    if (handle_ == nullptr) throw window_failure("Cannot start OpenGL", advice);
    glfwMakeContextCurrent(handle_);
    if (gladLoadGL(glfwGetProcAddress) == 0) throw window_failure("Cannot load OpenGL", advice);
    glfwSwapInterval(1);
    glfwSetWindowSizeLimits(handle_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    fit_screen();
    listen();
    glfwShowWindow(handle_);
}

Window::~Window() {
    glfwDestroyWindow(handle_);
    glfwTerminate();
}

/// With its title bar and borders, and clear of any task bar.
void Window::fit_screen() {
    std::array<int, 4> room{};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, &room[0], &room[1], &room[2], &room[3]);
    if (room[2] <= 0 || room[3] <= 0 || maximised()) return;
    std::array<int, 4> frame{};
    glfwGetWindowFrameSize(handle_, &frame[0], &frame[1], &frame[2], &frame[3]);
    std::array<int, 2> place{};
    glfwGetWindowPos(handle_, &place[0], &place[1]);
    std::array<int, 2> fitted = size();
    std::array<int, 2> moved = place;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const int start = room[axis] + frame[axis];
        const int end = room[axis] + room[axis + 2] - frame[axis + 2];
        fitted[axis] = std::min(fitted[axis], end - start);
        // One that starts on another monitor is left there.
        if (place[axis] >= room[axis] && place[axis] < end)
            moved[axis] = std::min(place[axis], end - fitted[axis]);
    }
    if (fitted != size()) glfwSetWindowSize(handle_, fitted[0], fitted[1]);
    if (moved != place) glfwSetWindowPos(handle_, moved[0], moved[1]);
}

void Window::listen() {
    using Kind = WindowEvent::Kind;
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* w, double x, double y) {
        window_of(w).events_.push_back({.kind = Kind::move, .x = x, .y = y});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* w, int button, int action, int mods) {
        window_of(w).events_.push_back(
            {.kind = Kind::button, .code = button, .mods = mods, .down = action == GLFW_PRESS});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* w, double x, double y) {
        window_of(w).events_.push_back({.kind = Kind::scroll, .x = x, .y = y});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* w, int key, int scancode, int action, int mods) {
        window_of(w).events_.push_back({.kind = Kind::key,
                                        .code = key,
                                        .scancode = scancode,
                                        .printed = printed_key(key, scancode),
                                        .mods = mods,
                                        .down = action != GLFW_RELEASE,
                                        .repeat = action == GLFW_REPEAT});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* w, unsigned int code) {
        std::deque<WindowEvent>& events = window_of(w).events_;
        if (!events.empty() && events.back().kind == Kind::key && events.back().down)
            events.back().typed = static_cast<int>(code);
        events.push_back({.kind = Kind::text, .code = static_cast<int>(code)});
    });
    glfwSetWindowFocusCallback(handle_, [](GLFWwindow* w, int focused) {
        window_of(w).events_.push_back({.kind = Kind::focus, .down = focused == GLFW_TRUE});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* w, int count, const char** paths) {
        window_of(w).events_.push_back({.kind = Kind::drop, .files = {paths, paths + count}});
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* w) { window_of(w).damaged_ = true; });
    glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* w, int, int) { window_of(w).damaged_ = true; });
}

void Window::run(const std::function<std::optional<double>()>& turn) {
    // Without a display that paces them, frames would take a whole processor.
    constexpr std::chrono::microseconds shortest_turn{8000};
    for (std::optional<double> seconds = 0; seconds;) {
        if (*seconds > 0)
            glfwWaitEventsTimeout(*seconds);
        else
            glfwPollEvents();
        const auto start = std::chrono::steady_clock::now();
        seconds = turn();
        std::this_thread::sleep_until(start + shortest_turn);
    }
}

void Window::wake() {
    glfwPostEmptyEvent();
}

bool Window::take_damage() {
    return std::exchange(damaged_, false);
}

bool Window::take_close_request() {
    const bool asked = glfwWindowShouldClose(handle_) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return asked;
}

void Window::present() {
    glfwSwapBuffers(handle_);
}

std::array<int, 2> Window::size() const {
    std::array<int, 2> size{};
    glfwGetWindowSize(handle_, &size[0], &size[1]);
    return size;
}

std::array<int, 2> Window::pixels() const {
    std::array<int, 2> size{};
    glfwGetFramebufferSize(handle_, &size[0], &size[1]);
    return size;
}

std::array<int, 2> Window::unscaled_size() const {
    std::array<int, 2> unscaled = size();
    for (int& length : unscaled)
        length = static_cast<int>(std::lround(static_cast<float>(length) / unit_scale()));
    return unscaled;
}

float Window::unit_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    // Where a unit of the window is already several pixels, that much of the scale has been applied.
    if (pixels()[0] > 0) scale *= static_cast<float>(size()[0]) / static_cast<float>(pixels()[0]);
    return scale;
}

float Window::desktop_scale() const {
    return std::clamp(unit_scale(), 1.0F, 4.0F);
}

bool Window::maximised() const {
    return glfwGetWindowAttrib(handle_, GLFW_MAXIMIZED) == GLFW_TRUE;
}

void Window::set_full_screen(bool on) {
    if (on == full_screen()) return;
    if (!on) {
        const auto [x, y, width, height] = *std::exchange(windowed_, std::nullopt);
        glfwSetWindowMonitor(handle_, nullptr, x, y, width, height, GLFW_DONT_CARE);
        return;
    }
    std::array<int, 4> place{0, 0, size()[0], size()[1]};
    glfwGetWindowPos(handle_, &place[0], &place[1]);
    GLFWmonitor* monitor = monitor_under(place);
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) return;
    windowed_ = place;
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(handle_, title.c_str());
}

std::string Window::clipboard() const {
    const char* text = glfwGetClipboardString(handle_);
    return text != nullptr ? text : "";
}

void Window::set_clipboard(const std::string& text) {
    glfwSetClipboardString(handle_, text.c_str());
}

std::optional<GamepadState> Window::gamepad() {
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        GLFWgamepadstate pad{};
        if (glfwGetGamepadState(joystick, &pad) != GLFW_TRUE) continue;
        return GamepadState{{pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X], pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
                            {pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
                            pad.buttons[GLFW_GAMEPAD_BUTTON_A] == GLFW_PRESS,
                            pad.buttons[GLFW_GAMEPAD_BUTTON_B] == GLFW_PRESS,
                            pad.buttons[GLFW_GAMEPAD_BUTTON_X] == GLFW_PRESS,
                            pad.buttons[GLFW_GAMEPAD_BUTTON_START] == GLFW_PRESS};
    }
    return std::nullopt;
}

} // namespace pushback
