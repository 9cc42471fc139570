// The hazard world's part of a frame's JSON.
#include "core/analysis/json/frame_json.hpp"
#include "core/analysis/words/hazard_words.hpp"
#include "core/world/attribute_names.hpp"
#include "pushback/zones.hpp"

namespace pushback {
namespace {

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

void write_trap_visits(JsonWriter& json, const Scene& scene, const HazardFrame& frame) {
    json.key("traps").begin_array();
    auto visit = frame.visits.begin();
    for (int trap = 0; trap < static_cast<int>(scene.hazard.traps.size()); ++trap) {
        json.begin_object().member("id", scene.hazard.traps[trap].id).key("inside").begin_array();
        for (; visit != frame.visits.end() && visit->trap == trap; ++visit)
            json.value(scene.movers[visit->mover].id);
        json.end_array().end_object();
    }
    json.end_array();
}

void write_mover_address(JsonWriter& json, const Scene& scene, Address address) {
    const auto [group, a, b] = decode_address(address);
    json.member("address", address).member("group", group);
    json.key("zone").name_or_null(a == b ? zone_id(scene, group, a) : "");
    if (b == outside_zones)
        json.member("nearest_zone", zone_id(scene, group, a));
    else if (a != b)
        json.key("between")
            .begin_array()
            .value(zone_id(scene, group, a))
            .value(zone_id(scene, group, b))
            .end_array();
}

void write_mover_looks(JsonWriter& json, const Scene& scene, const HazardFrame& frame, int mover) {
    std::vector<bool> seen(scene.movers.size());
    json.key("looks").begin_array();
    for (const SightTest& look : frame.looks) {
        if (look.watcher != mover) continue;
        const Sighting& sighting = look.sighting;
        if (sighting.verdict == SightVerdict::seen) seen[look.target] = true;
        json.begin_object().member("at", scene.movers[look.target].id);
        json.member("verdict", machine_name(sighting.verdict));
        json.member("distance", sighting.distance).member("angle", sighting.angle);
        if (sighting.cover) json.member("cover", collider_name(scene, sighting.cover->collider));
        json.end_object();
    }
    json.end_array().key("sees").begin_array();
    for (std::size_t target = 0; target < seen.size(); ++target)
        if (seen[target]) json.value(scene.movers[target].id);
    json.end_array();
}

void write_sound_of(JsonWriter& json, const Scene& scene, const char* key, ColliderId touched) {
    if (touched < scene.objects.size() && scene.objects[touched].hazard.sound != 0)
        json.member(key, scene.objects[touched].hazard.sound);
}

} // namespace

void write_hazard_json(JsonWriter& json, const Scene& scene, const Frame& frame) {
    json.key("probes").begin_array();
    for (std::size_t index = 0; index < frame.hazard.probes.size(); ++index) {
        json.begin_object().member("id", scene.hazard.probes[index].id);
        write_probe_answer(json, scene, scene.hazard.probes[index], frame.hazard.probes[index]);
        json.end_object();
    }
    json.end_array();
    if (!scene.hazard.traps.empty()) write_trap_visits(json, scene, frame.hazard);
    if (frame.hazard.objects.empty()) return;
    json.key("switched").begin_array();
    for (const DynamicObject& object : frame.hazard.objects)
        json.begin_object()
            .member("id", scene.objects[object.object].id)
            .member("state", machine_name(object.presence))
            .end_object();
    json.end_array();
}

void write_hazard_mover_json(JsonWriter& json, const Scene& scene, const Frame& frame, std::size_t mover) {
    if (frame.movers[mover].state.ground != Ground::air)
        write_sound_of(json, scene, "ground_sound", frame.movers[mover].state.support.collider);
    write_sound_of(json, scene, "blocker_sound", frame.movers[mover].result.blocker.collider);
    if (mover >= frame.hazard.movers.size()) return;
    const Bearing& bearing = frame.hazard.movers[mover];
    json.member("facing", bearing.facing);
    if (bearing.address != no_address) write_mover_address(json, scene, bearing.address);
    if (!scene.movers[mover].hazard.sights.empty())
        write_mover_looks(json, scene, frame.hazard, static_cast<int>(mover));
}

// `equals` and `event` cover the hazard world, so it has no keys of its own to judge.
} // namespace pushback
