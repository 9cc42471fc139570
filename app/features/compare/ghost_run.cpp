#include "app/features/compare/ghost_run.hpp"

#include "app/text/language.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

/// Metres from its mover within which a ghost would only clutter the step.
constexpr double nearest_ghost = 0.01;
/// Seconds. Paths take a moment to drift apart, so the cause is looked for this far back.
constexpr double longest_drift = 0.25;
constexpr std::size_t most_ghost_points = 4000;

std::optional<std::size_t> ghost_actor(const Scene& scene, const LoggedPath& path) {
    return space_of(scene).find_actor(scene, path.mover);
}

double ghost_pace(const GhostRun& ghost, const Scene& scene) {
    return ghost.scene ? ghost.scene->settings.rate / scene.settings.rate : 1;
}

/// What last blocked either run, or else the ghost's ground.
ColliderId collider_at_parting(const GhostRun& ghost, const Playback& playback, int parting) {
    const RunRecord& record = playback.record();
    if (ghost.parting_actor >= record.samples.size()) return no_collider;
    const int first = std::max(parting - static_cast<int>(longest_drift * playback.scene().settings.rate), 0);
    const auto touched = [&](int frame) {
        return frame < std::ssize(ghost.touches) ? ghost.touches[frame] : GhostRun::Touched();
    };
    for (int frame = parting; frame >= first; --frame)
        for (const ColliderId id :
             {touched(frame).blocker, record.samples[ghost.parting_actor][record.sample_at(frame)].blocker})
            if (id != no_collider) return id;
    for (int frame = parting; frame >= first; --frame)
        if (touched(frame).support != no_collider) return touched(frame).support;
    return no_collider;
}

} // namespace

void find_parting(GhostRun& ghost, const Playback& playback, double tolerance) {
    ghost.parting.reset();
    if (!ghost) return;
    const RunRecord& record = playback.record();
    for (const LoggedPath& path : *ghost.paths) {
        const auto mover = ghost_actor(playback.scene(), path);
        if (!mover) continue;
        const auto parting = first_parting(path, record.paths[*mover], record.stride,
                                           ghost_pace(ghost, playback.scene()), tolerance);
        if (!parting || (ghost.parting && ghost.parting->frame <= parting->frame)) continue;
        ghost.parting = parting;
        ghost.parting_actor = *mover;
        ghost.parting_collider =
            collider_name(playback.scene(), collider_at_parting(ghost, playback, parting->frame));
    }
}

void draw_ghost_run(const GhostRun& ghost, const Playback& playback, const Color& color,
                    const std::string& label, Diagram& diagram) {
    if (!ghost) return;
    const Scene& scene = ghost.scene ? *ghost.scene : playback.scene();
    const Frame& frame = playback.simulation().frame();
    std::vector<Vec3> now;
    space_of(playback.scene()).locate(playback.scene(), frame, now);
    const auto ghost_frame =
        static_cast<int>(std::lround(frame.number * ghost_pace(ghost, playback.scene())));
    for (const LoggedPath& path : *ghost.paths) {
        Line line{{}, {color.faded(0.7F), 1.5, 6}};
        const std::size_t skip = path.points.size() / most_ghost_points + 1;
        const auto known = ghost.restarts.find(path.mover);
        std::span<const std::size_t> restarts;
        if (known != ghost.restarts.end()) restarts = known->second;
        for (std::size_t i = 0; i < path.points.size(); i += skip) {
            for (; !restarts.empty() && restarts.front() <= i; restarts = restarts.subspan(1))
                diagram.lines.push_back({std::exchange(line.points, {}), line.stroke});
            line.points.push_back(path.points[i].position);
        }
        diagram.lines.push_back(std::move(line));
        const auto mover = ghost_actor(scene, path);
        const auto after = std::ranges::upper_bound(path.points, ghost_frame, {}, &LoggedPoint::frame);
        if (!mover || after == path.points.begin() || ghost_frame > path.points.back().frame) continue;
        const Vec3& position = (after - 1)->position;
        const auto live = ghost_actor(playback.scene(), path);
        if (live && glm::length(now[*live] - position) < nearest_ghost) continue;
        const auto [shape, pose] = space_of(scene).outline(scene, *mover, position);
        diagram.ghosts.push_back({shape, pose, {color, 1.5, 5}, color.faded(0.1F)});
        diagram.label(position, label, color, 1);
    }
    const RunRecord& record = playback.record();
    if (!ghost.parting || ghost.parting_actor >= record.paths.size()) return;
    const Vec3& place = record.paths[ghost.parting_actor][record.sample_at(ghost.parting->frame)];
    diagram.point(place, color, Mark::diamond, 10);
    diagram.label(place, tr(Phrase{"paths part at frame {0}", {std::to_string(ghost.parting->frame)}}), color,
                  2);
}

} // namespace pushback
