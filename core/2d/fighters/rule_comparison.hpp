// The same fight, on the same input, under the rule set that the scene does not use.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

inline PushRules other_rules(PushRules rules) {
    return rules == PushRules::win ? PushRules::v1_0 : PushRules::win;
}

/// Only the fighters and their stage, with the other rule set.
Scene2d under_other_rules(const Scene2d& scene);

struct RuleDifference {
    std::optional<int> first_apart;     ///< the first frame at which a fighter is somewhere else
    std::optional<int> first_side_swap; ///< the first at which two fighters are the other way round
};

RuleDifference compare_rules(const Scene2d& scene, int frames);

} // namespace pushback
