// The `clear` expectation. It reads where the movers are, and no trace, so it serves any controller and a
// log.
#pragma once

#include "pushback/phrase.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// Remembers one frame, to tell what was crossed on the way to the next. It may be copied. `level` is a run
/// at `frame`: it gives the world, the bodies and what was asked of them, and `frame` gives their places.
class ClearWatch {
public:
    /// Why the mover is not clear.
    std::optional<Phrase> fault(const Frame& frame, const Simulation& level, std::size_t mover) const;
    void remember(const Frame& frame, const Simulation& level);

private:
    struct Before;
    ColliderId crossed(const Frame& frame, const Simulation& level, std::size_t mover) const;

    std::shared_ptr<const Before> before_;
};

} // namespace pushback
