// Plays the input of all a scene's movers.
#pragma once

#include "core/simulation/character/intent.hpp"
#include "core/simulation/character/pits.hpp"
#include "core/simulation/crowd.hpp"

namespace pushback {

class Players {
public:
    /// A run, in the middle of a step. `members` is replaced if a shape changes, since checkpoints share it.
    struct Run {
        const Scene& scene;
        const World& world;
        std::shared_ptr<const std::vector<Member>>& members;
        Frame& frame;
        std::span<ControllerMemory> memories;
        std::vector<Trace>* traces = nullptr;
    };

    explicit Players(const Scene& scene) : cursors_(scene.movers.size()) {}

    /// Has each mover crouch or stand, and gives what it asks of the step into the frame.
    void ask(const Run& run, std::vector<MoveRequest>& requests);
    /// Puts back those that have fallen out of play on their way `from` the frame before.
    void respawn(const Run& run, std::span<const Vec3> from);
    /// Each cursor catches up on its next request.
    void read_input_again() { std::ranges::fill(cursors_, InputCursor()); }

private:
    bool has_fallen_out(const Run& run, std::size_t mover);

    std::vector<InputCursor> cursors_;
    // Worked out when first needed.
    std::optional<double> bottom_;
    std::shared_ptr<const PitMap> pits_;
};

} // namespace pushback
