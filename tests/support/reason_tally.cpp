#include "tests/support/reason_tally.hpp"

#include "core/analysis/space/space.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/claims.hpp"
#include "tests/support/feature_levels.hpp"
#include "tests/support/promises.hpp"

#include <fmt/format.h>

namespace pushback::test {

void each_witness(const Scene& scene,
                  const std::function<void(Explanation&, const Witness&, int frame)>& visit) {
    std::vector<Explanation> last(scene.movers.size());
    FrameTrace trace;
    Simulation before(scene);
    for (Simulation now(scene); !now.finished(); before.step()) {
        now.step(&trace);
        for (std::size_t i = 0; i < last.size(); ++i) {
            Explanation why = space_3d().explain(now, trace, i);
            if (!why.same_cause(std::exchange(last[i], why)) || now.frame().number % 10 == 0)
                visit(why, Witness(before, now, trace.movers[i], why, i), now.frame().number);
        }
    }
}

Scene any_feature_level(std::uint64_t seed) {
    Scene scene = feature_level(static_cast<Feature>(seed % feature_count), seed / feature_count);
    scene.name = fmt::format("Feature level {}", seed);
    return scene;
}

void ReasonTally::judge(const Scene& scene) {
    each_witness(scene, [&](const Explanation& why, const Witness& witness, int frame) {
        ++sentences;
        patterns.emplace(why.sentence.pattern);
        if (const std::string fault = fault_in_reason(witness); !fault.empty())
            FAIL_CHECK(
                fmt::format("{} frame {}: \"{}\", but {}", scene.name, frame, why.sentence.text(), fault));
    });
}

void ReasonTally::judge_levels(std::uint64_t count, Method method, const ScriptFile& script) {
    CAPTURE(method, script.file.str());
    const auto judge_under = [&](const Scene& scene) { judge(with_method(scene, method, script)); };
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        judge_under(random_level(seed));
        judge_under(random_corner(seed));
        judge_under(any_feature_level(seed));
    }
    for (std::uint64_t seed = 0; seed < count / 4; ++seed) {
        judge_under(random_level(seed, {.moving_objects = true}));
        judge_under(random_level(seed, {.platform = true}));
    }
    for (std::uint64_t seed = 0; seed < count / 20; ++seed) {
        judge_under(random_level(seed, {.movers = 5}));
        judge_under(random_level(seed, {.moving_objects = true, .movers = 4}));
    }
}

void ReasonTally::judge_platforming(std::uint64_t count, Method method) {
    CAPTURE(method);
    const auto judge_some = [&](std::uint64_t levels, LevelRecipe recipe) {
        recipe.buttons = true;
        for (std::uint64_t seed = 0; seed < levels; ++seed)
            judge(with_method(random_level(seed, platforming(recipe)), method));
    };
    judge_some(count, {});
    judge_some(count / 4, {.moving_objects = true});
    judge_some(count / 4, {.platform = true});
    judge_some(count / 20, {.movers = 5});
}

} // namespace pushback::test
