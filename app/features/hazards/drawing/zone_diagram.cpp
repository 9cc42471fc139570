#include "app/features/footprint.hpp"
#include "app/features/hazards/drawing/hazard_drawings.hpp"
#include "app/text/language.hpp"
#include "core/analysis/words/hazard_words.hpp"
#include "pushback/zones.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace pushback {
namespace {

Color group_color(const Palette& palette, int group) {
    return palette.series(static_cast<std::size_t>(group) + 1);
}

void draw_zone(const DiagramInput& input, const Zone& zone, int number, bool occupied, Diagram& diagram) {
    const Color color = group_color(input.palette, zone.group);
    Aabb box = zone_bounds(zone);
    diagram.cover(Aabb{box.min, {box.max.x, box.min.y, box.max.z}});
    if (input.selected(zone.id)) diagram.wire_box(box, {input.palette.selection.faded(0.5F), 1, 4});
    // Drawn a little small, so that the outlines of zones that touch can be told apart.
    const double inset = std::min({0.08, zone.width / 8, zone.depth / 8});
    box.min += Vec3(inset, 0, inset);
    box.max -= Vec3(inset, 0, inset);
    diagram.polygons.push_back(
        {footprint_at(box, box.min.y), color.faded(occupied ? 0.1F : 0.03F),
         item_stroke(input, zone.id, color.faded(occupied ? 1 : 0.6F), occupied ? 0 : 6)});
    const bool picked = input.selected(zone.id) || input.hovered == zone.id;
    const Phrase full{"{0}: zone {1} of group {2}",
                      {zone.id, std::to_string(number), std::to_string(zone.group)}};
    Label& name = diagram.label(zone.position, picked ? tr(full) : zone.id, color, picked ? 4 : -2);
    name.size = 11;
}

void draw_zone_joins(const DiagramInput& input, Diagram& diagram) {
    const std::vector<Zone>& zones = input.scene().hazard.zones;
    std::unordered_map<std::string_view, const Zone*> by_id;
    for (const Zone& zone : zones)
        if (!zone.hidden) by_id.emplace(zone.id, &zone);
    for (const Zone& zone : zones) {
        if (zone.hidden) continue;
        for (const std::string& id : zone.neighbours)
            if (by_id.contains(id))
                diagram.line(zone.position, by_id[id]->position,
                             {group_color(input.palette, zone.group).faded(0.6F), 1});
        for (const std::string& id : zone.links) {
            if (!by_id.contains(id)) continue;
            diagram.line(zone.position, by_id[id]->position, {input.palette.text.faded(0.8F), 2, 3});
            const Vec3 middle = (zone.position + by_id[id]->position) / 2.0;
            diagram.point(middle, input.palette.text, Mark::square, 7);
            if (input.selected(zone.id) || input.selected(id))
                diagram.label(middle, tr("link"), input.palette.text);
        }
    }
}

/// Of the mover that the picture is about.
void note_address(const DiagramInput& input, Diagram& diagram) {
    const std::vector<Bearing>& bearings = input.frame().hazard.movers;
    if (input.mover >= bearings.size() || bearings[input.mover].address == no_address) return;
    const Scene& scene = input.scene();
    const Address address = bearings[input.mover].address;
    const Phrase text{
        "{0} at {1}: {2}",
        {scene.movers[input.mover].id, address_text(address), tr(address_words(scene, address))}};
    diagram.note(tr(text), group_color(input.palette, decode_address(address).group), Corner::bottom_right)
        .main_only = true;
}

} // namespace

void draw_zones(const DiagramInput& input, Diagram& diagram) {
    const std::vector<Zone>& zones = input.scene().hazard.zones;
    if (zones.empty()) return;
    std::vector<bool> occupied(zones.size());
    for (const Bearing& bearing : input.frame().hazard.movers)
        if (ZoneFix{bearing.address, bearing.zone}.inside()) occupied[bearing.zone] = true;
    std::map<int, int> counts;
    for (std::size_t index = 0; index < zones.size(); ++index) {
        const int number = counts[zones[index].group]++;
        if (!zones[index].hidden) draw_zone(input, zones[index], number, occupied[index], diagram);
    }
    draw_zone_joins(input, diagram);
    note_address(input, diagram);
}

} // namespace pushback
