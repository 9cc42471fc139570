#include "core/analysis/audit/exploration.hpp"

#include "core/system/jobs.hpp"

#include <algorithm>
#include <numbers>

namespace pushback {
namespace {

enum JobQueue : std::uint8_t { escapes, spreading, edges, roaming };

/// Jobs taken from each queue for a round. Larger rounds repeat more of one another's work.
constexpr std::array<std::size_t, 4> round_sizes{32, 96, 24, 256};
/// Seconds. A platform that never stops would otherwise carry bots to new places for ever.
constexpr double latest_in_changing_level = 180;

std::uint8_t octant_bit(const Vec3& direction) {
    const long octant = std::lround(std::atan2(direction.z, direction.x) * 4 / std::numbers::pi);
    return static_cast<std::uint8_t>(1 << (octant & 7));
}

} // namespace

Exploration::Exploration(const AuditLevel& level, const AuditOptions& options)
    : level_(level), options_(options) {
    for (std::size_t i = 0; i < thread_count(options.threads); ++i)
        bots_.emplace_back(level);
}

AuditEnd Exploration::run(const AuditListener& listener) {
    BotState start{level_.start.frame().movers[0].state, level_.start.memory(0)};
    if (level_.changes) start.simulation = std::make_shared<const Simulation>(level_.start);
    take_in(no_place, bots_[0].run(start, {{{Vec3(0), 4}}}, covered_));

    // Some of the budget is held back, so that dead ends are tested even in a level too large to cover.
    bool complete = work_off(options_.budget / 100 * 85, listener);
    for (std::size_t most = 16; !cancelled_ && moves_ < options_.budget && queue_escapes(most);
         most = std::min(2 * most, options_.budget))
        complete = work_off(complete ? options_.budget : 0, listener);
    if (!complete) complete = work_off(options_.budget, listener);

    for (DeadEnd& end : find_dead_ends(places_)) {
        if (std::ranges::all_of(end, [&](std::uint32_t place) { return places_[place].escape_tried; }))
            dead_ends_.push_back(std::move(end));
        else
            complete = false;
    }
    return cancelled_ ? AuditEnd::cancelled : complete ? AuditEnd::complete : AuditEnd::budget;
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
            if (jobs.empty()) take(roaming);
        }
        if (jobs.empty()) break;
        run_round(jobs);
        cancelled_ = listener && !listener(progress());
    }
    return std::ranges::all_of(queues_, [](const auto& queue) { return queue.empty(); });
}

bool Exploration::queue_escapes(std::size_t most_each) {
    for (const DeadEnd& end : find_dead_ends(places_)) {
        std::size_t queued = 0;
        // The way out is most likely beside a wall.
        for (const bool walled : {true, false})
            for (const std::uint32_t place : end)
                if (!places_[place].escape_tried && (places_[place].walls != 0) == walled &&
                    queued++ < most_each)
                    queues_[escapes].push_back({place, Tactic::escape});
    }
    return !queues_[escapes].empty();
}

void Exploration::run_round(const std::vector<BotJob>& jobs) {
    std::vector<std::vector<BotLeg>> legs(jobs.size());
    in_parallel(jobs.size(), bots_.size(), [&](std::size_t index, std::size_t thread) {
        const BotState& from = places_[jobs[index].place].state;
        const std::uint64_t seed = (static_cast<std::uint64_t>(options_.seed) << 32) + jobs_done_ + index;
        for (const BotPlan& plan : plans_for(level_, jobs[index], from, covered_, seed))
            legs[index].push_back(bots_[thread].run(from, plan, covered_));
    });
    jobs_done_ += jobs.size();
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        if (jobs[i].tactic == Tactic::escape) places_[jobs[i].place].escape_tried = true;
        for (BotLeg& leg : legs[i])
            take_in(jobs[i].place, std::move(leg));
    }
}

void Exploration::take_in(std::uint32_t origin, BotLeg leg) {
    moves_ += leg.moves;
    const std::size_t places_before = places_.size();
    std::uint32_t last = origin;
    std::uint32_t last_made = origin;
    if (origin != no_place) follow_up(origin, leg.visits[0]);
    for (BotVisit& visit : std::span(leg.visits).subspan(1)) {
        const auto known = covered_.find(visit.key);
        const std::uint32_t place =
            known != covered_.end() ? known->second : (last_made = add_place(visit, last_made));
        link(last, place);
        if (visit.two_way) link(place, last);
        follow_up(place, visit);
        last = place;
    }
    bool needed = places_.size() > places_before;
    for (const Clue& clue : leg.clues) {
        if (clue.kind == FindingKind::leak && last != no_place) places_[last].open_ended = true;
        needed = keep_clue(clue) || needed;
    }
    if (needed) legs_.push_back({origin, std::move(leg.keys)});
}

std::uint32_t Exploration::add_place(BotVisit& visit, std::uint32_t previous) {
    const auto index = static_cast<std::uint32_t>(places_.size());
    covered_.emplace(visit.key, index);
    places_.push_back({std::move(*visit.state), static_cast<std::uint32_t>(legs_.size()), previous});
    AuditPlace& place = places_.back();
    // Springing a trap cannot be undone, but that alone strands nobody.
    const std::uint32_t twin =
        any_phase_.emplace(cell_key(level_.cell_at(place.state.mover.position), 0), index).first->second;
    link(index, twin);
    link(twin, index);
    place.open_ended = level_.changes && place.state.frame > latest_in_changing_level * level_.rate();
    if (!place.open_ended) {
        queues_[spreading].push_back({index, Tactic::spread});
        queues_[roaming].push_back({index, Tactic::roam});
    }
    return index;
}

void Exploration::link(std::uint32_t from, std::uint32_t to) {
    if (from == no_place || to == no_place || from == to) return;
    std::vector<std::uint32_t>& exits = places_[from].exits;
    if (std::ranges::find(exits, to) == exits.end()) exits.push_back(to);
}

void Exploration::follow_up(std::uint32_t place, const BotVisit& visit) {
    if (level_.changes && places_[place].state.frame > latest_in_changing_level * level_.rate()) return;
    // A direction also stands for those on each side of it.
    const auto first_time = [](std::uint8_t& seen, const Vec3& direction) {
        if (direction == Vec3(0) || (seen & octant_bit(direction)) != 0) return false;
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
