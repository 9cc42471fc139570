// Where a mover is, and whether it can have come there.
#include "tests/support/watch.hpp"

#include "tests/support/traced_path.hpp"
#include "tests/support/way_between.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace pushback::test {
namespace {

/// Metres.
constexpr double near_reach = 4;

} // namespace

Watch::Watch(const Scene& scene, std::size_t index, const std::vector<Blob>& fixed,
             const std::vector<Blob>& one_ways)
    : scene_(scene), mover_(scene.movers[index]), settings_(mover_.solver), fixed_(fixed),
      one_ways_(one_ways), survey_(mover_, near_, one_ways), at_(mover_.position) {}

void Watch::follow(int frame, const Vec3& position) {
    last_ = std::exchange(at_, position);
    jump_ = 0;
    for (; next_key_ < mover_.input.size() && mover_.input[next_key_].frame < frame; ++next_key_) {
        const InputKey& key = mover_.input[next_key_];
        asked_ = key.velocity.value_or(asked_);
        jump_ = key.jump;
        recent_.clear();
        held_before_jump_ = held_;
        held_ = 0;
    }
    fastest_ = std::max(
        settings_.acceleration > 0 || settings_.friction > 0 || settings_.air_control < 1 ? fastest_ : 0,
        glm::length(level_part(asked_)));
    held_ = glm::distance(at_, last_) < 1e-9 ? held_ + 1 : 0;
    if (glm::distance(at_, near_centre_) < near_reach / 2) return;
    near_centre_ = at_;
    touches_.reset();
    near_.clear();
    for (const Blob& blob : fixed_)
        if (glm::distance(glm::clamp(at_, blob.box.min, blob.box.max), at_) < 2 * near_reach)
            near_.push_back(blob);
}

std::string Watch::judge_depth(const std::vector<Blob>& others, double travel, PromiseReport& report) {
    const Blob body = body_at(at_);
    if (at_ != last_ || !touches_) touches_ = survey_.touches(at_);
    double gap = oracle_distance(body, others, survey_.skin());
    for (const Touch& touch : *touches_)
        gap = std::min(gap, touch.gap);
    clearance_ = std::min(std::exchange(gap_, gap), gap);
    const bool was_crushed = std::exchange(crushed_, gap < -allowed_depth);
    if (!crushed_) report.deepest = std::max(report.deepest, -gap);
    if (!crushed_ || was_crushed) return "";
    if (travel == 0) return fmt::format("ended {} m inside something", -gap);
    ++report.crushes;
    return has_way_out(others, travel) ? "was crushed where there is room" : "";
}

std::string Watch::judge_passage(double travel) {
    const double dt = 1 / scene_.settings.rate;
    const double before = std::exchange(stride_, glm::distance(last_, at_));
    if (clearance_ < -allowed_depth || too_short_to_pass(last_, at_)) return "";
    // A rebound keeps a speed that is no longer asked for, and may turn back within the frame.
    rebound_ = settings_.bounce > 0 ? std::max({rebound_, before, fastest_ * dt}) : 0;
    const double across = 2 * std::max(fastest_ * dt + rebound_, stride_) + hardest_push * travel +
                          settings_.corner_forgiveness;
    const double slopes = across / 2 * std::max(survey_.steepest(), 1.0) + survey_.skin();
    const Journey journey{.from = last_,
                          .to = at_,
                          .across = across,
                          .above = settings_.step_height + slopes + jump_ * dt,
                          .below = settings_.snap + slopes,
                          .depth = allowed_depth};
    return has_way_between(body_at(Vec3(0)), fixed_within(across + slopes), journey)
               ? ""
               : "passed through something";
}

std::string Watch::judge_one_ways() const {
    for (const Touch& now : oracle_touches(body_at(at_), one_ways_, -allowed_depth)) {
        const std::vector<Blob> one{*now.other};
        const Touch was = oracle_touches(body_at(last_), one, HUGE_VAL).at(0);
        if (was.face && was.gap > survey_.skin() - 1e-5 && survey_.stands({was}) &&
            glm::distance(was.normal, now.normal) < 1e-6)
            return fmt::format("sank {} m into a one-way platform", -now.gap);
    }
    return "";
}

std::string Watch::judge_trace(const Trace& trace) const {
    return fault_in_path(trace, last_, at_, [&](const Vec3& from, const Vec3& to) {
        const double reach = std::max(glm::distance(from, at_), glm::distance(to, at_));
        return (from == last_ && glm::distance(to, at_) < 1e-9 && too_short_to_pass(from, to)) ||
               oracle_distance(swept_blob(body_at(from), to - from), fixed_within(reach), 0) >=
                   -allowed_depth;
    });
}

bool Watch::has_way_out(const std::vector<Blob>& others, double travel) const {
    const Vec3& extent = survey_.extent();
    const Blob was = body_at(last_);
    if (travel > 0.2 * std::min({extent.x, extent.y, extent.z}) || oracle_distance(was, others, 0) < 0)
        return false;
    const double lift =
        survey_.stands(survey_.touches(last_)) ? std::min(settings_.step_height / 2, 0.05) : 0;
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const Vec3 away = rotation_from_degrees({0, degrees, 0}) * Vec3(1.5 * travel, 0, 0);
        for (const Vec3& up : {Vec3(0), Vec3(0, lift, 0)})
            if (survey_.clear(last_, up) && survey_.clear(last_ + up, away) &&
                oracle_distance(body_at(last_ + up + away), others, 1) >= survey_.skin() &&
                std::ranges::all_of(survey_.touches(last_ + up + away, up.y + travel),
                                    [](const Touch& touch) { return touch.face && touch.normal.y > 0.99; }))
                return true;
    }
    return false;
}

bool Watch::too_short_to_pass(const Vec3& from, const Vec3& to) const {
    return glm::distance(from, to) < 2 * (clearance_ + allowed_depth);
}

const std::vector<Blob>& Watch::fixed_within(double reach) const {
    return reach < near_reach ? near_ : fixed_;
}

} // namespace pushback::test
