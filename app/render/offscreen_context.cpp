#include "app/render/offscreen_context.hpp"

#include "app/render/renderer.hpp"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#undef EGL_NO_X11
#include <dlfcn.h>

#include <mutex>

namespace pushback {
namespace {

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
    EGLContext context =
        egl_function<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(display, nullptr, nullptr, wanted.data());
    if (context == nullptr ||
        egl_function<PFNEGLMAKECURRENTPROC>("eglMakeCurrent")(display, nullptr, nullptr, context) == EGL_TRUE)
        return context;
    egl_function<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext")(display, context);
    return nullptr;
}

} // namespace

OffscreenContext::OffscreenContext(bool software) {
    static std::mutex loading;
    const std::scoped_lock lock(loading);
    for (EGLDisplay display : offscreen_displays(software)) {
        display_ = display;
        context_ = make_offscreen_context(display);
        if (context_ != nullptr) break;
    }
    if (context_ == nullptr)
        throw GraphicsError(std::string("No OpenGL driver was found. ") + opengl_advice());
    // The functions serve every context, and a window may be using them on another thread.
    if (GLAD_GL_VERSION_3_3 == 0) gladLoadGL(egl_loader());
}

/// The display stays open: it is shared with any other context of this process.
OffscreenContext::~OffscreenContext() {
    const auto load = egl_loader();
    reinterpret_cast<PFNEGLMAKECURRENTPROC>(load("eglMakeCurrent"))(display_, nullptr, nullptr, nullptr);
    reinterpret_cast<PFNEGLDESTROYCONTEXTPROC>(load("eglDestroyContext"))(display_, context_);
    reinterpret_cast<PFNEGLRELEASETHREADPROC>(load("eglReleaseThread"))();
}

} // namespace pushback
