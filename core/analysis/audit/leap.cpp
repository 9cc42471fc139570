#include "core/analysis/audit/leap.hpp"

#include "core/simulation/character/motor.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Seconds.
constexpr double longest_run = 8;
constexpr double longest_watch = 40; ///< of a platform, for it to come near

/// A puppet, and the moves that took it where it is.
struct Rehearsal {
    Puppet puppet;
    std::vector<BotMove> moves;

    const MoverState& mover() const { return puppet.now().mover; }

    void go(const BotMove& move) {
        if (move.frames == 0) return;
        if (!moves.empty() && !move.jumps && moves.back().velocity == move.velocity)
            moves.back().frames += move.frames;
        else
            moves.push_back(move);
        puppet.steer(move);
        for (int i = 0; i < move.frames; ++i)
            puppet.step();
    }
};

class Pilot {
public:
    Pilot(Rig& rig, const BotState& from, const Aim& aim, const Known& known)
        : level_(rig.level), aim_(aim), home_(aim.home ? *aim.home : known.covered), start_{{rig, from}, {}},
          miss_(aim.goal ? known.goal_distances[*aim.goal] : HUGE_VAL) {}

    Leap find() {
        const BotState& from = start_.puppet.now();
        if (aim_.goal ? made() : stood_near(level_, home_, aim_.landing.position, from.phase)) return {};
        heading_ = level_way(aim_.landing.position - from.mover.position);
        Rehearsal ready = start_;
        if (!start_.puppet.can_stop() || !halt(ready)) {
            run_from(start_);
        } else {
            Rehearsal second = ready;
            const double run_up = back_up(ready);
            run_from(facing(ready, heading_));
            if (!made() && (aim_.landing.local || level_.rides(from.mover))) {
                wait_and_run(ready, run_up);
            } else if (!made() && aim_.landing.square != Vec3(0)) {
                // On narrow ground, there may be room for a run only square to the rim.
                heading_ = level_way(aim_.landing.square);
                if (back_up(second) > run_up + level_.width()) run_from(facing(second, heading_));
            }
        }
        return {std::move(best_), made()};
    }

private:
    static Vec3 level_way(const Vec3& by) {
        return length_squared(horizontal(by)) > 1e-12 ? glm::normalize(horizontal(by)) : Vec3(1, 0, 0);
    }
    bool made() const { return miss_ <= 0; }

    Vec3 to_target(const Rehearsal& it) const {
        const Landing& landing = aim_.landing;
        const Vec3 target = landing.local ? it.puppet.pose_of(landing.part.collider).to_world(*landing.local)
                                          : landing.position;
        return target - it.mover().position;
    }
    bool past_target(const Rehearsal& it) const { return glm::dot(to_target(it), heading_) <= 0; }

    /// Metres that the last step made along the heading, over its ground.
    double progress(const Vec3& before, const Rehearsal& it) const {
        return glm::dot(it.mover().position - before - it.mover().ground_velocity / level_.rate(), heading_);
    }

    /// False if it slid off.
    bool halt(Rehearsal& it) const {
        for (int i = 0;
             i < level_.frames_in(longest_run) && it.mover().walk != Vec3(0) && it.mover().grounded(); ++i)
            it.go({});
        return it.mover().grounded();
    }

    Rehearsal facing(Rehearsal it, const Vec3& way) const {
        const glm::dvec2& heading = it.puppet.now().character.heading;
        it.go(turn_on_the_spot(level_, {heading.x, 0, heading.y}, way));
        return it;
    }

    /// As far as there is ground and need. Returns the metres.
    double back_up(Rehearsal& ready) const {
        const Gait& gait = level_.gait;
        const double acceleration = level_.body.settings.acceleration;
        const double needed = (acceleration > 0 ? gait.run * gait.run / (2 * acceleration) : 0) +
                              level_.width() +
                              (to_target(ready).y > 0 ? 1.5 * gait.run * level_.rise_time() : 0);
        const double stride = gait.speed / level_.rate();
        Rehearsal it = facing(ready, -heading_);
        double gone = 0;
        for (int i = 0; i < level_.frames_in(longest_run) && gone < needed && it.mover().grounded(); ++i) {
            const Vec3 before = it.mover().position;
            const double margin = level_.braking_distance(it.mover()) + 2 * stride;
            if (!level_.ground_ahead(it.puppet.world(), before, -heading_ * margin)) break;
            it.go({-heading_ * gait.speed});
            const double step = -progress(before, it);
            if (step < 1e-6) break;
            gone += step;
        }
        if (!halt(it)) return 0;
        ready = std::move(it);
        return gone;
    }

    /// Sets off so as to arrive when the two grounds are nearest.
    void wait_and_run(const Rehearsal& ready, double run_up) {
        const Rehearsal waiting = facing(ready, heading_);
        const int lead = level_.frames_in(run_up / level_.gait.run + 2 * level_.rise_time());
        Rehearsal watching = waiting;
        watching.go({.frames = lead});
        Vec3 nearest = to_target(watching);
        int moment = lead;
        for (int frame = lead + 1;
             frame < level_.frames_in(longest_watch + level_.delay) && watching.mover().grounded(); ++frame) {
            watching.go({});
            const Vec3 by = to_target(watching);
            if (glm::length(by) < glm::length(nearest)) {
                nearest = by;
                moment = frame;
            } else if (moment > lead && shortfall(level_, nearest) < 0) {
                break;
            }
        }
        heading_ = level_way(nearest);
        for (const double share : {1.0, 0.5, 1.5, 0.0}) {
            if (made()) return;
            Rehearsal it = waiting;
            it.go({.frames = std::max(moment - static_cast<int>(share * lead), 0)});
            run_from(facing(std::move(it), heading_));
        }
    }

    bool may_jump(const Rehearsal& it) const {
        return it.mover().grounded() ||
               in_coyote_time(level_.mover().character, it.puppet.now().character, level_.rate());
    }

    /// Runs at the target for as long as a jump is possible, and then tries take-offs back from there.
    void run_from(Rehearsal it) {
        run_.clear();
        for (bool stalled = false;
             may_jump(it) && !it.puppet.in_pit() && std::ssize(run_) < level_.frames_in(longest_run);) {
            run_.push_back(it);
            if (stalled || past_target(it)) break;
            it.go({heading_ * level_.gait.run});
            stalled = progress(run_.back().mover().position, it) < 1e-6;
        }
        if (run_.empty()) return;
        const int last = static_cast<int>(run_.size()) - 1;
        try_take_off(last, false);
        // A round foot has begun to sink in the last frames, and a ledge is best met at the top of the jump.
        const double near = std::max(level_.width() / 8 / level_.gait.run, 1 / level_.rate());
        const double rise = level_.rise_time();
        std::vector<int> tried;
        for (const double early : {0.0, rise, near, rise / 2, 2 * near, rise * 0.75, 4 * near, rise * 1.25,
                                   rise / 4, rise * 1.6}) {
            const int frame = std::max(last - static_cast<int>(std::lround(early * level_.rate())), 0);
            if (made() || level_.gait.jump <= 0 || std::ranges::count(tried, frame) > 0) continue;
            tried.push_back(frame);
            try_take_off(frame, true);
        }
    }

    /// If it overshoots, this looks for the frame at which to let go of the stick.
    void try_take_off(int frame, bool jumps) {
        int late = frame + level_.frames_in(longest_run);
        if (!overshoots(frame, jumps, late)) return;
        for (int early = -1; late - early > 1 && !made();) {
            int middle = (early + late) / 2;
            if (overshoots(frame, jumps, middle))
                late = middle;
            else
                early = middle;
        }
    }

    /// Frames count from the start of the run. `let_go` is brought forward if the target is passed before it.
    bool overshoots(int take_off, bool jumps, int& let_go) {
        int frame = std::min(take_off, let_go);
        Rehearsal it = run_[frame];
        bool beyond = false;
        for (; frame < take_off + level_.frames_in(longest_run); ++frame) {
            if (past_target(it)) let_go = std::min(let_go, frame);
            const MoverState before = it.mover();
            it.go({frame < let_go ? heading_ * level_.gait.run : Vec3(0), 1, jumps && frame == take_off});
            judge(it);
            const MoverState& now = it.mover();
            const double below = to_target(it).y;
            if (below < level_.extent.y / 2) beyond = past_target(it);
            const Vec3 moved = now.position - before.position - now.ground_velocity / level_.rate();
            const bool at_rest = now.grounded() && before.grounded() && length_squared(moved) < 1e-10;
            const bool fallen = !now.grounded() && moved.y < 0 && below > level_.extent.y + goal_radius();
            if (made() || it.puppet.in_pit() || (frame > take_off && (at_rest || fallen))) break;
        }
        return beyond && !made();
    }

    double goal_radius() const { return aim_.goal ? level_.scene->goals[*aim_.goal].radius : 0; }

    /// A landing that cannot be stayed on is still worth having, to jump on from.
    void judge(const Rehearsal& it) {
        const BotState& now = it.puppet.now();
        double miss = HUGE_VAL;
        if (aim_.goal)
            miss = it.puppet.distance_to(level_.scene->goals[*aim_.goal], miss_);
        else if (aim_.landing.local
                     ? now.mover.support.collider == aim_.landing.part.collider && now.mover.grounded()
                     : arrived(it))
            miss = it.puppet.can_stop() ? 0 : 1;
        if (miss >= miss_) return;
        miss_ = miss;
        best_ = it.moves;
        if (!aim_.goal) best_.emplace_back();
    }

    bool arrived(const Rehearsal& it) const {
        const Vec3 by = to_target(it);
        return it.mover().grounded() && !it.puppet.in_pit() && glm::dot(by, heading_) < level_.width() / 2 &&
               by.y < level_.width() / 2 &&
               !stood_near(level_, home_, it.mover().position, it.puppet.now().phase);
    }

    const AuditLevel& level_;
    const Aim& aim_;
    const CoveredCells& home_;
    Rehearsal start_;
    Vec3 heading_{0};
    std::vector<Rehearsal> run_; ///< at each frame of the run-up
    double miss_;                ///< of the best try: metres from a goal, or 1 for a hurried landing
    std::vector<BotMove> best_;
};

} // namespace

Leap rehearse_leap(Rig& rig, const BotState& from, const Aim& aim, const Known& known) {
    return Pilot(rig, from, aim, known).find();
}

} // namespace pushback
