// The referee sees the scene, and where everything is in each frame. The solver tells it nothing else.
#include "tests/support/promises.hpp"

#include "pushback/simulation.hpp"
#include "tests/support/surveyor.hpp"
#include "tests/support/traced_path.hpp"
#include "tests/support/way_between.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

namespace pushback::test {
namespace {

/// Metres.
constexpr double allowed_depth = 1e-3;
constexpr double allowed_drift = 1e-4;
constexpr double near_reach = 4;
constexpr double brink = 0.025;
constexpr double shake_reach = 0.1;
/// Turns back within that, which make a shake.
constexpr int most_turns = 6;
/// Frames without moving, after which a mover counts as held.
constexpr int held_frames = 3;

Vec3 level_part(const Vec3& v) {
    return {v.x, 0, v.z};
}

/// Follows one mover.
class Watch {
public:
    Watch(const Scene& scene, std::size_t index, const std::vector<Blob>& fixed)
        : scene_(scene), mover_(scene.movers[index]), settings_(mover_.solver), fixed_(fixed),
          survey_(mover_, near_), at_(mover_.position) {}

    Blob body_at(const Vec3& at) const { return survey_.body_at(at); }

    /// Takes in the input of the step into `frame`, and where that ended.
    void follow(int frame, const Vec3& position) {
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

    /// `others` are the moving objects and the other movers, and none of them has gone further than `travel`.
    std::string judge_depth(const std::vector<Blob>& others, double travel, PromiseReport& report) {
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

    /// It can have come here, round the fixed blobs, as far as its own speed and `shoved` metres would take
    /// it.
    std::string judge_passage(double shoved) {
        const double dt = 1 / scene_.settings.rate;
        const double before = std::exchange(stride_, glm::distance(last_, at_));
        if (clearance_ < -allowed_depth || too_short_to_pass(last_, at_)) return "";
        // A rebound keeps a speed that is no longer asked for, and may turn back within the frame.
        rebound_ = settings_.bounce > 0 ? std::max({rebound_, before, fastest_ * dt}) : 0;
        const double across = 2 * std::max(fastest_ * dt + rebound_, stride_) + shoved;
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

    std::string judge_trace(const Trace& trace) const {
        return fault_in_path(trace, last_, at_, [&](const Vec3& from, const Vec3& to) {
            const double reach = std::max(glm::distance(from, at_), glm::distance(to, at_));
            return (from == last_ && glm::distance(to, at_) < 1e-9 && too_short_to_pass(from, to)) ||
                   oracle_distance(swept_blob(body_at(from), to - from), fixed_within(reach), 0) >=
                       -allowed_depth;
        });
    }

    /// The rest holds among still objects.
    std::string judge_motion() {
        const bool stood = std::exchange(stands_, survey_.stands(*touches_));
        aloft_ += 1 / scene_.settings.rate;
        launch_ = std::max({launch_ - scene_.settings.gravity / scene_.settings.rate, jump_, 0.0});
        std::string what = settings_.bounce == 0 ? judge_speed(stood) : "";
        if (what.empty() && settings_.bounce == 0) what = judge_height(stood);
        if (what.empty() && settings_.bounce == 0) what = judge_rest();
        if (what.empty() && settings_.bounce == 0) what = judge_glide();
        if (stands_) aloft_ = 0;
        return what;
    }

private:
    /// Beside where it was, or up a step from there. Something fast may leave no time to get out.
    bool has_way_out(const std::vector<Blob>& others, double travel) const {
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
                    std::ranges::all_of(
                        survey_.touches(last_ + up + away, up.y + travel),
                        [](const Touch& touch) { return touch.face && touch.normal.y > 0.99; }))
                    return true;
        }
        return false;
    }

    /// Half-way between this frame's two ends, it is then less than allowed_depth inside anything.
    bool too_short_to_pass(const Vec3& from, const Vec3& to) const {
        return glm::distance(from, to) < 2 * (clearance_ + allowed_depth);
    }

    const std::vector<Blob>& fixed_within(double reach) const { return reach < near_reach ? near_ : fixed_; }

    std::string judge_speed(bool stood) const {
        const double dt = 1 / scene_.settings.rate;
        const double across = glm::length(level_part(at_ - last_));
        const double allowed = fastest_ * dt * (1 + 1e-6) + 1e-8;
        // A jump may brush the ground as it rises, and one that a ceiling ends at once comes straight down.
        const bool jumps = jump_ > 0 || (launch_ > 0 && (at_.y > last_.y || across == 0));
        if (fastest_ == 0 && stood && !jumps && glm::distance(at_, last_) > 1e-5)
            return fmt::format("crept {} m while idle", glm::distance(at_, last_));
        if (across <= allowed) return "";
        // A face turns at most half of a fall or a jump sideways, and must be there to do so.
        const double vertical = (launch_ + scene_.settings.gravity * aloft_) * dt;
        const std::vector<Touch> touches = survey_.touches(at_, across + vertical);
        const auto steep = [&](const Touch& touch) {
            // A flat foot that has left an edge slides off it, however gently its skin meets it.
            return touch.normal.y < std::cos(glm::radians(settings_.max_slope)) + 0.3 ||
                   !survey_.stands({touch});
        };
        const bool by_face = std::ranges::any_of(touches, steep) ||
                             std::ranges::any_of(survey_.touches(last_, across + vertical), steep);
        const bool in_crease = !stood && touches.size() > 1;
        if (by_face && across <= allowed * (in_crease ? 2 : 1) + vertical) return "";
        return fmt::format("went {} m across, asked {}", across, allowed);
    }

    /// Only a jump, or something to stand on, gives height.
    std::string judge_height(bool stood) const {
        const Vec3 moved = at_ - last_;
        const double across = glm::length(level_part(moved));
        const Vec3& extent = survey_.extent();
        if (moved.y <= launch_ / scene_.settings.rate + allowed_drift ||
            fastest_ / scene_.settings.rate > 2 * std::max(extent.x, extent.z))
            return "";
        const double tolerance = 0.02 * survey_.steepest() + launch_ / scene_.settings.rate;
        // What lifted it is below it, or beside the way that it came.
        const double highest =
            std::ranges::max(near_, {}, [&](const Blob& blob) { return top_near(blob, across); }).box.max.y;
        if (at_.y - extent.y - survey_.skin() > highest + tolerance + allowed_depth)
            return fmt::format("was launched {} m up", moved.y);
        const double stairs = settings_.step_height * (1 + std::floor(across / 0.04));
        if (stood && stands_ && launch_ == 0 &&
            moved.y > stairs + std::max(across, fastest_ / scene_.settings.rate) * survey_.steepest() +
                          survey_.skin())
            return fmt::format("climbed {} m in {} m", moved.y, across);
        return "";
    }

    /// The top of a blob that the mover may have touched in this frame. It is very low for any other.
    double top_near(const Blob& blob, double across) const {
        const double reach = survey_.skin() + across + std::abs(at_.y - last_.y) + allowed_depth;
        return oracle_distance(body_at(at_), {blob}, reach) < reach ? blob.box.max.y : -1e99;
    }

    /// Along one wall, on a level floor, it loses only the speed that goes into the wall, at any angle.
    std::string judge_glide() {
        const Vec3 moved = at_ - last_;
        const Vec3 earlier = std::exchange(moved_, moved);
        const std::optional<Vec3> along = std::exchange(wall_, Surveyor::along_wall(*touches_));
        glided_ = along && wall_ && std::abs(moved.y) < 1e-9 && jump_ == 0 ? glided_ + 1 : 0;
        const double into = along ? -glm::dot(glm::cross(*along, Vec3(0, 1, 0)), asked_) : 0;
        if (glided_ < 3 || recent_.size() < 3 || into < 0 || settings_.response == Response::stop) return "";
        const double dt = 1 / scene_.settings.rate;
        const double rate =
            asked_ == Vec3(0) && settings_.friction > 0 ? settings_.friction : settings_.acceleration;
        double due = glm::dot(asked_, *along) * dt;
        double leeway = 1e-7;
        if (rate > 0) {
            // Its velocity goes straight for the one asked. The last of that way is too brief to judge.
            const Vec3 missing = asked_ - earlier / dt;
            if (glm::length(missing) < 4 * rate * dt) return "";
            const double pull = glm::dot(glm::normalize(missing), *along) * rate * dt * dt;
            due = glm::dot(earlier, *along) + pull;
            leeway += std::abs(pull) / 2;
        }
        const double made = glm::dot(moved, *along);
        if (std::abs(made - due) <= leeway || !survey_.glides(last_ - earlier, earlier + *along * due))
            return "";
        return fmt::format("went {} m along a wall, and not {}", made, due);
    }

    /// How often it has turned back under this input, without getting anywhere.
    int turns_back() const {
        int turns = 0;
        Vec3 way(0);
        for (std::size_t i = recent_.size() - 1; i > 0 && glm::distance(recent_[i - 1], at_) < shake_reach;
             --i) {
            const Vec3 move = recent_[i] - recent_[i - 1];
            if (glm::length(move) > allowed_drift)
                turns += glm::dot(std::exchange(way, move), move) < 0 ? 1 : 0;
        }
        return turns;
    }

    std::string judge_rest() {
        // Under steady input, coming back to an earlier place from somewhere else is jitter.
        recent_.push_back(at_);
        if (recent_.size() > 40) recent_.pop_front();
        int returns = 0;
        bool away = false;
        for (const Vec3& earlier : recent_) {
            const double gap = glm::distance(earlier, at_);
            returns += away && gap < allowed_drift / 4 ? 1 : 0;
            away = gap > allowed_drift || (away && gap >= allowed_drift / 4);
        }
        if (returns > 2) return "jitters";
        if (turns_back() >= most_turns) return "shakes";
        if (settings_.response == Response::stop) return "";

        const double rise =
            (jump_ - scene_.settings.gravity / scene_.settings.rate / 2) / scene_.settings.rate;
        const double room = fastest_ / scene_.settings.rate + rise + allowed_depth;
        if (rise > allowed_drift && held_before_jump_ >= held_frames && at_.y < last_.y + rise / 2 &&
            std::ranges::none_of(
                survey_.touches(last_, room), [](const Touch& touch) { return touch.normal.y < 0; }) &&
            fastest_ / scene_.settings.rate < 0.1)
            return "is held up, and cannot jump";

        if (held_ != held_frames) return "";
        if (survey_.touches(at_, allowed_drift).empty()) return "hangs in the air";
        if (level_part(asked_) == Vec3(0)) return "";
        const std::optional<Vec3> way = survey_.way_on(at_, glm::normalize(level_part(asked_)));
        // It may stay at a brink that this input has taken it over, and that it has slid back from.
        const auto slid_back = [&](const Vec3& earlier) {
            return glm::distance(earlier, at_) < brink && glm::dot(level_part(earlier - at_), *way) > 0 &&
                   !survey_.stands(survey_.touches(earlier));
        };
        if (!way || std::ranges::any_of(recent_, slid_back)) return "";
        return fmt::format("is stopped, but could go ({}, {}, {})", way->x, way->y, way->z);
    }

    const Scene& scene_;
    const Mover& mover_;
    const SolverSettings& settings_;
    const std::vector<Blob>& fixed_;
    std::vector<Blob> near_; ///< the fixed blobs round `near_centre_`
    Vec3 near_centre_{1e99};
    Surveyor survey_;

    Vec3 at_;
    Vec3 last_{0};
    std::deque<Vec3> recent_; ///< since the input last changed

    std::optional<std::vector<Touch>> touches_; ///< of the fixed blobs, where it is
    bool stands_ = false;
    bool crushed_ = false;
    double gap_ = 0;       ///< metres from anything, up to its skin
    double clearance_ = 0; ///< the lesser of that in this frame and the last
    double stride_ = 0;    ///< metres of the last move
    double rebound_ = 0;   ///< metres a frame that bouncing may give
    double aloft_ = 0;     ///< seconds since it stood
    double launch_ = 0;    ///< m/s that may be left of a jump
    int held_ = 0;         ///< frames
    int held_before_jump_ = 0;
    std::optional<Vec3> wall_; ///< along the one that it touches
    Vec3 moved_{0};            ///< in the last frame
    int glided_ = 0;           ///< frames

    std::size_t next_key_ = 0;
    Vec3 asked_{0};
    double jump_ = 0;    ///< asked for in this step
    double fastest_ = 0; ///< m/s that it may still be going at
};

class Referee {
public:
    explicit Referee(const Scene& scene) : scene_(scene), simulation_(scene) {
        for (const Object& object : scene.objects)
            if (!object.motion.moves())
                std::ranges::move(blobs_of(object.shape, object.pose()), std::back_inserter(fixed_));
        for (std::size_t i = 0; i < scene.movers.size(); ++i)
            watches_.emplace_back(scene, i, fixed_);
        moving_ = moving_blobs();
        all_still_ = moving_.empty() && std::ranges::count_if(scene.movers, &Mover::solid) < 2;
    }

    PromiseReport run() {
        while (!simulation_.finished() && !report_.breach) {
            simulation_.step(all_still_ ? &trace_ : nullptr);
            const std::vector<Blob> before = std::exchange(moving_, moving_blobs());
            travel_ = 0;
            for (std::size_t i = 0; i < moving_.size(); ++i)
                for (std::size_t k = 0; k < moving_[i].points.size(); ++k)
                    travel_ = std::max(travel_, glm::distance(moving_[i].points[k], before[i].points[k]));
            for (std::size_t i = 0; i < scene_.movers.size() && !report_.breach; ++i)
                if (std::string what = judge(i); !what.empty())
                    report_.breach = {std::move(what), simulation_.frame().number, i};
        }
        return report_;
    }

private:
    std::vector<Blob> moving_blobs() const {
        std::vector<Blob> blobs;
        for (ColliderId id = 0; id < scene_.objects.size(); ++id)
            if (const Collider& now = simulation_.world().collider(id); scene_.objects[id].motion.moves())
                std::ranges::move(blobs_of(now.shape, now.pose), std::back_inserter(blobs));
        return blobs;
    }

    std::string judge(std::size_t i) {
        const Frame& frame = simulation_.frame();
        const MoverFrame& now = frame.movers[i];
        // These three are only counted, to show how hard the levels are.
        report_.blocked_moves += now.result.blocker.collider != no_collider ? 1 : 0;
        report_.grounded_moves += now.state.grounded() ? 1 : 0;
        report_.limits += now.result.hit_limit ? 1 : 0;
        ++report_.moves;
        if (!std::isfinite(glm::length(now.state.position))) return "the position is not a number";

        Watch& watch = watches_[i];
        watch.follow(frame.number, now.state.position);
        std::vector<Blob> others = moving_;
        for (std::size_t other = 0; other < watches_.size() && scene_.movers[i].solid; ++other)
            if (other != i && scene_.movers[other].solid)
                others.push_back(watches_[other].body_at(frame.movers[other].state.position));
        std::string what = watch.judge_depth(others, travel_, report_);
        // A wedge may squeeze it out at three times its own speed, as it is carried.
        if (what.empty()) what = watch.judge_passage(4 * travel_);
        if (what.empty() && all_still_) what = watch.judge_motion();
        return what.empty() && all_still_ ? watch.judge_trace(trace_.movers[i]) : what;
    }

    const Scene& scene_;
    Simulation simulation_;
    FrameTrace trace_;
    std::vector<Blob> fixed_;
    std::vector<Blob> moving_;
    double travel_ = 0;         ///< metres that the fastest point of a moving object went in this step
    std::deque<Watch> watches_; ///< which must stay where they are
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
