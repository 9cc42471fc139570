#include "core/analysis/explain/confines.hpp"

#include "core/analysis/explain/deciding_step.hpp"
#include "core/geometry/directions.hpp"
#include "core/solver/sweep/footing.hpp"
#include "core/world/world_data.hpp"
#include "pushback/controller.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Metres by which a room must be too small, for that to show in a sentence.
constexpr double least_shortfall = 1e-5;

double underside(const Obstruction& met) {
    return met.piece.center.y - met.piece.reach(-up);
}

bool lies_on(const Vec3& point, const Obstruction& met) {
    return separate(Convex(), point, met.piece).distance < notable_depth;
}

} // namespace

Convex piece_of(const Simulation& simulation, const Part& part) {
    if (!is_mover(part.collider)) return simulation.world().data().piece(part);
    const std::size_t mover = part.collider & ~mover_bit;
    const Body& body = simulation.body(mover);
    return make_convex(body.shape, {simulation.frame().movers[mover].state.position, body.rotation}, nullptr);
}

bool is_surface_normal(const Convex& piece, const Vec3& normal) {
    // A hair past a face, nobody would see an edge.
    return piece.round() || has_face(piece, normal, 1e-8);
}

bool Obstruction::on_surface() const {
    return is_surface_normal(piece, contact.normal);
}

Confines::Confines(const Simulation& simulation, std::size_t mover, const Trace& trace, const Vec3& at)
    : world_(simulation.world()), body_(simulation.body(mover)),
      state_(simulation.frame().movers[mover].state), at_(at),
      mover_(make_convex(body_.shape, {Vec3(0), body_.rotation}, nullptr)) {
    const double reach = body_.settings.skin + notable_depth;
    const auto add = [&](const Part& part) {
        const Convex piece = piece_of(simulation, part);
        if (const Contact contact = separate(mover_, at, piece); contact.distance < reach)
            all_.push_back({part, piece, contact});
    };
    // A method that asks only about points passes through much of what its body touches.
    const auto is_felt = [&](const Part& part) {
        return controller_of(body_).info().detection != Detection::point_queries ||
               std::ranges::any_of(trace.kept_steps(), [&](const Step& step) {
                   return step.pass == Pass::xz && (step.part == part || step.other == part);
               });
    };
    for (const Part& part : world_.parts_in(grown({at, at}, mover_.bounds().max + reach), body_.solids()))
        if (!world_.collider(part.collider).surface.one_way && is_felt(part)) add(part);
    for (const Step& step : trace.steps)
        if (is_mover(step.part.collider) && !find(step.part)) add(step.part);
    // Of flush pieces, the one to name is the one that the solver met.
    std::ranges::sort(all_, {}, [&](const Obstruction& met) {
        return std::pair(std::ranges::find(trace.steps, met.part, &Step::part) == trace.steps.end(),
                         met.part);
    });
}

const Obstruction* Confines::find(const Part& part) const {
    const auto found = std::ranges::find(all_, part, &Obstruction::part);
    return found == all_.end() ? nullptr : &*found;
}

Vec3 Confines::facing(const Obstruction& met) const {
    const Vec3& normal = met.contact.normal;
    const Vec3 bent = horizontal(normal) + gradient_underfoot(state_) * normal.y;
    return length_squared(bent) > 1e-12 ? glm::normalize(bent) : Vec3(0);
}

const Obstruction* Confines::cornering(const Obstruction& first, const Vec3& heading) const {
    if (state_.grounded() && state_.support != first.part && is_head_on(facing(first), heading))
        return find(state_.support);
    const Obstruction* best = nullptr;
    const std::array alone{Plane{facing(first)}};
    double least = std::min(2 * stopped_share, glm::length(nearest_allowed(heading, alone).move) - no_move);
    for (const Obstruction& other : all_) {
        const std::array walls{Plane{facing(first)}, Plane{facing(other)}};
        const double left = glm::length(nearest_allowed(heading, walls).move);
        if (&other == &first || facing(other) == Vec3(0) || left >= least) continue;
        least = left - no_move;
        best = &other;
    }
    return best;
}

bool Confines::is_overhead(const Obstruction& met) const {
    const bool above_middle = underside(met) > at_.y;
    return !is_mover(met.part.collider) &&
           met.contact.normal.y < (above_middle ? upright_slack : overhanging);
}

std::optional<Gap> Confines::room_under(const Obstruction& met) const {
    const Contact& contact = met.contact;
    // The side of a lintel is met above its underside.
    const Vec3 top(contact.point.x, underside(met), contact.point.z);
    if ((contact.normal.y < -upright_slack &&
         (met.on_surface() || contact.point.y > top.y + notable_depth)) ||
        !lies_on(top, met))
        return {};
    const double height = 2 * mover_.reach(up);
    const double needed = height + 2 * body_.settings.skin - least_shortfall;
    const Vec3 from = top + (contact.normal - up) * contact_slack;
    const std::optional<double> floor = floor_below(from, needed);
    if (!floor || *floor > at_.y) return {};
    return Gap{met.part, top.y - *floor, height};
}

std::optional<double> Confines::floor_below(const Vec3& from, double most) const {
    std::optional<double> highest;
    for (const Part& part : world_.parts_in(swept({from, from}, up * -most), body_.filter)) {
        const Convex piece = world_.data().piece(part);
        const Contact apart = separate(mover_, at_, piece);
        if (world_.collider(part.collider).surface.one_way && (apart.distance < 0 || apart.normal.y <= 0))
            continue;
        if (const std::optional<Impact> hit = cast_line(from, up * -most, piece))
            highest = std::max(highest.value_or(-HUGE_VAL), hit->contact.point.y);
    }
    return highest;
}

std::optional<Gap> Confines::narrow_gap(const Obstruction& first, const Vec3& heading) const {
    for (const Obstruction& other : all_) {
        const std::optional<Contact> gap = gap_between(first, other);
        if (!gap || is_head_on(gap->normal, heading) || is_head_on(-gap->normal, heading)) continue;
        const double width = 2 * mover_.reach(gap->normal);
        const bool blocks = is_head_on(other.contact.normal, heading) || &other == cornering(first, heading);
        if (blocks && gap->distance > width / 2 &&
            gap->distance < width + 2 * body_.settings.skin - least_shortfall)
            return Gap{other.part, gap->distance, width};
    }
    return {};
}

std::optional<Contact> Confines::gap_between(const Obstruction& a, const Obstruction& b) const {
    const Contact gap = separate(a.piece, a.piece.center, b.piece);
    if (gap.distance <= 2 * notable_depth || std::abs(gap.normal.y) > upright_slack) return {};
    // Upright sides are as near at any height.
    for (const double height : {gap.point.y, a.contact.point.y, b.contact.point.y}) {
        const Vec3 from(gap.point.x, height, gap.point.z);
        const Vec3 to = from + gap.normal * gap.distance;
        if (std::abs(height - at_.y) <= mover_.reach(up) && lies_on(from, b) && lies_on(to, a) &&
            !world_.cast_shape(Shape::make_sphere(notable_depth / 10), {from + gap.normal * notable_depth},
                               gap.normal * (gap.distance - 2 * notable_depth), body_.solids()))
            return gap;
    }
    return {};
}

} // namespace pushback
