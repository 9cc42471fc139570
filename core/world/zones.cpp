#include "pushback/zones.hpp"

#include "core/geometry/convex.hpp"
#include "core/world/box_tree.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <queue>
#include <string_view>
#include <unordered_map>

namespace pushback {
namespace {

double squared_distance_to_zone(const Aabb& box, const Vec3& point) {
    const Vec3 away = point - glm::clamp(point, box.min, box.max);
    return glm::dot(away, away);
}

/// The ground that lies between two zones, as tall as both together. None if they meet.
std::optional<Aabb> gap_between_zones(const Aabb& a, const Aabb& b) {
    if (meets(a, b)) return std::nullopt;
    const Vec3 low = glm::max(a.min, b.min);
    const Vec3 high = glm::min(a.max, b.max);
    Aabb gap{glm::min(low, high), glm::max(low, high)};
    gap.min.y = std::min(a.min.y, b.min.y);
    gap.max.y = std::max(a.max.y, b.max.y);
    return gap;
}

void keep_each_zone_once(std::vector<int>& zones) {
    std::sort(zones.begin(), zones.end());
    zones.erase(std::unique(zones.begin(), zones.end()), zones.end());
}

} // namespace

Aabb zone_bounds(const Zone& zone) {
    const Vec3 half(zone.width / 2, 0, zone.depth / 2);
    return {zone.position - half, zone.position + half + Vec3(0, zone.height, 0)};
}

ZoneMap::ZoneMap(const std::vector<Zone>& zones) {
    std::map<int, int> counts;
    for (const Zone& zone : zones) {
        const int index = static_cast<int>(nodes_.size());
        nodes_.push_back({zone.group, counts[zone.group]++, zone.position, {}, {}, {index}});
        regions_.push_back({zone_bounds(zone), index, index, {}});
    }
    join(zones);
    add_gaps();
    std::vector<BoxTree::Item> boxes;
    boxes.reserve(regions_.size());
    for (std::uint32_t region = 0; region < regions_.size(); ++region)
        boxes.push_back({FloatBox(regions_[region].box), region});
    tree_ = std::make_shared<const BoxTree>(std::move(boxes));
    find_overlaps();
}

void ZoneMap::join(const std::vector<Zone>& zones) {
    std::unordered_map<std::string_view, int> places;
    const int count = static_cast<int>(zones.size());
    for (int zone = 0; zone < count; ++zone)
        places.emplace(zones[zone].id, zone);
    const auto join_named = [&](int zone, const std::vector<std::string>& ids,
                                std::vector<int> Node::* list) {
        for (const std::string& id : ids) {
            const auto other = places.find(id);
            if (other == places.end() || other->second == zone) continue;
            (nodes_[zone].*list).push_back(other->second);
            (nodes_[other->second].*list).push_back(zone);
        }
    };
    for (int zone = 0; zone < count; ++zone) {
        join_named(zone, zones[zone].neighbours, &Node::neighbours);
        join_named(zone, zones[zone].links, &Node::links);
    }
    for (Node& node : nodes_) {
        keep_each_zone_once(node.neighbours);
        keep_each_zone_once(node.links);
        node.nearby.insert(node.nearby.end(), node.neighbours.begin(), node.neighbours.end());
        node.nearby.insert(node.nearby.end(), node.links.begin(), node.links.end());
    }
}

void ZoneMap::add_gaps() {
    for (int a = 0; a < static_cast<int>(nodes_.size()); ++a) {
        for (const int b : nodes_[a].neighbours) {
            if (b < a || nodes_[a].group != nodes_[b].group) continue;
            const std::optional<Aabb> gap = gap_between_zones(regions_[a].box, regions_[b].box);
            if (!gap) continue;
            for (const int end : {a, b})
                nodes_[end].nearby.push_back(static_cast<int>(regions_.size()));
            regions_.push_back({*gap, a, b, {}});
        }
    }
}

// Tracking stops at the first nearby region that holds the point. These lists let it defer to an earlier
// one, as the full search would.
void ZoneMap::find_overlaps() {
    for (std::uint32_t index = 0; index < regions_.size(); ++index) {
        Region& region = regions_[index];
        tree_->query(FloatBox(region.box), [&](std::uint32_t other) {
            if (other < index && meets(region.box, regions_[other].box))
                region.earlier.push_back(static_cast<int>(other));
        });
        keep_each_zone_once(region.earlier);
    }
}

bool ZoneMap::in_groups(int zone, std::uint32_t groups) const {
    return groups == 0 || (groups >> (nodes_[zone].group & 31) & 1) != 0;
}

bool ZoneMap::holds(int region, const Vec3& point, std::uint32_t groups) const {
    return in_groups(regions_[region].a, groups) && meets(regions_[region].box, {point, point});
}

ZoneFix ZoneMap::fix_in(int region, const Vec3& point) const {
    int a = regions_[region].a;
    int b = regions_[region].b;
    if (squared_distance_to_zone(regions_[b].box, point) < squared_distance_to_zone(regions_[a].box, point))
        std::swap(a, b);
    return {encode_address({nodes_[a].group, nodes_[a].number, nodes_[b].number}), a, false};
}

ZoneFix ZoneMap::locate(const Vec3& point, std::uint32_t groups) const {
    if (!tree_) return {no_address, -1, true};
    int first = std::numeric_limits<int>::max();
    tree_->query(FloatBox({point, point}), [&](std::uint32_t found) {
        if (const auto region = static_cast<int>(found); region < first && holds(region, point, groups))
            first = region;
    });
    if (first != std::numeric_limits<int>::max()) {
        ZoneFix fix = fix_in(first, point);
        fix.searched = true;
        return fix;
    }
    // Looks ever further, until the nearest is within the distance looked. The first of any that tie is
    // taken.
    std::pair nearest(HUGE_VAL, -1);
    constexpr double farthest = 1e18; // metres
    for (double reach = 0; nearest.first > reach * reach && reach < farthest;) {
        reach = nearest.second >= 0 ? 1.001 * std::sqrt(nearest.first) : 8 * reach + 4;
        tree_->query(FloatBox(grown({point, point}, Vec3(reach))), [&](std::uint32_t found) {
            if (const auto zone = static_cast<int>(found); found < nodes_.size() && in_groups(zone, groups))
                nearest = std::min(nearest, {squared_distance_to_zone(regions_[zone].box, point), zone});
        });
    }
    const int zone = nearest.second;
    if (zone < 0) return {no_address, -1, true};
    return {encode_address({nodes_[zone].group, nodes_[zone].number, outside_zones}), zone, true};
}

ZoneFix ZoneMap::track(int last_zone, const Vec3& point, std::uint32_t groups) const {
    if (last_zone < 0) return locate(point, groups);
    for (const int region : nodes_[last_zone].nearby) {
        if (!holds(region, point, groups)) continue;
        for (const int earlier : regions_[region].earlier)
            if (holds(earlier, point, groups)) return fix_in(earlier, point);
        return fix_in(region, point);
    }
    return locate(point, groups);
}

int ZoneMap::find(int group, int number) const {
    const auto found = std::ranges::find_if(
        nodes_, [&](const Node& node) { return node.group == group && node.number == number; });
    return found == nodes_.end() ? -1 : static_cast<int>(found - nodes_.begin());
}

std::vector<int> ZoneMap::route(int from, int to) const {
    if (from < 0 || to < 0) return {};
    // Searching from the far end leaves each zone pointing at its next.
    using Reached = std::pair<double, int>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
    std::vector<double> metres(nodes_.size(), std::numeric_limits<double>::infinity());
    std::vector<int> next(nodes_.size(), -1);
    metres[to] = 0;
    open.emplace(0, to);
    while (!open.empty() && open.top().second != from) {
        const auto [so_far, zone] = open.top();
        open.pop();
        if (so_far > metres[zone]) continue;
        for (const std::vector<int>* ways : {&nodes_[zone].neighbours, &nodes_[zone].links}) {
            for (const int other : *ways) {
                const double total = so_far + glm::distance(nodes_[zone].middle, nodes_[other].middle);
                if (total >= metres[other]) continue;
                metres[other] = total;
                next[other] = zone;
                open.emplace(total, other);
            }
        }
    }
    std::vector<int> chain;
    for (int zone = open.empty() ? -1 : from; zone >= 0; zone = next[zone])
        chain.push_back(zone);
    return chain;
}

} // namespace pushback
