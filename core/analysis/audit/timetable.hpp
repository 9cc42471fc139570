// A level whose objects move by the clock alone is the same for every bot at a given frame. So a bot needs no
// world of its own, and only the objects near it need be moved.
#pragma once

#include "core/simulation/motion.hpp"
#include "core/world/box_tree.hpp"
#include "pushback/scene.hpp"

#include <mutex>

namespace pushback {

/// Use one per thread. Each world that it gives holds until it is asked again.
class Timetable {
public:
    /// `world` is the scene's at frame 0. The scene must outlive this.
    Timetable(const Scene& scene, World world);

    const World& whole(int frame);
    /// Right only within `reach` metres of a place, seen from above, and as much further as a platform can
    /// carry.
    const World& near(int frame, const Vec3& place, double reach);
    Pose pose_of(ColliderId object, int frame) const;

private:
    struct Platform {
        ColliderId object = 0;
        Itinerary itinerary;
        int frame = 0; ///< that it is posed for
    };
    Pose pose_of(const Platform& platform, int frame) const;
    void bring(Platform& platform, int frame);

    const Scene* scene_;
    World world_;
    std::vector<Platform> platforms_; ///< in the order of their objects
    BoxTree routes_;
    double fastest_ = 0; ///< metres a frame, of any point of any of them
};

/// Lends timetables to any thread.
class TimetableShelf {
public:
    std::shared_ptr<Timetable> borrow(const Scene& scene, const World& start);

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Timetable>> spare_;
};

} // namespace pushback
