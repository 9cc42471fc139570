#include "app/render/renderer.hpp"

#include "app/platform/offscreen_context.hpp"
#include "app/render/sheet_pass.hpp"
#include "app/render/solid_pass.hpp"

#include <glm/common.hpp>

#include <chrono>

namespace pushback {
namespace {

/// Puts back what the window's own drawing relies on.
class KeptGlState {
public:
    KeptGlState() {
        glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer_);
        glGetIntegerv(GL_VIEWPORT, viewport_.data());
    }
    ~KeptGlState() {
        glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(framebuffer_));
        glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
        glBindVertexArray(0);
        glUseProgram(0);
    }
    KeptGlState(const KeptGlState&) = delete;
    KeptGlState& operator=(const KeptGlState&) = delete;

private:
    GLint framebuffer_ = 0;
    std::array<GLint, 4> viewport_{};
};

} // namespace

Canvas::Canvas() {
    glGenTextures(1, &texture_);
    glGenRenderbuffers(1, &depth_);
    glGenFramebuffers(1, &framebuffer_);
}

Canvas::~Canvas() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(1, &depth_);
    glDeleteTextures(1, &texture_);
}

void Canvas::bind(int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, width, height);
    if (width == width_ && height == height_) return;
    width_ = height_ = 0;
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindRenderbuffer(GL_RENDERBUFFER, depth_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw GraphicsError("The graphics driver cannot draw a picture of " + std::to_string(width) + "x" +
                            std::to_string(height) + " pixels. Try a smaller one.");
    width_ = width;
    height_ = height;
}

Image Canvas::read() const {
    Image image(width_, height_);
    if (width_ == 0) return image;
    const KeptGlState kept;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
}

struct Renderer::Parts {
    SolidPass solids;
    SheetPass sheets;
    Canvas spare;
    RenderStats stats;
};

Renderer::Renderer() {
    if (!opengl_loaded()) throw GraphicsError(opengl_advice());
    parts_ = std::make_unique<Parts>();
}

Renderer::~Renderer() = default;

void Renderer::draw(Canvas& canvas, const Diagram& diagram, const Camera& camera, double scale, bool main) {
    const Vec2 pixels = glm::round(camera.size * scale);
    RenderStats& stats = parts_->stats = {};
    if (pixels.x < 1 || pixels.y < 1) return;
    const auto start = std::chrono::steady_clock::now();
    const KeptGlState kept;
    glActiveTexture(GL_TEXTURE0);
    const Projector projector(camera);
    const Sheet sheet = lay_out(diagram, camera, main);
    parts_->solids.prepare(diagram, projector, stats);
    parts_->sheets.prepare(sheet, scale);
    stats.own_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    canvas.bind(static_cast<int>(pixels.x), static_cast<int>(pixels.y));
    for (const GLenum feature : {GL_SCISSOR_TEST, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER})
        glDisable(feature);
    const Color& background = diagram.palette.background;
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    parts_->solids.draw(diagram, projector, scale, stats);
    parts_->sheets.draw(sheet, stats);
}

Image Renderer::draw_image(const Diagram& diagram, const Camera& camera, double scale, bool main) {
    draw(parts_->spare, diagram, camera, scale, main);
    return parts_->spare.read();
}

const RenderStats& Renderer::stats() const {
    return parts_->stats;
}

} // namespace pushback
