// What a mover manages, measured by walking it through test courses.
#pragma once

#include "core/system/jobs.hpp"
#include "pushback/scene.hpp"

namespace pushback {

struct ReachRequest {
    Shape shape = Shape::make_capsule(0.3, 1.8);
    Vec3 rotation{0};
    SolverSettings solver;
    std::shared_ptr<const Controller> controller = nullptr; ///< as in Mover
    double rate = 60;
    double gravity = 9.81;
    Character character;

    bool operator==(const ReachRequest&) const = default;
};

/// Metres to the millimetre, and degrees to a tenth. A value is missing where no limit was found, as
/// when there is no gravity or the mover passes through the course.
struct ReachCard {
    std::optional<double> step;    ///< the tallest walked up
    std::optional<double> slope;   ///< the steepest walked up
    std::optional<double> door;    ///< the narrowest walked through
    std::optional<double> ceiling; ///< the lowest walked under
    std::optional<double> ledge;   ///< the highest jumped onto
    std::optional<double> gap;     ///< the longest jumped across, with a run-up
    std::optional<double> running_gap;
    std::optional<double> crawl; ///< the lowest ceiling crouched under, if it crouches
};

/// Returns early, with a card that means nothing, once its job is cancelled.
ReachCard measure_reach(const ReachRequest& request, JobControl* job = nullptr);

} // namespace pushback
