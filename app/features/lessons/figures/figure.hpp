// The working of one calculation: a drawing, its sums, and the points in it that a reader may drag.
#pragma once

#include "app/diagram/scene/scene_diagram.hpp"
#include "pushback/phrase.hpp"

#include <functional>

namespace pushback {

struct FigurePoint {
    std::string name;
    Vec3 at{0};
    /// The changes that move it by this much, in the scene as it was when the figure was made.
    std::function<std::vector<FieldChange>(const Vec3& by)> moved;
};

struct Figure {
    Diagram diagram; ///< its `detail` holds the working
    std::vector<Phrase> sums;
    std::vector<FigurePoint> points;
};

/// The page must name a figure. Throws InputError, which says what it needs, for subjects that do not suit.
Figure build_figure(const Page& page, const DiagramInput& input);

} // namespace pushback
