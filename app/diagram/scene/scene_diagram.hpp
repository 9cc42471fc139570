// Turns a moment of a run into a diagram.
#pragma once

#include "app/diagram/model/diagram.hpp"
#include "app/diagram/model/overlays.hpp"
#include "pushback/simulation.hpp"

#include <span>
#include <unordered_set>

namespace pushback {

/// Where a mover is at each frame of a run.
struct PathLine {
    std::span<const Vec3> points; ///< from frame 0
    std::size_t mover = 0;
    bool ghost = false; ///< a pinned or logged run: dashed, with a ghost of the mover at this frame
    std::string label;
    std::vector<std::size_t> restarts; ///< in order, the points that follow a respawn
};

struct BackdropMemory;

struct DiagramInput {
    const Simulation& simulation;      ///< at the frame to show; its scene is the one drawn
    const FrameTrace* trace = nullptr; ///< of the step into that frame
    std::size_t mover = 0;             ///< whose steps are shown
    int step = 0;                      ///< from 1; 0 shows the whole frame
    double progress = 1;               ///< how much of that step has happened, 0 to 1, for animation
    std::vector<PathLine> paths;
    std::unordered_set<std::string> selection; ///< ids
    std::string hovered;                       ///< an id
    Overlays overlays;
    double magnify = 0; ///< 0 lets each view choose
    Palette palette;
    /// For the editor's stream of diagrams. Those of one `layout` have the same objects, but for the ones
    /// that are `singled_out`: all that have been edited since it began, and those that are selected or under
    /// the pointer.
    BackdropMemory* memory = nullptr;
    std::uint64_t layout = 0;
    std::vector<std::size_t> singled_out;

    const Scene& scene() const { return simulation.scene(); }
    const Frame& frame() const { return simulation.frame(); }
    bool selected(std::string_view id) const;
};

/// An item's colour, or the palette's for what is selected or under the pointer.
Stroke item_stroke(const DiagramInput& input, std::string_view id, const Color& color, double dash = 0);

/// A feature's share of every picture, with or without an editor.
struct FeatureDrawing {
    void (*add_overlays)(std::vector<OverlayInfo>& table);
    /// May recolour an object, or hide it with an alpha of 0. Null for a feature that never does.
    void (*style_object)(const DiagramInput& input, ColliderId object, Solid& solid);
    /// Called after the objects and movers are added. What should be framed is passed to Diagram::cover().
    void (*draw)(const DiagramInput& input, Diagram& diagram);
};

/// Defined beside the list of features, in app/features/application.cpp.
std::span<const FeatureDrawing> feature_drawings();

/// Cheap enough to call for each picture. Object n is solid n, and the movers follow. One diagram serves
/// every view, and callers may add to it.
Diagram build_diagram(const DiagramInput& input);

} // namespace pushback
