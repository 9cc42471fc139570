#include "core/analysis/audit/bot.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace pushback {
namespace {

/// A mover that has not moved for this many frames will not.
constexpr int frames_for_rest = 6;
constexpr int most_cells_scouted = 200;
constexpr double least_walk = 1e-4; ///< m/s. Less only turns it
/// Seconds after its last move. A bot that is still in the air lets go, and later gives up.
constexpr double steers_for = 3;
constexpr double falls_for = 30;

class Bot {
public:
    Bot(Rig& rig, const BotState& from, const BotPlan& plan, const Known& known)
        : level_(rig.level), plan_(plan), known_(known), puppet_(rig, from), now_(puppet_.now()),
          faults_(level_, leg_.clues), close_calls_(level_, leg_.clues), last_rest_(from.mover),
          rest_frame_(from.frame) {
        trace_.movers.resize(1);
        leg_.visits.push_back({key()});
    }

    BotLeg finish() {
        for (const BotMove& move : plan_.moves) {
            steer(move);
            for (int i = 0; i < move.frames && !over_ && (plan_.rehearsed || !blocked()); ++i)
                step();
        }
        const int patience = 2 * level_.frames_over(level_.cell_size.x);
        while (plan_.scouts && !over_ && now_.frame - found_frame_ <= patience && found_ < most_cells_scouted)
            step();
        for (int i = 0; !over_ && i < level_.frames_in(falls_for); ++i) {
            const bool halting = still_ > 0 && still_ < frames_for_rest && walks_;
            if (rests() && !halting && !faults_.suspicious()) break;
            if (i == level_.frames_in(steers_for)) steer({});
            step();
        }
        leg_.keys = puppet_.keys();
        for (const auto& [goal, clue] : nearest_)
            leg_.clues.push_back(clue);
        return std::move(leg_);
    }

private:
    const World& world() const { return puppet_.world(); }
    bool blocked() const { return walks_ && still_ >= frames_for_rest; }
    bool rests() const { return now_.mover.grounded() || still_ >= frames_for_rest || level_.gravity <= 0; }

    /// A hurried visit does not stand for the cell, since little can be done from it.
    std::uint64_t key() const {
        const AuditCell cell = level_.cell_at(standing_position(level_, now_));
        const std::uint64_t calm = cell_key(cell, now_.phase);
        const bool visited =
            known_.covered.contains(calm) || (!leg_.visits.empty() && leg_.visits.back().key == calm);
        return visited || puppet_.can_stop() ? calm : cell_key(cell, now_.phase | hurried);
    }

    void steer(const BotMove& move) {
        puppet_.steer(move);
        walks_ = glm::length(move.velocity) > least_walk;
        still_ = 0;
    }

    void step() {
        const MoverState before = now_.mover;
        const MoveResult result = puppet_.step(&trace_);
        const MoverState& after = now_.mover;
        const Vec3 asked = walks_ ? now_.character.asked : Vec3(0);
        const BotStep taken{world(), puppet_.body(),   before, after,
                            result,  trace_.movers[0], asked,  now_.frame};
        watch_goals();
        if (puppet_.in_pit()) {
            over_ = leg_.ends_in_pit = true;
            return;
        }
        still_ = length_squared(after.position - before.position) < 1e-10 ? still_ + 1 : 0;
        two_way_ = two_way_ && after.grounded() &&
                   before.footing - after.footing <= level_.body.settings.step_height + 1e-9;
        if (before.grounded() && !after.grounded() && after.velocity.y <= 0) leg_.visits.back().brink = asked;

        const bool new_cell = rests() && visit();
        if (const Step* wall = taken.wall(); wall != nullptr && rests())
            leg_.visits.back().wall = glm::normalize(horizontal(wall->normal));
        faults_.observe(taken);
        if (!now_.character.crouched) close_calls_.observe(taken, new_cell);
        if (!rests()) flight_.push_back(after.position);
        if (level_.lost(world(), after)) note_leak();
        over_ = over_ || static_cast<bool>(after.crush);
        if (plan_.lets_go && !after.grounded() && walks_) steer({});
    }

    void watch_goals() {
        for (std::size_t i = 0; i < known_.goal_distances.size(); ++i) {
            const auto own = nearest_.find(i);
            const double least = own != nearest_.end() ? own->second.measure : known_.goal_distances[i];
            if (least <= 0) continue;
            const double distance = puppet_.distance_to(level_.scene->goals[i], least);
            if (distance < least)
                nearest_[i] = {.kind = distance > 0 ? FindingKind::unreachable : FindingKind::reachable,
                               .position = level_.scene->goals[i].position,
                               .frame = now_.frame,
                               .last = now_.frame,
                               .measure = distance,
                               .from = now_.mover.position,
                               .goal = i};
        }
    }

    /// True if it is in another cell than before.
    bool visit() {
        flight_.clear();
        last_rest_ = now_.mover;
        rest_frame_ = now_.frame;
        const std::uint64_t here = key();
        const bool arrives = plan_.arrives && leg_.visits.size() == 1;
        if ((here == leg_.visits.back().key && !arrives) || now_.mover.crush) return false;
        BotVisit& visit = leg_.visits.emplace_back();
        visit.key = here;
        visit.two_way = std::exchange(two_way_, true);
        if (known_.covered.contains(here)) return true;
        visit.state = puppet_.saved();
        found_frame_ = now_.frame;
        ++found_;
        return true;
    }

    /// The leak is where the last ground below the mover ended, however far it then flew.
    void note_leak() {
        over_ = true;
        const Vec3& rest = last_rest_.position;
        double perch = 0;
        std::size_t first = flight_.size();
        for (; first > 0; --first) {
            const Vec3& at = flight_[first - 1];
            if (const auto ground =
                    level_.line(puppet_.whole_world(), at, up * (level_.box.min.y - 1 - at.y))) {
                perch = rest.y - level_.extent.y - ground->contact.point.y;
                break;
            }
        }
        const Vec3 out = flight_.empty() ? rest : flight_[std::min(first, flight_.size() - 1)];
        leg_.clues.push_back({.kind = FindingKind::leak,
                              .position = {out.x, std::min(out.y, rest.y), out.z},
                              .frame = std::min(rest_frame_ + 1 + static_cast<int>(first), now_.frame),
                              .last = now_.frame,
                              .part = last_rest_.support,
                              .measure = out.y,
                              .from = rest,
                              .from_above = perch > level_.extent.y});
    }

    const AuditLevel& level_;
    const BotPlan& plan_;
    const Known& known_;
    Puppet puppet_;
    const BotState& now_;
    FrameTrace trace_;
    BotLeg leg_;
    FaultWatch faults_;
    CloseCallWatch close_calls_;
    std::map<std::size_t, Clue> nearest_; ///< for each goal that it came nearer to than any bot before
    bool walks_ = false;
    MoverState last_rest_;
    int rest_frame_;
    std::vector<Vec3> flight_; ///< its positions since then
    int still_ = 0;
    int found_ = 0;
    int found_frame_ = -1000000;
    bool two_way_ = true;
    bool over_ = false;
};

} // namespace

BotLeg run_bot(Rig& rig, const BotState& from, const BotPlan& plan, const Known& known) {
    return Bot(rig, from, plan, known).finish();
}

} // namespace pushback
