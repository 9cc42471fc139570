// What the widgets of one window share. It is reached through ImGui's own context.
#pragma once

#include "app/render/renderer.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <array>

namespace pushback {

/// The interface's colours that ImGui's style has no place for.
struct Theme {
    Color backdrop; ///< between the panels
    Color panel;
    Color field;
    Color raised;
    Color accent;
    Color text;
    Color muted;
    Color warning;
    Color error;
    std::array<Color, 3> axes;
};

struct NamedWidget {
    std::string name;
    ImVec2 min;
    ImVec2 max;
    std::string value;
    bool visible = true;
};

/// A file chosen in the browser, on its way back to the row that asked for it.
struct BrowsedFile {
    ImGuiID row = 0;
    std::optional<std::string> name;
};

struct UiContext {
    float scale = 1;
    Theme theme;
    std::array<ImFont*, 4> fonts{}; ///< by TextStyle
    std::array<float, 4> font_sizes{};
    ImFont* code_font = nullptr;
    ImFont* large_code_font = nullptr; ///< at the size of TextStyle::large

    std::vector<std::string> chords; ///< pressed in this frame, as in "Ctrl+S"
    bool animating = false;          ///< set in any frame that should be followed by another

    struct Typing {
        std::string text;
        int frame = 0;
        float width = 0; ///< at which prose is wrapped, in pixels
    };
    std::map<ImGuiID, Typing> typing;
    ImGuiID focus_next = 0;
    int focused_frame = -2;   ///< in which the keyboard was last sent to a box
    int committed_frame = -1; ///< in which a typed value was last taken
    double drag_start = 0;    ///< the value of the number being dragged, when it was taken hold of
    double drag_travel = 0;

    std::optional<FileRequest> file_request; ///< from a row, which cannot change the editor

    /// The view last under the pointer, for a finger that slides there.
    struct HoveredView {
        int frame = -1;
        ImGuiMouseButton orbit_button = ImGuiMouseButton_Left;
    };
    HoveredView hovered_view;

    BrowsedFile browsed;
    bool naming = false; ///< a test is watching
    std::vector<NamedWidget> named;

    struct CachedView {
        Canvas canvas;
        Camera camera;
        std::uint64_t version = 0;
        double scale = 0;
        int frame = 0;
    };
    struct CachedImage {
        unsigned texture = 0;
        int frame = 0;
    };
    Renderer renderer;
    double drawing_seconds = 0; ///< spent in this frame on rasterising the views
    std::map<std::string, CachedView> views;
    std::map<std::shared_ptr<const Image>, CachedImage> images;
};

inline UiContext& ui_context() {
    return *static_cast<UiContext*>(ImGui::GetIO().UserData);
}
inline const Theme& theme() {
    return ui_context().theme;
}
bool chord_pressed(std::string_view chord);

void apply_theme(bool light, float scale);
/// Frees the textures and half-typed text of widgets that are no longer shown.
void forget_unused_widgets();

/// A translated label whose ImGui id does not change with the language.
std::string labelled(const char* english);
/// In the current font. Unlike ImGui::CalcTextSize, it is not rounded, so those of letters can be summed.
float font_advance(std::string_view text);
/// Draws text, cut short with an ellipsis where it would pass `right`.
void draw_clipped_text(ImVec2 at, float right, const Color& color, std::string_view text);
/// Text that may have several lines. True once, when the typing is finished.
bool prose_input(const char* name, std::string& text, int lines);
/// A flat button that can be lit. With no label it is square.
bool flat_button(const char* id, const char* glyph, const char* label, bool lit, bool enabled = true);

/// Shows a diagram at the cursor's place, drawing it again only if something has changed.
void paint_view(const std::string& name, const Diagram& diagram, const Camera& camera, ImVec2 corner,
                ImVec2 size, std::uint64_t version, bool main, double scale);
/// Orbits, pans and zooms by the mouse, over the last item. True if the camera moved.
bool steer_camera(Camera& camera, ImVec2 corner, double scale, bool left_button_orbits, bool look = false);

} // namespace pushback
