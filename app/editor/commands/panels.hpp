// How a feature gets a place in the window.
#pragma once

#include "app/diagram/model/camera.hpp"
#include "core/scene/fields/items.hpp"

namespace pushback {

class Editor;

enum class PanelPlace : std::uint8_t {
    side,        ///< a tab beside the inspector
    timeline,    ///< the bottom area's left part; with several, tabs
    steps,       ///< the bottom area's right part; with several, tabs
    floating,    ///< a small window that can be moved
    dialog,      ///< as floating, but modal; Esc closes it
    full_window, ///< in place of everything else; only shortcuts marked `everywhere` work
};

/// It holds whatever only that part of the window needs to remember.
using PanelDraw = std::function<void(Editor&)>;

/// Opened and closed by Editor::show_panel and hide_panel. An exception from `draw` must not leave ImGui's
/// stacks uneven: wrap what may throw in Editor::attempt.
struct Panel {
    std::string id;
    std::string title; ///< English
    PanelPlace place = PanelPlace::side;
    PanelDraw draw;                               ///< the content, inside a window that is already begun
    bool permanent = false;                       ///< always open, with no close button
    std::function<bool(const Editor&)> available; ///< empty means always
    /// In font heights: of a floating panel or a dialog, or of a side tab that needs more than this.
    float width = 28;
    float height = 0; ///< 0 fits the content

    bool shown(const Editor& editor) const;
};

/// A view that has just been drawn. Its camera's pixels are `scale` of ImGui's, counted from `corner`.
struct ViewFrame {
    const Camera& camera;
    Vec2 corner{0};
    double scale = 1;
    bool main = true;
};

/// Rows that fold out under an object in the scene list, such as a model's parts. Texts are shown as they
/// are.
struct PartRows {
    struct Row {
        std::string name;
        bool off = false; ///< greyed, with its switch showing
        bool chosen = false;
    };
    /// Asked of every object when the scene changes. Empty means none.
    std::function<std::size_t(const Editor&, std::size_t object)> count;
    /// Asked of the rows in sight in each frame, and of all in a search.
    std::function<Row(const Editor&, std::size_t object, std::size_t part)> row;
    std::function<void(Editor&, std::size_t object, std::size_t part)>
        click; ///< after the object is selected
    std::function<void(Editor&, std::size_t object, std::size_t part)> toggle;
    const char* toggle_name = ""; ///< English
};

struct Panels {
    std::vector<Panel> all;
    PartRows part_rows;
    /// Widgets above the inspector's fields while several items are selected. True if they give the
    /// selection's place, and the items' own poses should not be shown.
    std::vector<std::function<bool(Editor&)>> selection_sections;
    /// Widgets above an item's fields in the inspector. With nothing selected, the item's list is empty.
    std::vector<std::function<void(Editor&, const ItemRef&)>> inspector_sections;
    /// Widgets or drawings over a view, inside its ImGui window. The right top corner is taken.
    std::vector<std::function<void(Editor&, const ViewFrame&)>> view_overlays;
    /// Widgets at the top of the file browser, where files may also come from elsewhere. It may be empty.
    PanelDraw file_sources;
    /// Once a frame, outside any window.
    std::vector<std::function<void(Editor&)>> every_frame;

    void add(Panel panel) { all.push_back(std::move(panel)); }
};

} // namespace pushback
