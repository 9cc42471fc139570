// The widgets that show diagrams and images.
#include "app/platform/opengl.hpp"
#include "app/ui/widgets/imgui_compat.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <chrono>
#include <cmath>

namespace pushback {

void paint_view(const std::string& name, const Diagram& diagram, const Camera& camera, ImVec2 corner,
                ImVec2 size, std::uint64_t version, bool main, double scale) {
    UiContext& context = ui_context();
    UiContext::CachedView& view = context.views[name];
    scale *= ImGui::GetIO().DisplayFramebufferScale.x;
    if (version == 0 || version != view.version || camera != view.camera || scale != view.scale) {
        const auto start = std::chrono::steady_clock::now();
        context.renderer.draw(view.canvas, diagram, camera, scale, main);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        context.drawing_seconds += taken.count() - context.renderer.stats().own_seconds;
    }
    view.camera = camera;
    view.version = version;
    view.scale = scale;
    view.frame = ImGui::GetFrameCount();
    ImGui::GetWindowDrawList()->AddImage(compat::texture_id(view.canvas.texture()), corner,
                                         {corner.x + size.x, corner.y + size.y});
}

bool steer_camera(Camera& camera, ImVec2 corner, double scale, bool left_button_orbits, bool look) {
    const ImGuiIO& io = ImGui::GetIO();
    const Camera before = camera;
    const Vec2 drag = Vec2(io.MouseDelta.x, io.MouseDelta.y) / scale;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && drag != Vec2(0)) {
        const bool turning = io.MouseDown[ImGuiMouseButton_Right] ||
                             (left_button_orbits && io.MouseDown[ImGuiMouseButton_Left]);
        if (turning && look) {
            camera.look(drag);
        } else if (io.MouseDown[ImGuiMouseButton_Middle] ||
                   (turning && (io.KeyShift || camera.orthographic()))) {
            camera.pan(drag);
        } else if (turning) {
            camera.orbit(drag);
        }
    }
    if (ImGui::IsItemHovered())
        ui_context().hovered_view = {ImGui::GetFrameCount(),
                                     left_button_orbits ? ImGuiMouseButton_Left : ImGuiMouseButton_Right};
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        camera.zoom(std::pow(1.2, io.MouseWheel),
                    Vec2(io.MousePos.x - corner.x, io.MousePos.y - corner.y) / scale);
    return camera != before;
}

bool diagram_view(const std::string& name, const Diagram& diagram, Camera& camera, ImVec2 size,
                  std::uint64_t version, bool main, double zoom) {
    size = {std::max(std::floor(size.x), 8.0F), std::max(std::floor(size.y), 8.0F)};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const double scale = ui_scale() * zoom;
    camera.size = Vec2(size.x, size.y) / scale;
    ImGui::InvisibleButton(name.c_str(), size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    name_widget(name);
    const bool moved = steer_camera(camera, corner, scale, true);
    if (ImGui::IsItemVisible()) paint_view(name, diagram, camera, corner, size, version, main, scale);
    return moved;
}

void image_view(const std::shared_ptr<const Image>& image, ImVec2 size) {
    if (!image || image->pixels.empty()) {
        ImGui::Dummy(size);
        return;
    }
    UiContext::CachedImage& cached = ui_context().images[image];
    if (cached.texture == 0) {
        glGenTextures(1, &cached.texture);
        glBindTexture(GL_TEXTURE_2D, cached.texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image->pixels.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        // Small pictures are pixel art, which should stay sharp when enlarged.
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, image->width <= 128 ? GL_NEAREST : GL_LINEAR);
    }
    cached.frame = ImGui::GetFrameCount();
    ImGui::Image(compat::texture_id(cached.texture), size);
}

void forget_unused_widgets() {
    UiContext& context = ui_context();
    const int frame = ImGui::GetFrameCount();
    std::erase_if(context.typing, [&](const auto& entry) { return entry.second.frame < frame - 1; });
    std::erase_if(context.views, [&](const auto& entry) { return entry.second.frame < frame - 30; });
    std::erase_if(context.images, [&](const auto& entry) {
        if (entry.second.frame >= frame - 30) return false;
        glDeleteTextures(1, &entry.second.texture);
        return true;
    });
}

} // namespace pushback
