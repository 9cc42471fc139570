#include "core/analysis/audit/clue.hpp"
#include "core/solver/recording.hpp"
#include "core/world/world_data.hpp"

namespace pushback {
namespace {

bool faces_straight_up(const Vec3& normal) {
    return normal.y > 0.9999;
}

/// Whether there is a tread nearby between two heights, as when stairs are met from the side.
bool has_tread_between(const AuditLevel& level, const World& world, const Vec3& edge, double low,
                       double high) {
    constexpr double clear = 4 * hair;
    if (high - low <= 2 * clear) return false;
    for (const double radius : {0.15, 0.35, 0.6, 1.0, 1.5, 2.2, 3.0})
        for (int turn = 0; turn < 16; ++turn) {
            Vec3 from = edge + turned({1, 0, 0}, 22.5 * turn + 5) * radius;
            from.y = high - clear;
            const auto hit = level.line(world, from, up * -(high - low - 2 * clear));
            if (hit && hit->time > 0) return true;
        }
    return false;
}

} // namespace

void CloseCallWatch::observe(const BotStep& step, bool new_cell) {
    if (!step.before.grounded() || step.asked == Vec3(0)) return;
    for (const Step& met : step.trace.kept_steps()) {
        const double off = std::abs(met.measure - met.limit);
        if ((met.kind == StepKind::step_up || met.kind == StepKind::step_refused) && off <= hair)
            look_at_step(step, met);
        if ((met.kind == StepKind::slope || met.kind == StepKind::slope_refused) && off <= hair_of_slope)
            look_at_slope(step, met);
    }
    const bool blocked = step.result.blocker.collider != no_collider;
    const bool news = new_cell || (blocked && step.result.blocker != last_blocker_);
    if (blocked) last_blocker_ = step.result.blocker;
    if (!news) return;
    if (blocked && !is_mover(last_blocker_.collider)) look_for_gap(step);
    look_overhead(step);
}

/// The side of a ramp is a step of every height, so only one between two level surfaces counts.
void CloseCallWatch::look_at_step(const BotStep& step, const Step& met) {
    if (saw_step_ || !faces_straight_up(step.before.ground_normal) || horizontal(met.normal) == Vec3(0))
        return;
    saw_step_ = true;
    const Vec3 heading = -glm::normalize(horizontal(met.normal));
    const double base = step.before.footing;
    const Vec3 edge(met.point.x, base + met.measure, met.point.z);
    const auto top = level_.line(step.world, edge + heading * 0.03 + up * hair, up * (-2 * hair));
    if (!top || top->time == 0 || !faces_straight_up(top->contact.normal)) return;
    if (has_tread_between(level_, step.world, edge, base, edge.y)) return;
    clues_.push_back({FindingKind::close_step,
                      edge,
                      0,
                      0,
                      met.part,
                      {},
                      met.measure,
                      met.limit,
                      step.before.position,
                      heading});
}

/// Anything round has every slope somewhere, so only a flat face counts, and not a crease beside one.
void CloseCallWatch::look_at_slope(const BotStep& step, const Step& met) {
    if (saw_slope_ || horizontal(met.normal) == Vec3(0)) return;
    if (std::abs(slope_degrees(met.normal.y) - met.measure) > 1e-6) return;
    saw_slope_ = true;
    const Vec3 uphill = glm::normalize(up - met.normal * met.normal.y);
    for (const double metres : {0.03, 0.3}) {
        const auto face = level_.line(step.world, met.point + uphill * metres + met.normal * hair,
                                      met.normal * (-2 * hair));
        if (!face || glm::dot(face->contact.normal, met.normal) < 1 - 1e-8) return;
    }
    clues_.push_back({FindingKind::close_slope,
                      met.point,
                      0,
                      0,
                      met.part,
                      {},
                      met.measure,
                      met.limit,
                      step.before.position,
                      -glm::normalize(horizontal(met.normal))});
}

void CloseCallWatch::look_for_gap(const BotStep& step) {
    const Vec3& at = step.after.position;
    const double skin = level_.body.settings.skin;
    Aabb around = grown({at, at}, level_.extent + Vec3(level_.width(), 0, level_.width()) / 2.0);
    around.min.y += hair;
    const Convex side = step.world.data().piece(last_blocker_);
    for (const Part& part : step.world.parts_in(around, level_.body.solids())) {
        if (part == last_blocker_ || part == step.after.support) continue;
        const Convex facing = step.world.data().piece(part);
        const Contact gap = separate(side, side.center, facing);
        const double needed = 2 * (level_.shape.reach(gap.normal) + skin);
        if (std::abs(gap.distance - needed) > hair || std::abs(gap.normal.y) > 0.01) continue;
        const Vec3 across = glm::normalize(horizontal(gap.normal));
        Vec3 through = glm::cross(up, across);
        if (glm::dot(through, step.asked) < 0) through = -through;
        // Between two long faces the narrowest point could be anywhere, so the mover's own place is taken.
        const Vec3 abreast = at + across * (glm::dot(gap.point - at, across) + gap.distance / 2);
        const Vec3 position = abreast + through * glm::clamp(glm::dot(gap.point - at, through),
                                                             -level_.width(), level_.width());
        clues_.push_back({FindingKind::close_gap, position, 0, 0, last_blocker_, part, gap.distance, needed,
                          abreast - through * level_.width(), through});
        return;
    }
}

void CloseCallWatch::look_overhead(const BotStep& step) {
    if (!step.after.grounded() || !faces_straight_up(step.after.ground_normal)) return;
    const double needed = 2 * (level_.extent.y + level_.body.settings.skin);
    const Vec3 heading = glm::normalize(step.asked);
    const Vec3 ahead = step.after.position + heading * (0.6 * level_.width());
    const auto above =
        level_.solid_line(step.world, ahead, up * (step.after.footing + needed + hair - ahead.y));
    if (!above || above->time == 0 || !faces_straight_up(-above->contact.normal)) return;
    const double height = above->contact.point.y - step.after.footing;
    if (height < needed - hair) return;
    // Under a level ceiling, a ramp has every height of room somewhere.
    const auto below = level_.line(step.world, ahead, up * (step.after.footing - hair - ahead.y));
    if (!below || !faces_straight_up(below->contact.normal)) return;
    clues_.push_back({FindingKind::close_gap,
                      above->contact.point,
                      0,
                      0,
                      {above->collider, above->contact.triangle},
                      step.after.support,
                      height,
                      needed,
                      step.after.position - heading * level_.width(),
                      heading});
}

} // namespace pushback
