// Scenes whose mover is moved by a script.
#pragma once

#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {

/// The hero walks along X at 3 m/s, and meets the wall in frame 30.
inline std::string
scripted_room(std::string_view mover_keys = R"("solver": {"method": "script", "script": "hero.lua"})") {
    return scene_with(R"("settings": {"frames": 90},
        "objects": [{"id": "ground", "shape": "box", "position": [0, -0.5, 0], "size": [20, 1, 20]},
                    {"id": "wall", "shape": "wall", "from": [2, 0, -5], "to": [2, 0, 5], "height": 3}],
        "movers": [{"id": "hero", "shape": "sphere", "radius": 0.5, "position": [0, 0.51, 0],
                    "input": [{"frame": 0, "velocity": [3, 0, 0]}], )" +
                      std::string(mover_keys) + "}]");
}

/// It moves on line 2, and pushes on line 4.
inline constexpr std::string_view pushing_script = R"(function step(mover, wanted)
  mover:move(wanted)
  for _, hit in ipairs(mover:overlaps()) do
    mover:push(hit.normal * hit.depth, hit)
  end
end
)";

struct ScriptedFiles : TempDir {
    std::filesystem::path script = write("hero.lua", pushing_script);
    std::filesystem::path scene = write("room.json", scripted_room());
};

} // namespace pushback::test
