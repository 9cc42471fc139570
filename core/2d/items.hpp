// Finds the sprites, balls and fighters of a scene by reference.
#pragma once

#include "pushback/2d.hpp"

#include <algorithm>
#include <span>
#include <string_view>

namespace pushback {

inline Ref2d sprite_ref(std::size_t index) {
    return {Kind2d::sprite, static_cast<int>(index)};
}
inline Ref2d ball_ref(std::size_t index) {
    return {Kind2d::ball, static_cast<int>(index)};
}
inline Ref2d fighter_ref(std::size_t index) {
    return {Kind2d::fighter, static_cast<int>(index)};
}

/// Sprites, then balls, then fighters.
std::vector<Ref2d> refs_2d(const Scene2d& scene);

/// The reference must name something.
const Item2d& item_2d(const Scene2d& scene, Ref2d ref);
Item2d& item_2d(Scene2d& scene, Ref2d ref);
Vec2 position_2d(const Frame2d& frame, Ref2d ref);

/// The keys that first act in the step from `frame`.
template <class Key>
std::span<const Key> keys_at(const std::vector<Key>& keys, int frame) {
    const auto before = [&](const Key& key) { return key.frame < frame; };
    const auto first = std::partition_point(keys.begin(), keys.end(), before);
    return {first, std::find_if(first, keys.end(), [&](const Key& key) { return key.frame != frame; })};
}

} // namespace pushback
