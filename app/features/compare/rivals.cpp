#include "app/features/compare/rivals.hpp"

#include "core/controllers/controllers.hpp"

#include <algorithm>

namespace pushback {

bool Rival::moves(const Mover& mover) const {
    const SolverSettings& solver = mover.solver;
    return !mover.controller && solver.method == method &&
           physics.value_or(solver.godot.physics_engine) == solver.godot.physics_engine &&
           (method != Method::script || solver.script == script);
}

std::vector<Rival> rivals_for(const Mover& mover) {
    std::vector<Rival> rivals{{"sweep", Method::sweep},
                              {"jolt", Method::jolt},
                              {"godot", Method::godot, GodotPhysics::godot},
                              {"godot (Jolt Physics)", Method::godot, GodotPhysics::jolt}};
    for (const Method method : {Method::link, Method::single_pass, Method::iterate, Method::near_walls})
        rivals.push_back({named_controllers()[static_cast<std::size_t>(method)]->info().name, method});
    if (const ScriptFile& script = mover.solver.script; script.text)
        rivals.push_back(
            {std::filesystem::path(script.file.str()).filename().string(), Method::script, {}, script});
    return rivals;
}

GhostRun RivalRun::run(const RivalInput& input, JobControl& job) {
    constexpr int most_frames_compared = 200000;
    const auto scene = std::make_shared<Scene>(*input.scene);
    Mover& mover = scene->movers[input.mover];
    mover.controller = nullptr;
    mover.solver.method = input.rival.method;
    mover.solver.script = input.rival.script;
    mover.solver.godot.physics_engine = input.rival.physics.value_or(GodotPhysics::godot);

    GhostRun ghost{.scene = scene};
    LoggedPath path{mover.id};
    const int last = std::min(scene->settings.frames, most_frames_compared);
    for (Simulation run(scene, Looks::in_range); !job.cancelled(); run.step()) {
        const Frame& frame = run.frame();
        if (frame.failure) {
            ghost.failure = frame.failure->message;
            break;
        }
        const MoverFrame& now = frame.movers[input.mover];
        for (const Event& event : frame.events)
            if (event.kind == EventKind::respawn && event.subject == mover.id)
                ghost.restarts[mover.id].push_back(path.points.size());
        path.points.push_back({frame.number, now.state.position});
        ghost.touches.push_back({now.result.blocker.collider, now.state.support.collider});
        if (frame.number >= last) break;
    }
    if (path.points.size() > 1)
        ghost.paths = std::make_shared<const std::vector<LoggedPath>>(1, std::move(path));
    return ghost;
}

} // namespace pushback
