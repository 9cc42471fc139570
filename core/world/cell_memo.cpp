#include "core/world/cell_memo.hpp"

namespace pushback {
namespace {

constexpr float memo_cell = 2; ///< metres
/// It starts small, because a search makes a new memo for every few steps.
constexpr std::size_t fewest_memo_slots = 16;
constexpr std::size_t most_memo_slots = 4096;
/// A tree smaller than this is as quick to ask.
constexpr std::size_t fewest_worth_a_memo = 256;

} // namespace

std::optional<std::span<const ColliderId>> CellMemo::near(const std::shared_ptr<const FixedColliders>& fixed,
                                                          const FloatBox& region) {
    const glm::vec3 half = (region.max - region.min) / 2.0F;
    if (fixed->boxes.size() < fewest_worth_a_memo || !(half.x + half.y + half.z < 3 * memo_cell))
        return std::nullopt;
    if (owner_.owner_before(fixed) || fixed.owner_before(owner_)) {
        owner_ = fixed;
        slots_.assign(fewest_memo_slots, {});
        misses_ = 0;
    } else if (misses_ > slots_.size() && slots_.size() < most_memo_slots) {
        slots_.assign(4 * slots_.size(), {});
        misses_ = 0;
    }
    const glm::vec3 middle = (region.min + half) / memo_cell;
    std::uint64_t hash = 0;
    glm::vec3 corner;
    for (int axis = 0; axis < 3; ++axis) {
        const auto cell = static_cast<std::int64_t>(middle[axis]) - (middle[axis] < 0 ? 1 : 0);
        corner[axis] = static_cast<float>(cell) * memo_cell;
        hash = (hash ^ hash >> 29 ^ static_cast<std::uint64_t>(cell)) * 0x9E3779B97F4A7C15;
    }
    Slot& slot = slots_[(hash >> 48) & (slots_.size() - 1)];
    if (!slot.covers.holds(region)) {
        ++misses_;
        // Wide enough for any region of about this size whose middle is in the cell.
        slot.covers.min = glm::min(corner - half - 0.1F, region.min);
        slot.covers.max = glm::max(corner + half + (memo_cell + 0.1F), region.max);
        slot.count = 0;
        fixed->tree.query(slot.covers, [&](ColliderId id) {
            if (slot.count < slot.ids.size()) slot.ids[slot.count] = id;
            ++slot.count;
        });
    }
    if (slot.count > slot.ids.size()) return std::nullopt;
    return std::span<const ColliderId>(slot.ids).first(slot.count);
}

} // namespace pushback
