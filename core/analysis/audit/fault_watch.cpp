#include "core/analysis/audit/clue.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Metres inside something. The methods that test for overlaps work by entering things, and get more room.
constexpr double deepest_for_sweep = 0.001;
constexpr double deepest_for_others = 0.005;
/// Metres each way, and turns back in a row.
constexpr double least_shake = 0.001;
constexpr int shakes_for_jitter = 6;
/// Metres. What stops a mover and stands out less than this is a snag, and not an obstacle.
constexpr double tallest_lip = 0.04;
constexpr int frames_for_halt = 4;

} // namespace

const Step* BotStep::wall() const {
    if (result.blocker.collider == no_collider) return nullptr;
    for (const Step& step : trace.kept_steps()) {
        const bool blocks = step.kind == StepKind::hit || step.kind == StepKind::stop ||
                            step.kind == StepKind::corner || step.kind == StepKind::push ||
                            step.kind == StepKind::reaction ||
                            (step.kind == StepKind::contact && step.measure > step.limit);
        if (blocks && step.pass != Pass::y && length_squared(horizontal(step.normal)) > 0.05) return &step;
    }
    return nullptr;
}

bool FaultWatch::noted(FindingKind kind) const {
    return std::ranges::find(clues_, kind, &Clue::kind) != clues_.end();
}

Clue& FaultWatch::note(FindingKind kind, const BotStep& step, const Part& part) {
    clues_.push_back({.kind = kind,
                      .position = step.after.position,
                      .frame = step.frame,
                      .last = step.frame,
                      .part = part});
    return clues_.back();
}

void FaultWatch::observe(const BotStep& step) {
    if (step.asked != asked_) reversals_ = halted_ = slid_ = 0;
    if (step.result.hit_limit && !noted(FindingKind::iteration_limit))
        note(FindingKind::iteration_limit, step, step.result.blocker).limit =
            level_.body.settings.max_iterations;
    if (!step.after.crush)
        watch_depth(step);
    else if (!step.before.crush && !noted(FindingKind::crush))
        note(FindingKind::crush, step, {step.after.crush.yielding}).other = {step.after.crush.holding};
    if (step.asked == asked_ && level_.body.settings.bounce == 0) watch_jitter(step);
    if (step.body.shape == level_.body.shape) watch_snags(step);
    asked_ = step.asked;
    last_move_ = step.after.position - step.before.position;
}

void FaultWatch::watch_depth(const BotStep& step) {
    constexpr int frames_to_recover = 3;
    if (step.frame <= frames_to_recover || step.before.crush || noted(FindingKind::penetration)) return;
    if (step.result.depth == 0 && step.result.blocker.collider == no_collider) return;
    const double deepest = controller_of(level_.body).info().detection == Detection::sweeps
                               ? deepest_for_sweep
                               : deepest_for_others;
    for (const WorldHit& hit : step.world.overlaps(step.body.shape, {step.after.position, step.body.rotation},
                                                   step.body.solids())) {
        if (hit.contact.depth() <= deepest) continue;
        Clue& clue = note(FindingKind::penetration, step, {hit.collider, hit.contact.triangle});
        clue.measure = hit.contact.depth();
        clue.heading = hit.contact.normal;
        return;
    }
}

void FaultWatch::watch_jitter(const BotStep& step) {
    const Vec3 move = step.after.position - step.before.position;
    const double least = least_shake * least_shake;
    if (length_squared(move) < least || length_squared(last_move_) < least ||
        glm::dot(move, last_move_) >= 0) {
        if (++calm_ > 2) reversals_ = 0;
        return;
    }
    calm_ = 0;
    if (reversals_++ == 0) shake_frame_ = step.frame - 1;
    if (reversals_ < shakes_for_jitter || noted(FindingKind::jitter)) return;
    Clue& clue = note(FindingKind::jitter, step, step.result.blocker);
    clue.frame = shake_frame_;
    clue.measure = glm::length(move);
    clue.limit = least_shake / 2;
}

void FaultWatch::watch_snags(const BotStep& step) {
    const double asked = glm::length(step.asked);
    const double speed = glm::length(horizontal(step.after.position - step.before.position)) * level_.rate();
    const Step* wall = step.wall();
    if (asked == 0 || wall == nullptr || !step.after.grounded()) {
        halted_ = slid_ = 0;
        return;
    }
    if (speed > 0.05 * asked) {
        halted_ = 0;
        const Vec3 normal = glm::normalize(horizontal(wall->normal));
        if (speed < 0.45 * asked || (slid_ >= 3 && glm::dot(normal, slide_normal_) < 0.999)) return;
        ++slid_;
        slide_normal_ = normal;
        slide_position_ = step.after.position;
        return;
    }
    if (++halted_ != frames_for_halt || noted(FindingKind::snag)) return;
    std::optional<double> lip = floor_lip(step);
    if (!lip && slid_ >= 3) lip = wall_lip(step);
    if (!lip) return;
    Clue& clue = note(FindingKind::snag, step, step.result.blocker);
    clue.frame = step.frame - frames_for_halt + 1;
    clue.measure = std::max(*lip, 0.0);
    clue.limit = 0.1 * asked;
}

/// The height of what stopped the mover, if lifting it a little would let it walk on.
std::optional<double> FaultWatch::floor_lip(const BotStep& step) const {
    const Body& body = level_.body;
    const Vec3& at = step.after.position;
    const double foot = at.y - level_.extent.y - body.settings.skin;
    if (step.wall()->point.y > foot + tallest_lip + body.settings.skin) return std::nullopt;
    const Vec3 ahead = glm::normalize(step.asked) * level_.width();
    const Pose lifted{at + up * tallest_lip, body.rotation};
    if (step.world.cast_shape(padded(body.shape, 0.9 * body.settings.skin), lifted, ahead, body.solids()))
        return std::nullopt;
    const auto top = level_.line(step.world, at + ahead * 0.7, up * -(at.y - foot + tallest_lip));
    return top ? std::optional(top->contact.point.y - foot) : std::nullopt;
}

/// How far the wall that it slid along stands out ahead, if a small step aside would let it slide on.
std::optional<double> FaultWatch::wall_lip(const BotStep& step) const {
    const Body& body = level_.body;
    const Vec3& at = step.after.position;
    const Vec3& normal = slide_normal_;
    // A mover that has turned into a doorway is stopped by its far side, and rightly.
    const double to_wall = level_.shape.reach(-normal) + body.settings.skin + hair;
    if (glm::dot(at - slide_position_, normal) < -0.001 || !level_.line(step.world, at, -normal * to_wall))
        return std::nullopt;
    const Vec3 along = step.asked - normal * glm::dot(step.asked, normal);
    if (length_squared(along) < 0.2 * length_squared(step.asked)) return std::nullopt;
    const Vec3 ahead = glm::normalize(along) * level_.width();
    // With acceleration, a mover also halts for a moment when it turns round.
    const Vec3 nudge = glm::normalize(along) * (3 * body.settings.skin + hair);
    if (!step.world.cast_shape(body.shape, {at + up * hair, body.rotation}, nudge, body.solids()))
        return std::nullopt;
    const Vec3 aside = at + normal * tallest_lip + up * hair;
    if (step.world.cast_shape(padded(body.shape, 0.9 * body.settings.skin), {aside, body.rotation}, ahead,
                              body.solids()))
        return std::nullopt;
    const double back = tallest_lip + body.settings.skin + hair;
    const auto wall =
        step.world.cast_shape(body.shape, {aside + ahead, body.rotation}, -normal * back, body.solids());
    if (!wall || glm::dot(wall->contact.normal, normal) < 0.99) return std::nullopt;
    return tallest_lip + body.settings.skin - wall->time * back;
}

} // namespace pushback
