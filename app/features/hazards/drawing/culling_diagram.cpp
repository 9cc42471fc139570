#include "app/features/footprint.hpp"
#include "app/features/hazards/drawing/hazard_drawings.hpp"
#include "app/text/language.hpp"
#include "core/world/wall_search.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr std::size_t most_culling_shapes = 400; // more would only be a blur

/// The grid around the region, with the cells that were opened filled in.
void draw_grid_cells(const CullingReport& report, const Aabb& region, double cell, Diagram& diagram) {
    constexpr double margin = 3; // cells
    const Color color = diagram.palette.blue;
    const double y = diagram.grid_height;
    const Vec3 low = (glm::floor(region.min / cell) - margin) * cell;
    const Vec3 high = (glm::floor(region.max / cell) + margin + 1.0) * cell;
    const Vec3 counts = glm::min(glm::round((high - low) / cell), 200.0);
    for (int i = 0; i <= static_cast<int>(counts.x); ++i)
        diagram.line({low.x + i * cell, y, low.z}, {low.x + i * cell, y, high.z}, {color.faded(0.45F), 1});
    for (int i = 0; i <= static_cast<int>(counts.z); ++i)
        diagram.line({low.x, y, low.z + i * cell}, {high.x, y, low.z + i * cell}, {color.faded(0.45F), 1});
    for (std::size_t i = 0; i < std::min(report.cells.size(), most_culling_shapes); ++i)
        diagram.polygons.push_back({footprint_at(report.cells[i], y), color.faded(0.2F), {color, 2}});
}

void draw_bounding_sphere(const Aabb& box, const Stroke& stroke, Diagram& diagram) {
    diagram.ghosts.push_back(
        {Shape::make_sphere(glm::distance(box.min, box.max) / 2), {(box.min + box.max) / 2.0}, stroke});
}

Phrase culling_words(Culling method, const CullingReport& report) {
    const std::vector values{std::to_string(report.candidates.size()), std::to_string(report.parts),
                             std::to_string(report.tests), std::to_string(report.cells.size())};
    switch (method) {
    case Culling::none:
        return {"No culling. Candidates: {0} of {1}", values};
    case Culling::distance:
        return {"By distance. Candidates: {0} of {1}; sphere tests: {2}", values};
    case Culling::grid:
        return {"XZ grid. Candidates: {0} of {1}; tests: {2}; cells: {3}", values};
    case Culling::tree:
        break;
    }
    return {"Tree. Candidates: {0} of {1}; tests: {2}; nodes: {3}", values};
}

} // namespace

void draw_culling(const DiagramInput& input, const Aabb& region, const Filter& filter, Diagram& diagram) {
    const World& world = input.simulation.world();
    const Palette& palette = input.palette;
    const Culling method = world.culling().method;
    const CullingReport report = world.explain_culling(region, filter);
    if (method == Culling::grid) draw_grid_cells(report, region, world.culling().cell_size, diagram);
    if (method == Culling::tree)
        for (std::size_t i = 0; i < std::min(report.cells.size(), most_culling_shapes); ++i)
            diagram.wire_box(report.cells[i], {palette.blue.faded(0.6F), 1});
    if (method == Culling::distance) draw_bounding_sphere(region, {palette.blue, 2}, diagram);
    diagram.wire_box(region, {palette.text, 1.5, 4});
    diagram.cover(region);

    std::size_t drawn = 0;
    for (const Part& part : report.candidates) {
        if (part.collider >= diagram.solids.size()) continue;
        const Collider& collider = world.collider(part.collider);
        Solid& solid = diagram.solids[part.collider];
        const bool room = ++drawn <= most_culling_shapes;
        if (collider.shape.kind == ShapeKind::mesh) {
            if (room)
                diagram.polygons.push_back({flat_corners(collider, part.triangle),
                                            palette.yellow.faded(0.25F),
                                            {palette.yellow, 1}});
            continue;
        }
        // A floor is nearly always a candidate, and would flood the picture with colour.
        if (collider.shape.kind != ShapeKind::floor)
            solid.color = mix(solid.color, palette.yellow.faded(solid.color.a), 0.5F);
        if (solid.outline == no_color) solid.outline = palette.yellow;
        if (method == Culling::distance && room && collider.shape.kind != ShapeKind::floor)
            draw_bounding_sphere(bounds(collider.shape, collider.pose), {palette.blue.faded(0.7F), 1},
                                 diagram);
    }
    diagram.note(tr(culling_words(method, report)), palette.yellow, Corner::bottom_right).main_only = true;
}

} // namespace pushback
