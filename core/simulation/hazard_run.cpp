#include "core/simulation/hazard_run.hpp"

namespace pushback {

std::vector<Collider> scene_colliders(const Scene& scene) {
    std::vector<Collider> colliders;
    colliders.reserve(scene.objects.size());
    for (const Object& object : scene.objects)
        colliders.push_back({object.shape, object.pose(), {object.motion.moves() ? attribute::dynamic : 0}});
    return colliders;
}

Filter mover_filter(const Scene& /*scene*/, const Mover& /*mover*/) {
    return {};
}

void HazardRun::start(const Scene&, World&, Motions&, Frame&) {}
void HazardRun::before_step(const Scene&, World&, Motions&, Frame&) {}
void HazardRun::after_motion(const Scene&, World&) {}
void HazardRun::after_step(const Scene&, World&, Motions&, std::span<const Vec3>, Frame&) {}

} // namespace pushback
