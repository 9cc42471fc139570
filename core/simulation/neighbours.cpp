#include "core/simulation/neighbours.hpp"

#include "core/world/box_tree.hpp"

namespace pushback {

void Neighbours::update(std::span<const Aabb> reaches) {
    if (std::ranges::equal(rooms_, reaches, holds) && !firsts_.empty()) return;
    constexpr Vec3 room(2.5); // metres: over half a second's walk
    rooms_.clear();
    std::vector<BoxTree::Item> items;
    items.reserve(reaches.size());
    for (std::uint32_t mover = 0; mover < reaches.size(); ++mover)
        items.push_back({FloatBox(rooms_.emplace_back(grown(reaches[mover], room))), mover});
    const BoxTree tree(items);
    near_.clear();
    firsts_.assign(1, 0);
    for (const BoxTree::Item& item : items) {
        tree.query(item.box, [&](std::uint32_t other) {
            if (other != item.id) near_.push_back(other);
        });
        std::ranges::sort(std::span(near_).subspan(firsts_.back()));
        firsts_.push_back(near_.size());
    }
}

} // namespace pushback
