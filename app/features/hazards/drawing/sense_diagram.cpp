#include "app/features/hazards/drawing/hazard_drawings.hpp"
#include "app/text/language.hpp"
#include "core/analysis/words/event_words.hpp"
#include "core/analysis/words/hazard_words.hpp"
#include "core/simulation/hazards/hazard_plan.hpp"
#include "core/simulation/hazards/senses.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

/// The cone's level slice through the eye: in outline at its full range, and filled as far as cover allows.
void draw_cone(const DiagramInput& input, std::size_t mover, const Sight& sight, const Color& color,
               Diagram& diagram) {
    const Pose pose = facing_pose(input.frame(), mover);
    const Vec3 eye = pose.to_world(sight.eye);
    const Filter filter = sight_filter(input.scene().movers[mover]);
    const int rays = static_cast<int>(std::ceil(sight.angle * 2)) + 1;
    Polygon lit{{eye}, color.faded(0.16F)};
    Line rim{{}, {color.faded(0.7F), 1, 4}, true};
    if (sight.angle < 360) rim.points.push_back(eye);
    for (int ray = 0; ray <= rays; ++ray) {
        const double angle = glm::radians(sight.angle * (static_cast<double>(ray) / rays - 0.5));
        const Vec3 end = eye + pose.rotation * Vec3(std::sin(angle), 0, std::cos(angle)) * sight.range;
        const std::optional<SurfacePoint> cover = query_line(input.simulation.world(), eye, end, filter);
        lit.points.push_back(cover ? cover->point : end);
        if (ray % 6 == 0 || ray == rays) rim.points.push_back(end);
        diagram.cover(lit.points.back());
    }
    diagram.polygons.push_back(std::move(lit));
    diagram.lines.push_back(std::move(rim));
    diagram.point(eye, color, Mark::ring, 7);
}

void draw_look(const DiagramInput& input, const SightTest& look, bool explained, Diagram& diagram) {
    const Palette& palette = input.palette;
    const Sighting& sighting = look.sighting;
    const Vec3 eye = facing_pose(input.frame(), look.watcher)
                         .to_world(input.scene().movers[look.watcher].hazard.sights[look.sight].eye);
    const Vec3 target = input.frame().movers[look.target].state.position;
    const std::string words = tr(sight_words(input.scene(), look));
    if (sighting.verdict == SightVerdict::seen) {
        diagram.arrow(eye, target, {palette.fault, 2}, words).priority = 4;
    } else if (sighting.cover) {
        diagram.line(eye, sighting.cover->point, {palette.yellow, 1.5});
        diagram.line(sighting.cover->point, target, {palette.muted, 1, 3});
        diagram.point(sighting.cover->point, palette.yellow, Mark::cross, 10);
        diagram.label(sighting.cover->point, words, palette.yellow, 3);
    } else if (explained) {
        diagram.line(eye, target, {palette.muted.faded(0.6F), 1, 3});
        diagram.label((eye + target) / 2.0, words, palette.muted, 1);
    }
}

void draw_swing(const DiagramInput& input, const Swing& swing, Diagram& diagram) {
    const Attack& attack = input.scene().movers[swing.mover].hazard.attacks[swing.attack];
    const Color color = swing.hit ? input.palette.fault : input.palette.purple;
    const Vec3 move = swing.after.position - swing.before.position;
    if (const double length = glm::length(move); length > 1e-6) {
        diagram.ghosts.push_back({attack.shape, swing.before, {color.faded(0.6F), 1, 3}});
        diagram.arrow(swing.before.position, swing.after.position, {color, 1.5});
        if (attack.shape.kind == ShapeKind::sphere) {
            // A sphere's sweep is a capsule.
            const Quat along(Vec3(0, 1, 0), move / length);
            diagram.ghosts.push_back(
                {Shape::make_capsule(attack.shape.radius, length + 2 * attack.shape.radius),
                 {swing.before.position + move / 2.0, along},
                 {color.faded(0.6F), 1},
                 color.faded(0.12F)});
        }
    }
    diagram.ghosts.push_back({attack.shape, swing.after, {color, 2}, color.faded(0.3F)});
    diagram.cover(bounds(attack.shape, swing.after));
    if (!attack.id.empty()) diagram.label(swing.after.position, attack.id, color, 1);
}

/// Where the selected mover's attacks would start, so that they can be placed in any frame.
void draw_idle_attacks(const DiagramInput& input, std::size_t mover, Diagram& diagram) {
    const int frame = input.frame().number;
    for (const Attack& attack : input.scene().movers[mover].hazard.attacks) {
        if (frame >= attack.first && frame <= attack.last) continue;
        const Pose body = facing_pose(input.frame(), mover);
        const Pose pose = attack_pose(attack, body, attack.first);
        const Color color = input.palette.purple;
        diagram.ghosts.push_back({attack.shape, pose, {color, 1, 3}});
        diagram.line(pose.position, attack_pose(attack, body, attack.last).position, {color, 1, 3});
        diagram.label(pose.position,
                      tr(Phrase{"attacks in frames {0} to {1}",
                                {std::to_string(attack.first), std::to_string(attack.last)}}),
                      color);
    }
}

} // namespace

void draw_sights(const DiagramInput& input, Diagram& diagram) {
    constexpr std::size_t most_explained = 3;
    const Scene& scene = input.scene();
    const HazardFrame& frame = input.frame().hazard;
    const auto listed = [&](std::size_t mover) {
        return std::ranges::equal_range(frame.looks, static_cast<int>(mover), {}, &SightTest::watcher);
    };
    std::size_t looks = 0;
    for (std::size_t mover = 0; mover < frame.movers.size(); ++mover) {
        const std::vector<Sight>& sights = scene.movers[mover].hazard.sights;
        for (std::size_t index = 0; index < sights.size(); ++index) {
            const bool alert = std::ranges::any_of(listed(mover), [&](const SightTest& look) {
                return std::cmp_equal(look.sight, index) && look.sighting.verdict == SightVerdict::seen;
            });
            draw_cone(input, mover, sights[index], alert ? input.palette.fault : input.palette.yellow,
                      diagram);
        }
        if (looks <= most_explained) looks += every_look(scene, input.frame(), mover).size();
    }
    for (std::size_t mover = 0; mover < frame.movers.size(); ++mover)
        if (looks <= most_explained || input.selected(scene.movers[mover].id))
            for (const SightTest& look : every_look(scene, input.frame(), mover))
                draw_look(input, look, true, diagram);
        else
            for (const SightTest& look : listed(mover))
                draw_look(input, look, false, diagram);
}

void draw_attacks(const DiagramInput& input, Diagram& diagram) {
    for (const Swing& swing : input.frame().hazard.swings)
        draw_swing(input, swing, diagram);
    for (std::size_t mover = 0; mover < input.frame().hazard.movers.size(); ++mover)
        if (input.selected(input.scene().movers[mover].id)) draw_idle_attacks(input, mover, diagram);
    for (const Event& event : input.frame().events) {
        if (event.kind != EventKind::hit) continue;
        diagram.point(event.position, input.palette.fault, Mark::cross, 14);
        diagram.label(event.position, tr(event_sentence(event)), input.palette.fault, 6);
    }
}

} // namespace pushback
