#include "app/editor/document/scene_pool.hpp"

#include "app/editor/document/scene_delta.hpp"

#include <mutex>

namespace pushback {

struct ScenePool::Shelf {
    std::mutex mutex;
    std::unique_ptr<Scene> spare;

    std::unique_ptr<Scene> swap(std::unique_ptr<Scene> scene) {
        const std::lock_guard lock(mutex);
        spare.swap(scene);
        return scene;
    }
};

ScenePool::ScenePool() : shelf_(std::make_shared<Shelf>()) {}

std::shared_ptr<Scene> ScenePool::copy_of(const Scene& scene) {
    std::unique_ptr<Scene> copy = shelf_->swap(nullptr);
    if (copy && copy->objects.size() == scene.objects.size()) {
        std::vector<Object> objects = std::move(copy->objects);
        for (std::size_t i = 0; i < objects.size(); ++i) {
            // Equal meshes must also be the same one, which is how the world and the renderer know them.
            const bool same =
                objects[i].shape.mesh == scene.objects[i].shape.mesh && objects[i] == scene.objects[i];
            if (!same) objects[i] = scene.objects[i];
        }
        *copy = without_objects(scene);
        copy->objects = std::move(objects);
    } else {
        copy = std::make_unique<Scene>(scene);
    }
    return {copy.release(), [shelf = shelf_](Scene* done) { shelf->swap(std::unique_ptr<Scene>(done)); }};
}

} // namespace pushback
