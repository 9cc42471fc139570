#include "core/analysis/audit/exploration.hpp"

#include "core/system/jobs.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

enum JobQueue : std::uint8_t { escapes, spreading, edges, leaps, roaming };

/// Jobs taken from each queue for a round. Larger rounds repeat more of one another's work.
constexpr std::array<std::size_t, 5> round_sizes{32, 96, 24, 8, 256};
/// The easiest out of a dead end, each time that more of its places are tried.
constexpr std::size_t most_escape_leaps = 16;
/// Seconds. A platform that never stops would otherwise carry bots to new places for ever.
constexpr double latest_in_changing_level = 180;

bool too_late(const AuditLevel& level, const BotState& state) {
    return level.changes && state.frame > (latest_in_changing_level + 4 * level.delay) * level.rate();
}

std::uint8_t octant_bit(const Vec3& direction) {
    return static_cast<std::uint8_t>(1 << octant_of(direction));
}

} // namespace

Exploration::Exploration(const AuditLevel& level, const AuditOptions& options)
    : level_(level), options_(options), rigs_(std::make_shared<std::vector<Rig>>()),
      known_{{}, std::vector(level.scene->goals.size(), HUGE_VAL)},
      aiming_(level, thread_count(options.threads)), goal_clues_(level.scene->goals.size()) {
    for (std::size_t i = 0; i < thread_count(options.threads); ++i)
        rigs_->emplace_back(level);
}

void Exploration::arrive(const Vec3& position) {
    take_in(no_place, run_bot(rigs_->front(), state_at(level_, position),
                              {.moves = {{Vec3(0), 4}}, .arrives = true}, known_));
}

bool Exploration::put_down(const Vec3& position, const AuditListener& listener) {
    arrive(position);
    return work_off(options_.budget, listener) && !cancelled_;
}

AuditEnd Exploration::run(const AuditListener& listener) {
    arrive(level_.mover().position);
    if (places_.empty() && clues_.empty())
        throw InputError("the mover falls into a pit from its start, so there is nothing to search");

    // Some of the budget is held back, so that dead ends are tested even in a level too large to cover.
    bool complete = work_off(options_.budget / 100 * 85, listener);
    for (std::size_t most = 16; !cancelled_ && moves_ < options_.budget && queue_escapes(most);
         most = std::min(2 * most, options_.budget))
        complete = work_off(complete ? options_.budget : 0, listener);
    if (!complete) complete = work_off(options_.budget, listener);

    if (const std::uint32_t place = finish(); place != no_place) places_[place].open_ended = true;
    for (DeadEnd& end : find_dead_ends(places_)) {
        if (std::ranges::all_of(end, [&](std::uint32_t place) { return places_[place].escape_tried; }))
            dead_ends_.push_back(std::move(end));
        else
            complete = false;
    }
    return cancelled_ ? AuditEnd::cancelled : complete ? AuditEnd::complete : AuditEnd::budget;
}

/// The place nearest to where the last goal that must be reached was touched. No way need lead on from there.
std::uint32_t Exploration::finish() const {
    const std::vector<Goal>& goals = level_.scene->goals;
    const auto last = std::find_if(goals.rbegin(), goals.rend(), [](const Goal& it) { return it.reach; });
    if (last == goals.rend() || places_.empty()) return no_place;
    const Clue& touch = goal_clues_[static_cast<std::size_t>(goals.rend() - last) - 1];
    if (touch.kind != FindingKind::reachable) return no_place;
    const auto nearest = std::ranges::min_element(places_, {}, [&](const AuditPlace& it) {
        return length_squared(it.state.mover.position - touch.from);
    });
    return static_cast<std::uint32_t>(nearest - places_.begin());
}

/// True if no job is left. Escapes are run beyond `most_moves`, up to the budget.
bool Exploration::work_off(std::size_t most_moves, const AuditListener& listener) {
    while (!cancelled_ && moves_ < options_.budget) {
        std::vector<BotJob> jobs;
        const auto take = [&](JobQueue queue) {
            for (std::size_t i = 0; i < round_sizes[queue] && !queues_[queue].empty(); ++i) {
                jobs.push_back(queues_[queue].front());
                queues_[queue].pop_front();
            }
        };
        take(escapes);
        if (moves_ < most_moves) {
            take(spreading);
            take(edges);
            if (jobs.empty() && queues_[leaps].empty()) queue_leaps();
            if (jobs.empty()) take(leaps);
            if (jobs.empty()) take(roaming);
        }
        if (jobs.empty()) break;
        run_round(jobs);
        cancelled_ = listener && !listener(progress());
    }
    return unaimed_.empty() && std::ranges::all_of(queues_, [](const auto& queue) { return queue.empty(); });
}

void Exploration::queue_leaps() {
    std::ranges::sort(unaimed_);
    unaimed_.erase(std::unique(unaimed_.begin(), unaimed_.end()), unaimed_.end());
    std::erase_if(unaimed_, [&](std::uint32_t place) { return !is_take_off(level_, places_[place]); });
    std::ranges::move(aiming_.choose(places_, unaimed_, known_), std::back_inserter(queues_[leaps]));
    unaimed_.clear();
}

bool Exploration::queue_escapes(std::size_t most_each) {
    for (const DeadEnd& end : find_dead_ends(places_)) {
        std::vector<std::uint32_t> untried;
        // The way out is most likely beside a wall.
        for (const bool walled : {true, false})
            for (const std::uint32_t place : end)
                if (!places_[place].escape_tried && (places_[place].walls != 0) == walled &&
                    untried.size() < most_each)
                    untried.push_back(place);
        if (untried.empty()) continue;
        auto home = std::make_shared<CoveredCells>();
        for (const std::uint32_t place : end) {
            const BotState& state = places_[place].state;
            home->emplace(cell_key(level_.cell_at(standing_position(level_, state)), state.phase), place);
        }
        std::vector<BotJob> jobs = Aiming(level_, rigs_->size()).choose(places_, untried, known_, home);
        jobs.resize(std::min(jobs.size(), most_escape_leaps));
        for (const std::uint32_t place : untried)
            jobs.push_back({place, Tactic::escape});
        std::ranges::move(jobs, std::back_inserter(queues_[escapes]));
    }
    return !queues_[escapes].empty();
}

void Exploration::run_round(const std::vector<BotJob>& jobs) {
    std::vector<std::vector<BotLeg>> legs(jobs.size());
    in_parallel(jobs.size(), rigs_->size(), [&](std::size_t index, std::size_t thread) {
        const BotState& from = places_[jobs[index].place].state;
        const std::uint64_t seed = (static_cast<std::uint64_t>(options_.seed) << 32) + jobs_done_ + index;
        Rig& rig = (*rigs_)[thread];
        for (const BotPlan& plan : plans_for(rig, jobs[index], from, known_, seed))
            legs[index].push_back(run_bot(rig, from, plan, known_));
    });
    for (Rig& rig : *rigs_)
        moves_ += std::exchange(rig.moves, 0);
    jobs_done_ += jobs.size();
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        if (jobs[i].tactic == Tactic::escape) places_[jobs[i].place].escape_tried = true;
        for (BotLeg& leg : legs[i])
            take_in(jobs[i].place, std::move(leg));
    }
}

void Exploration::take_in(std::uint32_t origin, BotLeg leg) {
    const std::size_t places_before = places_.size();
    std::uint32_t last = origin;
    std::uint32_t last_made = origin;
    if (origin != no_place) follow_up(origin, leg.visits[0]);
    for (BotVisit& visit : std::span(leg.visits).subspan(1)) {
        const auto found = known_.covered.find(visit.key);
        const std::uint32_t place =
            found != known_.covered.end() ? found->second : (last_made = add_place(visit, last_made));
        link(last, place);
        if (visit.two_way) link(place, last);
        follow_up(place, visit);
        last = place;
    }
    bool needed = places_.size() > places_before;
    if (leg.ends_in_pit && last != no_place) places_[last].open_ended = true;
    for (const Clue& clue : leg.clues) {
        if (clue.kind == FindingKind::leak && last != no_place) places_[last].open_ended = true;
        needed = keep_clue(clue) || needed;
    }
    if (needed) legs_.push_back({origin, std::move(leg.keys)});
}

std::uint32_t Exploration::add_place(BotVisit& visit, std::uint32_t previous) {
    const auto index = static_cast<std::uint32_t>(places_.size());
    known_.covered.emplace(visit.key, index);
    places_.push_back({std::move(*visit.state), static_cast<std::uint32_t>(legs_.size()), previous});
    AuditPlace& place = places_.back();
    const AuditCell cell = level_.cell_at(standing_position(level_, place.state));
    place.hurried = visit.key != cell_key(cell, place.state.phase);
    // Springing a trap cannot be undone, but that alone strands nobody.
    const std::uint32_t twin = any_phase_.emplace(cell_key(cell, 0), index).first->second;
    link(index, twin);
    link(twin, index);
    place.open_ended = too_late(level_, place.state);
    if (!place.open_ended) {
        queues_[spreading].push_back({index, Tactic::spread});
        queues_[roaming].push_back({index, Tactic::roam});
        unaimed_.push_back(index);
    }
    return index;
}

void Exploration::link(std::uint32_t from, std::uint32_t to) {
    if (from == no_place || to == no_place || from == to) return;
    std::vector<std::uint32_t>& exits = places_[from].exits;
    if (std::ranges::find(exits, to) == exits.end()) exits.push_back(to);
}

void Exploration::follow_up(std::uint32_t place, const BotVisit& visit) {
    if (too_late(level_, places_[place].state)) return;
    // A direction also stands for those on each side of it.
    const auto first_time = [&](std::uint8_t& seen, const Vec3& direction) {
        if (direction == Vec3(0) || (seen & octant_bit(direction)) != 0) return false;
        if (!is_take_off(level_, places_[place])) unaimed_.push_back(place);
        for (const double degrees : {-45.0, 0.0, 45.0})
            seen |= octant_bit(turned(direction, degrees));
        return true;
    };
    if (first_time(places_[place].walls, visit.wall))
        queues_[edges].push_back({place, Tactic::wall, visit.wall});
    if (first_time(places_[place].brinks, visit.brink))
        queues_[edges].push_back({place, Tactic::brink, glm::normalize(visit.brink)});
}

/// One clue of a kind is kept for each cell: the one with the shortest route.
bool Exploration::keep_clue(Clue clue) {
    clue.leg = static_cast<std::uint32_t>(legs_.size());
    if (is_about_goal(clue.kind)) {
        if (clue.measure >= known_.goal_distances[clue.goal]) return false;
        known_.goal_distances[clue.goal] = clue.measure;
        goal_clues_[clue.goal] = clue;
        return true;
    }
    const auto [entry, fresh] =
        clue_cells_.try_emplace({clue.kind, cell_key(level_.cell_at(clue.position), 0)}, clues_.size());
    if (fresh)
        clues_.push_back(clue);
    else if (clue.last < clues_[entry->second].last)
        clues_[entry->second] = clue;
    else
        return false;
    return true;
}

AuditProgress Exploration::progress() const {
    return {moves_, static_cast<double>(any_phase_.size()) * level_.cell_size.x * level_.cell_size.z};
}

std::vector<InputKey> Exploration::route(std::uint32_t leg, int frame) const {
    std::vector<InputKey> keys;
    for (;;) {
        const KeptLeg& kept = legs_[leg];
        std::copy_if(kept.keys.rbegin(), kept.keys.rend(), std::back_inserter(keys),
                     [&](const InputKey& key) { return key.frame < frame; });
        if (kept.origin == no_place) break;
        leg = places_[kept.origin].leg;
        frame = std::min(frame, places_[kept.origin].state.frame);
    }
    std::ranges::reverse(keys);
    return keys;
}

} // namespace pushback
