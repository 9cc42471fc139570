// Copies of a scene to edit. A drag makes one for each frame, and among ten thousand objects it is far
// quicker to bring a finished copy up to date than to allocate, fill and free a new one.
#pragma once

#include "app/editor/document/document.hpp"

namespace pushback {

class ScenePool {
public:
    ScenePool();
    /// It comes back to the pool when its last holder, on any thread, lets go.
    std::shared_ptr<Scene> copy_of(const Scene& scene);
    /// The same, for one who will change no objects but these. Further such copies then read no others.
    std::shared_ptr<Scene> copy_of(const std::shared_ptr<const Scene>& scene, const MovedObjects& moved);

private:
    struct Copy;
    struct Shelf;
    std::shared_ptr<Scene> lend(const Scene& scene, std::weak_ptr<const Scene> source, MovedObjects moved);

    std::shared_ptr<Shelf> shelf_;
};

} // namespace pushback
