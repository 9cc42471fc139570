// Carries what was changed in a finding's scene over to its level.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

/// Makes in `level` the changes that turned `found` into `tried`, but for those to the bot's start and input.
/// Throws InputError for a change to a mesh's triangles, of which a finding has only some.
void apply_fix(const Scene& found, const Scene& tried, Scene& level);

} // namespace pushback
