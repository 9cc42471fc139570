// The claims that Why? makes of someone else's controller. What that reports is its own word.
#include "tests/support/claims.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

/// Whether something holds of its move across, in metres, as seen from the world or from its ground.
template <class Holds>
bool of_its_move(const Witness& w, const Holds& holds) {
    const Vec3 across(1, 0, 1);
    return holds((w.to - w.start) * across) || holds((w.to - w.start - w.ground_travel) * across);
}

bool went_through(const Witness& w) {
    return oracle_distance(swept_blob(speck_at(w.from), w.to - w.from), w.named(1)) < 1e-6 &&
           w.gives(2, glm::distance(w.from, w.to));
}

bool is_left_inside(const Witness& w) {
    return w.number(2) > 0 && w.gives(2, -oracle_distance(w.body_at(w.to), w.named(1)));
}

/// To shake by under a centimetre is to make no way.
bool makes_no_way(const Witness& w) {
    const double wanted = glm::length((w.landed - w.start) * Vec3(1, 0, 1));
    return w.asked != Vec3(0) &&
           of_its_move(w, [&](const Vec3& made) { return glm::length(made) < 0.05 * wanted + 0.01; });
}

bool keeps_speed(const Witness& w) {
    const Vec3 wanted = w.eager() ? w.asked / w.rate : (w.landed - w.start) * Vec3(1, 0, 1);
    return of_its_move(
        w, [&](const Vec3& made) { return glm::distance(made, wanted) < 0.05 * glm::length(wanted) + 2e-4; });
}

bool speeds_are(const Witness& w) {
    return of_its_move(w, [&](const Vec3& made) { return w.gives(2, glm::length(made) * w.rate); }) &&
           w.gives(3, glm::length(w.asked)) && (w.asked == Vec3(0)) == w.says("no input");
}

bool rises(const Witness& w) {
    return w.landed.y > w.start.y;
}

bool is_reported(const Witness& w) {
    return std::ranges::any_of(w.trace.steps, [&](const Step& step) {
        const double slope = glm::degrees(std::acos(std::clamp(step.normal.y, -1.0, 1.0)));
        return w.is_named(1, step.part) && slope > w.settings.max_slope - 1e-3 &&
               (!w.says("from level") || w.gives(4, slope, 1e-2));
    });
}

/// Somewhere on its way through the frame. An engine gives only the ends of that, and also looks ahead.
bool ground_is_near(const Witness& w) {
    const std::size_t slot = w.says("asked on") ? 1 : 0;
    const std::vector<Blob> ground = w.all_named(slot);
    if (ground.empty()) return false;
    const double reach = w.settings.skin + glm::distance(w.to, w.landed) +
                         w.settings.jolt.predictive_contact_distance + w.about(slot).travel +
                         (w.about(slot).is_mover ? w.jostle : 0);
    const auto passes = [&](const Vec3& from, const Vec3& to) {
        return oracle_distance(swept_blob(w.body_at(from), to - from), ground, reach) < reach;
    };
    return passes(w.to, w.to) || std::ranges::any_of(w.trace.steps, [&](const Step& step) {
               return passes(step.before, step.after);
           });
}

bool stands_idle(const Witness& w) {
    return keeps_speed(w) && of_its_move(w, [](const Vec3& made) { return glm::length(made) < 2e-5; });
}

bool walks_so_fast(const Witness& w) {
    return of_its_move(
        w, [&](const Vec3& made) { return w.gives(1, glm::length(made) * w.rate, 2e-5 * w.rate); });
}

bool rides_so_far(const Witness& w) {
    return w.about(0).travel + (w.about(0).is_mover ? 1 : 0) > 0 && w.number(1) > 0 &&
           (w.gives(1, glm::length(w.ground_travel)) || w.gives(1, glm::distance(w.from, w.place)));
}

} // namespace

const std::vector<Claim>& observed_claims() {
    static const std::vector<Claim> all{
        {"it did not cross that", went_through, {"Passed through"}},
        {"it is not so deep in that", is_left_inside, {"m inside"}},
        {"it goes on", makes_no_way, {"Stopped at"}},
        {"something turns or slows it", keeps_speed, {"Keeps its speed", "with nothing in the way"}},
        {"its speeds are others", speeds_are, {"Makes {2}", "Moves at"}},
        {"it does not rise", rises, {"overhead"}},
        {"no such contact is reported", is_reported, {"a contact", "overhead"}},
        {"that is not near",
         ground_is_near,
         {"Walks on", "Stands still", "Lands on", "m straight", "asked on"}},
        {"it is not idle", stands_idle, {"Stands still", "Lands on", "m straight"}},
        {"it goes up or down", keeps_its_height, {"Stands still"}},
        {"it does not come down from the air", comes_down, {"Lands on"}},
        {"its change of height is another", changes_height_so, {"m straight"}},
        {"its speed is another", walks_so_fast, {"Walks on", "does not name"}},
        {"that does not carry it so far", rides_so_far, {"Carried"}}};
    return all;
}

} // namespace pushback::test
