// The `clear` expectation: it finds what went in or through, and blames no honest move.
#include "core/analysis/expect/logged_path.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/feature_levels.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {
namespace {

Scene with_only_clear(Scene scene, int first = 1) {
    scene.expect.clear();
    for (const Mover& mover : scene.movers)
        scene.expect.push_back(
            {.first = first, .last = scene.settings.frames, .mover = mover.id, .clear = true});
    return scene;
}

/// Empty if every mover stays clear.
std::string unclear(const Scene& scene) {
    for (const Verdict& verdict : judge_scene(with_only_clear(scene)))
        if (verdict.outcome != Outcome::passed) return verdict.failure.text();
    return {};
}

/// The first mover is logged at these places, one a frame.
std::string unclear_log(Scene scene, const std::vector<Vec3>& places) {
    LoggedPath path{scene.movers[0].id};
    for (const Vec3& place : places)
        path.points.push_back({static_cast<int>(path.points.size()), place});
    scene.settings.frames = path.points.back().frame;
    scene.movers[0].position = places[0];
    return judge_logged_paths(with_only_clear(scene), {path})[0].failure.text();
}

Scene ball_among(const std::string& objects, const std::string& keys = R"("solid": true)") {
    return parse_scene(scene_with(R"("settings": {"gravity": 0, "frames": 20}, "objects": [)" + objects +
                                  R"(], "movers": [{"id": "ball", "shape": "sphere", "radius": 0.25, )" +
                                  keys + "}]"));
}

const std::string thin_pane =
    R"({"id": "pane", "shape": "wall", "from": [2, -1, -1], "to": [2, -1, 1], "height": 2})";

} // namespace

TEST_CASE("clear allows a millimetre of overlap, and no more", "[clear]") {
    CHECK(unclear_log(ball_among(thin_pane), {{0, 0, 0}, {1.7509, 0, 0}, {1.7509, 0, 0.5}}).empty());
    CHECK(unclear_log(ball_among(thin_pane), {{0, 0, 0}, {1.7512, 0, 0}}) ==
          "frame 1: ball is 1.2 mm inside pane");
}

TEST_CASE("clear tells the methods that tunnel and sink from the one that does not", "[clear]") {
    const auto basic = [](const std::string& name) {
        return unclear(load_scene(source_path("scenes/basics/" + name)));
    };
    CHECK(mentions(basic("thin-wall-iterate.json"), "has passed through"));
    CHECK(mentions(basic("two-walls-single-pass.json"), "mm inside"));
    CHECK(basic("thin-wall-sweep.json").empty());
    CHECK(basic("two-walls-iterate.json").empty());
}

TEST_CASE("a jump across a wall is a crossing, and one that stays on its side is not", "[clear]") {
    Dice dice(5);
    for (int round = 0; round < 400; ++round) {
        INFO("round " << round);
        Scene scene = ball_among(thin_pane);
        scene.objects[0].position = dice.within(50);
        scene.objects[0].rotation = dice.within(180);
        scene.movers[0].shape = dice.one_of(
            {Shape::make_sphere(0.25), Shape::make_capsule(0.1, 0.5), Shape::make_box(Vec3(0.28))});
        const Pose pane = scene.objects[0].pose();
        // In the pane's own frame, the line goes through a point of it.
        const Vec3 through(2, dice.between(-0.99, 0.99), dice.between(-0.99, 0.99));
        const Vec3 way(1, dice.between(-1, 1), dice.between(-1, 1));
        const Vec3 from = pane.to_world(through - way * dice.between(0.26, 50));
        CHECK(unclear_log(scene, {from, pane.to_world(through + way * dice.between(0.26, 50))}) ==
              "frame 1: ball has passed through pane");
        CHECK(
            unclear_log(scene, {from, pane.to_world(through + Vec3(-0.26, dice.between(-9, 9), 0))}).empty());
    }
}

TEST_CASE("a bullet is not excused by a way round, or by a slit that only its centre fits", "[clear]") {
    const std::string fast = R"("input": [{"frame": 0, "velocity": [600, 0, 0]}])";
    const std::string pole =
        R"({"id": "pole", "shape": "capsule", "radius": 0.05, "height": 4, "position": [2, 0, 0.02]})";
    CHECK(mentions(unclear_log(ball_among(pole, fast), {{0, 0, 0}, {10, 0, 0}}), "passed through pole"));
    const std::string slit =
        R"({"id": "a", "shape": "wall", "from": [2, -9, -9], "to": [2, -9, -0.2], "height": 18},
                                {"id": "b", "shape": "wall", "from": [2, -9, 0.2], "to": [2, -9, 9], "height": 18})";
    CHECK(mentions(unclear_log(ball_among(slit, fast), {{0, 0, 0}, {10, 0, 0}}), "passed through"));
}

TEST_CASE("what moves through a mover is a crossing too", "[clear]") {
    Scene scene = ball_among(thin_pane, R"("solver": {"method": "iterate"})");
    scene.objects[0].motion.velocity = {-90, 0, 0};
    CHECK(unclear_log(scene, std::vector<Vec3>(4, Vec3(0))) == "frame 2: ball has passed through pane");
    CHECK(unclear_log(scene, {{0, 0, 0}, {-1.5, 0, 0}, {-3, 0, 0}, {-4.5, 0, 0}}).empty());

    Scene pair = ball_among("");
    pair.movers.push_back(pair.movers[0]);
    pair.movers[1].id = "other";
    pair.movers[1].position = {2, 0, 0};
    CHECK(unclear_log(pair, {{0, 0, 0}, {4, 0, 0}}) == "frame 1: ball has passed through other");
    CHECK(mentions(unclear_log(pair, {{0, 0, 0}, {1.6, 0, 0}}), "100.0 mm inside other"));
    pair.movers[1].solid = false;
    CHECK(unclear_log(pair, {{0, 0, 0}, {4, 0, 0}}).empty());
}

TEST_CASE("a respawn, a crouch and a one-way platform are no faults", "[clear]") {
    const std::vector<Vec3> round_and_back{{0, 0, 0}, {0, 0, 3}, {4, 0, 3}, {4, 0, 0}, {0, 0, 0}};
    CHECK(mentions(unclear_log(ball_among(thin_pane), round_and_back), "frame 4"));
    CHECK(unclear_log(ball_among(thin_pane, R"("respawns": true)"), round_and_back).empty());
    for (const char* file : {"scenes/feel/crouch-in-tunnel.json", "scenes/feel/one-way-platform.json"})
        CHECK_THAT(unclear(load_scene(source_path(file))), Catch::Matchers::Equals(""));
}

TEST_CASE("sweep is clear wherever features meet, however long its frames", "[clear]") {
    for (int feature = 0; feature < feature_count; ++feature) {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            INFO("feature " << feature << ", seed " << seed);
            CHECK_THAT(unclear(feature_level(static_cast<Feature>(feature), seed, seed % 2 == 0 ? 0 : 5)),
                       Catch::Matchers::Equals(""));
        }
    }
}

TEST_CASE("sweep is clear at speed among scattered solids", "[clear]") {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        INFO("seed " << seed);
        Dice dice(seed);
        Scene scene = parse_scene(scene_with(
            R"("settings": {"frames": 60}, "movers": [{"id": "hero", "shape": "capsule", "radius": 0.3, "height": 1.8}],
            "objects": [{"id": "ground", "shape": "box", "position": [0, -1, 0], "size": [400, 2, 400]}])"));
        for (int i = 0; i < 40; ++i) {
            Object& object = scene.objects.emplace_back();
            object.id = "o" + std::to_string(i);
            object.shape = dice.shape(all_shape_kinds.at(dice.below(7)));
            object.position = dice.between(Vec3(-6, -0.5, -6), Vec3(6, 1, 6));
            object.rotation = dice.chance(0.5) ? dice.within(180) : Vec3(0, dice.between(0, 360), 0);
        }
        Mover& hero = scene.movers[0];
        hero.shape = dice.one_of({hero.shape, Shape::make_sphere(0.2), Shape::make_box({0.5, 1, 0.5})});
        hero.position = {0, 5, 0};
        scene.settings.gravity = 300;
        for (int frame = 10; frame < 60; frame += 4) {
            const Vec3 velocity = dice.heading() * dice.between(2, 60);
            hero.input.push_back({frame, velocity});
            hero.input.push_back({frame + 2, -velocity});
        }
        CHECK_THAT(unclear(scene), Catch::Matchers::Equals(""));
    }
}

TEST_CASE("clear needs a mover", "[clear]") {
    CHECK(mentions(
        input_error_of([] { parse_scene(scene_with(R"("expect": [{"frame": 1, "clear": true}])")); }),
        R"(expect[0].clear: needs the key "mover")"));
}

} // namespace pushback::test
