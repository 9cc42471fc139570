// Keeps the solids' triangles and edges on the graphics card between frames. Each solid has a row that holds
// its pose and colours, so moving or recolouring it sends only that row. Solids that hold one mesh share its
// triangles.
#pragma once

#include "app/render/program.hpp"
#include "app/render/renderer.hpp"

#include <map>

namespace pushback {

/// Positions go to the shaders as a whole number of cells and a rest, as floats alone would not do.
inline constexpr double position_cell = 64;

struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// A shape in the buffers.
struct StoredShape {
    IndexRange faces;
    IndexRange edges;
    Vec3 local_centre{0}; ///< the vertices are stored relative to this
    double radius = 0;
    std::size_t row = 0; ///< the one that its vertices name: that of the solid that it was built for
};

struct StoredSolid : StoredShape {
    Solid solid;
    Vec3 centre{0};
    bool built = false;
};

class SolidStore {
public:
    SolidStore();

    /// Sends what differs from the last call.
    void update(const Diagram& diagram, RenderStats& stats);
    const std::vector<StoredSolid>& solids() const { return stored_; }
    void bind() const;

private:
    /// An edge has four, for the corners of the strip that shaders/edge.vert widens it into.
    struct Vertex {
        glm::vec3 position; ///< or an edge's first end
        glm::vec3 normal;   ///< or its second
        std::int32_t code;  ///< see shaders/rows.glsl
    };
    struct SolidRow {
        glm::vec4 cell; ///< w: 0 mover, 1 scenery, 2 mesh
        glm::vec4 rest; ///< w: the outline's width
        glm::vec4 rotation;
        Color color;
        Color outline;
    };

    void build(std::size_t index);
    /// Passes over the meshes that are there already, and returns the others.
    std::vector<std::size_t> build_new(const std::vector<std::size_t>& indices);
    void add_edge(const Vec3& from, const Vec3& to, std::int32_t code);
    void add_rim(const Shape& shape, std::int32_t code);
    void rebuild(std::vector<std::size_t>& changed);
    SolidRow row_of(StoredSolid& stored) const;
    void send_rows(const std::vector<std::size_t>& changed);

    std::vector<StoredSolid> stored_;
    std::map<std::weak_ptr<const TriangleMesh>, StoredShape, std::owner_less<>> meshes_;
    std::vector<SolidRow> rows_;
    Color outline_;
    int sides_ = 0;
    std::uint64_t edition_ = 0;
    std::weak_ptr<const Backdrop> backdrop_;
    std::vector<std::size_t> unshared_;

    // Built, and not yet sent. Faces and edges are apart, so that neighbours' ranges can be joined.
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> faces_;
    std::vector<std::uint32_t> edges_;
    std::size_t vertices_sent_ = 0;
    std::size_t face_vertices_ = 0;
    std::size_t indices_sent_ = 0;
    std::size_t vertex_room_ = 0;
    std::size_t index_room_ = 0;

    GlObject layout_{GlObject::Kind::vertex_array};
    GlObject vertex_buffer_{GlObject::Kind::buffer};
    GlObject index_buffer_{GlObject::Kind::buffer};
    GlObject row_texture_{GlObject::Kind::texture};
};

} // namespace pushback
