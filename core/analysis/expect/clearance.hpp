// The `clear` expectation. It reads where the movers are, and no trace, so it serves any controller and a
// log.
#pragma once

#include "core/simulation/mover_map.hpp"
#include "pushback/phrase.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// Remembers one frame, to tell what was crossed on the way to the next. It may be copied. `level` is a run
/// at `frame`: it gives the world, the bodies and what was asked of them, and `frame` gives their places.
class ClearWatch {
public:
    /// Why the mover is not clear.
    std::optional<Phrase> fault(const Frame& frame, const Simulation& level, std::size_t mover);
    void remember(const Frame& frame, const Simulation& level);

private:
    struct Before;
    ColliderId crossed(const Frame& frame, const Simulation& level, std::size_t mover);
    /// Works out what serves every mover in a frame.
    void survey(const Frame& frame, const Simulation& level);

    std::shared_ptr<const Before> before_;
    int surveyed_ = -1;
    MoverMap ways_; ///< all that each mover has covered since the frame before
    World still_;   ///< less what has changed since then
    std::vector<ColliderId> changed_;
};

} // namespace pushback
