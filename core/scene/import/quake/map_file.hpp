// The text of a Quake-family .map file, in its own units and axes.
#pragma once

#include "pushback/geometry.hpp"

#include <functional>
#include <map>
#include <string>

namespace pushback {

struct MapFace {
    std::array<Vec3, 3> points{}; ///< clockwise, seen from outside
    std::string texture;
    std::uint32_t contents = 0; ///< Quake 2's and Quake 3's flags
    std::uint32_t flags = 0;
};

struct MapBrush {
    std::size_t line = 0;
    std::vector<MapFace> faces;
    std::string unread; ///< the keyword of a block that is passed over, such as patchDef2
};

struct MapEntity {
    std::size_t line = 0;
    std::map<std::string, std::string, std::less<>> values;
    std::vector<MapBrush> brushes;

    /// Empty if it has none.
    std::string value(std::string_view key) const;
};

/// `report` takes the share that has been read. Throws InputError, with `name` and the line.
std::vector<MapEntity> parse_map(std::string_view text, const std::string& name,
                                 const std::function<void(double)>& report);

} // namespace pushback
