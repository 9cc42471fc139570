// Corner forgiveness: the way past the rim of a ceiling.
#include "core/geometry/directions.hpp"
#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

/// A ceiling may be several tiles or triangles, which are left one after another.
constexpr int most_parts_left = 8;

/// The level directions in which the outlines of the mover and a piece, seen from above, can part.
std::vector<Vec3> ways_aside(const Move& move, const Hit& hit) {
    std::vector<Vec3> ways;
    const auto add = [&](const Vec3& way) {
        if (length_squared(horizontal(way)) <= no_move) return;
        ways.push_back(out_from(way));
        ways.push_back(-out_from(way));
    };
    add(hit.contact.normal);
    const auto across = [&](const Vec3& edge) { add(glm::cross(up, edge)); };
    each_edge_direction(move.near.piece(hit.part), across);
    each_edge_direction(move.near.mover(), across);
    return ways;
}

/// How far the mover must go along `way` to rise freely. None if that is over `most`.
std::optional<double> shift_needed(Move& move, Part part, const Vec3& way, double rise, double most) {
    const Vec3 at = move.state.position;
    for (int left = 0; left < most_parts_left && !is_mover(part.collider); ++left) {
        const Convex piece = move.near.piece(part);
        const double shift =
            glm::dot(piece.center - at, way) + piece.reach(way) + move.near.mover().reach(-way) + move.skin;
        if (shift > most + height_slack || move.near.cast(at, way * shift, move.skin)) return {};
        const std::optional<Hit> next = move.near.cast(at + way * shift, up * rise, move.skin);
        if (!next) return shift;
        part = next->part;
    }
    return {};
}

/// As much of a shift as this `rise` needs. With more, input towards the rim would bring a round head back
/// under it, and so shake it.
Vec3 part_needed(Move& move, const Vec3& shift, double rise) {
    const Vec3 at = move.state.position;
    const std::optional<Hit> rim = move.near.cast(at + shift + up * rise, -shift, move.skin);
    const Vec3 part = rim ? shift * (1 - rim->time) : shift;
    return move.near.cast(at + part, up * rise, move.skin) ? shift : part;
}

} // namespace

std::optional<Vec3> way_past_rim(Move& move, const Hit& hit, double rise) {
    double most = move.settings.corner_forgiveness;
    if (most <= 0 || is_mover(hit.part.collider)) return {};
    // A round head is past the rim only when its widest part is.
    const double past = rise + move.near.mover().radius + move.skin;
    std::optional<Vec3> best;
    for (const Vec3& way : ways_aside(move, hit)) {
        const std::optional<double> shift = shift_needed(move, hit.part, way, past, most);
        if (!shift) continue;
        best = way * *shift;
        most = *shift - 2 * height_slack;
    }
    return best ? std::optional(part_needed(move, *best, rise)) : std::nullopt;
}

} // namespace pushback
