#pragma once

#include "core/scene/import/model.hpp"

namespace pushback::test {

/// All of a file's nodes that their names let collide, as one mesh.
inline Model read_model(const std::filesystem::path& file, double scale = 1, UpAxis axis = UpAxis::y) {
    const ModelFile model = read_model_file(file);
    return join_nodes(model, model.nodes, scale, axis, true);
}

} // namespace pushback::test
