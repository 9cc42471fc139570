// Copies of a scene to edit. A drag makes one for each frame, and among ten thousand objects it is far
// quicker to bring a finished copy up to date than to allocate, fill and free a new one.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

class ScenePool {
public:
    ScenePool();
    /// It comes back to the pool when its last holder, on any thread, lets go.
    std::shared_ptr<Scene> copy_of(const Scene& scene);

private:
    struct Shelf;
    std::shared_ptr<Shelf> shelf_;
};

} // namespace pushback
