#include "core/analysis/audit/tactics.hpp"

#include <algorithm>
#include <random>

namespace pushback {
namespace {

/// Seconds that a bot may wait for a lift or a door, beside the lift's own pauses.
constexpr double longest_wait = 12;

class Tactician {
public:
    Tactician(const AuditLevel& level, const BotState& from, const CoveredCells& covered, std::uint64_t seed)
        : level_(level), from_(from), at_(from.mover.position), covered_(covered), world_(from.world(level)),
          random_(static_cast<std::uint32_t>(seed % 2147483646) + 1) {}

    std::vector<BotPlan> plans;

    void spread() {
        const AuditCell own = level_.cell_at(standing_position(level_, from_));
        for (int x = -1; x <= 1; ++x)
            for (int z = -1; z <= 1; ++z) {
                const AuditCell cell = own + AuditCell(x, 0, z);
                const Vec3 to = horizontal(level_.middle_of(cell) - at_);
                if (cell != own && reached(cell)) continue;
                if (x == 0 || z == 0) drop_into_hole(at_ + to);
                if (cell != own) plans.push_back({{walk(glm::normalize(to), 2.5)}, between(0, 1) < 0.04});
            }
        // What carries the mover takes it to new places with no input.
        if (from_.mover.ground_velocity != Vec3(0)) plans.push_back({{wait(2)}});
        if (const double delay = level_.delay_under(from_.mover); delay > 0)
            plans.push_back({{wait(2 + between(0, delay))}});
    }

    void wall(const Vec3& normal) {
        for (const double side : {-1.0, 1.0}) {
            // So slowly along the wall that even a box cannot pass an opening that it only just fits.
            const double creep = between(0.004, 0.008) * level_.rate() / level_.gait.speed;
            const Vec3 along = glm::cross(up, normal) * side;
            const double share = std::min(creep, 0.25);
            plans.push_back({{walk(along * share - normal * std::sqrt(1 - share * share), 1 + 1.1 / share)}});
            plans.push_back({{walk(turned(-normal, side * between(35, 55)), 5)}, true});
        }
        leap(turned(-normal, between(-10, 10)), 0);
        run_up(turned(-normal, between(-50, 50)));
        duck(-normal);
        if (level_.changes) plans.push_back({{any_wait(), walk(-normal, 4)}});
    }

    void brink(const Vec3& heading) {
        plans.push_back({{walk(heading * 0.25, 10)}, false, true});
        const Vec3 askew =
            turned(heading, between(-10, 10)); // apart, since compilers order arguments differently
        leap(askew, between(0, 1.5));
        run_up(turned(heading, between(-45, 45)));
        if (level_.changes) plans.push_back({{any_wait(), walk(heading, between(2, 5))}});
    }

    void roam() {
        const Vec3 heading = turned({1, 0, 0}, between(0, 360));
        const double choice = between(0, 1);
        if (choice < 0.3)
            leap(heading, between(0, 1));
        else if (choice < 0.6)
            plans.push_back({{walk(heading, 3), walk(turned(heading, between(-150, 150)), 3)}});
        else if (level_.changes && choice < 0.7)
            plans.push_back({{any_wait()}});
    }

    void escape() {
        for (int turn = 0; turn < 8; ++turn) {
            const Vec3 heading = turned({1, 0, 0}, 45 * turn + between(-20, 20));
            plans.push_back({{walk(heading, 4)}, true});
            duck(heading);
            if (turn % 2 == 0)
                leap(heading, 0);
            else
                run_up(heading);
            if (level_.changes && turn % 4 == 0) plans.push_back({{any_wait(2), walk(heading, 6)}});
        }
    }

private:
    /// The standard's distributions differ between libraries; its engines do not.
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(random_()) / 2147483647.0;
    }

    bool reached(const AuditCell& cell) const {
        const auto has = [&](int rise) {
            return covered_.contains(cell_key(cell + AuditCell(0, rise, 0), from_.phase));
        };
        return has(0) || has(1) || has(-1);
    }

    BotMove go(const Vec3& heading, double cells, double speed, bool crouches = false) const {
        const double acceleration = level_.body.settings.acceleration;
        const double lag = acceleration > 0 ? std::min(speed / acceleration, 3.0) : 0;
        const double made = crouches || from_.character.crouched
                                ? std::clamp(level_.mover().character.crouch_speed, 0.1, std::max(speed, 0.1))
                                : speed;
        return {heading * speed, level_.frames_in(cells * level_.cell_size.x / made + lag), false, crouches};
    }
    BotMove walk(const Vec3& heading, double cells) const { return go(heading, cells, level_.gait.speed); }
    BotMove wait(double seconds) const { return {Vec3(0), level_.frames_in(seconds)}; }

    BotMove any_wait(double times = 1) { return wait(between(0, times * (longest_wait + level_.delay))); }

    double any_pace() { return between(0, 1) < 0.5 ? level_.gait.speed : level_.gait.run; }

    /// Under what is low, and up into it.
    void duck(const Vec3& heading) {
        if (level_.mover().character.crouch_height <= 0) return;
        const BotMove crawl = go(heading, 3, level_.gait.speed, true);
        plans.push_back({{crawl}, true});
        if (level_.gait.jump > 0) plans.push_back({{{crawl.velocity, 2, true, true}}});
    }

    void leap(const Vec3& heading, double cells_first) {
        if (level_.gait.jump <= 0) return;
        BotPlan& plan = plans.emplace_back();
        const double speed = any_pace();
        if (cells_first > 0) plan.moves.push_back(go(heading, cells_first, speed));
        plan.moves.push_back({heading * speed, 2, true});
    }

    void run_up(const Vec3& heading) {
        if (level_.gait.jump <= 0) return;
        const double cells = between(1, 5);
        const double speed = any_pace();
        plans.push_back({{walk(-heading, cells),
                          go(heading, cells * between(0.2, 1.2), speed),
                          {heading * speed, 2, true}}});
    }

    bool over_nothing(const Vec3& point) const {
        return !level_.line(*world_, point,
                            up * -(level_.extent.y + level_.body.settings.step_height + level_.cell_size.x));
    }

    /// Metres to the rim of a hole, unless it is wide.
    std::optional<double> rim(const Vec3& point, const Vec3& way) const {
        double near = 0;
        double far = level_.cell_size.x / 2;
        for (; over_nothing(point + way * far); far += level_.cell_size.x / 2) {
            near = far;
            if (far > 2 * level_.width()) return std::nullopt;
        }
        for (int halving = 0; halving < 9; ++halving) {
            const double middle = (near + far) / 2;
            (over_nothing(point + way * middle) ? near : far) = middle;
        }
        return near;
    }

    /// At full speed a mover skims over a hole that it only just fits, so this finds the middle and stops
    /// there.
    void drop_into_hole(Vec3 point) {
        if (level_.gravity <= 0 || !over_nothing(point) || level_.line(*world_, at_, point - at_)) return;
        bool narrow = false;
        for (int round = 0; round < 6 && (round < 2 || narrow); ++round) {
            const Vec3 axis = round % 2 == 0 ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
            const std::optional<double> ahead = rim(point, axis);
            const std::optional<double> behind = ahead ? rim(point, -axis) : std::nullopt;
            if (!behind) continue;
            point += axis * ((*ahead - *behind) / 2);
            narrow = true;
        }
        if (!narrow) return;
        const int frames = level_.frames_over(glm::distance(point, at_));
        plans.push_back({{{(point - at_) * (level_.rate() / frames), frames}, wait(0.1)}});
    }

    const AuditLevel& level_;
    const BotState& from_;
    Vec3 at_;
    const CoveredCells& covered_;
    std::shared_ptr<const World> world_;
    std::minstd_rand random_;
};

/// Spreads neighbouring seeds apart.
std::uint64_t scrambled(std::uint64_t seed) {
    for (int round = 0; round < 3; ++round)
        seed = (seed ^ seed >> 31) * 0x9E3779B97F4A7C15 + 1;
    return seed >> 16;
}

/// A character that turns slowly would otherwise swing wide of where each move leads.
void add_turns(const AuditLevel& level, const BotState& from, BotPlan& plan) {
    Vec3 heading(from.character.heading.x, 0, from.character.heading.y);
    for (auto move = plan.moves.begin(); move != plan.moves.end(); ++move) {
        const BotMove turn = turn_on_the_spot(level, heading, move->velocity);
        if (move->velocity != Vec3(0)) heading = move->velocity;
        if (turn.frames > 0) move = plan.moves.insert(move, turn) + 1;
    }
}

} // namespace

std::vector<BotPlan> plans_for(Rig& rig, const BotJob& job, const BotState& from, const Known& known,
                               std::uint64_t seed) {
    Tactician tactician(rig.level, from, known.covered, scrambled(seed));
    switch (job.tactic) {
    case Tactic::spread:
        tactician.spread();
        break;
    case Tactic::wall:
        tactician.wall(job.direction);
        break;
    case Tactic::brink:
        tactician.brink(job.direction);
        break;
    case Tactic::roam:
        tactician.roam();
        break;
    case Tactic::escape:
        tactician.escape();
        break;
    case Tactic::leap:
        if (Leap leap = rehearse_leap(rig, from, *job.aim, known); !leap.moves.empty())
            return {{.moves = std::move(leap.moves), .rehearsed = true}};
    }
    for (BotPlan& plan : tactician.plans)
        add_turns(rig.level, from, plan);
    return std::move(tactician.plans);
}

} // namespace pushback
