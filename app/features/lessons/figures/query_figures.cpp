// Grid cells, sight cones and group masks.
#include "app/features/lessons/figures/figure_draft.hpp"
#include "app/text/language.hpp"
#include "core/simulation/hazards/probe_answers.hpp"
#include "core/simulation/hazards/senses.hpp"
#include "core/world/world_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace pushback {
namespace {

constexpr std::size_t most_figure_cells = 9;
constexpr std::size_t most_listed_in_cell = 5;

Filter figure_probe_filter(const FigureDraft& figure, std::size_t probe) {
    return HazardPlan::make(figure.input.scene())->probes.at(probe).filter;
}

/// The grid's own list for a cell, which it also names in the picture.
std::string cell_list_text(FigureDraft& figure, const Aabb& cell) {
    const World& world = figure.input.simulation.world();
    const Vec3 middle = (cell.min + cell.max) / 2.0;
    std::vector<ColliderId> listed;
    world.data().fixed->grid.query(FloatBox(Aabb{middle, middle}), listed, nullptr);
    std::string text;
    for (const ColliderId id : std::span(listed).first(std::min(listed.size(), most_listed_in_cell))) {
        const std::string name = collider_name(figure.input.scene(), id);
        text += (text.empty() ? "" : ", ") + name;
        if (std::ranges::count(figure.diagram.labels, name, &Label::text) == 0)
            figure.diagram.label(world.collider(id).pose.position, name, figure.palette.yellow, 6);
    }
    if (listed.size() > most_listed_in_cell) text += fmt::format(" +{}", listed.size() - most_listed_in_cell);
    return text.empty() ? tr("empty") : text;
}

/// A row of boxes on the ground, with bit 0 on the right.
void draw_bit_row(FigureDraft& figure, const Vec3& left, std::uint32_t bits, int count, const char* name,
                  const Color& color) {
    constexpr double side = 0.6; // metres
    for (int i = 0; i < count; ++i) {
        const bool on = (bits >> (count - 1 - i) & 1U) != 0;
        const Vec3 at = left + Vec3(side * i, 0, 0);
        figure.diagram.polygons.push_back(
            {{at, at + Vec3(side, 0, 0), at + Vec3(side, 0, side), at + Vec3(0, 0, side)},
             color.faded(on ? 0.55F : 0.05F),
             {color, 1.5}});
        figure.caption(at + Vec3(side, 0, side) / 2.0, on ? "1" : "0", figure.palette.text, true);
    }
    figure.caption(left + Vec3(side * count + 1.2, 0, side / 2), name, color, true);
}

} // namespace

void draw_cells_figure(FigureDraft& figure) {
    const std::size_t index = figure.index_in("probes", 0);
    const Probe& probe = figure.input.scene().hazard.probes[index];
    figure.require(probe.kind == ProbeKind::culling);
    const World& world = figure.input.simulation.world();
    const Vec3& point = figure.input.frame().hazard.probes.at(index).from;
    const Aabb region = culling_region(probe, point);
    const CullingReport report = world.explain_culling(region, figure_probe_filter(figure, index));
    figure.hold(region);
    figure.diagram.labels.clear();
    if (world.culling().method == Culling::grid) {
        const double size = world.culling().cell_size;
        const auto number = [&](const Aabb& cell) {
            return fmt::format("({}, {})", std::llround(cell.min.x / size), std::llround(cell.min.z / size));
        };
        // A point on a border also opens the cell before its own.
        if (const std::vector<Aabb> own = world.explain_culling({point, point}).cells; !own.empty()) {
            const Aabb& cell = own.back();
            figure.sum("floor(x / size) = floor({0} / {1}) = {2}", point.x, size, cell.min.x / size);
            figure.sum("floor(z / size) = floor({0} / {1}) = {2}", point.z, size, cell.min.z / size);
            figure.sum("P is in cell {0}. The square opens:", number(cell));
            figure.diagram.wire_box(cell, {figure.palette.xz, 3});
        }
        for (const Aabb& cell :
             std::span(report.cells).first(std::min(report.cells.size(), most_figure_cells))) {
            figure.sum("{0}: {1}", number(cell), cell_list_text(figure, cell));
            figure.caption(cell.min + Vec3(0.05, 0, 0.25) * size, number(cell), figure.palette.y);
            figure.hold(cell);
        }
        if (report.cells.size() > most_figure_cells)
            figure.sum("and {0} more cells", std::to_string(report.cells.size() - most_figure_cells));
    }
    figure.sum("cheap tests: {0}", std::to_string(report.tests));
    figure.sum("exact tests: {0} of {1}", std::to_string(report.candidates.size()),
               std::to_string(report.parts));
    figure.sum("exact tests saved = {0} − {1} = {2}", std::to_string(report.parts),
               std::to_string(report.candidates.size()),
               std::to_string(report.parts - report.candidates.size()));
    figure.handle(point, "P", probe.id + ".position");
}

void draw_sight_figure(FigureDraft& figure) {
    const std::size_t watcher = figure.index_in("movers", 0);
    const std::size_t target = figure.index_in("movers", 1);
    const Scene& scene = figure.input.scene();
    const Frame& frame = figure.input.frame();
    const Palette& palette = figure.palette;
    figure.require(watcher != target && !scene.movers[watcher].hazard.sights.empty());
    const std::vector<SightTest> looks = every_look(scene, frame, watcher);
    const auto look = std::ranges::find(looks, static_cast<int>(target), &SightTest::target);
    if (look == looks.end())
        return figure.sum("{0} does not watch for {1}.", scene.movers[watcher].id, scene.movers[target].id);

    const Sight& sight = scene.movers[watcher].hazard.sights.at(static_cast<std::size_t>(look->sight));
    const Sighting& seen = look->sighting;
    const Pose pose = facing_pose(frame, watcher);
    const Vec3 eye = pose.to_world(sight.eye);
    const Vec3 ahead = pose.rotation * Vec3(0, 0, 1);
    const Vec3& point = frame.movers[target].state.position;
    figure.diagram.labels.clear();
    figure.handle(eye, "E", scene.movers[watcher].id + ".position");
    figure.handle(point, "P", scene.movers[target].id + ".position");
    figure.hold(grown({eye, eye}, Vec3(sight.range)));
    figure.sum("distance = |EP| = |{0}| = {1}", point - eye, seen.distance);
    if (seen.verdict == SightVerdict::too_far)
        return figure.sum("{0} > range {1}: too far.", seen.distance, sight.range);
    figure.sum("{0} ≤ range {1}: near enough.", seen.distance, sight.range);

    // The unit vectors are drawn as long as the range, so that the cone's rim is the unit circle.
    const Vec3 towards = seen.distance > 0 ? (point - eye) / seen.distance : ahead;
    const Vec3 foot = eye + ahead * sight.range * seen.cosine;
    const Vec3 limit = eye + ahead * sight.range * seen.least_cosine;
    const Vec3 chord =
        pose.rotation * Vec3(sight.range * std::sqrt(1 - seen.least_cosine * seen.least_cosine), 0, 0);
    figure.diagram.arrow(eye, eye + ahead * sight.range, {palette.y, 2.5}, "f");
    figure.diagram.arrow(eye, eye + towards * sight.range, {palette.xz, 2.5}, "d");
    figure.diagram.line(eye + towards * sight.range, foot, {palette.xz, 1.5, 5});
    figure.diagram.line(limit - chord, limit + chord, {palette.text, 1.5, 5});
    figure.mark(foot, "d · f = " + figure_text(seen.cosine), palette.xz);
    figure.mark(limit + chord,
                fmt::format("cos {}° = {}", figure_text(sight.angle / 2), figure_text(seen.least_cosine)),
                palette.text);
    figure.sum("d = EP / distance = {0}", towards);
    figure.sum("d · f = {0} · {1} = {2}", towards, ahead, seen.cosine);
    figure.sum("cos({0}° / 2) = {1}", sight.angle, seen.least_cosine);
    if (seen.verdict == SightVerdict::outside_cone)
        return figure.sum("{0} < {1}: outside the cone.", seen.cosine, seen.least_cosine);
    figure.sum("{0} ≥ {1}: inside the cone.", seen.cosine, seen.least_cosine);
    if (seen.cover)
        return figure.sum("The line meets {0} first: hidden.", collider_name(scene, seen.cover->collider));
    figure.sum("The line is clear: seen.");
}

void draw_groups_figure(FigureDraft& figure) {
    const std::size_t index = figure.index_in("probes", 0);
    const auto object = static_cast<ColliderId>(figure.index_in("objects", 1));
    const Collider& collider = figure.input.simulation.world().collider(object);
    const Probe& probe = figure.input.scene().hazard.probes[index];
    const ProbeAnswer& answer = figure.input.frame().hazard.probes.at(index);
    const std::uint32_t mask = figure_probe_filter(figure, index).groups;
    const int group = collider.surface.group;
    const std::uint32_t bit = 1U << (group & 31);
    const int count = std::max(4, 32 - std::countl_zero(mask | bit));
    const auto binary = [&](std::uint32_t bits) { return fmt::format("{:0{}b}", bits, count); };
    const std::string name = collider_name(figure.input.scene(), object);
    figure.sum("mask = {0}", binary(mask));
    figure.sum("{0} is in group {1}.", name, std::to_string(group));
    figure.sum("bit = 1 << {0} = {1}", std::to_string(group), binary(bit));
    figure.sum("mask AND bit = {0} & {1} = {2}", binary(mask), binary(bit), binary(mask & bit));
    if (mask == 0) figure.sum("A mask of 0 asks for every group.");
    const bool tested = Filter{.groups = mask}.accepts(collider.shape.kind, {.group = group});
    figure.sum(tested ? "So {0} is tested." : "So {0} is passed over.", name);
    figure.sum("The number is not the bit: {0} & {1} = {2} would be a mistake.", binary(mask),
               binary(static_cast<std::uint32_t>(group)), binary(mask & static_cast<std::uint32_t>(group)));

    const Aabb box = bounds(collider.shape, collider.pose);
    const Palette& palette = figure.palette;
    figure.diagram.solids.at(object).outline = palette.xz;
    figure.hold(box);
    figure.caption(box.min, name, palette.xz);
    const Vec3 left(box.min.x - 0.5, box.min.y, box.max.z + 0.9);
    draw_bit_row(figure, left, mask, count, tr("query's mask"), palette.y);
    draw_bit_row(figure, left + Vec3(0, 0, 0.7), bit, count, tr("group's bit"), palette.xz);
    draw_bit_row(figure, left + Vec3(0, 0, 1.4), mask & bit, count, "&",
                 tested ? palette.result : palette.fault);
    if (probe.kind != ProbeKind::line) return;
    figure.handle(answer.from, "P", probe.id + ".from");
    figure.handle(answer.to, "Q", probe.id + ".to");
}

} // namespace pushback
