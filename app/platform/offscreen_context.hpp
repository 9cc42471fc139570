// An OpenGL context that needs no display.
#pragma once

#include <functional>
#include <stdexcept>

namespace pushback {

/// OpenGL is missing or too old. what() says what to install.
class GraphicsError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What to install when there is no OpenGL 3.3, as a sentence.
const char* opengl_advice();

class OffscreenContext {
public:
    /// `software` asks for Mesa's renderer, which draws the same on every machine. Only Linux has the choice.
    /// Throws GraphicsError.
    explicit OffscreenContext(bool software);
    ~OffscreenContext(); // NOLINT(performance-trivially-destructible): only a browser's has nothing to do
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;

    /// Makes it current on this thread for the length of a call. A window's context is put back afterwards.
    /// Only one thread may be inside at a time.
    void use(const std::function<void()>& work) const;

private:
    [[maybe_unused]] void* display_ = nullptr; // a browser needs neither
    [[maybe_unused]] void* context_ = nullptr;
};

} // namespace pushback
