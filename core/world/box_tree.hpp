// A flat bounding volume hierarchy whose nodes hold four boxes, tested together.
#pragma once

#include "core/geometry/convex.hpp"
#include "core/world/float4.hpp"

#include <glm/ext/vector_float3.hpp>

#include <bit>

namespace pushback {

/// A box in floats, rounded outwards so that it holds the box that it was made from.
struct FloatBox {
    glm::vec3 min{0};
    glm::vec3 max{0};

    FloatBox() = default;
    explicit FloatBox(const Aabb& box);
    Aabb exact() const { return {Vec3(min), Vec3(max)}; }
    bool holds(const FloatBox& other) const { return ordered(min, other.min, other.max, max); }
    bool meets(const FloatBox& other) const { return ordered(min, other.max, other.min, max); }

private:
    /// Whether a <= b and c <= d, on each axis. With no branch, since no guess at it is good.
    static bool ordered(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& d) {
        return (at_most({{a.x, a.y, a.z, a.z}}, {{b.x, b.y, b.z, b.z}}) &
                at_most({{c.x, c.y, c.z, c.z}}, {{d.x, d.y, d.z, d.z}})) == 0xF;
    }
};

class BoxTree {
public:
    struct Item {
        FloatBox box;
        std::uint32_t id = 0;
    };

    BoxTree() = default;
    explicit BoxTree(std::vector<Item> items);

    /// Calls `found(id)` for each item whose box meets the region, and `opened(node)` for each node read.
    template <typename Found, typename Opened>
    void query(const FloatBox& region, const Found& found, const Opened& opened) const;
    template <typename Found>
    void query(const FloatBox& region, const Found& found) const {
        query(region, found, [](std::uint32_t /*node*/) {});
    }

    /// Calls `found(id)` for the items that a moving box may meet, nearer ones first as a rule.
    /// `before` is the share of the move still of interest, and `found` may lower it.
    template <typename Found>
    void cast(const Aabb& box, const Vec3& move, const double& before, const Found& found) const;

    /// Calls `found(id)` for each item whose box passes a test, as do those of all the nodes above it.
    template <typename Test, typename Found>
    void descend(const Test& passes, const Found& found, std::uint32_t node = 0) const;

    /// Gives an item another box, and keeps its place in the tree.
    void refit(const Item& item, const FloatBox& box) { refit(0, item, box); }

    FloatBox node_bounds(std::uint32_t node) const;

private:
    struct alignas(64) Node {
        std::array<std::array<Float4, 3>, 2> sides; ///< [min, max][axis]; an empty lane is inside out
        std::array<std::uint32_t, 4> children;      ///< a node's index, or an item's id with leaf_bit
    };
    static constexpr std::uint32_t leaf_bit = 0x80000000;
    /// The build keeps the depth under 40, and each level leaves at most three nodes waiting.
    static constexpr std::size_t stack_size = 128;

    struct Group;
    void build(std::uint32_t node, const Group& group, int depth);
    /// False if the item is not under this node.
    bool refit(std::uint32_t node, const Item& item, const FloatBox& box);

    std::vector<Node> nodes_;
};

template <typename Found, typename Opened>
void BoxTree::query(const FloatBox& region, const Found& found, const Opened& opened) const {
    if (nodes_.empty()) return;
    const std::array low{Float4::all(region.min.x), Float4::all(region.min.y), Float4::all(region.min.z)};
    const std::array high{Float4::all(region.max.x), Float4::all(region.max.y), Float4::all(region.max.z)};
    std::array<std::uint32_t, stack_size> waiting;
    std::size_t count = 0;
    for (waiting[count++] = 0; count > 0;) {
        opened(waiting[--count]);
        const Node& node = nodes_[waiting[count]];
        unsigned lanes = 0xF;
        for (int axis = 0; axis < 3; ++axis)
            lanes &= at_most(node.sides[0][axis], high[axis]) & at_most(low[axis], node.sides[1][axis]);
        for (; lanes != 0; lanes &= lanes - 1) {
            const std::uint32_t child = node.children[std::countr_zero(lanes)];
            if (child & leaf_bit)
                found(child ^ leaf_bit);
            else
                waiting[count++] = child;
        }
    }
}

template <typename Test, typename Found>
void BoxTree::descend(const Test& passes, const Found& found, std::uint32_t node) const {
    if (nodes_.empty()) return;
    const Node& at = nodes_[node];
    for (std::size_t lane = 0; lane < 4; ++lane) {
        FloatBox box;
        for (int axis = 0; axis < 3; ++axis) {
            box.min[axis] = at.sides[0][axis].lanes[lane];
            box.max[axis] = at.sides[1][axis].lanes[lane];
        }
        if (box.min.x > box.max.x || !passes(box)) continue;
        if (at.children[lane] & leaf_bit)
            found(at.children[lane] ^ leaf_bit);
        else
            descend(passes, found, at.children[lane]);
    }
}

template <typename Found>
void BoxTree::cast(const Aabb& box, const Vec3& move, const double& before, const Found& found) const {
    if (nodes_.empty()) return;
    // Grown by more than the floats below can be wrong by.
    const Vec3 slack = glm::abs(move) * 1e-6 + 1e-9;
    const FloatBox start({box.min - slack, box.max + slack});
    std::array<Float4, 3> leading;
    std::array<Float4, 3> trailing;
    std::array<Float4, 3> per_metre;
    std::array<std::size_t, 3> backwards{};
    for (int axis = 0; axis < 3; ++axis) {
        backwards[axis] = move[axis] < 0;
        leading[axis] = Float4::all(backwards[axis] ? start.min[axis] : start.max[axis]);
        trailing[axis] = Float4::all(backwards[axis] ? start.max[axis] : start.min[axis]);
        const double rate = 1 / std::max(std::abs(move[axis]), 1e-20);
        per_metre[axis] = Float4::all(static_cast<float>(backwards[axis] ? -rate : rate));
    }
    struct Waiting {
        std::uint32_t child;
        float time;
    };
    std::array<Waiting, stack_size> waiting;
    std::size_t count = 0;
    for (waiting[count++] = {0, 0}; count > 0;) {
        const Waiting next = waiting[--count];
        if (next.time > before) continue;
        if (next.child & leaf_bit) {
            found(next.child ^ leaf_bit);
            continue;
        }
        const Node& node = nodes_[next.child];
        Float4 enter = Float4::all(0);
        Float4 leave = Float4::all(static_cast<float>(before));
        for (int axis = 0; axis < 3; ++axis) {
            enter = greater(enter, (node.sides[backwards[axis]][axis] - leading[axis]) * per_metre[axis]);
            leave = lesser(leave, (node.sides[1 - backwards[axis]][axis] - trailing[axis]) * per_metre[axis]);
        }
        const std::size_t first = count;
        for (unsigned lanes = at_most(enter, leave); lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            std::size_t place = count++;
            for (; place > first && waiting[place - 1].time < enter.lanes[lane]; --place)
                waiting[place] = waiting[place - 1];
            waiting[place] = {node.children[lane], enter.lanes[lane]};
        }
    }
}

inline FloatBox::FloatBox(const Aabb& box) {
    // Rounding to a float is wrong by at most 6e-8 of the value. As one row, the six are done two at a time.
    const std::array<double, 6> exact{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    constexpr std::array<double, 6> outwards{-1, -1, -1, 1, 1, 1};
    std::array<float, 6> rounded{};
    for (std::size_t i = 0; i < exact.size(); ++i)
        rounded[i] =
            static_cast<float>(exact[i] + std::abs(exact[i]) * (outwards[i] * 1.2e-7) + outwards[i] * 1e-9);
    min = {rounded[0], rounded[1], rounded[2]};
    max = {rounded[3], rounded[4], rounded[5]};
}

} // namespace pushback
