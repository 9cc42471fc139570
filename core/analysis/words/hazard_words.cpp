#include "core/analysis/words/hazard_words.hpp"

#include "core/analysis/words/step_words.hpp"
#include "pushback/zones.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

std::string found_name(const Scene& scene, const SurfacePoint& found) {
    return part_name(scene, {found.collider, found.triangle});
}

void add_surface_words(const Scene& scene, const SurfacePoint& found, std::vector<Phrase>& lines) {
    std::string names;
    for (const std::string& name : surface_attributes(scene, found))
        names += (names.empty() ? "" : ", ") + name;
    if (!names.empty()) lines.push_back({"{0} has {1}", {found_name(scene, found), names}});
    if (found.surface.sound != 0)
        lines.push_back(
            {"{0} has sound {1}", {found_name(scene, found), std::to_string(found.surface.sound)}});
}

std::vector<Phrase> near_walls_words(const Scene& scene, const Probe& probe, const ProbeAnswer& answer) {
    if (answer.hits.empty()) return {{"No wall within {0} m", {metres_text(probe.radius)}}};
    std::vector<Phrase> lines;
    if (!answer.reaction)
        lines.push_back({"No room to keep {0} m off both walls", {metres_text(probe.keep_off)}});
    else if (*answer.reaction == Vec3(0))
        lines.push_back({"No reaction needed", {}});
    else
        lines.push_back({"Reaction {0}", {vector_text(*answer.reaction)}});
    for (const SurfacePoint& wall : answer.hits) {
        lines.push_back(
            {"{0} is {1} m away", {found_name(scene, wall), metres_text(glm::length(wall.vector))}});
        add_surface_words(scene, wall, lines);
    }
    return lines;
}

std::vector<Phrase> line_probe_words(const Scene& scene, const ProbeAnswer& answer) {
    if (answer.hits.empty()) return {{"Nothing on the line", {}}};
    const SurfacePoint& hit = answer.hits.front();
    std::vector<Phrase> lines{
        {"Hits {0} after {1} m", {found_name(scene, hit), metres_text(glm::length(hit.vector))}},
        {"At {0}", {vector_text(hit.point)}}};
    if (answer.triangle)
        lines.push_back(
            {"u = {0}, v = {1} in its triangle",
             {fmt::format("{:.3f}", answer.triangle->u), fmt::format("{:.3f}", answer.triangle->v)}});
    add_surface_words(scene, hit, lines);
    return lines;
}

std::vector<Phrase> level_probe_words(const Scene& scene, const ProbeAnswer& answer) {
    const auto values = [&](const SurfacePoint& found) {
        return std::vector{found_name(scene, found), metres_text(found.point.y)};
    };
    std::vector<Phrase> lines{answer.floor ? Phrase{"Floor {0} at y = {1}", values(*answer.floor)}
                                           : Phrase{"No floor", {}},
                              answer.ceiling ? Phrase{"Ceiling {0} at y = {1}", values(*answer.ceiling)}
                                             : Phrase{"No ceiling", {}}};
    for (const auto& found : {answer.floor, answer.ceiling})
        if (found) add_surface_words(scene, *found, lines);
    return lines;
}

std::vector<Phrase> shot_probe_words(const Scene& scene, const ProbeAnswer& answer) {
    std::vector<Phrase> lines;
    for (std::size_t i = 0; i + (answer.stopped ? 1 : 0) < answer.hits.size(); ++i)
        lines.push_back({"Ricochet {0} off {1}", {std::to_string(i + 1), found_name(scene, answer.hits[i])}});
    lines.push_back(answer.stopped ? Phrase{"Stops in {0}", {found_name(scene, answer.hits.back())}}
                                   : Phrase{"Runs out of range at {0}", {vector_text(answer.to)}});
    return lines;
}

std::vector<Phrase> distance_probe_words(const Probe& probe, const ProbeAnswer& answer) {
    const std::vector values{probe.a, probe.b, metres_text(std::abs(answer.distance))};
    std::vector<Phrase> lines{answer.distance < 0 ? Phrase{"{0} is {2} m inside {1}", values}
                                                  : Phrase{"{0} is {2} m from {1}", values}};
    if (answer.touch)
        lines.push_back({"Its move first touches at t = {0}", {fmt::format("{:.3f}", *answer.touch)}});
    else if (probe.move != Vec3(0))
        lines.push_back({"Its move touches nothing", {}});
    return lines;
}

std::vector<Phrase> route_probe_words(const Scene& scene, const ProbeAnswer& answer) {
    if (answer.route.empty()) return {{"No route", {}}};
    std::string chain;
    for (const int zone : answer.route)
        chain += (chain.empty() ? "" : " > ") + scene.hazard.zones[zone].id;
    return {{"Route of {0} m", {fmt::format("{:.1f}", answer.distance)}}, {"Through {0}", {chain}}};
}

} // namespace

const char* machine_name(Role role) {
    constexpr std::array names{"none", "player", "enemy", "bullet", "missile", "sight", "debris", "drone"};
    return names[static_cast<std::size_t>(role)];
}

const char* machine_name(ShapeKind kind) {
    constexpr std::array names{"wall", "floor", "sphere", "capsule", "box", "hull", "mesh"};
    return names[static_cast<std::size_t>(kind)];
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

std::vector<std::string> surface_attributes(const Scene& scene, const SurfacePoint& found) {
    if (found.collider >= scene.objects.size()) return {};
    std::vector<std::string> names = scene.objects[found.collider].attributes;
    std::erase(names, "skip"); // it was found, so it has been switched on
    if ((found.surface.attributes & attribute::dynamic) != 0 && std::ranges::count(names, "dynamic") == 0)
        names.emplace_back("dynamic");
    return names;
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
    if (sighting.cover) return {"{0} is behind {1}", {target, found_name(scene, *sighting.cover)}};
    return {"{0} is seen at {1} m", {target, fmt::format("{:.1f}", sighting.distance)}};
}

std::vector<Phrase> probe_words(const Scene& scene, const Probe& probe, const ProbeAnswer& answer) {
    switch (probe.kind) {
    case ProbeKind::near_walls:
        return near_walls_words(scene, probe, answer);
    case ProbeKind::line:
        return line_probe_words(scene, answer);
    case ProbeKind::level:
        return level_probe_words(scene, answer);
    case ProbeKind::shot:
        return shot_probe_words(scene, answer);
    case ProbeKind::distance:
        return distance_probe_words(probe, answer);
    case ProbeKind::route:
        return route_probe_words(scene, answer);
    case ProbeKind::culling:
        break;
    }
    return {{"Candidates: {0}, cheap tests: {1}",
             {std::to_string(answer.candidates), std::to_string(answer.tests)}}};
}

} // namespace pushback
