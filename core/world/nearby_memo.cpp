#include "core/world/nearby_memo.hpp"

namespace pushback {

void NearbyMemo::look(const FixedColliders& fixed, const FloatBox& region) {
    constexpr glm::vec3 room_to_move(1, 0.25F, 1); // metres
    covers_.min = region.min - room_to_move;
    covers_.max = region.max + room_to_move;
    count_ = 0;
    fixed.tree.query(covers_, [&](ColliderId id) {
        if (count_ < items_.size()) items_[count_] = {fixed.boxes[id], id};
        ++count_;
    });
    if (count_ <= items_.size()) std::ranges::sort(std::span(items_).first(count_), {}, &BoxTree::Item::id);
}

} // namespace pushback
