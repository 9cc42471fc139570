#include "core/simulation/neighbours.hpp"

#include "core/world/box_tree.hpp"

namespace pushback {
namespace {

/// Over half a second's walk for a person. Small movers stand closer together, and so get less.
Aabb room_for(const Aabb& reach) {
    constexpr double most_metres = 2.5;
    constexpr double most_widths = 2.5;
    return grown(reach, Vec3(std::min(most_metres, most_widths * (reach.max.x - reach.min.x))));
}

} // namespace

void Neighbours::update(std::span<const Aabb> reaches) {
    if (std::ranges::equal(rooms_, reaches, holds) && !firsts_.empty()) return;
    rooms_.clear();
    std::vector<BoxTree::Item> items;
    items.reserve(reaches.size());
    for (std::uint32_t mover = 0; mover < reaches.size(); ++mover)
        items.push_back({FloatBox(rooms_.emplace_back(room_for(reaches[mover]))), mover});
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
