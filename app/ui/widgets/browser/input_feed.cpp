#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "core/system/browser/page.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <utility>

namespace pushback::compat {
namespace {

/// The page's button for one finger that has begun to slide. The event's x and y say which way.
constexpr int finger_button = 3;

constexpr std::pair<ImGuiKey, int> editing_keys[] = {{ImGuiKey_Tab, GLFW_KEY_TAB},
                                                     {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                                     {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                                     {ImGuiKey_UpArrow, GLFW_KEY_UP},
                                                     {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
                                                     {ImGuiKey_PageUp, GLFW_KEY_PAGE_UP},
                                                     {ImGuiKey_PageDown, GLFW_KEY_PAGE_DOWN},
                                                     {ImGuiKey_Home, GLFW_KEY_HOME},
                                                     {ImGuiKey_End, GLFW_KEY_END},
                                                     {ImGuiKey_Insert, GLFW_KEY_INSERT},
                                                     {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                                     {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                                     {ImGuiKey_Space, GLFW_KEY_SPACE},
                                                     {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                                     {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                                     {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
                                                     {ImGuiKey_A, GLFW_KEY_A},
                                                     {ImGuiKey_C, GLFW_KEY_C},
                                                     {ImGuiKey_V, GLFW_KEY_V},
                                                     {ImGuiKey_X, GLFW_KEY_X},
                                                     {ImGuiKey_Y, GLFW_KEY_Y},
                                                     {ImGuiKey_Z, GLFW_KEY_Z}};

/// In the order of ImGuiMouseCursor.
constexpr std::array css_cursors{"default",     "text",        "move",    "ns-resize",  "ew-resize",
                                 "nesw-resize", "nwse-resize", "pointer", "not-allowed"};

} // namespace

PageInputFeed::PageInputFeed(Window& window) : window_(window) {
    ImGuiIO& io = ImGui::GetIO();
    for (const auto& [key, code] : editing_keys)
        io.KeyMap[key] = code;
    io.ClipboardUserData = this;
    io.SetClipboardTextFn = [](void* feed, const char* text) {
        static_cast<PageInputFeed*>(feed)->window_.set_clipboard(text);
    };
    io.GetClipboardTextFn = [](void* feed) {
        PageInputFeed& it = *static_cast<PageInputFeed*>(feed);
        it.pasted_ = it.window_.clipboard();
        return it.pasted_.c_str();
    };
}

/// A finger orbits a view, scrolls a panel that it slides along, and otherwise drags as the left button does.
void PageInputFeed::begin_finger_drag(const WindowEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    const UiContext& context = ui_context();
    if (context.hovered_view.frame == ImGui::GetFrameCount()) {
        io.MouseDown[context.hovered_view.orbit_button] = true;
        return;
    }
    scrolls_across_ = std::abs(event.x) > std::abs(event.y);
    const ImGuiAxis axis = scrolls_across_ ? ImGuiAxis_X : ImGuiAxis_Y;
    for (ImGuiWindow* window = GImGui->HoveredWindow; window != nullptr;
         window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr)
        if (window->ScrollMax[axis] > 0 && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0 &&
            window->InnerRect.Contains(io.MousePos)) {
            scrolled_ = window->ID;
            return;
        }
    io.MouseDown[ImGuiMouseButton_Left] = true;
}

void PageInputFeed::move_to(ImVec2 place) {
    const ImVec2 from = std::exchange(ImGui::GetIO().MousePos, place);
    ImGuiWindow* window = scrolled_ != 0 ? ImGui::FindWindowByID(scrolled_) : nullptr;
    if (window == nullptr) return;
    if (scrolls_across_)
        window->Scroll.x += from.x - place.x;
    else
        window->Scroll.y += from.y - place.y;
}

void PageInputFeed::feed(const WindowEvent& event) {
    using Kind = WindowEvent::Kind;
    ImGuiIO& io = ImGui::GetIO();
    if (event.kind == Kind::move) move_to({static_cast<float>(event.x), static_cast<float>(event.y)});
    if (event.kind == Kind::button && event.code < finger_button) io.MouseDown[event.code] = event.down;
    if (event.kind == Kind::button && event.code == finger_button) {
        scrolled_ = 0;
        std::ranges::fill(io.MouseDown, false);
        if (event.down) begin_finger_drag(event);
    }
    if (event.kind == Kind::scroll) {
        io.MouseWheelH += static_cast<float>(event.x);
        io.MouseWheel += static_cast<float>(event.y);
    }
    if (event.kind == Kind::text) io.AddInputCharacter(event.code);
    if (event.kind == Kind::key && event.printed > 0) io.KeysDown[event.printed] = event.down;
}

void PageInputFeed::new_frame(bool ctrl, bool shift, bool alt) {
    ImGuiIO& io = ImGui::GetIO();
    // Both are as the last frame left them.
    ask_page("cursor", css_cursors.at(std::max(ImGui::GetMouseCursor(), 0)));
    const ImVec2 caret = GImGui->PlatformImePos;
    ask_page("typing", GImGui->WantTextInputNextFrame == 1 ? fmt::format("[{},{}]", caret.x, caret.y) : "");

    const auto now = std::chrono::steady_clock::now();
    // A browser coarsens its clock, and ImGui needs time to pass.
    io.DeltaTime =
        std::max(std::chrono::duration<float>(now - std::exchange(last_frame_, now)).count(), 1e-4F);
    io.DisplaySize = {static_cast<float>(window_.size()[0]), static_cast<float>(window_.size()[1])};
    io.KeyCtrl = ctrl;
    io.KeyShift = shift;
    io.KeyAlt = alt;
    io.MouseDoubleClickMaxDist = io.MouseDragThreshold = 6 * window_.desktop_scale();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

} // namespace pushback::compat
