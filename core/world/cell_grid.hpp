// A grid on XZ whose cells list the colliders over them.
#pragma once

#include "core/world/box_tree.hpp"
#include "pushback/world.hpp"

#include <map>

namespace pushback {

class CellGrid {
public:
    CellGrid() = default;
    CellGrid(const std::vector<FloatBox>& boxes, double cell_size);

    /// Adds the colliders listed in the region's cells, each once.
    void query(const FloatBox& region, std::vector<ColliderId>& found, CullingReport* report) const;

private:
    using Cell = std::pair<std::int64_t, std::int64_t>;
    Cell cell_of(const glm::vec3& point) const;

    double cell_size_ = 1;
    std::map<Cell, std::vector<ColliderId>> cells_;
    std::vector<ColliderId> everywhere_; ///< too wide to list cell by cell
};

} // namespace pushback
