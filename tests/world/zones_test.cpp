#include "pushback/zones.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

#include <algorithm>
#include <random>

namespace pushback {
namespace {

Zone zone_at(std::string id, int group, double x, double z, std::vector<std::string> neighbours = {}) {
    Zone zone;
    zone.id = std::move(id);
    zone.group = group;
    zone.position = {x, 0, z};
    zone.neighbours = std::move(neighbours);
    return zone;
}

} // namespace

TEST_CASE("an address says inside, between or outside", "[zones]") {
    const ZoneMap map({zone_at("far", 0, -50, 0), zone_at("a", 3, 0, 0), zone_at("b", 3, 6, 0, {"a"})});
    CHECK(map.locate({0, 1, 0}).address == 0x030000);
    CHECK(map.locate({6, 1, 0}).address == 0x030101);
    CHECK(map.locate({2.5, 1, 0}).address == 0x030100);
    CHECK(map.locate({3.5, 1, 0}).address == 0x030001);
    CHECK(map.locate({3.5, 1, 2.1}).address == 0x03FF01);
    CHECK(map.locate({0, 3.1, 0}).address == 0x03FF00);
    CHECK(map.locate({0, 1, 0}, 1).address == 0x00FF00);
    CHECK(map.locate({0, 1, 0}, 2).address == no_address);
}

TEST_CASE("a search finds the first of the nearest zones", "[zones]") {
    test::Dice dice(2);
    std::vector<Zone> zones(200);
    for (Zone& zone : zones)
        zone =
            zone_at("", dice.below(3), std::round(dice.between(-60, 60)), std::round(dice.between(-60, 60)));
    const ZoneMap map(zones);
    for (int round = 0; round < 500; ++round) {
        const Vec3 point = glm::round(dice.within(dice.one_of({70.0, 70.0, 9000.0}))) * Vec3(1, 0, 1);
        const auto groups = static_cast<std::uint32_t>(dice.below(8));
        const auto distance = [&](const Zone& zone) {
            const Vec3 outside = glm::max(glm::abs(point - zone.position) - 2.0, 0.0);
            return groups == 0 || (groups >> zone.group & 1) != 0 ? glm::dot(outside, outside) : HUGE_VAL;
        };
        REQUIRE(map.locate(point, groups).zone ==
                std::ranges::min_element(zones, {}, distance) - zones.begin());
    }
}

TEST_CASE("a route takes the shortest chain, through links too", "[zones]") {
    std::vector<Zone> zones{zone_at("a", 0, 0, 0, {"detour", "b"}),
                            zone_at("detour", 0, 6, 30, {"d"}),
                            zone_at("b", 0, 4, 0, {"c"}),
                            zone_at("c", 0, 8, 0, {"d"}),
                            zone_at("d", 0, 12, 0),
                            zone_at("beyond", 1, 16, 0),
                            zone_at("island", 1, 40, 0)};
    zones[5].links = {"d"};
    const ZoneMap map(zones);
    CHECK(map.route(0, 5) == std::vector{0, 2, 3, 4, 5});
    CHECK(map.route(5, 1) == std::vector{5, 4, 1});
    CHECK(map.route(2, 2) == std::vector{2});
    CHECK(map.route(0, 6).empty());
}

TEST_CASE("tracked zones agree with a full search, and seldom need one", "[zones]") {
    std::mt19937 random(GENERATE(1, 2, 3, 4));
    std::uniform_real_distribution<double> spread(-1, 1);
    std::vector<Zone> zones;
    for (int i = 0; i < 64; ++i) {
        // A jittered grid, so that there are overlaps, gaps and holes.
        const int row = i / 8;
        const double x = i % 8 * 4 + spread(random);
        zones.push_back(zone_at(std::to_string(i), i / 32, x, row * 4 + spread(random)));
        if (i % 8 > 0) zones.back().neighbours.push_back(std::to_string(i - 1));
        if (row > 0)
            (row == 4 ? zones.back().links : zones.back().neighbours).push_back(std::to_string(i - 8));
    }
    const ZoneMap map(zones);
    const std::uint32_t groups = GENERATE(0U, 2U);
    Vec3 at(14, 1, 22);
    int zone = -1;
    int inside = 0;
    int searches_inside = 0;
    int between = 0;
    int disagreements = 0;
    for (int step = 0; step < 20000; ++step) {
        const Vec3 move{spread(random), 0, spread(random)};
        at = step % 500 == 0 ? Vec3(14, 1, 14) + move * 16.0 : at + move * 0.5;
        const ZoneFix tracked = map.track(zone, at, groups);
        const ZoneFix searched = map.locate(at, groups);
        disagreements += tracked.address != searched.address || tracked.zone != searched.zone ? 1 : 0;
        zone = tracked.zone;
        inside += tracked.inside() ? 1 : 0;
        searches_inside += tracked.inside() && tracked.searched ? 1 : 0;
        between += !tracked.inside() && decode_address(tracked.address).b != outside_zones ? 1 : 0;
    }
    CHECK(disagreements == 0);
    CHECK(between > 100);
    CHECK(searches_inside * 20 < inside);
}

} // namespace pushback
