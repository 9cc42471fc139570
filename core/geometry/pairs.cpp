// The public tests on two shapes of any kind.
#include "core/geometry/cast.hpp"
#include "core/geometry/flights.hpp"

#include <limits>

namespace pushback {
namespace {

/// A shape as convex pieces: itself, a mesh's triangles, or the steps of stairs.
class Pieces {
public:
    Pieces(const Shape& shape, const Pose& pose)
        : shape_(shape), pose_(pose), polytope_(make_polytope(shape)) {}

    template <typename Visit>
    void each(const Visit& visit) const {
        if (shape_.kind == ShapeKind::stairs) {
            for (const PlainShape& box : plain_shapes(shape_, pose_))
                visit(make_convex(box.shape, box.pose, nullptr), box.step);
            return;
        }
        Convex piece = make_convex(shape_, pose_, &polytope_);
        if (shape_.kind != ShapeKind::mesh) return visit(piece, -1);
        if (!shape_.mesh) return;
        const std::vector<Vec3>& vertices = shape_.mesh->vertices;
        for (std::size_t i = 0; i < shape_.mesh->triangles.size(); ++i) {
            const auto [a, b, c] = shape_.mesh->triangles[i];
            if (!has_area(vertices.at(a), vertices.at(b), vertices.at(c))) continue;
            set_triangle(piece, vertices[a], vertices[b], vertices[c]);
            visit(piece, static_cast<int>(i));
        }
    }

private:
    const Shape& shape_;
    Pose pose_;
    Polytope polytope_;
};

} // namespace

Contact separation(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    Contact best{.distance = std::numeric_limits<double>::infinity()};
    const Pieces of_b(b, pose_b);
    Pieces(a, pose_a).each([&](const Convex& piece_a, int /*triangle*/) {
        of_b.each([&](const Convex& piece_b, int triangle) {
            const Contact contact = separate(piece_a, piece_a.center, piece_b);
            if (contact.distance >= best.distance) return;
            best = contact;
            best.triangle = triangle;
        });
    });
    return best;
}

std::optional<Contact> overlap(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    const Contact contact = separation(a, pose_a, b, pose_b);
    return contact.distance < 0 ? std::optional(contact) : std::nullopt;
}

std::optional<Impact> sweep(const Shape& a, const Pose& pose_a, const Vec3& move, const Shape& b,
                            const Pose& pose_b) {
    std::optional<Impact> best;
    const Pieces of_b(b, pose_b);
    Pieces(a, pose_a).each([&](const Convex& piece_a, int /*triangle*/) {
        of_b.each([&](const Convex& piece_b, int triangle) {
            const std::optional<Impact> hit = first_touch(piece_a, move, piece_b);
            if (!hit || (best && hit->time >= best->time)) return;
            best = hit;
            best->contact.triangle = triangle;
        });
    });
    return best;
}

} // namespace pushback
