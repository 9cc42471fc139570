// A folder of scenes that share one profile.
#pragma once

#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <fmt/format.h>

namespace pushback::test {

/// In each, a box must jump onto a ledge. Those are 0.55 m, 0.6 m and so on tall, and its jump is 1.02 m.
struct ProfiledScenes : TempDir {
    std::filesystem::path profile = write("hero.json", R"({"format": "pushback-profile", "version": 1,
        "shape": "box", "size": [0.6, 1.8, 0.6], "character": {"jump_height": 1.02}})");
    std::vector<std::filesystem::path> scenes;

    explicit ProfiledScenes(int count) {
        for (int i = 0; i < count; ++i)
            scenes.push_back(
                write(fmt::format("ledge-{:02}.json", i), scene_with(fmt::format(R"(
                "settings": {{"frames": 120}},
                "objects": [{{"id": "ground", "shape": "box", "position": [0, -0.5, 0], "size": [20, 1, 6]}},
                            {{"id": "ledge", "shape": "box", "position": [6, 0, 0], "size": [10, {}, 4]}}],
                "movers": [{{"id": "hero", "profile": "hero.json", "position": [0, 0.91, 0],
                            "input": [{{"time": 0, "stick": [1, 0]}}, {{"time": 0.3, "buttons": ["jump"]}}]}}],
                "expect": [{{"mover": "hero", "frame": 120, "x": [2, 10]}}])",
                                                                                 1.1 + 0.1 * i))));
    }
};

} // namespace pushback::test
