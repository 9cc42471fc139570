// The same mover with the same input, under other controllers.
#pragma once

#include "app/features/compare/ghost_run.hpp"
#include "core/system/jobs.hpp"

namespace pushback {

struct Rival {
    std::string name;
    Method method = Method::sweep;
    std::optional<GodotPhysics> physics = std::nullopt;
    ScriptFile script = {};

    /// Whether the mover is under it already.
    bool moves(const Mover& mover) const;
    bool operator==(const Rival&) const = default;
};

/// Each method, Godot with each of its physics engines, and the mover's script if it names one.
std::vector<Rival> rivals_for(const Mover& mover);

struct RivalInput {
    std::shared_ptr<const Scene> scene;
    std::size_t mover = 0;
    Rival rival;

    bool operator==(const RivalInput&) const = default;
};

/// A rival that is being shown.
struct RivalRun {
    Rival rival;
    GhostRun ghost;
    bool current = false; ///< the ghost is of the scene as it is now
    LatestResult<RivalInput, GhostRun> running{run};

    static GhostRun run(const RivalInput& input, JobControl& job);
};

} // namespace pushback
