#include "app/platform/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <utility>

namespace pushback {

bool is_shortcut_mark(int code) {
    return code == ',' || code == '.' || code == '[' || code == ']';
}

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

int printed_key(int key, int scancode) {
    if (key <= GLFW_KEY_SPACE || key > GLFW_KEY_WORLD_2 || (key >= GLFW_KEY_0 && key <= GLFW_KEY_9))
        return key;
    // By its scancode, because one key code may stand for two keys, as on a Japanese keyboard.
    const char* name = glfwGetKeyName(GLFW_KEY_UNKNOWN, scancode);
    if (name == nullptr) return key;
    if (name[0] >= 'a' && name[0] <= 'z') return name[0] - 'a' + GLFW_KEY_A;
    return is_shortcut_mark(name[0]) ? name[0] : key;
}

std::string key_chord(const WindowEvent& event) {
    // A layout may need Shift or AltGr for a mark, and they are then no part of the chord.
    if (is_shortcut_mark(event.typed) && event.typed != event.printed)
        return {static_cast<char>(event.typed)};
    const std::string name = key_place_name(event.printed);
    if (name.empty() || name == "Shift" || name == "Ctrl" || name == "Alt") return {};
    std::string chord;
    if ((event.mods & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0) chord += "Ctrl+";
    if ((event.mods & GLFW_MOD_SHIFT) != 0) chord += "Shift+";
    if ((event.mods & GLFW_MOD_ALT) != 0) chord += "Alt+";
    return chord + name;
}

} // namespace pushback
