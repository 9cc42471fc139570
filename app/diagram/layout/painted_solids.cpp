#include "app/diagram/layout/painted_solids.hpp"

#include "app/diagram/layout/contours.hpp"
#include "app/diagram/model/facets.hpp"
#include "core/geometry/flights.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace pushback {
namespace {

class SolidPainter {
public:
    SolidPainter(const Diagram& diagram, const Camera& camera)
        : palette_(diagram.palette), projector_(camera) {
        if (const auto cut = cut_point(diagram, camera)) {
            cut_ = projector_.to_view(*cut).z;
            haze_ = haze_of(camera, cut_);
        }
    }

    void add(const Solid& solid) {
        const Shape& shape = solid.shape;
        const Vec3 centre = projector_.to_view(solid.pose.position);
        if (!solid.scenery || solid.color.a <= 0 || !projector_.may_see(centre, shape_reach(shape))) return;
        if (shape.kind == ShapeKind::stairs) {
            for (const PlainShape& box : plain_shapes(shape, solid.pose))
                add_facets({box.shape, box.pose, solid.color, solid.outline});
        } else if (!is_round(shape)) {
            add_facets(solid);
        } else if (centre.z > cut_) {
            const double depth = std::max(cut_, centre.z - shape_reach(shape));
            pieces_.push_back({depth,
                               {silhouette(projector_, shape, solid.pose), outline(solid, depth),
                                shade(solid, -projector_.forward, depth), true}});
        }
    }

    Sheet finish() {
        std::vector<std::pair<double, std::size_t>> order;
        order.reserve(pieces_.size());
        for (const Piece& piece : pieces_)
            order.emplace_back(-piece.depth, order.size());
        std::ranges::sort(order);
        Sheet sheet;
        sheet.size = projector_.camera.size;
        for (const auto& entry : order) {
            SheetShape& shape = pieces_[entry.second].shape;
            if (shape.closed)
                add_pixel_polygon(sheet, std::move(shape.points), shape.fill, shape.stroke);
            else
                add_pixel_line(sheet, shape.points, shape.stroke);
        }
        return sheet;
    }

private:
    struct Piece {
        double depth;
        SheetShape shape;
    };

    float haziness(double depth) const {
        const double far = std::max(depth - haze_.x, 0.0) * haze_.y;
        return static_cast<float>(0.8 * far / (1 + far));
    }

    /// The same light as in shaders/solid.frag.
    Color shade(const Solid& solid, const Vec3& normal, double depth) const {
        const auto light = static_cast<float>(0.5 + 0.5 * glm::dot(normal, Vec3(-0.48, 0.6, 0.64)));
        const auto level = static_cast<float>(normal.y * normal.y);
        Color color = mix(rgb(0), solid.color, palette_.dark ? 0.5F + 0.55F * light : 0.76F + 0.28F * light);
        color = mix(color, palette_.background, (palette_.dark ? 0.2F : 0.1F) + 0.42F * level * level);
        color = mix(color, palette_.background, haziness(depth));
        color.a = solid.color.a;
        return color;
    }

    Stroke outline(const Solid& solid, double depth) const {
        if (solid.outline.a > 0) return {solid.outline, 2};
        return {palette_.outline.faded(0.6F * (1 - haziness(depth))), 1.2};
    }

    /// The part beyond the cut, and its mean depth. No points if there is none.
    Piece cut_piece(const std::vector<Vec3>& corners) const {
        Piece piece{0, {}};
        const std::vector<Vec3> kept = clip_polygon(corners, {0, 0, 1}, cut_);
        for (const Vec3& corner : kept) {
            piece.shape.points.push_back(projector_.to_pixel(corner));
            piece.depth += corner.z / static_cast<double>(kept.size());
        }
        return piece;
    }

    /// A convex solid is painted whole, at the depth of its nearest point; a mesh, a triangle at a time.
    void add_facets(const Solid& solid) {
        const Facets facets = facets_of(solid.shape, 0);
        const bool mesh = solid.shape.kind == ShapeKind::mesh;
        const bool closed = !is_sheet(solid.shape);
        std::vector<Vec3> views;
        double nearest = std::numeric_limits<double>::max();
        for (const Vec3& vertex : facets.vertices) {
            views.push_back(projector_.to_view(solid.pose.to_world(vertex)));
            nearest = std::min(nearest, std::max(views.back().z, cut_));
        }
        std::set<std::pair<std::uint32_t, std::uint32_t>> facing_edges;
        for (const auto& [a, b, c] : facets.triangles) {
            const Vec3& origin = facets.vertices[a];
            if (!has_area(origin, facets.vertices[b], facets.vertices[c])) continue;
            const Vec3 normal = solid.pose.rotation * glm::normalize(glm::cross(facets.vertices[b] - origin,
                                                                                facets.vertices[c] - origin));
            const double facing = -glm::dot(normal, projector_.forward);
            Piece piece = cut_piece({views[a], views[b], views[c]});
            if ((closed ? facing : std::abs(facing)) < 1e-6 || piece.shape.points.empty()) continue;
            if (closed) facing_edges.insert({std::minmax(a, b), std::minmax(b, c), std::minmax(c, a)});
            if (!mesh) piece.depth = nearest;
            piece.shape.fill = shade(solid, facing > 0 ? normal : -normal, piece.depth);
            // A stroke of its own colour closes the hairline between two triangles.
            if (solid.color.a >= 1) piece.shape.stroke = {piece.shape.fill, 0.7};
            piece.shape.closed = true;
            pieces_.push_back(std::move(piece));
        }
        for (const auto& [a, b] : outline_edges(solid.shape, facets)) {
            Piece piece = cut_piece({views[a], views[b]});
            if ((closed && !facing_edges.contains(std::minmax(a, b))) || piece.shape.points.empty()) continue;
            piece.depth = mesh ? std::min(views[a].z, views[b].z) - 0.05 : nearest;
            piece.shape.stroke = outline(solid, piece.depth);
            pieces_.push_back(std::move(piece));
        }
    }

    const Palette& palette_;
    Projector projector_;
    double cut_ = std::numeric_limits<double>::lowest();
    Vec2 haze_{0};
    std::vector<Piece> pieces_;
};

} // namespace

Sheet lay_out_solids(const Diagram& diagram, const Camera& camera) {
    SolidPainter painter(diagram, camera);
    for (std::size_t index = 0; index < diagram.solids.size(); ++index)
        painter.add(diagram.solids[index]);
    return painter.finish();
}

} // namespace pushback
