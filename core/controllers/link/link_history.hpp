// What was sent for a mover, and answered. An engine's hidden state cannot be copied, but this can be shared
// and sent again, so it stands for that state.
#pragma once

#include "core/controllers/link/engine_programs.hpp"
#include "core/controllers/link/link_messages.hpp"
#include "pushback/character.hpp"

#include <mutex>

namespace pushback {

/// What seldom changes from step to step.
struct LinkSetup {
    Body body;
    Character character;
    double dt = 0;
    double gravity = 0;
    EngineCommand command;
    std::shared_ptr<const LinkHello> hello;
    std::string members; ///< of `start` and `set`
};

/// The world in one step. While colliders only move, it costs only their poses.
class LinkLevel {
public:
    LinkLevel() = default;
    LinkLevel(const World& world, const LinkLevel& earlier);

    bool is(const World& world) const;
    World world() const;

private:
    using Poses = std::vector<std::pair<ColliderId, Pose>>;

    /// Those that differ from the base's. None if anything else does.
    std::optional<Poses> poses_in(const World& world) const;

    std::shared_ptr<const World> base_;
    Poses poses_;
};

/// One step, or where the mover was put down. It does not change once it has its answer.
class LinkStep {
public:
    /// Null if a `start` can put the mover back to just after this step.
    std::shared_ptr<const LinkStep> before;
    std::size_t depth = 0; ///< the number of steps since such a one
    std::shared_ptr<const LinkSetup> setup;
    LinkLevel level;
    std::string members; ///< of `step`
    LinkAnswer answer;

    LinkStep() = default;
    ~LinkStep();
    LinkStep(const LinkStep&) = delete;
    LinkStep& operator=(const LinkStep&) = delete;

    /// The step that has already followed this one with the same question, if anyone still holds it.
    std::shared_ptr<const LinkStep> find_next(const LinkSetup& next_setup, const World& world,
                                              std::string_view next_members) const;
    void add_next(const std::shared_ptr<const LinkStep>& next) const;

private:
    mutable std::mutex mutex_;
    mutable std::vector<std::weak_ptr<const LinkStep>> next_;
};

} // namespace pushback
