#include "app/platform/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <string_view>
#include <utility>

namespace pushback {

std::string key_place_name(int key) {
    static constexpr std::pair<int, const char*> names[] = {{GLFW_KEY_SPACE, "Space"},
                                                            {GLFW_KEY_ESCAPE, "Esc"},
                                                            {GLFW_KEY_ENTER, "Enter"},
                                                            {GLFW_KEY_KP_ENTER, "Enter"},
                                                            {GLFW_KEY_TAB, "Tab"},
                                                            {GLFW_KEY_BACKSPACE, "Backspace"},
                                                            {GLFW_KEY_DELETE, "Delete"},
                                                            {GLFW_KEY_INSERT, "Insert"},
                                                            {GLFW_KEY_LEFT, "Left"},
                                                            {GLFW_KEY_RIGHT, "Right"},
                                                            {GLFW_KEY_UP, "Up"},
                                                            {GLFW_KEY_DOWN, "Down"},
                                                            {GLFW_KEY_PAGE_UP, "PageUp"},
                                                            {GLFW_KEY_PAGE_DOWN, "PageDown"},
                                                            {GLFW_KEY_HOME, "Home"},
                                                            {GLFW_KEY_END, "End"},
                                                            {GLFW_KEY_PAUSE, "Pause"},
                                                            {GLFW_KEY_KP_ADD, "="},
                                                            {GLFW_KEY_KP_SUBTRACT, "-"},
                                                            {GLFW_KEY_LEFT_SHIFT, "Shift"},
                                                            {GLFW_KEY_RIGHT_SHIFT, "Shift"},
                                                            {GLFW_KEY_LEFT_CONTROL, "Ctrl"},
                                                            {GLFW_KEY_RIGHT_CONTROL, "Ctrl"},
                                                            {GLFW_KEY_LEFT_ALT, "Alt"},
                                                            {GLFW_KEY_RIGHT_ALT, "Alt"}};
    for (const auto& [code, name] : names) {
        if (code == key) return name;
    }
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return "F" + std::to_string(key - GLFW_KEY_F1 + 1);
    // GLFW numbers the printing keys by their ASCII codes.
    if (key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT) return {static_cast<char>(key)};
    return {};
}

std::string key_chord(const WindowEvent& event) {
    std::string name = key_place_name(event.code);
    if (name.empty() || name == "Shift" || name == "Ctrl" || name == "Alt") return {};
    if (name.size() == 1 && (name[0] < '0' || name[0] > '9')) {
        // Ctrl+Z belongs on the key that says Z. Layouts with other alphabets keep the US places.
        const char* printed = glfwGetKeyName(event.code, event.scancode);
        const bool ascii = printed != nullptr && printed[0] > ' ' && printed[0] <= '~' && printed[1] == '\0';
        if (ascii && printed[0] >= 'a' && printed[0] <= 'z') {
            name[0] = static_cast<char>(printed[0] - 'a' + 'A');
        } else if (ascii && std::string_view(",.[]-=").find(printed[0]) != std::string_view::npos) {
            name[0] = printed[0];
        }
    }
    std::string chord;
    if ((event.mods & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0) chord += "Ctrl+";
    if ((event.mods & GLFW_MOD_SHIFT) != 0) chord += "Shift+";
    if ((event.mods & GLFW_MOD_ALT) != 0) chord += "Alt+";
    return chord + name;
}

} // namespace pushback
