// Draws pictures with no window.
#pragma once

#include "app/platform/offscreen_context.hpp"
#include "app/render/renderer.hpp"

#include <functional>
#include <mutex>

namespace pushback {

/// Owns a context, so any thread may call it, even one that has a window's context.
/// Calls wait their turn. OpenGL is started by the first, which throws GraphicsError if it cannot be.
class OffscreenRenderer {
public:
    explicit OffscreenRenderer(bool software = true) : software_(software) {}
    ~OffscreenRenderer();
    OffscreenRenderer(const OffscreenRenderer&) = delete;
    OffscreenRenderer& operator=(const OffscreenRenderer&) = delete;

    /// As Renderer::draw_image.
    Image draw(const Diagram& diagram, const Camera& camera, double scale = 1, bool main = true);
    /// The driver's name and version.
    std::string driver();
    /// Calls `work` while the context is current.
    void run(const std::function<void(Renderer&)>& work);

private:
    bool software_;
    std::mutex turn_;
    std::optional<OffscreenContext> context_;
    std::unique_ptr<Renderer> renderer_;
};

} // namespace pushback
