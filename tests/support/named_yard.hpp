#pragma once

#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {

/// A floor in two flush halves, with upright sheets across it at x = 1, 2 and 3.
inline constexpr const char* yard_model =
    "o Floor_West\nv -5 0 -5\nv -5 0 5\nv 0 0 5\nv 0 0 -5\nf -4 -3 -2 -1\n"
    "o Floor_East\nv 0 0 -5\nv 0 0 5\nv 5 0 5\nv 5 0 -5\nf -4 -3 -2 -1\n"
    "o Grass.001\nv 1 0 -1\nv 1 0 1\nv 1 1 1\nv 1 1 -1\nf -4 -3 -2 -1\n"
    "o Grass.002\nv 2 0 -1\nv 2 0 1\nv 2 1 1\nv 2 1 -1\nf -4 -3 -2 -1\n"
    "o Gate\nv 3 0 -2\nv 3 0 2\nv 3 2 2\nv 3 2 -2\nf -4 -3 -2 -1\n";

/// Writes the model, and a scene in which a mover walks east through it. `keys` are added to the object's.
inline std::filesystem::path write_yard(const TempDir& folder, const std::string& keys = "") {
    folder.write("yard.obj", yard_model);
    return folder.write("yard.json", scene_with(R"("settings": {"frames": 120},
        "objects": [{"id": "level", "shape": "mesh", "file": "yard.obj")" +
                                                keys + R"(}],
        "movers": [{"id": "hero", "shape": "capsule", "position": [-2, 0.91, 0], "radius": 0.3, "height": 1.8,
                    "input": [{"frame": 0, "velocity": [3, 0, 0]}]}])"));
}

} // namespace pushback::test
