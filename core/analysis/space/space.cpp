#include "core/analysis/space/space.hpp"

#include <algorithm>

namespace pushback {

std::optional<std::size_t> Space::find_actor(const Scene& scene, std::string_view id) const {
    const std::vector<std::string_view> ids = actors(scene);
    const auto found = std::ranges::find(ids, id);
    if (found == ids.end()) return {};
    return static_cast<std::size_t>(found - ids.begin());
}

Explanation Space::explain(const Simulation& simulation, const FrameTrace& trace, std::size_t actor) const {
    if (simulation.frame().number == 0)
        return {.sentence = {"Frame 0 is the start: nothing has moved yet", {}}};
    return explain_step(simulation, trace, actor);
}

} // namespace pushback
