#include "app/render/solid_store.hpp"

#include "app/diagram/model/facets.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <numeric>
#include <utility>

namespace pushback {
namespace {

// As shaders/rows.glsl has them.
constexpr std::size_t rows_a_line = 256;
constexpr GLsizei texels_a_row = 5;
constexpr std::int32_t codes_a_solid = 8;
constexpr std::int32_t rim_code = 4;

/// A mesh is compared by its address, as comparing its content would cost as much as sending it.
bool same_stored_shape(const Shape& a, const Shape& b) {
    if (a.kind != b.kind) return false;
    if (a.kind == ShapeKind::box) return a.size == b.size;
    return a.kind == ShapeKind::mesh ? a.mesh == b.mesh : a == b;
}

template <class T>
void send_to_buffer(GLenum target, std::size_t first, const T* values, std::size_t count) {
    if (count > 0)
        glBufferSubData(target, static_cast<GLintptr>(first * sizeof(T)),
                        static_cast<GLsizeiptr>(count * sizeof(T)), values);
}

void size_buffer(GLenum target, std::size_t bytes) {
    glBufferData(target, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_DRAW);
}

} // namespace

SolidStore::SolidStore() {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer_);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          buffer_offset(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, normal)));
    glVertexAttribIPointer(2, 1, GL_INT, sizeof(Vertex), buffer_offset(offsetof(Vertex, code)));
    for (GLuint i = 0; i < 3; ++i)
        glEnableVertexAttribArray(i);
    glBindVertexArray(0);
    glBindTexture(GL_TEXTURE_2D, row_texture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void SolidStore::bind() const {
    glBindVertexArray(layout_);
    glBindTexture(GL_TEXTURE_2D, row_texture_);
}

void SolidStore::add_edge(const Vec3& from, const Vec3& to, std::int32_t code) {
    const auto first = static_cast<std::uint32_t>(vertices_sent_ + vertices_.size());
    for (std::int32_t corner = 0; corner < 4; ++corner)
        vertices_.push_back({from, to, code + corner});
    edges_.insert(edges_.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
}

void SolidStore::add_rim(const Shape& shape, std::int32_t code) {
    const int count = 2 * sides_ + 2;
    const auto point = [&](int i) {
        const bool upper = i < count / 2;
        const double angle = std::numbers::pi * (upper ? i : i - 1) / sides_;
        return Vec3(shape.radius * std::cos(angle), shape.radius * std::sin(angle),
                    (upper ? 1 : -1) * half_axis(shape));
    };
    Vec3 last = point(0);
    for (int i = 1; i <= count; ++i) {
        const Vec3 next = point(i % count);
        add_edge(std::exchange(last, next), next, code + rim_code);
    }
}

void SolidStore::build(std::size_t index) {
    StoredSolid& stored = stored_[index];
    const Shape& shape = stored.solid.shape;
    const Facets facets = facets_of(shape, sides_);
    Aabb box = facets.vertices.empty() ? Aabb{} : Aabb{facets.vertices[0], facets.vertices[0]};
    for (const Vec3& vertex : facets.vertices)
        box = merged(box, {vertex, vertex});
    stored.local_centre = is_round(shape) ? Vec3(0) : (box.min + box.max) / 2.0;
    stored.radius = glm::distance(box.min, box.max) / 2;

    const auto code = static_cast<std::int32_t>(index) * codes_a_solid;
    const auto first = static_cast<std::uint32_t>(vertices_sent_ + vertices_.size());
    for (std::size_t i = 0; i < facets.vertices.size(); ++i)
        vertices_.push_back({facets.vertices[i] - stored.local_centre,
                             facets.normals.empty() ? Vec3(0) : facets.normals[i], code});
    face_vertices_ += facets.vertices.size();
    stored.faces.first = static_cast<std::uint32_t>(faces_.size());
    stored.edges.first = static_cast<std::uint32_t>(edges_.size());
    for (const auto& triangle : facets.triangles)
        for (const std::uint32_t corner : triangle)
            faces_.push_back(first + corner);
    for (const FacetEdge& edge : outline_edges(shape, facets))
        add_edge(facets.vertices[edge[0]] - stored.local_centre,
                 facets.vertices[edge[1]] - stored.local_centre, code);
    if (is_round(shape)) add_rim(shape, code);
    stored.faces.count = static_cast<std::uint32_t>(faces_.size()) - stored.faces.first;
    stored.edges.count = static_cast<std::uint32_t>(edges_.size()) - stored.edges.first;
    stored.row = index;
}

std::vector<std::size_t> SolidStore::build_new(const std::vector<std::size_t>& indices) {
    std::vector<std::size_t> built;
    for (const std::size_t index : indices) {
        const Shape& shape = stored_[index].solid.shape;
        stored_[index].built = true;
        if (shape.kind == ShapeKind::mesh && !meshes_.try_emplace(shape.mesh).second) continue;
        build(index);
        built.push_back(index);
    }
    return built;
}

/// New triangles go after the old ones. When the buffers are full, every solid is built again.
void SolidStore::rebuild(std::vector<std::size_t>& changed) {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    bool afresh = changed.size() > stored_.size() / 2 + 8 || vertex_room_ == 0;
    std::vector<std::size_t> built;
    if (!afresh) {
        built = build_new(changed);
        afresh = vertices_sent_ + vertices_.size() > vertex_room_ ||
                 indices_sent_ + faces_.size() + edges_.size() > index_room_;
    }
    if (afresh) {
        vertices_.clear();
        faces_.clear();
        edges_.clear();
        vertices_sent_ = face_vertices_ = indices_sent_ = 0;
        changed.resize(stored_.size());
        std::iota(changed.begin(), changed.end(), std::size_t{0});
        meshes_.clear();
        built = build_new(changed);
        vertex_room_ = vertices_.size() * 3 / 2 + 100000;
        index_room_ = (faces_.size() + edges_.size()) * 3 / 2 + 600000;
        size_buffer(GL_ARRAY_BUFFER, vertex_room_ * sizeof(Vertex));
        size_buffer(GL_ELEMENT_ARRAY_BUFFER, index_room_ * sizeof(std::uint32_t));
    }
    for (const std::size_t index : built) {
        StoredSolid& stored = stored_[index];
        stored.faces.first += static_cast<std::uint32_t>(indices_sent_);
        stored.edges.first += static_cast<std::uint32_t>(indices_sent_ + faces_.size());
        if (stored.solid.shape.kind == ShapeKind::mesh)
            meshes_[stored.solid.shape.mesh] = static_cast<StoredShape&>(stored);
    }
    for (const std::size_t index : changed)
        if (StoredSolid& stored = stored_[index]; stored.solid.shape.kind == ShapeKind::mesh)
            static_cast<StoredShape&>(stored) = meshes_[stored.solid.shape.mesh];
    send_to_buffer(GL_ARRAY_BUFFER, vertices_sent_, vertices_.data(), vertices_.size());
    send_to_buffer(GL_ELEMENT_ARRAY_BUFFER, indices_sent_, faces_.data(), faces_.size());
    send_to_buffer(GL_ELEMENT_ARRAY_BUFFER, indices_sent_ + faces_.size(), edges_.data(), edges_.size());
    vertices_sent_ += std::exchange(vertices_, {}).size();
    indices_sent_ += std::exchange(faces_, {}).size() + std::exchange(edges_, {}).size();
}

SolidStore::SolidRow SolidStore::row_of(StoredSolid& stored) const {
    const Solid& solid = stored.solid;
    stored.centre = solid.pose.to_world(stored.local_centre);
    const Vec3 cell = glm::round(stored.centre / position_cell);
    const Quat& turn = solid.pose.rotation;
    const bool mesh = solid.shape.kind == ShapeKind::mesh;
    const bool bold = solid.outline.a > 0;
    const Color outline = bold ? solid.outline.faded(mesh ? 0.6F : 1)
                               : outline_.faded((mesh ? 0.4F : 0.7F) * std::sqrt(solid.color.a));
    return {glm::vec4(cell, !solid.scenery ? 0
                            : mesh         ? 2
                                           : 1),
            glm::vec4(stored.centre - cell * position_cell, bold && !mesh ? 2 : 1.2),
            glm::vec4(turn.x, turn.y, turn.z, turn.w), solid.color, outline};
}

void SolidStore::update(const Diagram& diagram, RenderStats& stats) {
    stats.solids_rebuilt = stats.solids_updated = 0;
    if (std::exchange(edition_, diagram.edition) == diagram.edition && diagram.edition != 0) return;
    const std::size_t count = diagram.solids.size();
    const int sides = count > 2000 ? 12 : count > 200 ? 24 : 48;
    if (std::exchange(sides_, sides) != sides) stored_.clear();
    const bool restyled = std::exchange(outline_, diagram.palette.outline) != diagram.palette.outline;
    // What was the backdrop's before, and still is, has not changed.
    const std::vector<std::size_t> were_unshared = std::exchange(unshared_, diagram.solids.unshared());
    const std::shared_ptr<const Backdrop>& backdrop = diagram.solids.backdrop();
    std::vector<std::size_t> suspects;
    if (std::exchange(backdrop_, backdrop).lock() == backdrop && backdrop && !restyled && !stored_.empty()) {
        std::ranges::set_union(were_unshared, unshared_, std::back_inserter(suspects));
        std::erase_if(suspects, [&](std::size_t i) { return i >= count; });
    } else {
        suspects.resize(count);
        std::iota(suspects.begin(), suspects.end(), std::size_t{0});
    }
    stored_.resize(count);
    std::vector<std::size_t> reshaped;
    std::vector<std::size_t> moved;
    for (const std::size_t i : suspects) {
        const Solid& solid = diagram.solids[i];
        Solid& held = stored_[i].solid;
        if (!stored_[i].built || !same_stored_shape(solid.shape, held.shape))
            reshaped.push_back(i);
        else if (restyled || solid.pose != held.pose || solid.color != held.color ||
                 solid.outline != held.outline || solid.scenery != held.scenery)
            moved.push_back(i);
        else
            continue;
        held = solid;
    }
    if (!reshaped.empty()) rebuild(reshaped);
    stats.solids_rebuilt = reshaped.size();
    stats.vertices_held = face_vertices_;
    stats.solids_updated = moved.size();
    moved.insert(moved.end(), reshaped.begin(), reshaped.end());
    if (!moved.empty()) send_rows(moved);
}

void SolidStore::send_rows(const std::vector<std::size_t>& changed) {
    static_assert(sizeof(SolidRow) == texels_a_row * sizeof(glm::vec4));
    const bool grown = stored_.size() > rows_.size();
    if (grown) rows_.resize((stored_.size() / rows_a_line + 1) * rows_a_line);
    for (const std::size_t index : changed)
        rows_[index] = row_of(stored_[index]);
    glBindTexture(GL_TEXTURE_2D, row_texture_);
    if (grown || changed.size() > std::max<std::size_t>(32, rows_.size() / 100)) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, rows_a_line * texels_a_row,
                     static_cast<GLsizei>(rows_.size() / rows_a_line), 0, GL_RGBA, GL_FLOAT, rows_.data());
        return;
    }
    for (const std::size_t index : changed)
        glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(index % rows_a_line) * texels_a_row,
                        static_cast<GLint>(index / rows_a_line), texels_a_row, 1, GL_RGBA, GL_FLOAT,
                        &rows_[index]);
}

} // namespace pushback
