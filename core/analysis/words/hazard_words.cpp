#include "core/analysis/words/hazard_words.hpp"

#include "core/analysis/words/step_words.hpp"
#include "pushback/zones.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {

const char* machine_name(Role role) {
    constexpr std::array names{"none", "player", "enemy", "bullet", "missile", "sight", "debris", "drone"};
    return names[static_cast<std::size_t>(role)];
}

const char* machine_name(Presence presence) {
    constexpr std::array names{"on", "off", "absent"};
    return names[static_cast<std::size_t>(presence)];
}

const char* machine_name(SightVerdict verdict) {
    constexpr std::array names{"too_far", "outside_cone", "covered", "seen"};
    return names[static_cast<std::size_t>(verdict)];
}

const char* machine_name(ObjectAction action) {
    constexpr std::array names{"switch_on", "switch_off", "toggle", "start", "stop", "add", "remove", "move"};
    return names[static_cast<std::size_t>(action)];
}

std::string zone_id(const Scene& scene, int group, int number) {
    for (const Zone& zone : scene.hazard.zones)
        if (zone.group == group && number-- == 0) return zone.id;
    return {};
}

std::string address_text(Address address) {
    return fmt::format("0x{:06X}", address);
}

Phrase address_words(const Scene& scene, Address address) {
    if (address == no_address) return {"no zones", {}};
    const auto [group, a, b] = decode_address(address);
    const auto named = [](int number, const std::string& id) {
        return id.empty() ? std::to_string(number) : fmt::format("{} ({})", number, id);
    };
    const std::vector<MapGroup>& groups = scene.hazard.groups;
    const std::vector values{named(group, group < static_cast<int>(groups.size()) ? groups[group].id : ""),
                             named(a, zone_id(scene, group, a)), named(b, zone_id(scene, group, b))};
    if (a == b) return {"group {0}, inside zone {1}", values};
    if (b == outside_zones) return {"group {0}, outside all zones, nearest to {1}", values};
    return {"group {0}, between zones {1} and {2}", values};
}

Phrase sight_words(const Scene& scene, const SightTest& look) {
    const Sight& sight = scene.movers[look.watcher].hazard.sights[look.sight];
    const std::string& target = scene.movers[look.target].id;
    const Sighting& sighting = look.sighting;
    if (sighting.verdict == SightVerdict::too_far) {
        const auto [distance, range] = contrast_text(sighting.distance, sight.range, 1);
        return {"{0} is too far: {1} m > {2} m", {target, distance, range}};
    }
    if (sighting.verdict == SightVerdict::outside_cone) {
        const auto [angle, half] = contrast_text(sighting.angle, sight.angle / 2, 0);
        return {"{0} is outside the cone: {1}° > {2}°", {target, angle, half}};
    }
    if (sighting.cover)
        return {"{0} is behind {1}",
                {target, part_name(scene, {sighting.cover->collider, sighting.cover->triangle})}};
    return {"{0} is seen at {1} m", {target, fmt::format("{:.1f}", sighting.distance)}};
}

} // namespace pushback
