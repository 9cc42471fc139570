// The rules of `sweep` hold where two or three of them meet, however the scene is turned, listed, cut or
// carried.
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

/// Metres within which two paths are the same.
constexpr double same = 1e-4;

/// The first frame in which a changed scene's path is not the original's.
struct Parting {
    std::string change;
    double gap = 0;
    double gap_before = 0; ///< in the frame before

    std::string text() const { return fmt::format("{}, it differs by {} m", change, gap); }
};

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

/// Each still box becomes eight flush boxes, and each still wall five walls.
Scene cut_scene(Scene scene) {
    for (const Object& whole : std::exchange(scene.objects, {})) {
        const auto add = [&](Shape shape, const Vec3& offset) {
            Object& piece = scene.objects.emplace_back(whole);
            piece.id = fmt::format("piece-{}", scene.objects.size());
            piece.shape = std::move(shape);
            piece.position = whole.pose().to_world(offset);
        };
        const Shape& shape = whole.shape;
        if (shape.kind == ShapeKind::box && !whole.motion.moves()) {
            for (int i = 0; i < 8; ++i)
                add(Shape::make_box(shape.size / 2.0),
                    shape.size * (Vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5) / 2.0);
        } else if (shape.kind == ShapeKind::wall && !whole.motion.moves()) {
            const auto along = [&](int fifths) { return glm::mix(shape.from, shape.to, fifths / 5.0); };
            for (int i = 0; i < 5; ++i)
                add(Shape::make_wall(along(i), along(i + 1), shape.height), Vec3(0));
        } else {
            scene.objects.push_back(whole);
        }
    }
    return scene;
}

/// Turns the scene about Y, lists its objects backwards, cuts them up, and gives them all one steady
/// velocity.
std::vector<Parting> partings_of(const Scene& scene, std::uint64_t seed) {
    const std::vector<Vec3> path = path_of(scene);
    std::vector<Parting> partings;
    const auto compare = [&](std::string change, const Scene& changed, const Quat& back,
                             const Vec3& velocity) {
        const std::vector<Vec3> other = path_of(changed);
        double before = 0;
        for (std::size_t frame = 0; frame < path.size(); ++frame) {
            const double time = static_cast<double>(frame) / scene.settings.rate;
            const double gap = glm::distance(path[frame], back * other[frame] - velocity * time);
            if (gap > same) return partings.push_back({std::move(change), gap, before});
            before = gap;
        }
    };
    Dice dice(seed);
    const double degrees = dice.between(0, 360);
    compare(fmt::format("turned by {}", degrees), turned_scene(scene, degrees),
            rotation_from_degrees({0, -degrees, 0}), Vec3(0));

    const Quat unturned = rotation_from_degrees(Vec3(0));
    Scene changed = scene;
    std::ranges::reverse(changed.objects);
    compare("reordered", changed, unturned, Vec3(0));
    compare("cut up", cut_scene(scene), unturned, Vec3(0));

    // A mover that starts in the air has nothing to take a velocity from.
    if (!Simulation(scene).frame().movers[0].state.grounded()) return partings;
    const Vec3 velocity = dice.within(8);
    changed = scene;
    for (Object& object : changed.objects)
        object.motion.velocity += velocity;
    compare(fmt::format("carried at ({}, {}, {})", velocity.x, velocity.y, velocity.z), changed, unturned,
            velocity);
    return partings;
}

/// The scene, with its mover put where it would come to rest.
Scene landed(Scene scene) {
    Scene idle = scene;
    idle.movers[0].input.clear();
    idle.movers[0].solver.bounce = 0;
    Simulation run(idle);
    while (!run.finished() && run.frame().movers[0].state.ground != Ground::firm)
        run.step();
    scene.movers[0].position = run.frame().movers[0].state.position;
    return scene;
}

/// Rounding grows a little with each bounce or curve. A rule that depends on the change parts the paths at
/// once.
std::vector<std::string> sudden_partings(std::uint64_t first, std::uint64_t count) {
    std::vector<std::string> found;
    for (std::uint64_t seed = first; seed < first + count; ++seed)
        for (const Parting& parting : partings_of(landed(random_level(seed)), seed))
            if (parting.gap_before < same / 100)
                found.push_back(fmt::format("level {}: {}", seed, parting.text()));
    return found;
}

/// What is wrong with a level's run; empty if nothing is.
std::string fault_in(Feature feature, std::uint64_t seed) {
    const Scene scene = feature_level(feature, seed);
    for (const Verdict& verdict : judge_scene(scene))
        if (verdict.outcome != Outcome::passed) return verdict.failure.text();
    if (const std::optional<Breach> breach = check_promises(scene).breach) return breach->what;
    if (const std::vector<Parting> partings = partings_of(scene, seed); !partings.empty())
        return partings[0].text();

    // One frame at 30 Hz of the fastest walk here is 0.27 m.
    if (feature == Feature::ledge_dash) return "";
    const double gap = glm::distance(path_of(feature_level(feature, seed, 30)).back(),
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

TEST_CASE("a random level is the same when it is turned, reordered, cut up or carried", "[combined]") {
    CHECK(sudden_partings(0, 300) == std::vector<std::string>());
}

TEST_CASE("of 10,000 random levels, few are changed by being turned, reordered, cut up or carried",
          "[.long]") {
    // Rounding alone decides a contact that is exactly on a limit.
    const std::vector<std::string> found = sudden_partings(1000, 10000);
    fmt::print("{}\n{} changed levels part at once\n", fmt::join(found, "\n"), found.size());
    CHECK(found.size() < 30);
}

TEST_CASE("sweep's rules hold where they meet, in 26,000 levels", "[.long]") {
    check_features(1000, 2000);
}

} // namespace pushback::test
