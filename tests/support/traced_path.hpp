// Holds a trace to what it says. This can find a fault in a run, and never excuses one.
#pragma once

#include "pushback/solver.hpp"

#include <functional>

namespace pushback::test {

/// What is wrong with the way that a trace gives between two places; empty if it joins up, and each of its
/// legs is `open`.
std::string fault_in_path(const Trace& trace, const Vec3& from, const Vec3& to,
                          const std::function<bool(const Vec3&, const Vec3&)>& open);

} // namespace pushback::test
