// Scenes with any number of one kind of item, as a user's files.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace pushback::bench {

struct GrowthCase {
    std::string name;
    int count = 0;                               ///< at one times
    std::function<std::string(int count)> scene; ///< its keys, less `format` and `version`
    std::vector<std::string> command{"run", "--last"};
};

std::vector<GrowthCase> growth_cases();
/// Each is as awkward as the limits allow, and is run once. It may be refused.
std::vector<GrowthCase> awkward_cases();

} // namespace pushback::bench
