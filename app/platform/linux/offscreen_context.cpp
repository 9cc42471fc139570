#include "app/platform/offscreen_context.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#undef EGL_NO_X11
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace pushback {
namespace {

/// Mesa's software renderer can free a fence while one of its own threads is still unlocking it, which
/// corrupts the heap. So it is given none, for windows too. This is set before main(), and any thread.
[[maybe_unused]] const int rasteriser_threads_off = setenv("LP_NUM_THREADS", "0", 0);

/// EGL is opened when first needed, so that the commands that draw nothing work without it.
PFNEGLGETPROCADDRESSPROC egl_loader() {
    static void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    return library == nullptr
               ? nullptr
               : reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
}

template <class Function>
Function egl_function(const char* name) {
    const auto function = egl_loader() == nullptr ? nullptr : egl_loader()(name);
    if (function == nullptr)
        throw GraphicsError(std::string("EGL or its driver is missing. ") + opengl_advice());
    return reinterpret_cast<Function>(function);
}

/// In the order to try them.
std::vector<EGLDisplay> offscreen_displays(bool software) {
    const auto display_of = egl_function<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay");
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (egl_loader()("eglQueryDevicesEXT") != nullptr)
        egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(devices.size(), devices.data(), &count);
    std::vector<EGLDisplay> displays;
    for (EGLint i = 0; i < count; ++i) {
        const char* extensions = egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(
            devices[i], EGL_EXTENSIONS);
        const bool is_software =
            extensions != nullptr &&
            std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
        if (is_software == software)
            displays.push_back(display_of(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    displays.push_back(display_of(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

EGLContext make_offscreen_context(EGLDisplay display) {
    if (display == nullptr ||
        egl_function<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr) == EGL_FALSE)
        return nullptr;
    egl_function<PFNEGLBINDAPIPROC>("eglBindAPI")(EGL_OPENGL_API);
    const std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                       3,
                                       EGL_CONTEXT_MINOR_VERSION,
                                       3,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                       EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                       EGL_NONE};
    return egl_function<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(display, nullptr, nullptr,
                                                                     wanted.data());
}

/// A thread can have one context, so a window's makes way.
class CurrentContext {
public:
    CurrentContext(EGLDisplay display, EGLContext context) : display_(display) {
        if (window_ != nullptr) glfwMakeContextCurrent(nullptr);
        egl_function<PFNEGLBINDAPIPROC>("eglBindAPI")(EGL_OPENGL_API);
        made = make_current_(display, nullptr, nullptr, context) == EGL_TRUE;
    }
    ~CurrentContext() {
        make_current_(display_, nullptr, nullptr, nullptr);
        release_thread_();
        if (window_ != nullptr) glfwMakeContextCurrent(window_);
    }
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;

    bool made = false;

private:
    PFNEGLMAKECURRENTPROC make_current_ = egl_function<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
    PFNEGLRELEASETHREADPROC release_thread_ = egl_function<PFNEGLRELEASETHREADPROC>("eglReleaseThread");
    EGLDisplay display_;
    GLFWwindow* window_ = glfwGetCurrentContext();
};

} // namespace

const char* opengl_advice() {
    return "Pushback needs OpenGL 3.3. On Debian or Ubuntu, install Mesa, which also works without a "
           "graphics "
           "card: sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri";
}

OffscreenContext::OffscreenContext(bool software) {
    static std::mutex loading;
    const std::scoped_lock lock(loading);
    for (EGLDisplay display : offscreen_displays(software)) {
        display_ = display;
        context_ = make_offscreen_context(display);
        if (context_ != nullptr && CurrentContext(display_, context_).made) break;
        if (context_ != nullptr)
            egl_function<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext")(display_,
                                                                        std::exchange(context_, nullptr));
    }
    if (context_ == nullptr)
        throw GraphicsError(std::string("No OpenGL driver was found. ") + opengl_advice());
    // The functions serve every context, and a window may be using them on another thread.
    if (GLAD_GL_VERSION_3_3 == 0) use([] { gladLoadGL(egl_loader()); });
}

/// The display stays open: it is shared with any other context of this process.
OffscreenContext::~OffscreenContext() {
    reinterpret_cast<PFNEGLDESTROYCONTEXTPROC>(egl_loader()("eglDestroyContext"))(display_, context_);
}

void OffscreenContext::use(const std::function<void()>& work) const {
    const CurrentContext current(display_, context_);
    if (!current.made) throw GraphicsError(std::string("The OpenGL context was lost. ") + opengl_advice());
    work();
}

} // namespace pushback
