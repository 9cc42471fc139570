// The text of small Quake maps.
#pragma once

#include "core/text/strings.hpp"
#include "pushback/geometry.hpp"

namespace pushback::test {

/// The points go clockwise, seen from outside.
inline std::string map_face(const Vec3& a, const Vec3& b, const Vec3& c,
                            const std::string& rest = "rock 0 0 0 1 1") {
    std::string text;
    for (const Vec3& point : {a, b, c})
        text += "( " + number_text(point.x) + " " + number_text(point.y) + " " + number_text(point.z) + " ) ";
    return text + rest + "\n";
}

/// Eight lines. `rest` follows each face's points.
inline std::string map_box(const Vec3& low, const Vec3& high, const std::string& rest = "rock 0 0 0 1 1") {
    const Vec3 x(1, 0, 0);
    const Vec3 y(0, 1, 0);
    const Vec3 z(0, 0, 1);
    return "{\n" + map_face(low, low + y, low + z, rest) + map_face(low, low + z, low + x, rest) +
           map_face(low, low + x, low + y, rest) + map_face(high, high + y, high + x, rest) +
           map_face(high, high + x, high + z, rest) + map_face(high, high + z, high + y, rest) + "}\n";
}

/// `keys` are parted by spaces, each before its value.
inline std::string map_entity(const std::string& kind, const std::string& brushes,
                              const std::string& keys = "") {
    std::string text = "{\n\"classname\" \"" + kind + "\"\n";
    const std::vector<std::string_view> words = split_text(keys, ' ');
    for (std::size_t i = 0; i + 1 < words.size(); i += 2)
        text += in_quotes(words[i]) + " " + in_quotes(words[i + 1]) + "\n";
    return text + brushes + "}\n";
}

inline std::string map_floor() {
    return map_box({-256, -256, -16}, {256, 256, 0});
}

inline std::string map_start(const std::string& origin) {
    return map_entity("info_player_start", "\"origin\" \"" + origin + "\"\n");
}

} // namespace pushback::test
