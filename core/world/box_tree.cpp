#include "core/world/box_tree.hpp"

#include <limits>
#include <span>

namespace pushback {

/// Items that share a subtree.
struct BoxTree::Group {
    std::span<Item> items;
    FloatBox bounds;
    FloatBox centres; ///< of min + max, which is twice the centre
    float largest = 0;

    Group() = default;
    explicit Group(std::span<Item> members) : items(members), bounds(members[0].box) {
        centres.min = centres.max = bounds.min + bounds.max;
        for (const Item& item : items) {
            bounds.min = glm::min(bounds.min, item.box.min);
            bounds.max = glm::max(bounds.max, item.box.max);
            centres.min = glm::min(centres.min, item.box.min + item.box.max);
            centres.max = glm::max(centres.max, item.box.min + item.box.max);
            largest = std::max(largest, width(item.box));
        }
    }

    static float width(const FloatBox& box) {
        const glm::vec3 size = box.max - box.min;
        return size.x + size.y + size.z;
    }

    /// How many items go first, after reordering. `evenly` bounds the depth on awkward input.
    std::size_t split(bool evenly) const {
        const auto count_before = [&](const auto& goes_first) {
            return static_cast<std::size_t>(std::partition(items.begin(), items.end(), goes_first) -
                                            items.begin());
        };
        const glm::vec3 spread = centres.max - centres.min;
        const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.z >= spread.y ? 2 : 1;
        const auto centre = [&](const Item& item) { return item.box.min[axis] + item.box.max[axis]; };
        if (!evenly) {
            // A ground that spans the level would swell every node above it: set such items apart.
            const float huge = width(bounds) / 2;
            std::size_t first = 0;
            if (items.size() > 16 && largest > huge)
                first = count_before([&](const Item& item) { return width(item.box) > huge; });
            const float middle = (centres.min[axis] + centres.max[axis]) / 2;
            if (first == 0 || first == items.size())
                first = count_before([&](const Item& item) { return centre(item) < middle; });
            if (first != 0 && first != items.size()) return first;
        }
        const std::size_t half = items.size() / 2;
        std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {}, centre);
        return half;
    }
};

BoxTree::BoxTree(std::vector<Item> items) {
    if (items.empty()) return;
    nodes_.reserve(items.size() / 2 + 1);
    nodes_.emplace_back();
    build(0, Group(items), 0);
}

void BoxTree::build(std::uint32_t node, const Group& group, int depth) {
    std::array<Group, 4> groups{group};
    std::size_t count = 1;
    for (; count < 4; ++count) {
        Group& biggest =
            *std::max_element(groups.begin(), groups.begin() + count,
                              [](const Group& a, const Group& b) { return a.items.size() < b.items.size(); });
        if (biggest.items.size() < 2) break;
        const std::size_t first = biggest.split(depth > 20);
        groups[count] = Group(biggest.items.subspan(first));
        biggest = Group(biggest.items.first(first));
    }
    constexpr float far = std::numeric_limits<float>::infinity();
    Node made{};
    for (std::size_t lane = 0; lane < 4; ++lane) {
        for (int axis = 0; axis < 3; ++axis) {
            made.sides[0][axis].lanes[lane] = lane < count ? groups[lane].bounds.min[axis] : far;
            made.sides[1][axis].lanes[lane] = lane < count ? groups[lane].bounds.max[axis] : -far;
        }
        made.children[lane] = leaf_bit | (lane < count ? groups[lane].items[0].id : 0);
        if (groups[lane].items.size() > 1) {
            made.children[lane] = static_cast<std::uint32_t>(nodes_.size());
            nodes_.emplace_back();
        }
    }
    nodes_[node] = made;
    for (std::size_t lane = 0; lane < count; ++lane)
        if (groups[lane].items.size() > 1) build(made.children[lane], groups[lane], depth + 1);
}

bool BoxTree::refit(std::uint32_t node, const Item& item, const FloatBox& box) {
    Node& at = nodes_[node];
    unsigned lanes = 0xF;
    for (int axis = 0; axis < 3; ++axis)
        lanes &= at_most(at.sides[0][axis], Float4::all(item.box.min[axis])) &
                 at_most(Float4::all(item.box.max[axis]), at.sides[1][axis]);
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const std::uint32_t child = at.children[lane];
        const bool leaf = (child & leaf_bit) != 0;
        if (leaf ? (child ^ leaf_bit) != item.id : !refit(child, item, box)) continue;
        const FloatBox bounds = leaf ? box : node_bounds(child);
        for (int axis = 0; axis < 3; ++axis) {
            at.sides[0][axis].lanes[lane] = bounds.min[axis];
            at.sides[1][axis].lanes[lane] = bounds.max[axis];
        }
        return true;
    }
    return false;
}

FloatBox BoxTree::node_bounds(std::uint32_t node) const {
    FloatBox box;
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = std::ranges::min(nodes_[node].sides[0][axis].lanes);
        box.max[axis] = std::ranges::max(nodes_[node].sides[1][axis].lanes);
    }
    return box;
}

} // namespace pushback
