// Draws diagrams with OpenGL 3.3 or WebGL 2.
#pragma once

#include "app/diagram/model/camera.hpp"

#include <stdexcept>

namespace pushback {

/// The texture that one view is drawn into. Make and destroy it while its context is current.
class Canvas {
public:
    Canvas();
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    /// Opaque, with the top row first, so ImGui::Image shows it with its default coordinates.
    unsigned texture() const { return texture_; }
    Image read() const;

private:
    friend class Renderer;
    void bind(int width, int height);

    unsigned texture_ = 0;
    unsigned depth_ = 0;
    unsigned framebuffer_ = 0;
    int width_ = 0;
    int height_ = 0;
};

/// What the last draw cost.
struct RenderStats {
    int draw_calls = 0;
    std::size_t solids_rebuilt = 0; ///< turned into triangles again
    std::size_t solids_updated = 0; ///< only moved or recoloured
    double own_seconds = 0;         ///< spent before the first draw call: all but rasterising
    std::size_t vertices_held = 0;  ///< of solids' faces, on the graphics card
};

/// Keeps the triangles of the solids that it last drew, so use one for all the views of a scene.
/// Needs a current context whose functions are loaded, from construction to destruction.
class Renderer {
public:
    /// Throws GraphicsError.
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// The canvas becomes camera.size times `scale` pixels; lines and text grow with `scale`.
    /// `main` is false for the small views beside a main one. The bound framebuffer and viewport are kept.
    void draw(Canvas& canvas, const Diagram& diagram, const Camera& camera, double scale = 1,
              bool main = true);
    Image draw_image(const Diagram& diagram, const Camera& camera, double scale = 1, bool main = true);

    const RenderStats& stats() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace pushback
