#pragma once

#include "core/scene/import/level.hpp"
#include "core/scene/import/model.hpp"

namespace pushback {

/// Whether one mesh of all the nodes would hold many copies of a shape.
bool repeats_shapes(const ModelFile& file);

/// An object for each node. Those that place one mesh share it. Throws InputError.
void add_node_objects(SourceLevel& level, const ModelFile& file, std::span<const ModelFile::Node> nodes,
                      const LevelRequest& request);

} // namespace pushback
