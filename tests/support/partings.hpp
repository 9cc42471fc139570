// Changes to a scene that must change nothing for its movers, and where they do all the same.
#pragma once

#include "pushback/scene.hpp"

namespace pushback::test {

/// The first frame in which some mover of a changed scene is over 0.1 mm from where it should be.
struct Parting {
    std::string text;
    /// A frame before, all were within 0.001 mm. Rounding grows more slowly, with each bounce or curve.
    bool sudden = false;
};

/// Turns the scene about Y, lists its objects backwards, cuts them up, and gives them all one steady
/// velocity. The last needs every mover to start on the ground, since one in the air has nothing to take it
/// from.
std::vector<Parting> partings_of(const Scene& scene, std::uint64_t seed);

} // namespace pushback::test
