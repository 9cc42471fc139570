// The hazard world's part of a frame's JSON.
#include "core/analysis/json/frame_json.hpp"
#include "core/analysis/words/hazard_words.hpp"
#include "core/analysis/words/probe_reports.hpp"
#include "core/simulation/hazards/senses.hpp"
#include "pushback/zones.hpp"

namespace pushback {
namespace {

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

void write_mover_looks(JsonWriter& json, const Scene& scene, const Frame& frame, std::size_t mover) {
    std::vector<bool> seen(scene.movers.size());
    json.key("looks").begin_array();
    for (const SightTest& look : every_look(scene, frame, mover)) {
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
    if (!scene.movers[mover].hazard.sights.empty()) write_mover_looks(json, scene, frame, mover);
}

} // namespace pushback
