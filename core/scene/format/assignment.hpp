// Changes a scene as PATH=VALUE says: `hero.solver.method=jolt`, `settings.rate=120`, `kerb.size=[1,0.2,4]`.
#pragma once

#include "pushback/scene.hpp"

#include <span>

namespace pushback {

/// A path that starts with `*`, `solver` or `character` means every mover. A value is JSON, or else plain
/// text. A file is looked for in the scene's `folder`, and then in the working one. Throws InputError.
void assign_values(Scene& scene, std::span<const std::string> assignments,
                   const std::filesystem::path& folder);

} // namespace pushback
