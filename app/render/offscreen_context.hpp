// An OpenGL context that needs no display.
#pragma once

namespace pushback {

/// Current on the thread that makes it, until it is destroyed there.
class OffscreenContext {
public:
    /// `software` asks for Mesa's renderer, which draws the same on every machine. Throws GraphicsError.
    explicit OffscreenContext(bool software);
    ~OffscreenContext();
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace pushback
