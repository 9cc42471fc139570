#include "core/analysis/audit/bot.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

/// A mover that has not moved for this many frames will not.
constexpr int frames_for_rest = 6;
constexpr int most_cells_scouted = 200;
/// Seconds after its last move. A bot that is still in the air lets go, and later gives up.
constexpr double steers_for = 3;
constexpr double falls_for = 30;

} // namespace

class Bot::Run {
public:
    Run(Bot& bot, const BotState& from, const BotPlan& plan, const CoveredCells& covered)
        : bot_(bot), level_(bot.level_), plan_(plan), covered_(covered), now_(from),
          faults_(level_, leg_.clues), close_calls_(level_, leg_.clues), last_rest_(from.mover.position),
          rest_frame_(from.frame) {
        if (from.simulation) simulation_.emplace(*from.simulation);
        leg_.visits.push_back({key()});
    }

    BotLeg finish() {
        for (const BotMove& move : plan_.moves) {
            steer(move.velocity, move.jumps);
            for (int i = 0; i < move.frames && !over_ && (still_ < frames_for_rest || asked_ == Vec3(0)); ++i)
                step();
        }
        const int patience = 2 * level_.frames_over(level_.cell_size.x);
        while (plan_.scouts && !over_ && now_.frame - found_frame_ <= patience && found_ < most_cells_scouted)
            step();
        for (int i = 0; !over_ && i < level_.frames_in(falls_for); ++i) {
            const bool halting = still_ > 0 && still_ < frames_for_rest && asked_ != Vec3(0);
            if (rests() && !halting && !faults_.suspicious()) break;
            if (i == level_.frames_in(steers_for)) steer(Vec3(0), false);
            step();
        }
        return std::move(leg_);
    }

private:
    const World& world() const { return simulation_ ? simulation_->world() : level_.start.world(); }
    std::uint64_t key() const { return cell_key(level_.cell_at(now_.mover.position), now_.phase); }
    bool rests() const {
        return now_.mover.grounded() || still_ >= frames_for_rest || level_.scene->settings.gravity <= 0;
    }

    void steer(const Vec3& velocity, bool jumps) {
        if (over_) return;
        if (!leg_.keys.empty() && leg_.keys.back().frame == now_.frame) leg_.keys.pop_back();
        leg_.keys.push_back({now_.frame, velocity, jumps ? level_.gait.jump : 0});
        asked_ = velocity;
        still_ = 0;
    }

    MoveResult move_once() {
        const InputKey& key = leg_.keys.back();
        const bool fresh = key.frame == now_.frame;
        ++now_.frame;
        ++leg_.moves;
        if (!simulation_) {
            const MoveRequest request{asked_, fresh ? key.jump : 0, 1 / level_.rate(),
                                      level_.scene->settings.gravity};
            return bot_.solver_.step(world(), level_.body, now_.mover, now_.memory, request,
                                     bot_.trace_.movers.data());
        }
        if (fresh) {
            bot_.scene_->movers[0].input = {key};
            simulation_->continue_with(bot_.scene_);
        }
        simulation_->step(&bot_.trace_);
        const std::vector<Trap>& traps = level_.scene->hazard.traps;
        for (const Event& event : simulation_->frame().events) {
            const auto trap = std::ranges::find(traps, event.source, &Trap::id);
            if (event.kind == EventKind::trap_enter && trap != traps.end() && !trap->actions.empty())
                now_.phase |= static_cast<std::uint8_t>(1 << (trap - traps.begin()) % 6);
        }
        now_.mover = simulation_->frame().movers[0].state;
        return simulation_->frame().movers[0].result;
    }

    void step() {
        const MoverState before = now_.mover;
        const MoveResult result = move_once();
        const MoverState& after = now_.mover;
        const BotStep taken{world(), before, after, result, bot_.trace_.movers[0], asked_, now_.frame};
        still_ = length_squared(after.position - before.position) < 1e-10 ? still_ + 1 : 0;
        two_way_ = two_way_ && after.grounded() &&
                   before.footing - after.footing <= level_.body.settings.step_height + 1e-9;
        if (before.grounded() && !after.grounded() && after.velocity.y <= 0)
            leg_.visits.back().brink = asked_;

        const bool new_cell = rests() && visit();
        if (const Step* wall = taken.wall(); wall != nullptr && rests())
            leg_.visits.back().wall = glm::normalize(horizontal(wall->normal));
        faults_.observe(taken);
        close_calls_.observe(taken, new_cell);
        if (!rests()) flight_.push_back(after.position);
        if (level_.lost(world(), after)) note_leak();
        over_ = over_ || static_cast<bool>(after.crush);
        if (plan_.lets_go && !after.grounded() && asked_ != Vec3(0)) steer(Vec3(0), false);
    }

    /// True if it is in another cell than before.
    bool visit() {
        flight_.clear();
        last_rest_ = now_.mover.position;
        rest_frame_ = now_.frame;
        const std::uint64_t here = key();
        const bool arrives = covered_.empty() && leg_.visits.size() == 1; // the first leg has no place yet
        if ((here == leg_.visits.back().key && !arrives) || now_.mover.crush) return false;
        BotVisit& visit = leg_.visits.emplace_back();
        visit.key = here;
        visit.two_way = std::exchange(two_way_, true);
        if (covered_.contains(here)) return true;
        visit.state = now_;
        if (simulation_) visit.state->simulation = std::make_shared<const Simulation>(*simulation_);
        found_frame_ = now_.frame;
        ++found_;
        return true;
    }

    /// The leak is where the last ground below the mover ended, however far it then flew.
    void note_leak() {
        over_ = true;
        std::size_t first = flight_.size();
        while (first > 0 &&
               !level_.line(world(), flight_[first - 1], up * (level_.box.min.y - 1 - flight_[first - 1].y)))
            --first;
        Vec3 position = flight_.empty() ? last_rest_ : flight_[std::min(first, flight_.size() - 1)];
        position.y = std::min(position.y, last_rest_.y);
        leg_.clues.push_back({.kind = FindingKind::leak,
                              .position = position,
                              .frame = std::min(rest_frame_ + 1 + static_cast<int>(first), now_.frame),
                              .last = now_.frame});
    }

    Bot& bot_;
    const AuditLevel& level_;
    const BotPlan& plan_;
    const CoveredCells& covered_;
    BotState now_;
    std::optional<Simulation> simulation_;
    BotLeg leg_;
    FaultWatch faults_;
    CloseCallWatch close_calls_;
    Vec3 asked_{0};
    Vec3 last_rest_;
    int rest_frame_;
    std::vector<Vec3> flight_; ///< its positions since then
    int still_ = 0;
    int found_ = 0;
    int found_frame_ = -1000000;
    bool two_way_ = true;
    bool over_ = false;
};

Bot::Bot(const AuditLevel& level) : level_(level) {
    trace_.movers.resize(1);
    if (level.changes) scene_ = std::make_shared<Scene>(*level.scene);
}

BotLeg Bot::run(const BotState& from, const BotPlan& plan, const CoveredCells& covered) {
    return Run(*this, from, plan, covered).finish();
}

} // namespace pushback
