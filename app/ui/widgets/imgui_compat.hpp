// Every difference between Dear ImGui 1.86 and 1.92 that the editor meets, and every use of its internals.
#pragma once

#include "app/platform/window.hpp"

#include <imgui.h>
#include <imgui_internal.h>
#if __has_include(<imgui_impl_glfw.h>)
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#endif

#ifdef __EMSCRIPTEN__
#include "app/ui/widgets/browser/input_feed.hpp"
#endif

#include <algorithm>
#include <cstring>
#include <iterator>

namespace pushback::compat {

/// From 1.92, a font draws any glyph at any size when it is first needed.
inline constexpr bool fonts_grow = IMGUI_VERSION_NUM >= 19200;

inline ImTextureID texture_id(unsigned texture) {
#if IMGUI_VERSION_NUM >= 19140
    return texture;
#else
    return reinterpret_cast<ImTextureID>(std::uintptr_t{texture}); // NOLINT(performance-no-int-to-ptr)
#endif
}

inline bool begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
    return ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    return ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

/// Lets later items take the pointer from the one that `submit` adds.
template <class Submit>
bool overlappable(Submit submit) {
#if IMGUI_VERSION_NUM >= 18970
    ImGui::SetNextItemAllowOverlap();
    return submit();
#else
    const bool pressed = submit();
    ImGui::SetItemAllowOverlap();
    return pressed;
#endif
}

/// Misuses of ImGui in the frame just built, which newer versions count and show in a red tooltip.
inline int misuses() {
#if IMGUI_VERSION_NUM >= 19130
    return GImGui->ErrorCountCurrentFrame;
#else
    return 0;
#endif
}

inline void set_ticked_box_color([[maybe_unused]] ImGuiStyle& style, [[maybe_unused]] ImVec4 color) {
#if IMGUI_VERSION_NUM >= 19280
    style.Colors[ImGuiCol_CheckboxSelectedBg] = color;
#endif
}

inline void set_tab_colors(ImGuiStyle& style, ImVec4 idle, ImVec4 hovered, ImVec4 selected) {
    style.Colors[ImGuiCol_Tab] = idle;
    style.Colors[ImGuiCol_TabHovered] = hovered;
#if IMGUI_VERSION_NUM >= 19090
    style.Colors[ImGuiCol_TabSelected] = selected;
#else
    style.Colors[ImGuiCol_TabActive] = selected;
#endif
}

inline void push_font(ImFont* font, [[maybe_unused]] float size) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, size);
#else
    ImGui::PushFont(font);
#endif
}

/// Call between frames, once the fonts have been added.
inline void fonts_changed([[maybe_unused]] float usual_size) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetStyle().FontSizeBase = usual_size;
#else
    ImGui_ImplOpenGL3_NewFrame(); // the first call makes a font texture, which would otherwise be lost
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

/// Gives each character that is not `known` a blank glyph whose texture coordinate is minus its code, so
/// that a frame's vertices tell which characters it lacked.
template <class Known>
void add_telltale_glyphs([[maybe_unused]] ImFont* font, [[maybe_unused]] Known known) {
#if IMGUI_VERSION_NUM < 19200
    for (int code = 0x100; code < 0xFFF0; ++code) {
        if (known(code) || font->FindGlyphNoFallback(static_cast<ImWchar>(code)) != nullptr) continue;
        const auto u = static_cast<float>(-code);
        ImFontGlyph glyph{};
        glyph.Codepoint = code & 0xFFFF;
        glyph.Visible = 1;
        glyph.AdvanceX = glyph.X1 = glyph.Y1 = font->FontSize;
        glyph.U0 = glyph.U1 = u;
        font->Glyphs.push_back(glyph);
    }
    font->BuildLookupTable();
#endif
}

#ifndef __EMSCRIPTEN__
/// Hands window events to ImGui. Call feed() for each event, then new_frame().
class InputFeed {
public:
    explicit InputFeed(Window& window) : window_(window.handle()) {
        ImGui_ImplGlfw_InitForOpenGL(window_, false);
    }
    ~InputFeed() { ImGui_ImplGlfw_Shutdown(); }
    InputFeed(const InputFeed&) = delete;
    InputFeed& operator=(const InputFeed&) = delete;

    void feed(const WindowEvent& event) {
        using Kind = WindowEvent::Kind;
        const int action = event.down ? 1 : 0;
        if (event.kind == Kind::move) pointer_ = {static_cast<float>(event.x), static_cast<float>(event.y)};
        if (event.kind == Kind::button && event.code >= 0 && event.code < 3)
            buttons_[event.code] = event.down;
        if (event.kind == Kind::scroll) ImGui_ImplGlfw_ScrollCallback(window_, event.x, event.y);
        if (event.kind == Kind::text) ImGui_ImplGlfw_CharCallback(window_, event.code);
        // From 1.87 the back end asks the layout itself.
        const int key = IMGUI_VERSION_NUM >= 18700 ? event.code : event.printed;
        if (event.kind == Kind::key && !event.repeat && key >= 0)
            ImGui_ImplGlfw_KeyCallback(window_, key, event.scancode, action, event.mods);
    }

    /// The back end reads the pointer and the modifiers as they are now, which is ahead of the events.
    void new_frame([[maybe_unused]] bool ctrl, [[maybe_unused]] bool shift, [[maybe_unused]] bool alt) {
        ImGuiIO& io = ImGui::GetIO();
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM >= 18900
        io.ConfigInputTrickleEventQueue = false;
        io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
        io.AddKeyEvent(ImGuiMod_Shift, shift);
        io.AddKeyEvent(ImGuiMod_Alt, alt);
        io.AddMousePosEvent(pointer_.x, pointer_.y);
        for (int i = 0; i < 3; ++i)
            io.AddMouseButtonEvent(i, buttons_[i]);
#else
        io.MousePos = pointer_;
        std::copy(buttons_.begin(), buttons_.end(), std::begin(io.MouseDown));
#endif
        ImGui::NewFrame();
    }

private:
    GLFWwindow* window_;
    ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> buttons_{};
};
#endif

inline void let_go_of_item() {
    ImGui::ClearActiveID();
}

/// Skips the fade behind a dialog, which a sleeping window would leave half done.
inline void dim_at_once() {
    ImGui::GetCurrentContext()->DimBgRatio = 1;
}

/// Puts the current window over the others without giving it the keyboard.
inline void keep_window_in_front() {
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
}

inline void close_popups() {
    if (!ImGui::GetCurrentContext()->OpenPopupStack.empty()) ImGui::ClosePopupToLevel(0, true);
}

/// Closes the menu or list that is open. False if there is none.
inline bool close_top_menu() {
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    if (popups.empty() || popups.back().Window == nullptr ||
        (popups.back().Window->Flags & ImGuiWindowFlags_Modal) != 0)
        return false;
    ImGui::ClosePopupToLevel(popups.Size - 1, true);
    return true;
}

/// The right edge of the room for widgets, on the screen.
inline float content_right() {
    return ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
}

} // namespace pushback::compat
