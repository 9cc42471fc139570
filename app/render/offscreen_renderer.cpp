#include "app/render/offscreen_renderer.hpp"

#include "app/platform/offscreen_context.hpp"
#include "app/platform/opengl.hpp"

#include <exception>
#include <mutex>
#include <utility>

namespace pushback {

OffscreenRenderer::~OffscreenRenderer() {
    try {
        if (renderer_) context_->use([this] { renderer_.reset(); });
    } catch (const GraphicsError&) {
        // Its objects went with the lost context, and cannot be deleted without one.
        [[maybe_unused]] const Renderer* const lost = renderer_.release();
    }
}

void OffscreenRenderer::run(const std::function<void(Renderer&)>& work) {
    const std::scoped_lock lock(turn_);
    if (!context_) context_.emplace(software_);
    context_->use([&] {
        if (!renderer_) renderer_ = std::make_unique<Renderer>();
        work(*renderer_);
    });
}

Image OffscreenRenderer::draw(const Diagram& diagram, const Camera& camera, double scale, bool main) {
    Image image;
    run([&](Renderer& renderer) { image = renderer.draw_image(diagram, camera, scale, main); });
    return image;
}

std::string OffscreenRenderer::driver() {
    std::string name;
    run([&](Renderer&) {
        name = std::string(reinterpret_cast<const char*>(glGetString(GL_RENDERER))) + "; " +
               reinterpret_cast<const char*>(glGetString(GL_VERSION));
    });
    return name;
}

} // namespace pushback
