// Draws pictures with no window.
#pragma once

#include "app/render/renderer.hpp"

#include <functional>

namespace pushback {

/// Owns a context and a thread of its own, so any thread may call it, even one that has a window's context.
/// Calls wait their turn. OpenGL is started by the first, which throws GraphicsError if it cannot be.
class OffscreenRenderer {
public:
    explicit OffscreenRenderer(bool software = true);
    ~OffscreenRenderer();
    OffscreenRenderer(const OffscreenRenderer&) = delete;
    OffscreenRenderer& operator=(const OffscreenRenderer&) = delete;

    /// As Renderer::draw_image, in the caller's language.
    Image draw(const Diagram& diagram, const Camera& camera, double scale = 1, bool main = true);
    /// The driver's name and version.
    std::string driver();
    /// Runs a job where the context is current.
    void run(const std::function<void(Renderer&)>& job);

private:
    struct Worker;
    std::unique_ptr<Worker> worker_;
};

} // namespace pushback
