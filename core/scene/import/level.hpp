// What a reader finds in another tool's level.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

struct Level {
    std::vector<Object> objects; ///< ids are the source's names, which may repeat
    std::vector<Mover> movers;   ///< none if the source has no player
    struct Omission {
        std::string name;
        std::string reason; ///< as in "a trigger"
    };
    std::vector<Omission> left_out;
    std::vector<std::string> warnings;
};

} // namespace pushback
