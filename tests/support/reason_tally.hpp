// Holds each sentence that Why? gives in a scene to what the oracle sees there.
#pragma once

#include "tests/support/witness.hpp"

#include <functional>
#include <set>

namespace pushback::test {

/// Each sentence as its cause begins, and at every tenth frame.
void each_witness(const Scene& scene,
                  const std::function<void(Explanation&, const Witness&, int frame)>& visit);

Scene any_feature_level(std::uint64_t seed);

/// An untrue sentence fails the test that is running.
struct ReasonTally {
    long sentences = 0;
    std::set<std::string> patterns;

    void judge(const Scene& scene);
    /// So many random levels, and as many corners and feature levels. A quarter as many have each kind of
    /// moving object, and a twentieth each kind of crowd.
    void judge_levels(std::uint64_t count, Method method = Method::sweep, const ScriptFile& script = {});
    /// So many levels with a flat foot, corner forgiveness, one-way things and buttons, and their shares of
    /// moving objects and crowds.
    void judge_platforming(std::uint64_t count, Method method = Method::sweep);
};

} // namespace pushback::test
