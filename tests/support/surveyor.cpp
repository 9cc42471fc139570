#include "tests/support/surveyor.hpp"

#include <algorithm>
#include <cmath>

namespace pushback::test {
namespace {

constexpr Vec3 upward(0, 1, 0);
/// Metres of a move that shows a way to be open.
constexpr double trial_move = 0.002;
/// The same for a crease, which the mover may stop one short stride from the end of.
constexpr double crease_move = 0.025;
/// Metres by which a step must be under step_height to be plainly so.
constexpr double step_margin = 0.02;
/// Metres along a slope of max_slope. A narrower ledge does not end a riser.
constexpr double narrowest_tread = 0.06;

Vec3 turned_by(const Vec3& heading, double degrees) {
    return rotation_from_degrees({0, degrees, 0}) * heading;
}

} // namespace

Surveyor::Surveyor(const Mover& mover, const std::vector<Blob>& solids, const std::vector<Blob>& one_ways)
    : solids_(&solids), one_ways_(&one_ways),
      body_(blobs_of(mover.shape, {Vec3(0), mover.pose().rotation}).front()), extent_(body_.box.max),
      skin_(std::max(mover.solver.skin, 1e-4)), step_height_(mover.solver.step_height),
      steepest_(std::tan(glm::radians(mover.solver.max_slope))),
      plain_rise_(std::cos(glm::radians(mover.solver.max_slope - 1))) {}

std::vector<Touch> Surveyor::touches(const Vec3& at, double beyond) const {
    const Blob body = body_at(at);
    std::vector<Touch> touches = oracle_touches(body, *solids_, skin_ + beyond);
    for (const Touch& touch : oracle_touches(body, *one_ways_, skin_ + beyond))
        if (touch.gap > skin_ - 1e-5 && touch.normal.y * std::hypot(1, steepest_) >= 1)
            touches.push_back(touch);
    return touches;
}

bool Surveyor::stands(const std::vector<Touch>& touches) const {
    return std::ranges::any_of(touches, [&](const Touch& touch) {
        return gentle(touch) && (touch.face || body_.radius > 0 || touch.normal.y > 1 - 1e-9);
    });
}

bool Surveyor::clear(const Vec3& at, const Vec3& by) const {
    const double least = skin_ - 2e-6;
    return oracle_distance(swept_blob(body_at(at), by), *solids_, least) >= least;
}

std::optional<Vec3> Surveyor::way_on(const Vec3& at, const Vec3& heading) const {
    const std::vector<Touch> held = touches(at, 1e-4);
    if (const std::optional<Vec3> way = walk_on(at, heading, held)) return way;
    return step_on(at, heading, held);
}

std::optional<Vec3> Surveyor::along_wall(const std::vector<Touch>& touches) {
    if (touches.size() != 2) return std::nullopt;
    const auto [wall, floor] = std::minmax(
        touches[0], touches[1], [](const Touch& a, const Touch& b) { return a.normal.y < b.normal.y; });
    if (!wall.face || std::abs(wall.normal.y) > 1e-9 || !floor.face || floor.normal.y < 1 - 1e-12)
        return std::nullopt;
    return glm::cross(upward, wall.normal);
}

bool Surveyor::glides(const Vec3& at, const Vec3& by) const {
    const std::optional<Vec3> along = along_wall(touches(at));
    const auto same_wall = [&](const Vec3& place) {
        const std::optional<Vec3> there = along_wall(touches(place, trial_move));
        const auto is_wall = [&](const Touch& touch) {
            return glm::distance(glm::cross(upward, touch.normal), *along) < 1e-9;
        };
        return there && glm::distance(*there, *along) < 1e-9 &&
               std::ranges::any_of(
                   touches(place + upward * (step_height_ + body_.radius + skin_ + narrowest_tread)),
                   is_wall);
    };
    if (!along || !clear(at, by)) return false;
    const int places = 1 + static_cast<int>(glm::length(by) / narrowest_tread);
    for (int place = 0; place <= places; ++place)
        if (!same_wall(at + by * (1.0 * place / places))) return false;
    return true;
}

bool Surveyor::beyond_riser(const Vec3& at, const Touch& touch) const {
    const Vec3 out = glm::normalize(Vec3(touch.normal.x, 0, touch.normal.z));
    const double sole = at.y - extent_.y - skin_;
    const double plainly_low = std::max(step_height_ - step_margin, 0.0);
    if (touch.other->radius > 0) return touch.other->box.max.y - sole > plainly_low;
    const double gentle_drop = trial_move * steepest_;
    Vec3 point = oracle_point(body_at(at), touch);
    double riser = 0;
    double tread = 0;
    for (double gone = 0; gone < 2 * glm::length(extent_) && point.y > sole + 1e-5; gone += trial_move) {
        const Vec3 from = point + out * trial_move + upward * gentle_drop;
        double clear = 0;
        double more = (from.y - sole) / 2;
        while (more > 1e-7) {
            if (oracle_distance(swept_blob(speck_at(from), upward * -(clear + more)), *solids_, 1e-8) >= 1e-8)
                clear += more;
            more /= 2;
        }
        const double drop = clear - gentle_drop;
        tread = drop > gentle_drop ? 0 : tread + std::hypot(trial_move, gentle_drop);
        riser = tread > narrowest_tread ? 0 : riser + (riser > 0 || tread == 0 ? std::max(drop, 0.0) : 0);
        if (riser > plainly_low) return true;
        point = from - upward * clear;
    }
    return false;
}

std::optional<Vec3> Surveyor::walk_on(const Vec3& at, const Vec3& heading,
                                      const std::vector<Touch>& held) const {
    for (int degrees = -75; degrees <= 75; degrees += 5) {
        const Vec3 way = turned_by(heading, degrees);
        double rise = -1e9;
        bool up_an_edge = false; // which may be the top of something too tall
        for (const Touch& touch : held) {
            if (!gentle(touch)) continue;
            rise = std::max(rise, -glm::dot(way, touch.normal) / touch.normal.y);
            up_an_edge = up_an_edge || (!touch.face && glm::dot(way, touch.normal) < 0);
        }
        const Vec3 move = (way + upward * rise) * trial_move;
        // Nor may it be handed from its ground to the top of something too tall.
        const auto barred = [&](const Touch& touch) {
            const bool takes_over =
                std::ranges::count_if(held, [&](const Touch& t) { return gentle(t); }) > 1 &&
                glm::dot(move, touch.normal) < 1e-9;
            return gentle(touch) && touch.normal.y < 1 - 1e-9 &&
                   (takes_over || glm::dot(way, touch.normal) < 0) && beyond_riser(at, touch);
        };
        if (!up_an_edge && std::abs(rise) < steepest_ && clear(at, move) &&
            std::ranges::none_of(held, barred))
            return move;
    }
    for (const Touch& a : held) {
        for (const Touch& b : held) {
            // Along the line in which two faces meet, if between them they hold the mover up.
            const Vec3 crease = glm::cross(a.normal, b.normal);
            const double run = std::hypot(crease.x, crease.z);
            const bool holds =
                a.face && b.face && glm::cross(crease, a.normal).y > 0 && glm::cross(b.normal, crease).y > 0;
            if (!holds || run < 0.1 || std::abs(crease.y) > 0.95 * steepest_ * run) continue;
            const auto high_ramp = [&](const Touch& side) {
                return side.normal.y * std::hypot(1, steepest_) >= 1 && beyond_riser(at, side);
            };
            if (high_ramp(a) || high_ramp(b)) continue;
            const Vec3 move = crease * (std::copysign(crease_move, glm::dot(crease, heading)) / run);
            const auto still_there = [&](const Touch& touch) {
                return touch.face && (touch.other == a.other || touch.other == b.other);
            };
            if (glm::dot(move, heading) > 0.25 * crease_move && clear(at, move) &&
                std::ranges::count_if(touches(at + move, 2e-4), still_there) == 2)
                return move;
        }
    }
    return std::nullopt;
}

std::optional<Vec3> Surveyor::step_on(const Vec3& at, const Vec3& heading,
                                      const std::vector<Touch>& held) const {
    const auto ground =
        std::ranges::find_if(held, [&](const Touch& touch) { return touch.face && gentle(touch); });
    if (ground == held.end()) return std::nullopt;
    const double width = std::max(extent_.x, extent_.z) + skin_;
    const double sink = std::sqrt(1 - ground->normal.y * ground->normal.y) / ground->normal.y;
    for (const Touch& step : held) {
        const Vec3 out(step.normal.x, 0, step.normal.z);
        if (step.normal.y < -1e-3 || gentle(step) || glm::dot(out, heading) > -0.2 * glm::length(out))
            continue;
        for (int degrees = -60; degrees <= 60; degrees += 10) {
            const Vec3 way = turned_by(heading, degrees);
            const double closing = -glm::dot(way, glm::normalize(out));
            if (closing < 0.7) continue;
            // Far enough for the lowest point of the foot to be well over the edge.
            const Vec3 across = way * ((body_.radius + skin_ + 0.07) / closing);
            const double most = step_height_ - step_margin - (body_.radius > 0 ? 2 * width * sink : 0);
            for (int lower = 0; most - 0.05 * lower > 0.01; ++lower) {
                const double lift = most - 0.05 * lower;
                // It may have to give way to an overhang first.
                const Vec3 along = glm::cross(upward, glm::normalize(out));
                const Vec3 aside =
                    along * (glm::dot(along, way - heading) > 0 ? 0.4 : -0.4) * (degrees == 0 ? 0 : lift);
                const Vec3 raised = at + aside + upward * lift;
                if (!clear(at, aside) || !clear(at + aside, upward * lift) || !clear(raised, across))
                    continue;
                const std::vector<Touch> below = touches(raised + across, 0.05);
                if (below.size() == 1 && below[0].other == step.other && below[0].face &&
                    below[0].normal.y > 0.95 && gentle(below[0]) &&
                    (body_.radius == 0 || !beyond_riser(at, step)))
                    return aside + upward * lift + across;
            }
        }
    }
    return std::nullopt;
}

} // namespace pushback::test
