// The rules of `sweep` hold where two or three of them meet, however the scene is turned, listed or carried.
#include "core/analysis/expect/expectations.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/feature_levels.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/promises.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback::test {
namespace {

std::vector<Vec3> path_of(const Scene& scene) {
    std::vector<Vec3> path;
    for (Simulation run(scene); run.frame().number <= scene.settings.frames; run.step())
        path.push_back(run.frame().movers[0].state.position);
    return path;
}

/// The furthest that a changed scene's path is from the original's, once `back` has undone the change.
template <class Back>
double widest_gap(const std::vector<Vec3>& path, const Scene& changed, const Back& back) {
    const std::vector<Vec3> other = path_of(changed);
    double widest = 0;
    for (std::size_t frame = 0; frame < path.size(); ++frame)
        widest = std::max(widest, glm::distance(path[frame], back(other[frame], static_cast<double>(frame) /
                                                                                    changed.settings.rate)));
    return widest;
}

Scene turned_scene(Scene scene, double degrees) {
    const Quat turn = rotation_from_degrees({0, degrees, 0});
    const auto turn_item = [&](Item& item) {
        item.position = turn * item.position;
        item.rotation.y += degrees;
    };
    for (Object& object : scene.objects) {
        turn_item(object);
        object.motion.velocity = turn * object.motion.velocity;
    }
    turn_item(scene.movers[0]);
    for (InputKey& key : scene.movers[0].input)
        if (key.velocity) key.velocity = turn * *key.velocity;
    return scene;
}

/// What is wrong with a level's run; empty if nothing is.
std::string fault_in(Feature feature, std::uint64_t seed) {
    const Scene scene = feature_level(feature, seed);
    for (const Verdict& verdict : judge_scene(scene))
        if (verdict.outcome != Outcome::passed) return verdict.failure.text();
    if (const std::optional<Breach> breach = check_promises(scene).breach) return breach->what;

    constexpr double same = 1e-4;
    Dice dice(seed);
    const std::vector<Vec3> path = path_of(scene);
    const double degrees = dice.between(0, 360);
    const Quat back = rotation_from_degrees({0, -degrees, 0});
    double gap =
        widest_gap(path, turned_scene(scene, degrees), [&](const Vec3& at, double) { return back * at; });
    if (gap > same) return fmt::format("turned by {}, it differs by {} m", degrees, gap);

    Scene changed = scene;
    std::ranges::reverse(changed.objects);
    gap = widest_gap(path, changed, [](const Vec3& at, double) { return at; });
    if (gap > same) return fmt::format("reordered, it differs by {} m", gap);

    // A mover that starts in the air has nothing to take a velocity from.
    if (Simulation(scene).frame().movers[0].state.grounded()) {
        const Vec3 velocity = dice.within(8);
        changed = scene;
        for (Object& object : changed.objects)
            object.motion.velocity += velocity;
        gap = widest_gap(path, changed, [&](const Vec3& at, double time) { return at - velocity * time; });
        if (gap > same)
            return fmt::format("carried at ({}, {}, {}), it differs by {} m", velocity.x, velocity.y,
                               velocity.z, gap);
    }

    // One frame at 30 Hz of the fastest walk here is 0.27 m.
    if (feature == Feature::ledge_dash) return "";
    gap = glm::distance(path_of(feature_level(feature, seed, 30)).back(),
                        path_of(feature_level(feature, seed, 240)).back());
    return gap > 0.27 ? fmt::format("at 30 and 240 Hz it ends {} m apart", gap) : "";
}

void check_features(std::uint64_t first, std::uint64_t count) {
    for (int feature = 0; feature < feature_count; ++feature) {
        int faults = 0;
        for (std::uint64_t seed = first; seed < first + count; ++seed) {
            const std::string fault = fault_in(static_cast<Feature>(feature), seed);
            if (fault.empty() || ++faults > 2) continue;
            const std::filesystem::path file =
                program_path().parent_path() / fmt::format("feature-{}-{}.json", feature, seed);
            save_scene(feature_level(static_cast<Feature>(feature), seed), file);
            FAIL_CHECK(file.string() << ": " << fault);
        }
        CAPTURE(feature);
        CHECK(faults == 0);
    }
}

} // namespace

TEST_CASE("sweep's rules hold where they meet", "[combined]") {
    check_features(0, 60);
    // The hardest of the long run.
    check_features(1001, 1);
    check_features(1705, 1);
}

TEST_CASE("sweep's rules hold where they meet, in 26,000 levels", "[.long]") {
    check_features(1000, 2000);
}

} // namespace pushback::test
