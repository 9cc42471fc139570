// Which zone a point is in, and the way from one zone to another.
#pragma once

#include "pushback/hazard.hpp"

namespace pushback {

class BoxTree;

inline constexpr int max_groups = 31;
inline constexpr int max_zones_in_group = 255;
inline constexpr int max_neighbours = 5;
inline constexpr int max_link_zone_neighbours = 4;
inline constexpr int max_links = 1;

/// B of an address that is outside all zones.
inline constexpr int outside_zones = 0xFF;

struct AddressParts {
    int group = 0;
    int a = 0;
    int b = 0;
};

constexpr Address encode_address(const AddressParts& parts) {
    return parts.group << 16 | parts.b << 8 | parts.a;
}
constexpr AddressParts decode_address(Address address) {
    return {address >> 16, address & 0xFF, address >> 8 & 0xFF};
}

Aabb zone_bounds(const Zone& zone);

struct ZoneFix {
    Address address = no_address;
    int zone = -1;         ///< zone A's place in the list; -1 when there are no zones to choose from
    bool searched = false; ///< every zone was tried

    bool inside() const { return zone >= 0 && decode_address(address).a == decode_address(address).b; }
};

/// Zones are named by their place in the list. Where they overlap, the earliest holds the point.
/// `groups` is a mask of 1 << group, and 0 means all.
class ZoneMap {
public:
    ZoneMap() = default;
    /// Neighbours and links that name no zone are passed over.
    explicit ZoneMap(const std::vector<Zone>& zones);

    /// The full search.
    ZoneFix locate(const Vec3& point, std::uint32_t groups = 0) const;
    /// The same answer, tried first in the zone of the frame before and its neighbours.
    ZoneFix track(int last_zone, const Vec3& point, std::uint32_t groups = 0) const;
    /// The shortest chain of neighbours and links, middle to middle, with both ends. Empty if there is none.
    std::vector<int> route(int from, int to) const;

    int number(int zone) const { return nodes_[zone].number; }
    /// The zone with a number in a group, or -1.
    int find(int group, int number) const;
    const std::vector<int>& neighbours(int zone) const { return nodes_[zone].neighbours; }
    const std::vector<int>& links(int zone) const { return nodes_[zone].links; }

private:
    struct Node {
        int group = 0;
        int number = 0;
        Vec3 middle{0};
        std::vector<int> neighbours;
        std::vector<int> links;
        std::vector<int> nearby; ///< the regions that tracking tries from here
    };
    /// A zone, or the gap between neighbours. Region n is zone n, and the gaps follow.
    struct Region {
        Aabb box;
        int a = 0;
        int b = 0;
        std::vector<int> earlier; ///< regions before this one that meet it, in order
    };

    void join(const std::vector<Zone>& zones);
    void add_gaps();
    void find_overlaps();
    bool in_groups(int zone, std::uint32_t groups) const;
    bool holds(int region, const Vec3& point, std::uint32_t groups) const;
    ZoneFix fix_in(int region, const Vec3& point) const;

    std::vector<Node> nodes_;
    std::vector<Region> regions_;
    std::shared_ptr<const BoxTree> tree_; ///< of the regions
};

} // namespace pushback
