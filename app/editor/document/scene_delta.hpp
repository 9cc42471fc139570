// The difference between two scenes, so that an undo step holds only the objects that it touched.
#pragma once

#include "pushback/scene.hpp"

#include <functional>
#include <span>

namespace pushback {

Scene without_objects(const Scene& scene);

class SceneDelta {
public:
    SceneDelta(const Scene& before, const Scene& after);
    /// For scenes with as many objects, of which only these, in order, can differ.
    SceneDelta(const Scene& before, const Scene& after, std::span<const std::size_t> objects);

    bool empty() const;
    Scene undo(const Scene& after) const { return apply(after, after_, before_); }
    Scene redo(const Scene& before) const { return apply(before, before_, after_); }
    void rewrite(const std::function<void(Scene&)>& change);
    std::size_t objects_held() const { return before_.objects.size() + after_.objects.size(); }

private:
    /// What one of the two scenes has that the other lacks.
    struct Side {
        Scene rest;                                          ///< all but the objects
        std::vector<std::pair<std::size_t, Object>> objects; ///< by rising index
    };
    static Scene apply(const Scene& scene, const Side& from, const Side& to);

    Side before_;
    Side after_;
};

} // namespace pushback
