// The rules of `sweep` hold where two or three of them meet, however the scene is turned, listed, cut or
// carried.
#include "core/analysis/expect/expectations.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/feature_levels.hpp"
#include "tests/support/partings.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/promises.hpp"

#include <fmt/format.h>

namespace pushback::test {
namespace {

Vec3 end_of(const Scene& scene) {
    Simulation run(scene);
    run.run_to(scene.settings.frames);
    return run.frame().movers[0].state.position;
}

/// What is wrong with a level's run; empty if nothing is.
std::string fault_in(Feature feature, std::uint64_t seed) {
    const Scene scene = feature_level(feature, seed);
    for (const Verdict& verdict : judge_scene(scene))
        if (verdict.outcome != Outcome::passed) return verdict.failure.text();
    if (const std::optional<Breach> breach = check_promises(scene).breach) return breach->what;
    if (const std::vector<Parting> partings = partings_of(scene, seed); !partings.empty())
        return partings[0].text;

    // One frame at 30 Hz of the fastest walk here is 0.27 m.
    if (feature == Feature::ledge_dash) return "";
    const double gap =
        glm::distance(end_of(feature_level(feature, seed, 30)), end_of(feature_level(feature, seed, 240)));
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
