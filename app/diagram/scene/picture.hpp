// Whole pictures of a scene, ready to be drawn or written as SVG.
#pragma once

#include "app/diagram/model/camera.hpp"
#include "app/diagram/scene/scene_diagram.hpp"

namespace pushback {

/// One view within a picture.
struct Pane {
    Diagram diagram;
    Camera camera; ///< its size is the pane's
    Vec2 corner{0};
    bool main = true;
};

struct Picture {
    Vec2 size{0};   ///< in pixels at a scale of 1
    Color backdrop; ///< shows between panes
    std::vector<Pane> panes;
    std::string alt = {}; ///< what it shows, for someone who cannot see it
};

/// Names as in scene files and on the command line, in the order of the enum.
const std::vector<std::string>& view_names();

/// Runs a scene once for its paths, and then gives any shot of it. Later frames are quicker than earlier.
/// A shot that names a frame, step, mover, view or overlay that the scene lacks throws InputError.
class PictureMaker {
public:
    explicit PictureMaker(std::shared_ptr<const Scene> shared_scene, const Palette& palette = dark_palette());
    explicit PictureMaker(Scene scene, const Palette& palette = dark_palette());

    const Scene& scene() const { return start_.scene(); }
    /// Of the shot's mover, into the shot's frame.
    int step_count(const Shot& shot);
    /// It points into this object, until the next call.
    DiagramInput input(const Shot& shot);

    /// `progress` is how much of the shot's step has happened.
    Picture picture(const Shot& shot, const Vec2& size, double progress = 1);
    /// Every step of the shot's frame in a pane of its own, in rows. Unless the shot names a view, the Y
    /// pass is seen from the side and the rest from above.
    Picture strip(const Shot& shot, const Vec2& pane_size);
    /// The one camera that holds every step of the shot's frame, or the whole run if it has none.
    Camera steady_camera(const Shot& shot, const Vec2& size);

private:
    void go_to(int frame);
    std::size_t mover_of(const Shot& shot) const;

    Palette palette_;
    Simulation start_;
    Simulation end_;
    Simulation now_;
    FrameTrace trace_; ///< into now_'s frame
    std::vector<std::vector<Vec3>> paths_;
    std::vector<std::vector<std::size_t>> restarts_; ///< of each path
};

/// How many columns and rows a strip of so many steps has.
glm::ivec2 strip_grid(int count);
/// The words in a diagram, as one line.
std::string diagram_words(const Diagram& diagram);
/// The shot's own camera, or one that frames what it shows.
Camera shot_camera(const Shot& shot, const Diagram& diagram, const Vec2& size);
/// One pane, or for View::all three.
Picture compose_picture(const Shot& shot, Diagram diagram, const Vec2& size);

} // namespace pushback
