// Draws a diagram's solids and the perspective view's grid, in a few calls, and more for each shared mesh.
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
    /// Ranges of the index buffer, drawn in order. Neighbours are joined, and so are copies of a mesh.
    struct DrawList {
        struct Call {
            std::vector<GLsizei> counts;
            std::vector<const void*> starts;
            int shift = 0;  ///< from the rows that the vertices name to those drawn
            int copies = 1; ///< of its one range, for rows that follow one another
        };
        std::vector<Call> calls;
        std::uint32_t end = 0;

        void add(const IndexRange& range, int shift);
        void draw(const ShaderProgram& program, RenderStats& stats) const;
    };

    void draw_grid(const Diagram& diagram, const Projector& projector, double scale, RenderStats& stats);

    SolidStore store_;
    DrawList opaque_;
    DrawList veiled_; ///< meshes, again, for the parts that were left out
    DrawList hiding_; ///< in the way of the mover
    DrawList translucent_;
    DrawList edges_;
    DrawList bold_edges_;
    ShaderProgram faces_program_{{"solid.vert", "solid.frag", "rows.glsl", "cutaway.glsl"}};
    ShaderProgram edges_program_{{"edge.vert", "edge.frag", "rows.glsl", "cutaway.glsl"}};
    ShaderProgram grid_program_{{"grid.vert", "grid.frag"}};
    GlObject no_vertices_{GlObject::Kind::vertex_array};
};

} // namespace pushback
