#include "app/render/solid_pass.hpp"

#include "app/diagram/layout/rulers.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Outlines would blot out a solid whose radius is fewer pixels than this.
constexpr double least_outlined_pixels = 5;

/// From the world, less the target, to clip space. Y is turned over, so that the top row comes first.
glm::mat4 projection_matrix(const Projector& projector) {
    const Camera& camera = projector.camera;
    const double distance = camera.distance();
    const Vec3 x = projector.right * (2 * camera.size.y / (camera.span * camera.size.x));
    const Vec3 y = projector.up * (-2 / camera.span);
    const Vec3 ahead = projector.forward / distance;
    // With perspective the near plane is a fiftieth of the way to the target, and there is no far one.
    const Vec3 w = camera.orthographic() ? Vec3(0) : ahead;
    glm::mat4 matrix(0);
    for (int i = 0; i < 3; ++i)
        matrix[i] = glm::vec4(x[i], y[i], ahead[i], w[i]);
    matrix[3] = glm::vec4(0, 0, camera.orthographic() ? 0 : 0.96, 1);
    return matrix;
}

bool hides_focus(const StoredSolid& stored, const Focus& focus, const Vec3& eye) {
    const double slack = stored.radius + focus.half_size.y;
    const Vec3 sight = focus.position - eye;
    const double along = std::clamp(glm::dot(stored.centre - eye, sight) / glm::dot(sight, sight), 0.0, 1.0);
    const Vec3 aside = eye + sight * along - stored.centre;
    if (glm::dot(aside, aside) > slack * slack) return false;
    const double radius = 0.5 * std::min({focus.half_size.x, focus.half_size.y, focus.half_size.z});
    const Shape probe = Shape::make_sphere(radius);
    return std::ranges::any_of(std::array{0.0, -1.0, 1.0}, [&](double end) {
        const Vec3 from = focus.position + Vec3(0, end * (focus.half_size.y - 2 * radius), 0);
        const auto impact = sweep(probe, {from}, eye - from, stored.solid.shape, stored.solid.pose);
        return impact.has_value();
    });
}

void set_view_uniforms(const ShaderProgram& program, const Diagram& diagram, const Projector& projector) {
    const Camera& camera = projector.camera;
    const Vec3 cell = glm::round(camera.target / position_cell);
    const std::optional<Vec3> cut = cut_point(diagram, camera);
    program.use();
    program.set("cell_size", position_cell);
    program.set("target_cell", cell);
    program.set("target_rest", camera.target - cell * position_cell);
    program.set("projection", projection_matrix(projector));
    program.set("eye", -projector.forward * camera.distance(), camera.orthographic() ? 0 : 1);
    program.set("forward", projector.forward);
    program.set("background", diagram.palette.background);
    program.set("cut", cut ? projector.to_view(*cut).z : -1e30);
    const Focus focus = diagram.focus.value_or(Focus{camera.target, Vec3(0)});
    const bool window = diagram.cutaway && diagram.focus && !camera.orthographic();
    program.set("focus", focus.position - camera.target,
                window ? std::max(3 * glm::length(focus.half_size), 0.2 * camera.span) : 0);
    const bool roofless = window && focus.roof && camera.eye().y > *focus.roof;
    program.set("lid", roofless ? std::min(*focus.roof - 0.02, focus.position.y + 1.6 * focus.half_size.y) -
                                      camera.target.y
                                : 1e30);
    program.set("shadow", camera.orthographic() ? 0 : std::max(focus.half_size.x, focus.half_size.z));
    const Vec2 distant(0, camera.orthographic() ? 0 : 1 / (4 * camera.distance() + 20));
    program.set("haze", cut ? haze_of(camera, projector.to_view(*cut).z) : distant);
}

} // namespace

void SolidPass::DrawList::add(const IndexRange& range, int shift) {
    if (range.count == 0) return;
    const void* start = buffer_offset(range.first * sizeof(std::uint32_t));
    const auto count = static_cast<GLsizei>(range.count);
    if (Call* last = calls.empty() ? nullptr : &calls.back();
        last != nullptr && last->counts.size() == 1 && last->starts[0] == start && last->counts[0] == count &&
        last->shift + last->copies == shift) {
        ++last->copies;
        return;
    }
    if (calls.empty() || calls.back().shift != shift || calls.back().copies > 1)
        calls.push_back({.shift = shift});
    Call& call = calls.back();
    if (call.counts.empty() || end != range.first) {
        call.counts.push_back(0);
        call.starts.push_back(start);
    }
    call.counts.back() += count;
    end = range.first + range.count;
}

void SolidPass::DrawList::draw(const ShaderProgram& program, RenderStats& stats) const {
    for (const Call& call : calls) {
        program.set("row_shift", call.shift);
        if (call.copies > 1)
            glDrawElementsInstanced(GL_TRIANGLES, call.counts[0], GL_UNSIGNED_INT, call.starts[0],
                                    call.copies);
        else
            draw_triangle_ranges(call.counts, call.starts);
        ++stats.draw_calls;
    }
}

void SolidPass::prepare(const Diagram& diagram, const Projector& projector, RenderStats& stats) {
    store_.update(diagram, stats);
    for (DrawList* list : {&opaque_, &veiled_, &hiding_, &translucent_, &edges_, &bold_edges_})
        list->calls.clear();
    const auto shift = [&](const StoredSolid& stored) {
        return static_cast<int>(&stored - store_.solids().data()) - static_cast<int>(stored.row);
    };
    const Camera& camera = projector.camera;
    const bool flat = camera.orthographic();
    const bool clearing = diagram.cutaway && diagram.focus;
    const Vec3 eye = camera.eye();
    std::vector<std::pair<double, const StoredSolid*>> see_through;
    for (const std::size_t index : projector.in_view(diagram.solids)) {
        const StoredSolid& stored = store_.solids()[index];
        const Solid& solid = stored.solid;
        const Vec3 view = projector.to_view(stored.centre);
        if (solid.color.a <= 0 || (flat && !solid.scenery) || !projector.may_see(view, stored.radius))
            continue;
        const bool mesh = solid.shape.kind == ShapeKind::mesh;
        if (solid.color.a < 1)
            see_through.emplace_back(-view.z, &stored);
        else if (clearing && !flat && solid.scenery && !mesh && hides_focus(stored, *diagram.focus, eye))
            hiding_.add(stored.faces, shift(stored));
        else
            opaque_.add(stored.faces, shift(stored));
        if (mesh && clearing && camera.view != View::side) veiled_.add(stored.faces, shift(stored));
        if (solid.outline.a > 0)
            bold_edges_.add(stored.edges, shift(stored));
        else if (stored.radius * projector.scale_at(std::max(view.z, 0.0)) > least_outlined_pixels)
            edges_.add(stored.edges, shift(stored));
    }
    std::ranges::sort(see_through);
    for (const auto& entry : see_through)
        translucent_.add(entry.second->faces, shift(*entry.second));
}

void SolidPass::draw_grid(const Diagram& diagram, const Projector& projector, double scale,
                          RenderStats& stats) {
    const Camera& camera = projector.camera;
    const double spacing = grid_spacing(camera);
    grid_program_.use();
    grid_program_.set("projection", projection_matrix(projector));
    grid_program_.set("extent", Vec2(3 * camera.span + 6, diagram.grid_height - camera.target.y));
    grid_program_.set("phase", glm::mod(Vec2(camera.target.x, camera.target.z), 10 * spacing));
    grid_program_.set("spacing", spacing);
    grid_program_.set("fine", fine_grid_strength(camera));
    grid_program_.set("scale", scale);
    grid_program_.set("color", diagram.palette.grid);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    ++stats.draw_calls;
}

void SolidPass::draw(const Diagram& diagram, const Projector& projector, double scale, RenderStats& stats) {
    const Camera& camera = projector.camera;
    if (camera.view == View::two_d) return;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    store_.bind();
    set_view_uniforms(faces_program_, diagram, projector);
    faces_program_.set("dark", diagram.palette.dark ? 1 : 0);
    faces_program_.set("veil", 0);
    faces_program_.set("opacity", 1);
    // Faces are set back, so that their own edges and a grid that lies on them show whole.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(static_cast<float>(1.5 * scale + 0.5), 8);
    glDisable(GL_BLEND);
    opaque_.draw(faces_program_, stats);
    glEnable(GL_BLEND);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDepthMask(GL_FALSE);
    if (diagram.grid && !camera.orthographic()) draw_grid(diagram, projector, scale, stats);

    store_.bind();
    faces_program_.use();
    translucent_.draw(faces_program_, stats);
    faces_program_.set("opacity", 0.2);
    hiding_.draw(faces_program_, stats);
    faces_program_.set("opacity", 1);
    faces_program_.set("veil", 1);
    veiled_.draw(faces_program_, stats);

    set_view_uniforms(edges_program_, diagram, projector);
    edges_program_.set("half_size", glm::round(camera.size * scale) / 2.0);
    edges_program_.set("scale", scale);
    edges_program_.set("trace", camera.view == View::top ? 0.25 : 0);
    edges_program_.set("bold", 0.8 * scale + 0.5);
    edges_.draw(edges_program_, stats);
    bold_edges_.draw(edges_program_, stats);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
}

} // namespace pushback
