#include "core/analysis/words/probe_reports.hpp"

#include "core/analysis/words/step_words.hpp"
#include "core/scene/fields/fields.hpp"
#include "core/scene/parts/mesh_parts.hpp"
#include "core/world/attribute_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {

namespace {

std::string found_name(const Scene& scene, const SurfacePoint& found) {
    return part_name(scene, {found.collider, found.triangle});
}

/// The attributes of what a query found, as the scene names them.
std::vector<std::string> surface_attributes(const Scene& scene, const SurfacePoint& found) {
    if (found.collider >= scene.objects.size()) return {};
    std::vector<std::string> names = scene.objects[found.collider].attributes;
    std::erase(names, "skip"); // it was found, so it has been switched on
    if ((found.surface.attributes & attribute::dynamic) != 0 && std::ranges::count(names, "dynamic") == 0)
        names.emplace_back("dynamic");
    return names;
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

void write_surface_members(JsonWriter& json, const Scene& scene, const SurfacePoint& found) {
    json.member("shape", machine_name(found.kind));
    json.member("point", found.point).member("vector", found.vector).member("normal", found.normal);
    json.key("attributes").begin_array();
    for (const std::string& name : surface_attributes(scene, found))
        json.value(name);
    json.end_array();
    json.member("bits", static_cast<unsigned>(fixed_bits(found.surface.attributes)));
    json.member("group", found.surface.group).member("sound", found.surface.sound);
    if (found.triangle >= 0) json.member("triangle", found.triangle);
    if (const std::string part = mesh_part_name(scene, {found.collider, found.triangle}); !part.empty())
        json.member("part", part);
}

/// The ids under one key, and all that is known of each under "contacts".
void write_surface_list(JsonWriter& json, const Scene& scene, const char* key, const ProbeAnswer& answer) {
    json.key(key).begin_array();
    for (const SurfacePoint& found : answer.hits)
        json.value(collider_name(scene, found.collider));
    json.end_array().key("contacts").begin_array();
    for (const SurfacePoint& found : answer.hits) {
        json.begin_object().member("id", collider_name(scene, found.collider));
        write_surface_members(json, scene, found);
        json.end_object();
    }
    json.end_array();
}

template <class T>
void write_or_null(JsonWriter& json, const char* key, const std::optional<T>& value) {
    value ? json.member(key, *value) : json.key(key).null();
}

void write_line_answer(JsonWriter& json, const Scene& scene, const ProbeAnswer& answer) {
    if (answer.hits.empty()) {
        json.key("hit").null().key("point").null();
        return;
    }
    json.member("hit", collider_name(scene, answer.hits.front().collider));
    write_surface_members(json, scene, answer.hits.front());
    if (answer.triangle) json.member("u", answer.triangle->u).member("v", answer.triangle->v);
}

/// "floor" and "ceiling" hold just an id and a height; the rest is beside them.
void write_level_side(JsonWriter& json, const Scene& scene, const std::string& key,
                      const std::optional<SurfacePoint>& found) {
    if (!found) {
        json.key(key).null();
        return;
    }
    json.key(key).begin_object().member("id", collider_name(scene, found->collider));
    json.member("y", found->point.y).end_object();
    json.key(key + "_contact").begin_object();
    write_surface_members(json, scene, *found);
    json.end_object();
}

} // namespace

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

void write_probe_answer(JsonWriter& json, const Scene& scene, const Probe& probe, const ProbeAnswer& answer) {
    switch (probe.kind) {
    case ProbeKind::near_walls:
        write_or_null(json, "reaction", answer.reaction);
        write_surface_list(json, scene, "walls", answer);
        break;
    case ProbeKind::line:
        write_line_answer(json, scene, answer);
        break;
    case ProbeKind::level:
        write_level_side(json, scene, "floor", answer.floor);
        write_level_side(json, scene, "ceiling", answer.ceiling);
        break;
    case ProbeKind::shot:
        json.member("ricochets", answer.hits.size() - (answer.stopped ? 1 : 0)).member("end", answer.to);
        json.key("stopped_by")
            .name_or_null(answer.stopped ? collider_name(scene, answer.hits.back().collider) : "");
        write_surface_list(json, scene, "hits", answer);
        break;
    case ProbeKind::distance:
        json.member("distance", answer.distance).member("normal", answer.normal);
        json.member("on_a", answer.from).member("on_b", answer.to);
        write_or_null(json, "touch", answer.touch);
        break;
    case ProbeKind::culling:
        json.member("candidates", answer.candidates).member("tests", answer.tests);
        break;
    case ProbeKind::route:
        json.key("route").begin_array();
        for (const int zone : answer.route)
            json.value(scene.hazard.zones[zone].id);
        json.end_array().member("length", answer.distance);
        break;
    }
}

} // namespace pushback
