#include "tests/support/promises.hpp"

#include "tests/support/oracle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback::test {
namespace {

constexpr double allowed_depth = 1e-3;
constexpr double allowed_drift = 1e-4;

Vec3 level_part(const Vec3& v) {
    return {v.x, 0, v.z};
}

bool has_step(const Trace& trace, StepKind kind) {
    return std::ranges::any_of(trace.steps, [&](const Step& step) { return step.kind == kind; });
}

class Referee {
public:
    explicit Referee(const Scene& scene) : scene_(scene), simulation_(scene), watches_(scene.movers.size()) {
        for (const Object& object : scene.objects) {
            if (object.motion.moves()) continue;
            const std::vector<Blob> blobs = blobs_of(object.shape, object.pose());
            fixed_.insert(fixed_.end(), blobs.begin(), blobs.end());
        }
        const auto solid = std::ranges::count_if(scene.movers, &Mover::solid);
        all_still_ = solid < 2 &&
                     std::ranges::none_of(scene.objects, [](const Object& o) { return o.motion.moves(); });
    }

    PromiseReport run() {
        while (!simulation_.finished() && !report_.breach) {
            const Frame last = simulation_.frame();
            simulation_.step(&trace_);
            for (std::size_t i = 0; i < scene_.movers.size() && !report_.breach; ++i) {
                const std::string what = judge(i, last.movers[i].state);
                if (!what.empty()) report_.breach = {what, simulation_.frame().number, i};
            }
        }
        return report_;
    }

private:
    struct Watch {
        std::size_t next_key = 0;
        Vec3 asked{0};
        int same_input = 0; ///< frames
        int held = 0;       ///< frames without moving, though asked to
        std::vector<Vec3> recent;
        std::vector<Blob> near; ///< the fixed blobs within `near_reach` of `near_centre`
        Vec3 near_centre{1e99};
    };
    static constexpr double near_reach = 4;

    Blob blob_at(std::size_t mover, const Vec3& at) const {
        return blobs_of(scene_.movers[mover].shape, {at, scene_.movers[mover].pose().rotation}).front();
    }

    double fixed_gap(std::size_t mover, const Blob& blob, double enough) {
        Watch& watch = watches_[mover];
        const auto within = [&](const Vec3& p) {
            return glm::distance(p, watch.near_centre) < near_reach - enough;
        };
        if (!within(blob.box.min) || !within(blob.box.max)) {
            watch.near_centre = (blob.box.min + blob.box.max) / 2.0;
            watch.near.clear();
            for (const Blob& other : fixed_)
                if (glm::distance(glm::clamp(watch.near_centre, other.box.min, other.box.max),
                                  watch.near_centre) < 2 * near_reach)
                    watch.near.push_back(other);
        }
        return oracle_distance(blob, within(blob.box.min) ? watch.near : fixed_, enough);
    }

    std::string judge(std::size_t i, const MoverState& last) {
        const MoverFrame& now = simulation_.frame().movers[i];
        Watch& watch = watches_[i];
        ++report_.moves;
        ++watch.same_input;
        report_.blocked_moves += now.result.blocker.collider != no_collider ? 1 : 0;
        report_.grounded_moves += now.state.grounded() ? 1 : 0;
        report_.limits += now.result.hit_limit ? 1 : 0;
        report_.crushes += now.state.crush && !last.crush ? 1 : 0;
        const std::vector<InputKey>& keys = scene_.movers[i].input;
        for (; watch.next_key < keys.size() && keys[watch.next_key].frame < simulation_.frame().number;
             ++watch.next_key) {
            watch.asked = keys[watch.next_key].velocity.value_or(watch.asked);
            watch.same_input = 0;
        }
        if (!std::isfinite(glm::length(now.state.position))) return "the position is not a number";
        if (now.state.crush || last.crush) return "";
        std::string what = judge_depth(i, now.state.position);
        if (what.empty() && all_still_) what = judge_path(i, last.position, now.state.position);
        if (what.empty() && all_still_) what = judge_speed(i, last, now.state);
        if (what.empty() && all_still_) what = judge_rest(i, last, now.state);
        return what;
    }

    std::string judge_depth(std::size_t i, const Vec3& at) {
        const Blob blob = blob_at(i, at);
        double gap = fixed_gap(i, blob, 0);
        for (ColliderId id = 0; id < scene_.objects.size() && !all_still_; ++id)
            if (const Collider& now = simulation_.world().collider(id); scene_.objects[id].motion.moves())
                gap = oracle_distance(blob, blobs_of(now.shape, now.pose), gap);
        for (std::size_t other = 0; other < i && scene_.movers[i].solid; ++other)
            if (scene_.movers[other].solid)
                gap = oracle_distance(
                    blob, {blob_at(other, simulation_.frame().movers[other].state.position)}, gap);
        report_.deepest = std::max(report_.deepest, -gap);
        return gap < -allowed_depth ? fmt::format("ended {} m inside something", -gap) : "";
    }

    /// The trace must lead from the last place to this one by legs that touch nothing.
    std::string judge_path(std::size_t i, Vec3 at, const Vec3& end) {
        std::vector<Vec3> corners;
        for (const Step& step : trace_.movers[i].kept_steps()) {
            if (glm::distance(step.before, corners.empty() ? at : corners.back()) > 1e-6)
                return "the trace has a gap";
            if (step.kind == StepKind::step_up) corners.push_back(step.before + step.wanted * step.time);
            corners.push_back(step.after);
        }
        if (glm::distance(corners.empty() ? at : corners.back(), end) > 1e-6)
            return "the trace ends elsewhere";
        for (const Vec3& corner : corners) {
            if (glm::distance(corner, at) < allowed_depth) continue;
            if (fixed_gap(i, swept_blob(blob_at(i, at), corner - at), 0) < -allowed_depth)
                return "passed through something";
            at = corner;
        }
        return "";
    }

    std::string judge_speed(std::size_t i, const MoverState& last, const MoverState& now) {
        const Vec3 asked = watches_[i].asked;
        const Vec3 moved = now.position - last.position;
        const double allowed = glm::length(level_part(asked)) / scene_.settings.rate;
        const bool idle = allowed == 0;
        // The two exceptions: with no input, gravity slides it down what is too steep, and a jump glances off
        // a wall.
        if (idle && has_step(trace_.movers[i], StepKind::slide_down)) return "";
        const bool glances = now.ground == Ground::air && has_step(trace_.movers[i], StepKind::hit);
        const double glance = glances ? 0.05 * std::abs(moved.y) : 0;
        if (glm::length(level_part(moved)) > allowed * (1 + 1e-6) + glance + 1e-8)
            return fmt::format("went {} m across, asked {}", glm::length(level_part(moved)), allowed);
        if (asked == Vec3(0) && last.grounded() && !has_step(trace_.movers[i], StepKind::jump) &&
            glm::length(moved) > 1e-5)
            return fmt::format("crept {} m while idle", glm::length(moved));
        return "";
    }

    std::string judge_rest(std::size_t i, const MoverState& last, const MoverState& now) {
        Watch& watch = watches_[i];
        if (watch.same_input == 0) watch.recent.clear();
        // Under steady input, coming back to an earlier place from somewhere else is jitter.
        watch.recent.push_back(now.position);
        if (watch.recent.size() > 40) watch.recent.erase(watch.recent.begin());
        int returns = 0;
        bool away = false;
        for (const Vec3& earlier : watch.recent) {
            const double gap = glm::distance(earlier, now.position);
            returns += away && gap < allowed_drift / 4 ? 1 : 0;
            away = gap > allowed_drift || (away && gap >= allowed_drift / 4);
        }
        if (returns > 2) return "jitters";

        const bool held =
            level_part(watch.asked) != Vec3(0) && glm::distance(now.position, last.position) < 1e-9;
        watch.held = held && watch.same_input > 0 ? watch.held + 1 : 0;
        if (watch.held != 3) return "";
        if (simulation_.frame().movers[i].result.blocker.collider == no_collider)
            return "is frozen with nothing in its way";
        if (scene_.movers[i].solver.response == Response::stop) return "";
        // Going on, along the ground, must really lead closer to something than its skin allows.
        const Vec3 heading = glm::normalize(level_part(watch.asked));
        const double rise =
            now.ground == Ground::firm ? -glm::dot(heading, now.ground_normal) / now.ground_normal.y : 0;
        // Unless that is up onto a face too steep, or round a loop that it has already slid down.
        if ((rise > 0 || now.slipped_from) && has_step(trace_.movers[i], StepKind::slope_refused)) return "";
        const double skin = std::max(scene_.movers[i].solver.skin, 1e-4);
        const Blob ahead = blob_at(i, now.position + (heading + Vec3(0, rise + 1e-3, 0)) * 0.002);
        return fixed_gap(i, ahead, skin) >= skin ? "is frozen where it could move" : "";
    }

    const Scene& scene_;
    Simulation simulation_;
    FrameTrace trace_;
    std::vector<Blob> fixed_;
    std::vector<Watch> watches_;
    bool all_still_ = true;
    PromiseReport report_;
};

} // namespace

void PromiseReport::add(const PromiseReport& other) {
    if (!breach) breach = other.breach;
    moves += other.moves;
    blocked_moves += other.blocked_moves;
    grounded_moves += other.grounded_moves;
    limits += other.limits;
    crushes += other.crushes;
    deepest = std::max(deepest, other.deepest);
}

PromiseReport check_promises(const Scene& scene) {
    return Referee(scene).run();
}

} // namespace pushback::test
