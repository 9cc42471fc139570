#include "core/analysis/audit/aiming.hpp"

#include "core/analysis/audit/exploration.hpp"
#include "core/system/jobs.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// Metres. A goal that is out of range is still jumped at, to show how near the mover comes.
constexpr double slack_for_goals = 5;

/// Metres of a jump that are lost by setting off in another direction.
double swerve(const AuditLevel& level, const MoverState& state, const Vec3& by) {
    const Vec3 way = horizontal(by);
    if (way == Vec3(0)) return 0;
    return glm::distance(horizontal(state.walk), glm::normalize(way) * level.gait.run) * level.rise_time();
}

} // namespace

bool is_take_off(const AuditLevel& level, const AuditPlace& place) {
    const MoverState& mover = place.state.mover;
    const AuditCell cell = level.cell_at(mover.position);
    return mover.grounded() && (place.walls != 0 || place.brinks != 0 || place.hurried ||
                                level.rides(mover) || (cell.x % 3 == 0 && cell.z % 3 == 0));
}

std::vector<Aiming::Choice> Aiming::choices_from(const AuditPlace& place, std::uint32_t index,
                                                 const Known& known,
                                                 const std::shared_ptr<const CoveredCells>& home) const {
    const AuditLevel& level = *level_;
    const BotState& from = place.state;
    const Vec3& at = from.mover.position;
    const bool rides = level.rides(from.mover);
    // From the very rim, there may be no ground to back up on.
    const double handicap = level.ground_ahead(*from.world(level, 0), at, Vec3(0)) ? 0 : 2 * level.width();
    const auto coarse = [&](const Vec3& point) {
        return level.cell_at(level.cell_origin + (point - level.cell_origin) / 3.0);
    };
    std::vector<Choice> choices;
    const auto add = [&](std::uint64_t target, const Aim& aim) {
        const Vec3 by = aim.landing.position - at;
        const int state = octant_of(by) | (place.hurried ? 8 : 0) | (rides ? 16 : 0) | (aim.goal ? 32 : 0);
        choices.push_back(
            {{target, static_cast<std::uint64_t>(state), static_cast<std::uint64_t>(coarse(at).y),
              from.phase},
             shortfall(level, by) + handicap + (place.hurried ? swerve(level, from.mover, by) : 0),
             index,
             aim});
    };
    // A mover that is slow to stop may have come to rest only well back from the edge.
    const double braking = level.braking_distance({.walk = {level.gait.speed, 0, 0}});
    const double slack = braking > level.cell_size.x && !place.hurried ? braking + 2 * level.cell_size.x : 0;
    for (const Landing& landing : find_landings(level, from, home ? *home : known.covered, slack))
        add(cell_key(coarse(landing.position), 0), {landing, std::nullopt, home});
    for (std::size_t goal = 0; goal < known.goal_distances.size() && !home; ++goal) {
        const Goal& it = level.scene->goals[goal];
        if (known.goal_distances[goal] > 0 &&
            shortfall(level, it.position - at) < slack_for_goals + it.radius)
            add(goal, {{it.position}, goal});
    }
    return choices;
}

std::vector<BotJob> Aiming::choose(const std::vector<AuditPlace>& places,
                                   std::span<const std::uint32_t> sources, const Known& known,
                                   const std::shared_ptr<const CoveredCells>& home) {
    constexpr std::size_t batch = 256; // keeps down the choices that are held at once
    std::map<Approach, Choice> easiest;
    for (std::size_t first = 0; first < sources.size(); first += batch) {
        std::vector<std::vector<Choice>> found(std::min(batch, sources.size() - first));
        in_parallel(found.size(), threads_, [&](std::size_t i, std::size_t) {
            const std::uint32_t place = sources[first + i];
            found[i] = choices_from(places[place], place, known, home);
        });
        for (const std::vector<Choice>& choices : found)
            for (const Choice& choice : choices)
                if (Choice& best = easiest.try_emplace(choice.approach, choice).first->second;
                    choice.shortfall < best.shortfall)
                    best = choice;
    }
    std::vector<const Choice*> fresh;
    for (const auto& [approach, choice] : easiest) {
        double& least = chosen_.try_emplace(approach, HUGE_VAL).first->second;
        if (choice.shortfall > least - level_->cell_size.x) continue;
        least = choice.shortfall;
        fresh.push_back(&choice);
    }
    std::ranges::sort(fresh, {}, [](const Choice* it) { return std::tie(it->shortfall, it->approach); });
    std::vector<BotJob> jobs;
    jobs.reserve(fresh.size());
    for (const Choice* choice : fresh)
        jobs.push_back({choice->place, Tactic::leap, Vec3(0), std::make_shared<const Aim>(choice->aim)});
    return jobs;
}

} // namespace pushback
