#include "app/features/lessons/figures/figure_draft.hpp"

#include "app/text/language.hpp"
#include "core/scene/fields/field_path.hpp"
#include "core/scene/fields/items.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

struct FigureMaker {
    void (*draw)(FigureDraft& figure);
    const char* needs;
    const char* overlay = "grid"; ///< the scene's own drawing that it adds to
};

FigureMaker figure_maker(FigureKind kind) {
    switch (kind) {
    case FigureKind::none:
    case FigureKind::cores:
        break;
    case FigureKind::plane:
        return {draw_plane_figure, "a sphere or a capsule, then a floor or a wall"};
    case FigureKind::triangle:
        return {draw_triangle_figure, "a line probe, then a mesh"};
    case FigureKind::axes:
        return {draw_axes_figure, "two boxes"};
    case FigureKind::box_frame:
        return {draw_box_frame_figure, "a sphere, then a box"};
    case FigureKind::faces:
        return {draw_faces_figure, "a sphere, then a hull that is not flat or a mesh"};
    case FigureKind::sweep:
        return {draw_sweep_figure, "a mover that is a sphere, then what it may hit"};
    case FigureKind::pushes:
        return {draw_pushes_figure, "a mover"};
    case FigureKind::cells:
        return {draw_cells_figure, "a culling probe", "probes"};
    case FigureKind::sight:
        return {draw_sight_figure, "a mover with a sight, then another mover", "sight"};
    case FigureKind::pixels:
        return {draw_pixels_figure, "a sprite"};
    case FigureKind::groups:
        return {draw_groups_figure, "a probe, then an object", "probes"};
    }
    return {draw_cores_figure, "two spheres or capsules"};
}

constexpr std::array figure_axis_keys{".x", ".y", ".z"};

} // namespace

std::string figure_text(double value) {
    return rounded_text(value, 3);
}

std::string figure_text(const Vec3& vector) {
    return fmt::format("({}, {}, {})", figure_text(vector.x), figure_text(vector.y), figure_text(vector.z));
}

void add_vector_changes(std::vector<FieldChange>& changes, const std::string& path, const Vec3& value) {
    for (int axis = 0; axis < 3; ++axis)
        changes.push_back({path + figure_axis_keys.at(axis), number_text(value[axis])});
}

FigureDraft::FigureDraft(const Page& page, const DiagramInput& moment, const char* needs, const char* overlay)
    : input(moment), palette(moment.palette), subjects_(page.subjects), needs_(needs) {
    DiagramInput backdrop = moment;
    backdrop.step = 0;
    for (const char* name : {"steps", "path", "caption", "cutaway", "probes", "sight"})
        backdrop.overlays.set(name, std::string_view(name) == overlay);
    diagram = build_diagram(backdrop);
    diagram.edition = 0;
    diagram.detail.reset();
}

void FigureDraft::require(bool suits) const {
    if (!suits) throw InputError(tr(Phrase{"the figure's subjects must be {0}", {tr(needs_)}}));
}

std::size_t FigureDraft::index_in(std::string_view list, std::size_t subject) const {
    require(subject < subjects_.size());
    const ItemRef item = find_item(input.scene(), subjects_[subject]).value_or(ItemRef{});
    require(item.list == list);
    return item.index;
}

FigureBody FigureDraft::body(std::size_t subject, std::initializer_list<ShapeKind> kinds) const {
    require(subject < subjects_.size());
    const std::vector<Object>& objects = input.scene().objects;
    FigureBody found{subjects_[subject]};
    found.solid =
        static_cast<std::size_t>(std::ranges::find(objects, found.id, &Object::id) - objects.begin());
    if (found.solid < objects.size()) {
        const Collider& collider = input.simulation.world().collider(static_cast<ColliderId>(found.solid));
        found.shape = collider.shape;
        found.pose = collider.pose;
    } else {
        found.solid += index_in("movers", subject);
        found.shape = diagram.solids[found.solid].shape;
        found.pose = diagram.solids[found.solid].pose;
    }
    require(kinds.size() == 0 || std::ranges::count(kinds, found.shape.kind) > 0);
    return found;
}

void FigureDraft::conclude(double gap) {
    if (figure_text(gap) == "0")
        sum("The gap is 0: they just touch.");
    else if (gap > 0)
        sum("The gap is above 0: they are apart.");
    else
        sum("The gap is below 0: they overlap by {0} m.", -gap);
}

void FigureDraft::see_through(const FigureBody& body, const Color& color) {
    diagram.solids.at(body.solid).color.a = 0;
    diagram.ghosts.push_back({body.shape, body.pose, {color, 1.5}, color.faded(0.12F)});
    hold(bounds(body.shape, body.pose));
}

void FigureDraft::hold(const Aabb& box) {
    diagram.detail = merged(diagram.detail.value_or(box), box);
}

void FigureDraft::caption(const Vec3& at, const std::string& text, const Color& color, bool centred) {
    diagram.labels.push_back({at, text, color, 8, 14, centred});
    hold({at, at});
}

void FigureDraft::mark(const Vec3& at, const std::string& name, const Color& color) {
    diagram.point(at, color);
    caption(at, name, color);
}

void FigureDraft::right_angle(const Vec3& corner, const Vec3& one, const Vec3& other) {
    constexpr double side = 0.14; // metres
    if (glm::length(one) < side || glm::length(other) < side) return;
    const Vec3 a = glm::normalize(one) * side;
    const Vec3 b = glm::normalize(other) * side;
    if (std::abs(glm::dot(a, b)) < 1e-6)
        diagram.lines.push_back({{corner + a, corner + a + b, corner + b}, {palette.text, 1}});
}

void FigureDraft::handle(FigurePoint point) {
    diagram.point(point.at, palette.selection, Mark::ring, 17);
    mark(point.at, point.name, palette.text);
    points.push_back(std::move(point));
}

void FigureDraft::handle(const Vec3& at, const std::string& name, const std::string& path, double rate) {
    const int axes = diagram.two_d ? 2 : 3;
    Vec3 value(0);
    for (int axis = 0; axis < axes; ++axis)
        value[axis] = get_number(input.scene(), path + figure_axis_keys.at(axis));
    handle({name, at, [=](const Vec3& by) {
                std::vector<FieldChange> changes;
                add_vector_changes(changes, path, value + by * rate);
                changes.resize(static_cast<std::size_t>(axes));
                return changes;
            }});
}

Figure build_figure(const Page& page, const DiagramInput& input) {
    const FigureMaker maker = figure_maker(page.figure);
    FigureDraft draft(page, input, maker.needs, maker.overlay);
    maker.draw(draft);
    return {std::move(draft.diagram), std::move(draft.sums), std::move(draft.points)};
}

} // namespace pushback
