// The sole of a flat foot, as the oracle measures it.
#pragma once

#include "pushback/scene.hpp"
#include "tests/support/oracle.hpp"

namespace pushback::test {

/// Metres from a level disc at the foot of a body to the nearest of some blobs, up to `enough`. The disc
/// holds every point that a flat foot may stand on. Any other foot has none.
double footprint_distance(const Blob& body, const SolverSettings& settings, const std::vector<Blob>& others,
                          double enough);

} // namespace pushback::test
