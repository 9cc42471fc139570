// CGL gives a context with no window, on any thread.
#include "app/platform/offscreen_context.hpp"

#include <glad/gl.h>

#define GL_SILENCE_DEPRECATION
#include <OpenGL/OpenGL.h>
#include <dlfcn.h>

#include <array>
#include <mutex>
#include <string>

namespace pushback {

const char* opengl_advice() {
    return "Pushback needs OpenGL 3.3, which comes with macOS.";
}

OffscreenContext::OffscreenContext(bool /*software*/) {
    static std::mutex loading;
    const std::scoped_lock lock(loading);
    // That profile stands for 3.2 and every later version.
    const std::array<CGLPixelFormatAttribute, 3> wanted{
        kCGLPFAOpenGLProfile, static_cast<CGLPixelFormatAttribute>(kCGLOGLPVersion_3_2_Core), {}};
    CGLPixelFormatObj format = nullptr;
    CGLContextObj context = nullptr;
    GLint screens = 0;
    CGLChoosePixelFormat(wanted.data(), &format, &screens);
    if (format != nullptr) {
        CGLCreateContext(format, nullptr, &context);
        CGLDestroyPixelFormat(format);
    }
    if (context == nullptr)
        throw GraphicsError(std::string("No OpenGL driver was found. ") + opengl_advice());
    context_ = context;
    if (GLAD_GL_VERSION_3_3 != 0) return;
    use([] {
        gladLoadGL([](const char* name) { return reinterpret_cast<GLADapiproc>(dlsym(RTLD_DEFAULT, name)); });
    });
}

OffscreenContext::~OffscreenContext() {
    CGLDestroyContext(static_cast<CGLContextObj>(context_));
}

void OffscreenContext::use(const std::function<void()>& work) const {
    // A thread can have one context, so a window's makes way.
    struct Earlier {
        CGLContextObj context = CGLGetCurrentContext();
        ~Earlier() { CGLSetCurrentContext(context); }
    } const earlier;
    if (CGLSetCurrentContext(static_cast<CGLContextObj>(context_)) != kCGLNoError)
        throw GraphicsError(std::string("The OpenGL context was lost. ") + opengl_advice());
    work();
}

} // namespace pushback
