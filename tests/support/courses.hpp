// Small levels for a mover to walk through along +X.
#pragma once

#include "core/simulation/motion.hpp"
#include "pushback/scene.hpp"

namespace pushback::test {

inline Object block(const std::string& id, const Vec3& low, const Vec3& high) {
    Object object;
    object.id = id;
    object.shape = Shape::make_box(high - low);
    object.position = (low + high) / 2.0;
    return object;
}

inline Pose pose_after(const Object& object, double seconds) {
    return Itinerary(object).after(object, seconds);
}

/// Level ground at y = 0, and a capsule "hero" (0.3 by 1.8 m) that walks from the origin at 3 m/s.
inline Scene walking_scene(std::vector<Object> obstacles = {}) {
    Scene scene;
    scene.settings.frames = 120;
    scene.objects = {block("ground", {-50, -1, -50}, {50, 0, 50})};
    scene.objects.insert(scene.objects.end(), obstacles.begin(), obstacles.end());
    Mover& hero = scene.movers.emplace_back();
    hero.id = "hero";
    hero.shape = Shape::make_capsule(0.3, 1.8);
    hero.position = {0, 0.91, 0};
    hero.input = {{0, Vec3(3, 0, 0)}};
    return scene;
}

/// With a block "step" from x = 2 on.
inline Scene step_scene(double height) {
    return walking_scene({block("step", {2, 0, -5}, {20, height, 5})});
}

} // namespace pushback::test
