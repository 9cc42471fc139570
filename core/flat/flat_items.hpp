// Finds the sprites, balls and fighters of a scene, by reference or by id.
#pragma once

#include "pushback/flat.hpp"

#include <algorithm>
#include <span>
#include <string_view>

namespace pushback {

inline FlatRef sprite_ref(std::size_t index) {
    return {FlatKind::sprite, static_cast<int>(index)};
}
inline FlatRef ball_ref(std::size_t index) {
    return {FlatKind::ball, static_cast<int>(index)};
}
inline FlatRef fighter_ref(std::size_t index) {
    return {FlatKind::fighter, static_cast<int>(index)};
}

/// Sprites, then balls, then fighters.
std::vector<FlatRef> flat_refs(const FlatScene& scene);
FlatRef find_flat(const FlatScene& scene, std::string_view id);

/// The reference must name something.
const FlatItem& flat_item(const FlatScene& scene, FlatRef ref);
FlatItem& flat_item(FlatScene& scene, FlatRef ref);
Vec2 flat_position(const FlatFrame& frame, FlatRef ref);

/// The keys that first act in the step from `frame`.
template <class Key>
std::span<const Key> flat_keys_at(const std::vector<Key>& keys, int frame) {
    const auto before = [&](const Key& key) { return key.frame < frame; };
    const auto first = std::partition_point(keys.begin(), keys.end(), before);
    return {first, std::find_if(first, keys.end(), [&](const Key& key) { return key.frame != frame; })};
}

} // namespace pushback
