#include "core/world/cell_grid.hpp"

#include <cmath>

namespace pushback {
namespace {

/// Bounds the memory that one collider can take, and the cells that one report can list.
constexpr double most_cells = 1024;

double cells_between(const std::pair<std::int64_t, std::int64_t>& low,
                     const std::pair<std::int64_t, std::int64_t>& high) {
    return static_cast<double>(high.first - low.first + 1) *
           static_cast<double>(high.second - low.second + 1);
}

} // namespace

CellGrid::CellGrid(const std::vector<FloatBox>& boxes, double cell_size)
    : cell_size_(std::max(cell_size, 1e-3)) {
    for (ColliderId id = 0; id < boxes.size(); ++id) {
        const Cell low = cell_of(boxes[id].min);
        const Cell high = cell_of(boxes[id].max);
        if (cells_between(low, high) > most_cells) {
            everywhere_.push_back(id);
            continue;
        }
        for (std::int64_t x = low.first; x <= high.first; ++x)
            for (std::int64_t z = low.second; z <= high.second; ++z)
                cells_[{x, z}].push_back(id);
    }
}

CellGrid::Cell CellGrid::cell_of(const glm::vec3& point) const {
    const auto index = [&](double value) {
        return static_cast<std::int64_t>(std::clamp(std::floor(value / cell_size_), -1e15, 1e15));
    };
    return {index(point.x), index(point.z)};
}

void CellGrid::query(const FloatBox& region, std::vector<ColliderId>& found, CullingReport* report) const {
    const Cell low = cell_of(region.min);
    const Cell high = cell_of(region.max);
    found.insert(found.end(), everywhere_.begin(), everywhere_.end());
    // Hops over empty cells, so that a huge region costs no more than the cells in use.
    for (auto cell = cells_.lower_bound(low); cell != cells_.end() && cell->first <= high;) {
        const auto [x, z] = cell->first;
        if (z < low.second || z > high.second) {
            cell = cells_.lower_bound({z < low.second ? x : x + 1, low.second});
            continue;
        }
        found.insert(found.end(), cell->second.begin(), cell->second.end());
        ++cell;
    }
    if (report) report->tests += found.size();
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());

    if (!report || cells_between(low, high) > most_cells) return;
    for (std::int64_t x = low.first; x <= high.first; ++x) {
        for (std::int64_t z = low.second; z <= high.second; ++z) {
            const Vec3 corner(static_cast<double>(x) * cell_size_, region.min.y,
                              static_cast<double>(z) * cell_size_);
            report->cells.push_back({corner, {corner.x + cell_size_, region.max.y, corner.z + cell_size_}});
        }
    }
}

} // namespace pushback
