// The solids of a scene's objects.
#pragma once

#include "app/diagram/scene/scene_diagram.hpp"

namespace pushback {

/// Kept between the diagrams of a large level, so that each need make only the solids that differ.
struct BackdropMemory {
    /// What the backdrop was made for: DiagramInput::layout, the palette and whether what is hidden is shown.
    std::tuple<std::uint64_t, bool, bool> key;
    int uses = 0; ///< of that key
    std::shared_ptr<const Backdrop> backdrop;
    std::optional<Aabb> extent;
    std::vector<std::size_t> unsettled; ///< the objects that were not as the level was built
};

/// Object n becomes solid n. The diagram must have none yet.
void add_object_solids(const DiagramInput& input, Diagram& diagram);
/// A box that holds a solid. In a large scene it may be found `roughly`.
Aabb framing_bounds(const Solid& solid, bool roughly);

inline constexpr std::size_t most_measured_exactly = 500; ///< objects

} // namespace pushback
