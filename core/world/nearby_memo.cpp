#include "core/world/nearby_memo.hpp"

namespace pushback {

void NearbyMemo::look(const FixedColliders& fixed, const Filter& filter, const FloatBox& region) {
    constexpr glm::vec3 margin(1, 0.25F, 1); // metres
    covers_.min = region.min - margin;
    covers_.max = region.max + margin;
    filter_ = filter;
    count_ = 0;
    fixed.tree.query(covers_, [&](ColliderId id) {
        const Entry entry = fixed.entry(id);
        if (!filter.accepts(entry.collider.shape.kind, entry.collider.surface)) return;
        if (count_ < items_.size()) items_[count_] = {fixed.boxes[id], id, entry.has_parts()};
        ++count_;
    });
    if (count_ <= items_.size()) std::ranges::sort(std::span(items_).first(count_), {}, &Item::id);
}

} // namespace pushback
