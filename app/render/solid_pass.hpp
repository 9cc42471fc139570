// Draws a diagram's solids and the perspective view's grid, in a fixed number of calls.
#pragma once

#include "app/diagram/layout/projector.hpp"
#include "app/render/solid_store.hpp"

namespace pushback {

class SolidPass {
public:
    /// All the work that does not rasterise.
    void prepare(const Diagram& diagram, const Projector& projector, RenderStats& stats);
    void draw(const Diagram& diagram, const Projector& projector, double scale, RenderStats& stats);

private:
    /// Ranges of the index buffer for one call. Neighbours are joined.
    struct DrawList {
        std::vector<GLsizei> counts;
        std::vector<const void*> starts;
        std::uint32_t end = 0;

        void add(const IndexRange& range);
        void draw(GLenum mode, RenderStats& stats) const;
    };

    void draw_grid(const Diagram& diagram, const Projector& projector, double scale, RenderStats& stats);

    SolidStore store_;
    DrawList opaque_;
    DrawList veiled_; ///< meshes, again, for the parts that were left out
    DrawList hiding_; ///< in the way of the mover
    DrawList translucent_;
    DrawList edges_;
    DrawList bold_edges_;
    ShaderProgram faces_program_{{"solid.vert", nullptr, "cutaway.glsl", "solid.frag"}};
    ShaderProgram edges_program_{{"solid.vert", "edge.geom", "cutaway.glsl", "edge.frag"}};
    ShaderProgram grid_program_{{"grid.vert", nullptr, nullptr, "grid.frag"}};
    GlObject no_vertices_{GlObject::Kind::vertex_array};
};

} // namespace pushback
