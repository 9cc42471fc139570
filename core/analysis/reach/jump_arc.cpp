#include "core/analysis/reach/jump_arc.hpp"

#include "core/analysis/reach/targets.hpp"
#include "core/geometry/convex.hpp"
#include "core/geometry/maths/maths.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace pushback {
namespace {

JumpArc arc_of(Flight flight, const Lane& lane, double level) {
    const std::vector<Vec3>& feet = flight.feet;
    const auto rise = feet.begin() + std::min<std::ptrdiff_t>(flight.presses.jump - flight.first_frame,
                                                              std::ssize(feet) - 1);
    const auto top =
        std::ranges::max_element(rise, feet.end(), {}, [](const Vec3& point) { return point.y; });
    const auto below = std::find_if(top, feet.end(), [&](const Vec3& point) { return point.y < level; });
    Vec3 end = below == feet.end() ? feet.back() : *below;
    if (below != feet.end() && below != top)
        end += (below[-1] - end) * (level - end.y) / (below[-1].y - end.y);
    // A late press that never gets back up to the edge has no length to speak of.
    const double length = top->y > level ? lane.progress(end) : 0;
    const Vec3 apex = *top;
    return {std::move(flight), apex, end, apex.y - level, length};
}

/// It is followed for `depth` metres below the edge.
std::optional<JumpArc> longest_arc(const World& world, const Jumper& jumper, const Vec3& edge,
                                   const Vec3& way, bool runs, double depth) {
    Lane lane(world, jumper, edge, {way.x, way.z}, runs);
    if (!lane.usable()) return std::nullopt;
    std::optional<JumpArc> best;
    double height = 0;
    for (const int frame : lane.late_take_offs()) {
        JumpArc arc = arc_of(lane.fly(edge.y - depth, frame), lane, edge.y);
        height = std::max(height, arc.height);
        if (!best || arc.length > best->length + 1e-3) best = std::move(arc);
    }
    if (best) best->height = height;
    return best;
}

std::vector<Vec3> region_outline(const World& world, const Jumper& jumper, const JumpReach& reach) {
    const bool runs = jumper.character.run_speed >= jumper.character.walk_speed;
    const Vec3& out = reach.edge.out;
    std::vector<Vec3> outline;
    const auto add = [&](const Vec3& from, double degrees) {
        const double angle = glm::radians(degrees);
        const Vec3 way = out * maths::cos(angle) + glm::cross(out, up) * maths::sin(angle);
        if (const auto arc = longest_arc(world, jumper, from, way, runs, 0))
            outline.emplace_back(arc->end.x, from.y, arc->end.z);
    };
    for (int degrees = -75; degrees <= 0; degrees += 15)
        add(reach.ends[0], degrees);
    add(reach.edge.point, 0);
    for (int degrees = 0; degrees <= 75; degrees += 15)
        add(reach.ends[1], degrees);
    return outline;
}

} // namespace

JumpReach measure_jumps(const World& world, const Jumper& jumper, const Edge& edge, JobControl* job) {
    JumpReach reach{edge, edge_ends(world, jumper.body.filter, edge)};
    const double rise = jumper.character.jump_height;
    reach.walking = longest_arc(world, jumper, edge.point, edge.out, false, rise);
    reach.running = longest_arc(world, jumper, edge.point, edge.out, true, rise);
    if (!reach.walking || !reach.running || (job && job->cancelled())) return reach;
    reach.region = region_outline(world, jumper, reach);

    // Far enough to show what is just out of reach, whether or not something cut the arcs short.
    const Character& character = jumper.character;
    const double seconds = seconds_aloft(jumper) + character.coyote_time;
    const double distance = 1.5 * top_speed(character) * seconds + 2;
    Aabb nearby = grown(merged({reach.ends[0], reach.ends[0]}, {reach.ends[1], reach.ends[1]}),
                        {distance, 2 * rise + 1, distance});
    nearby.min.y -= 2 * rise + 3;
    reach.targets = find_targets(world, jumper, reach, nearby, job);
    return reach;
}

} // namespace pushback
