#include "core/world/nearby_memo.hpp"

namespace pushback {

void NearbyMemo::look(const FixedColliders& fixed, const Filter& filter, const FloatBox& region) {
    filter_ = filter;
    fixed.tree.query(fixed_.begin_round(region), [&](ColliderId id) {
        const Entry entry = fixed.entry(id);
        if (filter.accepts(entry.collider.shape.kind, entry.collider.surface))
            fixed_.add({fixed.boxes[id], id, entry.has_parts()});
    });
    if (fixed_.all()) std::ranges::sort(std::span(fixed_.kept).first(fixed_.count), {}, &Item::id);
}

void NearbyMemo::look(const LooseColliders& loose, const FloatBox& region) {
    stamp_ = loose.stamp();
    loose.query(loose_.begin_round(region),
                [&](const LooseEntry& entry) { loose_.add(static_cast<std::size_t>(&entry - &loose[0])); });
}

} // namespace pushback
