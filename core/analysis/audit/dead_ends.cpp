// Dead ends are the strongly connected components of the places that no way leads out of.
#include "core/analysis/audit/exploration.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// A mover that starts on a ledge and jumps down into the level is not trapped there.
constexpr double main_ground_share = 0.75;

/// Each place's component, named by one of its places. Tarjan's method, without recursion.
std::vector<std::uint32_t> place_components(const std::vector<AuditPlace>& places) {
    std::vector<std::uint32_t> component(places.size(), no_place);
    std::vector<std::uint32_t> order(places.size(), no_place);
    std::vector<std::uint32_t> lowest(places.size());
    std::vector<std::uint32_t> open;
    std::vector<std::pair<std::uint32_t, std::size_t>> path; // a place, and its next exit
    std::uint32_t count = 0;
    const auto enter = [&](std::uint32_t place) {
        order[place] = lowest[place] = count++;
        open.push_back(place);
        path.emplace_back(place, 0);
    };
    if (!places.empty()) enter(0); // every place was reached from the start
    while (!path.empty()) {
        const std::uint32_t place = path.back().first;
        if (path.back().second < places[place].exits.size()) {
            const std::uint32_t next = places[place].exits[path.back().second++];
            if (order[next] == no_place)
                enter(next);
            else if (component[next] == no_place)
                lowest[place] = std::min(lowest[place], order[next]);
            continue;
        }
        path.pop_back();
        if (!path.empty()) lowest[path.back().first] = std::min(lowest[path.back().first], lowest[place]);
        for (; lowest[place] == order[place] && component[place] == no_place; open.pop_back())
            component[open.back()] = place;
    }
    return component;
}

} // namespace

std::vector<DeadEnd> find_dead_ends(const std::vector<AuditPlace>& places) {
    const std::vector<std::uint32_t> component = place_components(places);
    std::vector<bool> has_exit(places.size());
    for (std::size_t i = 0; i < places.size(); ++i)
        if (i == 0 || places[i].open_ended || std::ranges::any_of(places[i].exits, [&](std::uint32_t to) {
                return component[to] != component[i];
            }))
            has_exit[component[i]] = true;
    std::map<std::uint32_t, DeadEnd> closed;
    for (std::uint32_t i = 0; i < places.size(); ++i)
        if (!has_exit[component[i]]) closed[component[i]].push_back(i);
    std::vector<DeadEnd> ends;
    for (auto& [name, end] : closed)
        if (static_cast<double>(end.size()) <= main_ground_share * static_cast<double>(places.size()))
            ends.push_back(std::move(end));
    return ends;
}

} // namespace pushback
