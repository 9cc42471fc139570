#include "core/analysis/expect/logged_path.hpp"

#include "core/geometry/maths/maths.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Only what can be read from a position.
bool answerable_from_log(const Expectation& expectation) {
    Expectation plain{.first = expectation.first,
                      .last = expectation.last,
                      .mover = expectation.mover,
                      .x = expectation.x,
                      .y = expectation.y,
                      .z = expectation.z,
                      .speed = expectation.speed,
                      .drift = expectation.drift,
                      .grounded = expectation.grounded};
    plain.note = expectation.note;
    plain.clear = expectation.clear;
    return plain == expectation;
}

std::optional<int> first_unlogged_frame(const Expectation& expectation, const LoggedPath& path) {
    // Speed and crossing are measured from the frame before. For crossing, the scene's start serves as frame
    // 0.
    const bool looks_back = expectation.speed || (expectation.clear && expectation.first > 1);
    for (int frame = std::max(0, expectation.first - (looks_back ? 1 : 0)); frame <= expectation.last;
         ++frame)
        if (!path.at(frame)) return frame;
    return {};
}

void put_logged_point(MoverFrame& mover, const Simulation& simulation, std::size_t index,
                      const LoggedPath& path, Solver& solver) {
    const int frame = simulation.frame().number;
    const LoggedPoint* point = path.at(frame);
    if (!point) return;
    mover = {};
    if (point->grounded)
        mover.state.ground = *point->grounded ? Ground::firm : Ground::air;
    else
        mover.state = solver.start(simulation.world(), simulation.body(index), point->position);
    mover.state.position = point->position;
    if (const LoggedPoint* before = path.at(frame - 1)) {
        const Vec3 moved = point->position - before->position;
        mover.speed = maths::hypot(moved.x, moved.z) * simulation.scene().settings.rate;
    }
}

} // namespace

const LoggedPoint* LoggedPath::at(int frame) const {
    const auto point = std::ranges::lower_bound(points, frame, {}, &LoggedPoint::frame);
    return point != points.end() && point->frame == frame ? &*point : nullptr;
}

std::size_t logged_mover(const Scene& scene, const LoggedPath& path) {
    std::vector<std::string> ids;
    std::vector<std::size_t> expected;
    for (const Mover& mover : scene.movers) {
        if (mover.id == path.mover) return ids.size();
        if (std::ranges::find(scene.expect, mover.id, &Expectation::mover) != scene.expect.end())
            expected.push_back(ids.size());
        ids.push_back(mover.id);
    }
    if (ids.empty()) throw InputError("The scene has no mover that the logged path could belong to.");
    if (!path.mover.empty())
        throw InputError(fmt::format("The log names the mover {}, but the scene has only {}.{}",
                                     in_quotes(path.mover), either_of(ids), did_you_mean(path.mover, ids)));
    if (expected.size() == 1) return expected.front();
    if (ids.size() == 1) return 0;
    throw InputError(
        fmt::format("The log does not say which mover it follows. Add a \"mover\" column that holds {}.",
                    either_of(ids)));
}

std::vector<Verdict> judge_logged_paths(const Scene& scene, const std::vector<LoggedPath>& paths) {
    std::vector<const LoggedPath*> path_of(scene.movers.size());
    for (const LoggedPath& path : paths)
        path_of[logged_mover(scene, path)] = &path;

    std::vector<Verdict> verdicts(scene.expect.size());
    auto judged = std::make_shared<Scene>(scene);
    judged->expect.clear();
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < scene.expect.size(); ++i) {
        const Expectation& expectation = scene.expect[i];
        const auto mover = std::ranges::find(scene.movers, expectation.mover, &Mover::id);
        const LoggedPath* path =
            mover == scene.movers.end() ? nullptr : path_of[mover - scene.movers.begin()];
        if (!path || !answerable_from_log(expectation)) continue;
        if (const auto missing = first_unlogged_frame(expectation, *path)) {
            verdicts[i] = {
                Outcome::failed, *missing, {"the log has no frame {0}", {std::to_string(*missing)}}};
        } else {
            judged->expect.push_back(expectation);
            places.push_back(i);
        }
    }

    // The scene runs alongside, so that moving ground is where it should be.
    Simulation simulation{std::shared_ptr<const Scene>(judged)};
    Judge judge(*judged);
    Solver solver;
    for (;; simulation.step()) {
        Frame frame = simulation.frame();
        for (std::size_t i = 0; i < path_of.size(); ++i)
            if (path_of[i]) put_logged_point(frame.movers[i], simulation, i, *path_of[i], solver);
        judge.observe(frame, simulation);
        if (judge.settled() || simulation.finished()) break;
    }
    judge.finish();
    for (std::size_t i = 0; i < places.size(); ++i)
        verdicts[places[i]] = judge.verdicts()[i];
    return verdicts;
}

std::optional<Parting> first_parting(const LoggedPath& ghost, std::span<const Vec3> path, int stride,
                                     double pace, double tolerance) {
    std::optional<Parting> parting;
    for (const LoggedPoint& point : ghost.points) {
        const double place = point.frame / pace / stride;
        const double nearest = std::round(place);
        if (nearest >= static_cast<double>(path.size())) break;
        if (std::abs(place - nearest) > 1e-7) continue;
        const double distance = glm::length(path[static_cast<std::size_t>(nearest)] - point.position);
        if (distance <= tolerance) continue;
        if (!parting) parting = Parting{static_cast<int>(nearest) * stride, distance};
        parting->widest = std::max(parting->widest, distance);
    }
    return parting;
}

} // namespace pushback
