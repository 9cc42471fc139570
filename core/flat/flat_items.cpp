#include "core/flat/flat_items.hpp"

#include <utility>

namespace pushback {

std::vector<FlatRef> flat_refs(const FlatScene& scene) {
    std::vector<FlatRef> refs;
    refs.reserve(scene.sprites.size() + scene.balls.size() + scene.fighters.size());
    for (std::size_t i = 0; i < scene.sprites.size(); ++i)
        refs.push_back(sprite_ref(i));
    for (std::size_t i = 0; i < scene.balls.size(); ++i)
        refs.push_back(ball_ref(i));
    for (std::size_t i = 0; i < scene.fighters.size(); ++i)
        refs.push_back(fighter_ref(i));
    return refs;
}

FlatRef find_flat(const FlatScene& scene, std::string_view id) {
    for (const FlatRef ref : flat_refs(scene))
        if (flat_item(scene, ref).id == id) return ref;
    return {};
}

const FlatItem& flat_item(const FlatScene& scene, FlatRef ref) {
    if (ref.kind == FlatKind::sprite) return scene.sprites.at(ref.index);
    if (ref.kind == FlatKind::ball) return scene.balls.at(ref.index);
    return scene.fighters.at(ref.index);
}

FlatItem& flat_item(FlatScene& scene, FlatRef ref) {
    return const_cast<FlatItem&>(flat_item(std::as_const(scene), ref));
}

Vec2 flat_position(const FlatFrame& frame, FlatRef ref) {
    if (ref.kind == FlatKind::sprite) return frame.sprites.at(ref.index).position;
    if (ref.kind == FlatKind::ball) return frame.balls.at(ref.index).position;
    return frame.fighters.at(ref.index).position;
}

} // namespace pushback
