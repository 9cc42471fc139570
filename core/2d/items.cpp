#include "core/2d/items.hpp"

#include <utility>

namespace pushback {

std::vector<Ref2d> refs_2d(const Scene2d& scene) {
    std::vector<Ref2d> refs;
    refs.reserve(scene.sprites.size() + scene.balls.size() + scene.fighters.size());
    for (std::size_t i = 0; i < scene.sprites.size(); ++i)
        refs.push_back(sprite_ref(i));
    for (std::size_t i = 0; i < scene.balls.size(); ++i)
        refs.push_back(ball_ref(i));
    for (std::size_t i = 0; i < scene.fighters.size(); ++i)
        refs.push_back(fighter_ref(i));
    return refs;
}

const Item2d& item_2d(const Scene2d& scene, Ref2d ref) {
    if (ref.kind == Kind2d::sprite) return scene.sprites.at(ref.index);
    if (ref.kind == Kind2d::ball) return scene.balls.at(ref.index);
    return scene.fighters.at(ref.index);
}

Item2d& item_2d(Scene2d& scene, Ref2d ref) {
    return const_cast<Item2d&>(item_2d(std::as_const(scene), ref));
}

Vec2 position_2d(const Frame2d& frame, Ref2d ref) {
    if (ref.kind == Kind2d::sprite) return frame.sprites.at(ref.index).position;
    if (ref.kind == Kind2d::ball) return frame.balls.at(ref.index).position;
    return frame.fighters.at(ref.index).position;
}

} // namespace pushback
