// Placing, picking and dragging each kind of probe.

#include "app/editor/commands/icons.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/picking.hpp"
#include "app/features/hazards/hazard_editing.hpp"

#include <algorithm>

namespace pushback {

namespace {

/// Probes are put this far above the click, so that they do not lie in the floor.
constexpr double probe_height = 1;

Placeable probe_placeable(const char* id, const char* label, const char* glyph, const char* help,
                          ProbeKind kind) {
    const bool two_ends = kind == ProbeKind::line || kind == ProbeKind::shot || kind == ProbeKind::route;
    const auto place = [=](Scene& scene, const Placement& where) {
        const ItemRef item = add_item(scene, "probes", id);
        Probe& probe = scene.hazard.probes[item.index];
        const Vec3 up(0, kind == ProbeKind::route ? 0 : probe_height, 0);
        const Vec3 span = where.to == where.at ? Vec3(3, 0, 0) : where.to - where.at;
        probe.kind = kind;
        (two_ends ? probe.from : probe.position) = tidy(where.at + up);
        if (two_ends) probe.to = tidy(probe.from + span);
        // A shot is aimed with the second click, and flies on far enough to ricochet.
        if (kind == ProbeKind::shot && glm::length(span) < 15)
            probe.to = tidy(probe.from + span * std::ceil(15 / glm::length(span)));
        return std::vector{item};
    };
    return {id,
            label,
            "Probes",
            glyph,
            help,
            place,
            two_ends ? Placeable::Gesture::two_clicks : Placeable::Gesture::click};
}

/// A probe is picked by what is drawn for it.
std::vector<PickShape> probe_pick_shapes(const Editor& editor, const ItemRef& item) {
    const Probe& probe = editor.scene().hazard.probes[item.index];
    const std::vector<ProbeAnswer>& answers = editor.playback.simulation().frame().hazard.probes;
    const ProbeAnswer answer = item.index < answers.size() ? answers[item.index] : ProbeAnswer{};
    switch (probe.kind) {
    case ProbeKind::line:
        return {pick_rod(probe.from, probe.to)};
    case ProbeKind::shot:
        return {pick_rod(
            probe.from, answer.hits.empty() || !probe.parent.empty() ? probe.to : answer.hits.front().point)};
    case ProbeKind::route:
        return {pick_rod(probe.from, probe.from), pick_rod(probe.to, probe.to)};
    case ProbeKind::distance:
        return {pick_rod(answer.from, answer.to)};
    default:
        return {pick_rod(probe.position, probe.position)};
    }
}

void add_probe_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles) {
    const Probe& probe = editor.scene().hazard.probes[item.index];
    const auto length = [&](const char* name, double Probe::* member, const Vec3& axis) {
        const auto drag = [index = item.index, member, axis](Scene& scene, const Vec3& to) {
            Probe& edited = scene.hazard.probes[index];
            edited.*member = std::max(tidy(glm::dot(to - edited.position, axis)), 0.01);
        };
        handles.push_back({name, probe.position + axis * (probe.*member), drag, Handle::Path::axis, axis});
    };
    if (probe.kind == ProbeKind::near_walls || probe.kind == ProbeKind::culling)
        length("Radius", &Probe::radius, {-1, 0, 0});
    if (probe.kind == ProbeKind::near_walls) length("Keep off", &Probe::keep_off, {0, 0, -1});
}

} // namespace

void add_probe_editing(Registry& registry) {
    registry.behaviours.push_back({"probes", icon::target, probe_pick_shapes, add_probe_handles, {}});
    registry.placeables.insert(
        registry.placeables.end(),
        {probe_placeable("near-walls", "Near-walls probe", icon::target,
                         "The two nearest walls, and the reaction that keeps a point off both",
                         ProbeKind::near_walls),
         probe_placeable("line", "Line probe", "\uf178",
                         "Click both ends to find the first thing between them", ProbeKind::line),
         probe_placeable("level", "Level probe", "\uf07d", "The floor below and the ceiling above a point",
                         ProbeKind::level),
         probe_placeable("shot", "Shot probe", icon::bolt, "Click the muzzle, then aim, to see the ricochets",
                         ProbeKind::shot),
         probe_placeable("culling", "Culling probe", icon::grid,
                         "The broad phase's cells, candidates and counts around a point", ProbeKind::culling),
         probe_placeable("route", "Route probe", "\uf277", "Click in two zones to see the way between them",
                         ProbeKind::route)});
}

} // namespace pushback
