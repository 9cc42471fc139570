// Windows has no OpenGL without a window, so this draws through one that is never shown. GLFW's would not do:
// only the main thread may make those.
#include "app/platform/offscreen_context.hpp"

#include "core/system/windows/api.hpp"

#include <glad/gl.h>

#include <array>
#include <mutex>
#include <string>

namespace pushback {
namespace {

/// A window dies with its thread, so each use of a context has its own. Any of the same format will serve.
class HiddenWindow {
public:
    HiddenWindow() {
        PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                     .nVersion = 1,
                                     .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                     .iPixelType = PFD_TYPE_RGBA,
                                     .cColorBits = 24};
        SetPixelFormat(surface_, ChoosePixelFormat(surface_, &format), &format);
    }
    ~HiddenWindow() {
        // A thread can have one context, so the editor's made way.
        wglMakeCurrent(earlier_surface_, earlier_context_);
        ReleaseDC(window_, surface_);
        DestroyWindow(window_);
    }
    HiddenWindow(const HiddenWindow&) = delete;
    HiddenWindow& operator=(const HiddenWindow&) = delete;

    HDC surface() const { return surface_; }
    bool make_current(HGLRC context) const {
        return context != nullptr && wglMakeCurrent(surface_, context) != FALSE;
    }

private:
    static HWND new_window() {
        static const WNDCLASSW kind{.style = CS_OWNDC,
                                    .lpfnWndProc = DefWindowProcW,
                                    .hInstance = GetModuleHandleW(nullptr),
                                    .lpszClassName = L"PushbackHidden"};
        [[maybe_unused]] static const ATOM registered = RegisterClassW(&kind);
        return CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr,
                               kind.hInstance, nullptr);
    }

    HDC earlier_surface_ = wglGetCurrentDC();
    HGLRC earlier_context_ = wglGetCurrentContext();
    HWND window_ = new_window();
    HDC surface_ = window_ != nullptr ? GetDC(window_) : nullptr;
};

/// Those of OpenGL 1.1 are in Windows' library, and the rest in the driver.
GLADapiproc opengl_function(const char* name) {
    const PROC basic = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<GLADapiproc>(basic != nullptr ? basic : wglGetProcAddress(name));
}

/// Only an old kind of context can give the function that makes a new kind.
HGLRC new_core_context() {
    const HiddenWindow window;
    HGLRC old_kind = wglCreateContext(window.surface());
    using Create = HGLRC(WINAPI*)(HDC, HGLRC, const int*);
    const auto create = reinterpret_cast<Create>(
        window.make_current(old_kind) ? opengl_function("wglCreateContextAttribsARB") : nullptr);
    // From the extensions WGL_ARB_create_context and its _profile.
    constexpr int major_version = 0x2091;
    constexpr int minor_version = 0x2092;
    constexpr int profile = 0x9126;
    constexpr int core = 1;
    const std::array<int, 7> wanted{major_version, 3, minor_version, 3, profile, core, 0};
    HGLRC context = create != nullptr ? create(window.surface(), nullptr, wanted.data()) : nullptr;
    if (old_kind != nullptr) wglDeleteContext(old_kind);
    return context;
}

} // namespace

const char* opengl_advice() {
    return "Pushback needs OpenGL 3.3. Install the graphics card's driver. On a machine with no card, put "
           "Mesa's "
           "opengl32.dll, with the files that come with it, beside pushback.exe.";
}

OffscreenContext::OffscreenContext(bool /*software*/) {
    static std::mutex loading;
    const std::scoped_lock lock(loading);
    context_ = new_core_context();
    if (context_ == nullptr)
        throw GraphicsError(std::string("No OpenGL driver was found. ") + opengl_advice());
    // The functions serve every context, and a window may be using them on another thread.
    if (GLAD_GL_VERSION_3_3 == 0) use([] { gladLoadGL(opengl_function); });
}

OffscreenContext::~OffscreenContext() {
    wglDeleteContext(static_cast<HGLRC>(context_));
}

void OffscreenContext::use(const std::function<void()>& work) const {
    const HiddenWindow window;
    if (!window.make_current(static_cast<HGLRC>(context_)))
        throw GraphicsError(std::string("The OpenGL context was lost. ") + opengl_advice());
    work();
}

} // namespace pushback
