#include "app/editor/document/scene_pool.hpp"

#include "app/editor/document/scene_delta.hpp"

#include <algorithm>
#include <mutex>

namespace pushback {

struct ScenePool::Copy {
    Scene scene;
    std::weak_ptr<const Scene> source;
    MovedObjects moved; ///< if given, no other object differs from the source's
};

struct ScenePool::Shelf {
    std::mutex mutex;
    std::unique_ptr<Copy> spare;

    std::unique_ptr<Copy> swap(std::unique_ptr<Copy> copy) {
        const std::lock_guard lock(mutex);
        spare.swap(copy);
        return copy;
    }
};

ScenePool::ScenePool() : shelf_(std::make_shared<Shelf>()) {}

std::shared_ptr<Scene> ScenePool::copy_of(const Scene& scene) {
    return lend(scene, {}, std::nullopt);
}

std::shared_ptr<Scene> ScenePool::copy_of(const std::shared_ptr<const Scene>& scene,
                                          const MovedObjects& moved) {
    return lend(*scene, scene, moved);
}

std::shared_ptr<Scene> ScenePool::lend(const Scene& scene, std::weak_ptr<const Scene> source,
                                       MovedObjects moved) {
    std::unique_ptr<Copy> copy = shelf_->swap(nullptr);
    if (copy && copy->scene.objects.size() == scene.objects.size()) {
        std::vector<Object> objects = std::move(copy->scene.objects);
        const auto restore = [&](std::size_t i) {
            // Equal meshes must also be the same one, which is how the world and the renderer know them.
            const bool same =
                objects[i].shape.mesh == scene.objects[i].shape.mesh && objects[i] == scene.objects[i];
            if (!same) objects[i] = scene.objects[i];
        };
        if (copy->moved && copy->source.lock().get() == &scene)
            std::ranges::for_each(*copy->moved, restore);
        else
            for (std::size_t i = 0; i < objects.size(); ++i)
                restore(i);
        copy->scene = without_objects(scene);
        copy->scene.objects = std::move(objects);
    } else {
        copy = std::make_unique<Copy>(Copy{scene});
    }
    copy->source = std::move(source);
    copy->moved = std::move(moved);
    Copy* const lent = copy.release();
    return {&lent->scene,
            [shelf = shelf_, lent](Scene* /*done*/) { shelf->swap(std::unique_ptr<Copy>(lent)); }};
}

} // namespace pushback
