// A level is the same level when it is turned, reordered, cut into flush pieces or carried along.
#include "tests/support/partings.hpp"
#include "tests/support/promises.hpp"
#include "tests/support/scenario.hpp"

namespace pushback::test {
namespace {

using Texts = std::vector<std::string>;

/// The scene, with its movers put where they come to rest.
Scene landed(Scene scene) {
    Scene idle = scene;
    for (Object& object : idle.objects)
        object.motion = {};
    for (Mover& mover : idle.movers) {
        mover.input.clear();
        mover.solver.bounce = 0;
    }
    const auto stands = [](const MoverFrame& mover) { return mover.state.ground == Ground::firm; };
    Simulation run(idle);
    while (!run.finished() && !std::ranges::all_of(run.frame().movers, stands))
        run.step();
    for (std::size_t i = 0; i < scene.movers.size(); ++i)
        scene.movers[i].position = run.frame().movers[i].state.position;
    return scene;
}

Texts sudden_partings(std::uint64_t first, std::uint64_t count, const LevelRecipe& recipe = {}) {
    Texts found;
    for (std::uint64_t seed = first; seed < first + count; ++seed)
        for (const Parting& parting : partings_of(landed(random_level(seed, recipe)), seed))
            if (parting.sudden) found.push_back(fmt::format("level {}, {}", seed, parting.text));
    return found;
}

} // namespace

TEST_CASE("a random level is the same however it is turned, listed, cut or carried", "[same]") {
    CHECK_THAT(sudden_partings(0, 400), Catch::Equals(Texts()));
    // In these, what rounding leaves of the room's velocity passed for the mover's own.
    for (const std::uint64_t seed : {1090, 3635, 5682, 6304})
        CHECK_THAT(sudden_partings(seed, 1), Catch::Equals(Texts()));
    // In these it decided the room under an overhang, or the height that a step is measured from.
    for (const std::uint64_t seed : {2436, 5255, 5764, 10361, 4528, 6663})
        CHECK_THAT(sudden_partings(seed, 1), Catch::Equals(Texts()));
}

TEST_CASE("so is a crowd, whose movers jump, shove and stand on each other", "[same]") {
    CHECK_THAT(sudden_partings(100000, 40, {.movers = 5}), Catch::Equals(Texts()));
}

TEST_CASE("so is a level through which a platform takes the mover", "[same]") {
    CHECK_THAT(sudden_partings(0, 200, {.platform = true}), Catch::Equals(Texts()));
}

TEST_CASE("so is a level with a flat foot, corner forgiveness, one-way things or buttons", "[same]") {
    CHECK_THAT(sudden_partings(0, 100, platforming({})), Catch::Equals(Texts()));
    CHECK_THAT(sudden_partings(0, 100, platforming({.buttons = true})), Catch::Equals(Texts()));
}

TEST_CASE("so is a crush, in which the room's own wall never gives way", "[same]") {
    for_scenarios(81, 60, [](Scenario& s, Dice& dice) {
        s.put(Vec3(0));
        const double behind = s.reach(0) + dice.between(0.05, 0.5);
        s.add_box({behind, 0, -9}, {behind + 1, 9, 9});
        s.add_ground();
        s.add_box({-9, 0.02, -9}, {-s.reach(0) - 0.1, 9, 9}).motion.velocity =
            s.turned({dice.between(1, 3), 0, 0});
        s.scene.settings.frames = static_cast<int>(s.scene.settings.rate);
        REQUIRE(first_step(s.scene, StepKind::crush));
        for (const Parting& parting : partings_of(s.scene, dice.below(1000)))
            FAIL_CHECK(parting.text);
    });
}

TEST_CASE("few of 10,000 random levels and 1,000 crowds are changed by that", "[.long]") {
    const auto [count, movers] = GENERATE(table<int, int>({{10000, 1}, {1000, 5}}));
    // Rounding alone decides a contact that is exactly on a limit.
    const Texts found = sudden_partings(1000, count, {.movers = movers});
    fmt::print("{}\n{} sudden partings in {} levels\n", fmt::join(found, "\n"), found.size(), count);
    CHECK(std::ssize(found) < count * movers / 300);
}

} // namespace pushback::test
