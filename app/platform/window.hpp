// The editor's window, its OpenGL context and its input: over GLFW, or in a browser a canvas.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

struct GLFWwindow;

namespace pushback {

struct WindowEvent {
    enum class Kind : std::uint8_t { move, button, scroll, key, text, focus, drop };
    Kind kind = Kind::move;
    double x = 0; ///< the pointer's place, or the scroll
    double y = 0;
    int code = 0; ///< GLFW's button or key, or a code point
    int scancode = 0;
    int printed = 0; ///< GLFW's key for what the user's layout prints on this one
    int typed = 0;   ///< the code point that this press of a key typed, if any
    int mods = 0;
    bool down = false;
    bool repeat = false;
    std::vector<std::filesystem::path> files;
};

/// A key's name by where it lies on a US keyboard, as in "W", "Space" or "Shift". Empty if it has none.
std::string key_place_name(int key);
/// Whether shortcuts use this punctuation mark, which layouts put on many different keys.
bool is_shortcut_mark(int code);
/// GLFW's key for the letter or mark that the layout prints on a key. Layouts with other alphabets keep the
/// US places, and so do the digits.
int printed_key(int key, int scancode);
/// A key press as the user's layout prints it, as in "Ctrl+Shift+S". Empty for a modifier alone.
std::string key_chord(const WindowEvent& event);

struct GamepadState {
    std::array<float, 2> left{};  ///< -1 to 1; right and down are positive
    std::array<float, 2> right{}; ///< likewise
    bool south = false;           ///< A, or the cross
    bool east = false;
    bool west = false;
    bool start = false;
};

class Window {
public:
    /// Makes the context current and loads OpenGL. Throws std::runtime_error, with `advice` if it is
    /// OpenGL that is missing.
    Window(int width, int height, bool maximised, const std::string& advice);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return handle_; }
    /// The main loop. Each turn returns how many seconds it may wait for an event, or nothing to end the
    /// loop. Where the system owns the loop this returns at once, so what ends the program belongs in the
    /// last turn.
    void run(const std::function<std::optional<double>()>& turn);
    /// Ends a wait. Any thread may call it.
    static void wake();
    std::deque<WindowEvent>& events() { return events_; }
    /// True once after the window was resized or uncovered.
    bool take_damage();
    bool take_close_request();
    void present();

    std::array<int, 2> size() const;
    /// As the constructor takes it: what size() would be on a desktop with no scaling.
    std::array<int, 2> unscaled_size() const;
    std::array<int, 2> pixels() const;
    /// How much larger than usual the desktop asks things to be, in the units of size().
    float desktop_scale() const;
    bool maximised() const;
    /// As when it is minimised on Windows.
    bool has_no_area() const { return size()[0] == 0 || size()[1] == 0; }
    bool full_screen() const { return windowed_.has_value(); }
    void set_full_screen(bool on);
    void set_title(const std::string& title);
    std::string clipboard() const;
    void set_clipboard(const std::string& text);
    /// The first gamepad, if one is plugged in.
    static std::optional<GamepadState> gamepad();

private:
    void listen();
    void fit_screen();
    /// Units of size() for each unit of unscaled_size().
    float unit_scale() const;

    GLFWwindow* handle_ = nullptr;
    std::deque<WindowEvent> events_;
    std::optional<std::array<int, 4>> windowed_; ///< the place and size to go back to
    std::string title_;
    bool damaged_ = true;
};

} // namespace pushback
