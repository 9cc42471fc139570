// Joins the cells reached into as few rectangles as is easy, for drawing.
#include "core/analysis/audit/exploration.hpp"

#include <tuple>

namespace pushback {

std::vector<ReachPatch> reach_patches(const AuditLevel& level, const Exploration& exploration) {
    const std::vector<AuditPlace>& places = exploration.places();
    std::vector<bool> stuck(places.size());
    for (const DeadEnd& end : exploration.dead_ends())
        for (const std::uint32_t place : end)
            stuck[place] = true;

    using Key = std::tuple<int, int, int>; // Y, Z, X
    std::map<Key, std::size_t> left;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const AuditCell cell = level.cell_at(standing_position(level, places[i].state));
        left.try_emplace({cell.y, cell.z, cell.x}, i);
    }
    std::vector<ReachPatch> patches;
    while (!left.empty()) {
        const AuditCell first(std::get<2>(left.begin()->first), std::get<0>(left.begin()->first),
                              std::get<1>(left.begin()->first));
        const std::size_t place = left.begin()->second;
        const auto joins = [&](int x, int z) {
            const auto found = left.find({first.y, first.z + z, first.x + x});
            return found != left.end() && stuck[found->second] == stuck[place];
        };
        int wide = 1;
        while (joins(wide, 0))
            ++wide;
        int deep = 0;
        for (bool whole = true; whole;) {
            for (int x = 0; x < wide; ++x)
                left.erase({first.y, first.z + deep, first.x + x});
            ++deep;
            for (int x = 0; x < wide && whole; ++x)
                whole = joins(x, deep);
        }
        Vec3 corner = level.middle_of(first) - level.cell_size / 2.0;
        corner.y = standing_position(level, places[place].state).y - level.extent.y;
        patches.push_back({{corner, corner + level.cell_size * Vec3(wide, 0, deep)}, stuck[place]});
    }
    return patches;
}

} // namespace pushback
