#include "app/features/jump_arc/jump_arc_view.hpp"

#include "app/text/language.hpp"
#include "core/analysis/words/step_words.hpp"

#include <algorithm>

namespace pushback {
namespace {

void add_arc(const JumpArc& arc, const Phrase& words, const Stroke& stroke, Diagram& diagram) {
    const Flight& flight = arc.flight;
    const auto take_off = static_cast<std::size_t>(flight.presses.jump - flight.first_frame);
    diagram.lines.push_back({flight.feet, stroke});
    if (take_off < flight.feet.size()) diagram.point(flight.feet[take_off], stroke.color, Mark::dot, 6);
    diagram.point(arc.end, stroke.color, Mark::ring, 7);

    diagram.label(arc.apex, tr(words), stroke.color, 7);
}

Phrase verdict_words(const JumpTarget& target, const std::string& name) {
    if (target.flight) {
        const Presses& presses = target.flight->presses;
        if (presses.jump == Presses::never && !presses.runs) return {"{0}: in reach, with no jump", {name}};
        return presses.runs ? Phrase{"{0}: in reach, running", {name}}
                            : Phrase{"{0}: in reach, walking", {name}};
    }
    const std::string high = two_decimals(target.too_high);
    const std::string distance = two_decimals(target.too_far);
    if (target.too_high > 0 && target.too_far > 0)
        return {"{0}: {1} m too high, {2} m too far", {name, high, distance}};
    if (target.too_high > 0) return {"{0}: {1} m too high", {name, high}};
    if (target.too_far > 0) return {"{0}: {1} m too far", {name, distance}};
    return {"{0}: out of reach", {name}};
}

void add_target(const Scene& scene, const JumpTarget& target, Diagram& diagram) {
    const Color color = target.flight ? diagram.palette.result : diagram.palette.fault;
    std::string text = tr(verdict_words(target, collider_name(scene, target.collider)));
    if (!target.flight && target.obstacle != no_collider)
        text += "\n" + tr(Phrase{"{0} is in the way", {collider_name(scene, target.obstacle)}});
    diagram.point(target.place, color, target.flight ? Mark::dot : Mark::cross, 11);
    diagram.label(target.place, text, color, 8);
    const Vec3 within_reach = target.place - target.way * target.too_far - Vec3(0, target.too_high, 0);
    if (within_reach != target.place) diagram.arrow(target.place, within_reach, {color, 1.5});
}

} // namespace

void add_jump_arc_diagram(const JumpArcView::Measured& measured, Diagram& diagram) {
    const JumpReach& reach = measured.reach;
    const Palette& palette = diagram.palette;
    diagram.line(reach.ends[0], reach.ends[1], {palette.selection, 3});
    diagram.point(reach.edge.point, palette.selection, Mark::square, 7);
    if (!reach.walking || !reach.running) {
        const std::string& name = measured.scene->movers[measured.mover].id;
        diagram.label(reach.edge.point, tr(Phrase{"{0} cannot stand at this edge", {name}}), palette.fault,
                      8);
        return;
    }
    Polygon region{
        {reach.edge.point, reach.ends[0]}, palette.blue.faded(0.1F), {palette.blue.faded(0.7F), 1, 3}};
    region.points.insert(region.points.end(), reach.region.begin(), reach.region.end());
    region.points.push_back(reach.ends[1]);
    diagram.polygons.push_back(std::move(region));

    const double height = std::max(reach.walking->height, reach.running->height);
    const Vec3 top = reach.edge.point + Vec3(0, height, 0);
    diagram.arrow(reach.edge.point, top, {palette.y, 1.5});
    diagram.label(top, tr(Phrase{"{0} m up", {two_decimals(height)}}), palette.y, 7);
    add_arc(*reach.walking, {"walking: {0} m", {two_decimals(reach.walking->length)}}, {palette.y, 2, 6},
            diagram);
    add_arc(*reach.running, {"running: {0} m", {two_decimals(reach.running->length)}}, {palette.y, 2},
            diagram);
    for (const JumpTarget& target : reach.targets)
        add_target(*measured.scene, target, diagram);
}

} // namespace pushback
