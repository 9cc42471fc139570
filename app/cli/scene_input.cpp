#include "app/cli/scene_input.hpp"

#include "core/controllers/link/engine_programs.hpp"
#include "core/scene/character/lacked_settings.hpp"
#include "core/scene/format/assignment.hpp"
#include "core/scene/format/scene_search.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace pushback {

std::vector<std::filesystem::path> find_scenes_aloud(const std::vector<std::string>& paths) {
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> files = find_scenes(paths, warnings);
    print_warnings(warnings);
    return files;
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        std::fprintf(stderr, "warning: %s\n", warning.c_str());
}

void SceneChanges::declare(CliOptions& options) {
    options
        .add("--set", &assignments,
             "Change a value first, such as solver.method=jolt or kerb.size.y=0.2. It may be repeated")
        .value_name("PATH=VALUE");
}

Scene SceneChanges::load(const std::filesystem::path& file, std::vector<std::string>& warnings) const {
    Scene scene = load_scene(file, &warnings);
    try {
        assign_values(scene, assignments, file.parent_path());
        if (std::ranges::any_of(scene.movers,
                                [](const Mover& each) { return each.solver.method == Method::link; }))
            greet_linked_engine();
    } catch (const InputError& error) {
        throw InputError(printable(file.string()) + ": " + error.what());
    }
    for (const Mover& mover : scene.movers)
        if (const std::vector<std::string> keys = settings_lacked(mover, true); !keys.empty())
            warnings.push_back(printable(fmt::format("{}: {}: method {} has no {}", file.string(), mover.id,
                                                     controller_of(mover).info().name, either_of(keys))));
    return scene;
}

Scene SceneChanges::load_aloud(const std::filesystem::path& file) const {
    std::vector<std::string> warnings;
    Scene scene = load(file, warnings);
    print_warnings(warnings);
    return scene;
}

} // namespace pushback
