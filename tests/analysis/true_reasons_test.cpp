// Why? is held to the level, measured with the oracle, and to what happens when its advice is taken.

#include "core/analysis/space/space.hpp"
#include "core/simulation/character/intent.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/courses.hpp"
#include "tests/support/feature_levels.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/promises.hpp"
#include "tests/support/scenario.hpp"

#include <algorithm>
#include <numeric>

namespace pushback::test {

namespace test {
namespace {

/// A frame that has just been explained.
struct Moment {
    const Simulation& before;
    const Simulation& now;
    const Explanation& why;

    bool says(std::string_view words) const { return why.sentence.pattern.find(words) != std::string::npos; }
    double number(std::size_t slot) const { return std::stod(why.sentence.values.at(slot)); }
    const Object& cause() const { return now.scene().objects.at(why.part.collider); }
};

/// Each frame at which the reason changes.
void each_reason(const Scene& scene, const std::function<void(const Moment&)>& visit) {
    Explanation last;
    FrameTrace trace;
    Simulation before(scene);
    for (Simulation now(scene); !now.finished(); before.step()) {
        now.step(&trace);
        const Explanation why = space_3d().explain(now, trace, 0);
        INFO(scene.name << " frame " << now.frame().number << ": " << why.sentence.text());
        if (!why.same_cause(last)) visit({before, now, why});
        last = why;
    }
}

/// The first `count` random levels, and the rare ones in which a mover takes back all that it tries.
std::vector<std::uint64_t> seeds_with_holds(std::size_t count) {
    std::vector<std::uint64_t> seeds(count);
    std::iota(seeds.begin(), seeds.end(), 0);
    seeds.insert(seeds.end(), {448, 570, 1534, 3148, 3621, 4353, 4360, 5545, 5907, 7769, 8461, 9294, 9532,
                               9642, 10522, 18694, 42667});
    return seeds;
}

/// Whether some three corners of an object make a plane of this slope.
bool has_slope(const Object& object, double degrees) {
    for (const Blob& blob : blobs_of(object.shape, object.pose())) {
        if (blob.radius > 0) return true;
        for (const Vec3& a : blob.edges)
            for (const Vec3& b : blob.edges)
                if (const Vec3 normal = glm::cross(a, b);
                    glm::length(normal) > 1e-9 &&
                    std::abs(
                        glm::degrees(std::acos(std::min(1.0, std::abs(normal.y) / glm::length(normal)))) -
                        degrees) < 0.06)
                    return true;
    }
    return false;
}

/// The same step again, in another world or with another body.
std::pair<MoverState, Trace> step_again(const Moment& moment, const World& world, const Mover& mover) {
    const Scene& scene = moment.before.scene();
    MoverState state = moment.before.frame().movers[0].state;
    state.position += mover.position - scene.movers[0].position;
    Trace trace;
    const Intent intent = intent_at(scene, 0, moment.before.frame().number);
    Solver().step(world, {mover.shape, mover.pose().rotation, mover.solver}, state,
                  {intent.velocity, intent.jump, 1 / scene.settings.rate, scene.settings.gravity}, &trace);
    return {state, trace};
}

/// One object, or two that make one obstacle.
using Cause = std::vector<ColliderId>;

/// What a sentence blames for stopping or turning the mover.
std::vector<Cause> blamed(const Moment& moment) {
    const auto named = [&](std::size_t slot) {
        const std::vector<Object>& objects = moment.now.scene().objects;
        const std::string& name = moment.why.sentence.values.at(slot);
        return static_cast<ColliderId>(
            std::ranges::find(objects, name.substr(0, name.find('#')), &Object::id) - objects.begin());
    };
    if (moment.says("Cornered by") || moment.says("Stopped between")) return {{named(0)}, {named(1)}};
    for (const char* words : {"Stopped", "Turned aside", "Slides", "Cannot climb", "Coasts", "rise is ended",
                              "Pushed {1} m", "Cut short by", "Wedged at", "Caught on"})
        if (moment.says(words))
            return {moment.says("top of {3}") ? Cause{named(0), named(3)} : Cause{named(0)}};
    return {};
}

/// Whether the mover goes otherwise without a cause. Others may be just as much in its way, such as the
/// flush sides of a flight of stairs, so it is also tried without each choice of those that it touches on its
/// way.
bool makes_a_difference(const Moment& moment, const Cause& cause) {
    const Scene& scene = moment.now.scene();
    const Mover& mover = scene.movers[0];
    const Trace trace = step_again(moment, moment.before.world(), mover).second;
    // A point is kept off walls by the most that its body reaches, in any direction.
    const Vec3 half = bounds(mover.shape, {Vec3(0), mover.pose().rotation}).max;
    const double reach =
        mover.solver.skin + 2e-3 + (mover.solver.method == Method::near_walls ? std::max(half.x, half.z) : 0);
    std::vector<ColliderId> others;
    for (ColliderId id = 1; id < scene.objects.size(); ++id) {
        const std::vector<Blob> other = blobs_of(scene.objects[id].shape, scene.objects[id].pose());
        const auto touches = [&](const Step& step) {
            const Pose pose{step.after, mover.pose().rotation};
            return oracle_distance(blobs_of(mover.shape, pose).front(), other, reach) < reach;
        };
        if (std::ranges::count(cause, id) == 0 && std::ranges::any_of(trace.steps, touches))
            others.push_back(id);
    }
    for (std::size_t choice = 0; choice >> others.size() == 0; ++choice) {
        World world = moment.before.world();
        for (std::size_t i = 0; i < others.size(); ++i)
            if ((choice >> i & 1) != 0) world.remove(others[i]);
        const Vec3 with = step_again(moment, world, mover).first.position;
        for (const ColliderId id : cause)
            world.remove(id);
        if (glm::distance(step_again(moment, world, mover).first.position, with) > 1e-7) return true;
    }
    return false;
}

} // namespace

TEST_CASE("a slope that Why? gives is one that the object has", "[why]") {
    int slopes = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed)
        each_reason(random_level(seed), [&](const Moment& moment) {
            if (!moment.says(": it slopes {1}°")) return;
            ++slopes;
            CHECK(has_slope(moment.cause(), moment.number(1)));
        });
    CHECK(slopes > 300);
}

TEST_CASE("a drop that Why? gives is the ledge's or the stair's, however the foot rolls down it", "[why]") {
    int kept = 0;
    int left = 0;
    for_scenarios(33, 400, [&](Scenario& s, Dice& dice) {
        const double snap = s.hero().solver.snap = dice.one_of({0.0, 0.1, 0.3, 0.5});
        const double drop = dice.between(0.03, dice.one_of({0.3, 0.6, 3.0}));
        const double run = drop * dice.one_of({0.0, 0.0, 0.3});
        // Each tread is deep enough to stand on with all of the foot.
        const double depth = 2 * s.reach(0) + 0.2 + (drop > snap ? 50 : 0);
        s.add_profile({{-9, 0},
                       {1, 0},
                       {1 + run, -drop},
                       {1 + run + depth, -drop},
                       {1 + 2 * run + depth, -2 * drop},
                       {200, -2 * drop}},
                      dice.chance(0.5));
        s.walk(std::min(3 + 2 * depth, 6.0));
        each_reason(s.scene, [&](const Moment& moment) {
            if (!moment.says("it drops {1} m")) return;
            ++(moment.says("Kept on") ? kept : left);
            CHECK(moment.says("Kept on") == (drop <= snap));
            CHECK(moment.number(1) == Approx(drop).margin(0.0051));
            if (!moment.why.hindered) return;
            const std::optional<Remedy> remedy = find_remedy(moment.before, 0, moment.why);
            CHECK(remedy.has_value() == (drop <= std::max(s.half_height(), 0.5)));
            if (!remedy) return;
            CHECK(remedy->value == Approx(drop).margin(0.0011));
            Scenario cured = s;
            remedy->apply(cured.hero());
            CHECK(always_grounded(cured.run(s.scene.settings.frames)));
        });
    });
    CHECK(kept > 50);
    CHECK(left > 50);
}

TEST_CASE("a step, a bank, a door or a lintel is named with its measure, and the advice gets past it",
          "[why]") {
    const std::string words = GENERATE("m tall", "it slopes", "the gap is", "m under it");
    CAPTURE(words);
    for_scenarios(36, 60, [&](Scenario& s, Dice& dice) {
        s.add_ground();
        const double tall = 2 * s.half_height();
        double measure = 0;
        if (words == "m tall") {
            measure = dice.between(0.31, std::min(0.49, tall));
            s.add_box({2, 0, -9}, {9, measure, 9});
        } else if (words == "it slopes") {
            measure = dice.between(46, 69);
            const double top = 2 + 3 / std::tan(glm::radians(measure));
            s.add_profile({{2, 0}, {top, 3}, {60, 3}}, dice.chance(0.5));
        } else if (words == "the gap is") {
            // A turned box would meet one post first, and may slide through.
            s.hero().rotation.y = s.scene.objects[0].rotation.y + dice.one_of({0.0, 90.0});
            measure = 2 * s.reach(2) * dice.between(0.75, 0.99);
            s.add_box({2, 0, -9}, {2.3, 9, -measure / 2});
            s.add_box({2, 0, measure / 2}, {2.3, 9, 9});
        } else {
            measure = tall * dice.between(0.75, 0.99);
            s.add_box({2, measure, -9}, {2.3, 9, 9});
        }
        CAPTURE(measure);
        s.walk(8);
        ExplainedStretch last;
        explain_run(s.scene, [&](const ExplainedStretch& stretch) { last = stretch; });
        INFO(stretch_text(last));
        const Phrase& sentence = last.explanation.sentence;
        REQUIRE_THAT(sentence.pattern, Catch::Contains(words));
        CHECK(std::stod(sentence.values.at(words == "the gap is" ? 2 : 1)) ==
              Approx(measure).margin(words == "it slopes" ? 0.051 : 0.0051));
        REQUIRE(last.remedy);
        last.remedy->apply(s.hero());
        CHECK(s.run(s.scene.settings.frames).back().foot.x > 7);
    });
}

TEST_CASE("a low block under another is not called as tall as both", "[why]") {
    for_scenarios(38, 40, [](Scenario& s, Dice& dice) {
        s.hero().shape = Shape::make_box({0.6, 1.8, 0.6});
        const double low = dice.between(0.1, 0.29);
        const double top = dice.between(0.31, 0.8);
        s.add_ground();
        s.add_box({2, 0, -9}, {9, low, 9});
        s.add_box({2.005, low, -9}, {9, top, 9});
        s.walk(4);
        std::string last;
        each_reason(s.scene, [&](const Moment& moment) { last = moment.why.sentence.text(); });
        CHECK_THAT(last, Catch::StartsWith(
                             fmt::format("Stopped by o1: up to the top of o2 it is {:.2f} m tall", top)));
    });
}

TEST_CASE("the speed of a bounce is that at which the two met", "[why]") {
    const bool falls = GENERATE(true, false);
    for_scenarios(37, 40, [&](Scenario& s, Dice& dice) {
        s.hero().solver.bounce = dice.between(0.5, 0.9);
        s.speed = dice.between(2, 20);
        const double height = dice.between(0.5, 4);
        const double angle = dice.between(0, 1);
        s.add_ground();
        s.add_box({2, 0, -50}, {3, 9, 50});
        s.walk(10, falls ? Vec3(0) : Vec3(std::cos(angle), 0, std::sin(angle)), {0, falls ? height : 0, 0});
        s.scene.settings.frames = static_cast<int>(2 * s.scene.settings.rate);
        std::vector<double> speeds;
        each_reason(s.scene, [&](const Moment& moment) {
            if (moment.says("Bounces")) speeds.push_back(moment.number(1));
        });
        REQUIRE_FALSE(speeds.empty());
        CHECK(speeds[0] ==
              Approx(falls ? std::sqrt(2 * s.scene.settings.gravity * height) : s.speed * std::cos(angle))
                  .margin(0.0051));
    });
}

TEST_CASE("a height that Why? gives is the step's, whatever is beside it", "[why]") {
    int heights = 0;
    for (const Feature feature : {Feature::step_by_wall, Feature::step_by_bank, Feature::step_by_overhang,
                                  Feature::step_on_side_slope})
        for (std::uint64_t seed = 0; seed < 70; ++seed)
            each_reason(feature_level(feature, seed), [&](const Moment& moment) {
                if (!moment.says("{1} m tall")) return;
                ++heights;
                // The top of a side slope's kerb is measured over the road's middle.
                const Object& step = moment.cause();
                const double top = step.shape.kind == ShapeKind::hull
                                       ? (step.shape.points[4].y + step.shape.points[5].y) / 2
                                       : bounds(step.shape, step.pose()).max.y;
                CHECK(moment.number(1) == Approx(top).margin(0.0051));
            });
    CHECK(heights > 100);
}

TEST_CASE("a hindrance goes with its cause, or when the advice is taken", "[why]") {
    const Method method = GENERATE(Method::sweep, Method::single_pass, Method::iterate, Method::near_walls);
    CAPTURE(method);
    int removed = 0;
    int advised = 0;
    std::vector<std::uint64_t> seeds = seeds_with_holds(150);
    // Flush pieces, a mover that coasts in a corner, a crease that turns nothing, and a stack of blocks.
    seeds.insert(seeds.end(), {477, 628, 978, 1011, 1562, 1955, 4392, 4824, 4840});
    for (const std::uint64_t seed : seeds)
        each_reason(with_method(random_level(seed), method), [&](const Moment& moment) {
            const Mover& mover = moment.now.scene().movers[0];
            for (const Cause& cause : blamed(moment)) {
                ++removed;
                CHECK(makes_a_difference(moment, cause));
            }
            const std::optional<Remedy> remedy =
                moment.why.hindered ? find_remedy(moment.before, 0, moment.why) : std::nullopt;
            if (!remedy || remedy->decider >= Decider::width) return;
            ++advised;
            Mover changed = mover;
            remedy->apply(changed);
            const Trace trace = step_again(moment, moment.before.world(), changed).second;
            CHECK(std::ranges::none_of(trace.kept_steps(), [&](const Step& step) {
                return step.kind == moment.why.kind && step.part == moment.why.part;
            }));
            CHECK(changed.solver.max_slope <= std::max(70.0, mover.solver.max_slope));
            CHECK(std::max(changed.solver.snap, changed.solver.step_height) <=
                  std::max(0.6, bounds(mover.shape, {Vec3(0), mover.pose().rotation}).max.y) + 1e-3);
        });
    CHECK(removed > 100);
    CHECK(advised > (method == Method::sweep ? 100 : 0));
}

TEST_CASE("a mover that is asked to go, and stays, is never told as merely standing", "[why]") {
    int held = 0;
    for (const std::uint64_t seed : seeds_with_holds(400))
        each_reason(random_level(seed), [&](const Moment& moment) {
            const MoverFrame& now = moment.now.frame().movers[0];
            const SolverSettings& settings = moment.now.scene().movers[0].solver;
            const bool eager =
                settings.acceleration == 0 && settings.air_control == 1 && settings.bounce == 0;
            if (eager && glm::length(now.character.asked) > 0.01) CHECK_FALSE(moment.says("Stands still"));
            if (!moment.says("could only slip back")) return;
            ++held;
            // It makes part of its move in the frame that it arrives.
            MoverState next = now.state;
            const double dt = 1 / moment.now.scene().settings.rate;
            Solver().step(moment.now.world(), moment.now.body(0), next, {now.character.asked, 0, dt});
            const double next_speed = glm::length((next.position - now.state.position) * Vec3(1, 0, 1)) / dt;
            CHECK(std::min(now.speed, next_speed) < 0.05 * glm::length(now.character.asked));
        });
    CHECK(held > 5);
}

TEST_CASE("a mover that takes back all that it tries is told what it was refused", "[why]") {
    int told = 0;
    for (const std::uint64_t seed : seeds_with_holds(0)) {
        FrameTrace trace;
        for (Simulation run(random_level(seed)); !run.finished();) {
            run.step(&trace);
            const std::vector<Step>& steps = trace.movers[0].steps;
            const auto refused_here = [&](const Step& step) {
                return step.kind == StepKind::slope_refused && step.pass != Pass::y &&
                       step.after == steps.back().after;
            };
            if (!std::ranges::all_of(steps, &Step::abandoned) || std::ranges::none_of(steps, refused_here))
                continue;
            ++told;
            CHECK(space_3d().explain(run, trace, 0).decider != Decider::none);
        }
    }
    CHECK(told > 20);
}

TEST_CASE("a walker that has nothing in the way makes all its speed", "[why]") {
    int stooped = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed)
        each_reason(feature_level(Feature::step_by_overhang, seed), [&](const Moment& moment) {
            const MoverFrame& now = moment.now.frame().movers[0];
            if (moment.says("with nothing in the way"))
                CHECK(now.speed == Approx(glm::length(now.character.asked)).margin(1e-4));
            if (!moment.says("Keeps clear of")) return;
            ++stooped;
            CHECK(moment.why.sentence.values.at(1) == "o0"); // the overhang
        });
    CHECK(stooped > 0);
}

TEST_CASE("Why? tells who pushes whom, and where there is no room", "[why]") {
    const auto told = [](const Scene& scene, std::size_t mover, int frame = 60) {
        Simulation run(scene);
        run.run_to(frame - 1);
        FrameTrace trace;
        run.step(&trace);
        return space_3d().explain(run, trace, mover).sentence.text();
    };
    Scene pair = walking_scene();
    pair.movers.push_back(pair.movers[0]);
    pair.movers[1].id = "npc";
    pair.movers[1].position.x = 1;
    pair.movers[1].input.clear();
    CHECK(told(pair, 0) == "Pushes against npc, and makes 1.50 of the 3.00 m/s asked");
    CHECK(told(pair, 1) == "Pushed along by hero at 1.50 m/s");

    // Pushed up onto a stair, it is held there, and the push that is left is too small to tell.
    Scene stairs = pair;
    stairs.movers[0].shape = Shape::make_sphere(0.4);
    stairs.movers[0].position.y = 0.41;
    for (int i = 0; i < 5; ++i)
        stairs.objects.push_back(
            block("s" + std::to_string(i), {1.6 + 0.3 * i, 0, -5}, {9, 0.17 * (i + 1), 5}));
    CHECK(told(stairs, 1, 300).substr(0, 17) == "Stands still on s");

    const Scene slot =
        walking_scene({block("left", {-9, 0, -5}, {9, 9, -0.25}), block("right", {-9, 0, 0.25}, {9, 9, 5})});
    CHECK(told(slot, 0) == "No room between left and right: they are 0.50 m apart, and it is 0.60 m wide");
}

TEST_CASE("a flight of stairs is told as one stretch, at any speed and however it is built", "[why]") {
    for_scenarios(35, 150, [](Scenario& s, Dice& dice) {
        constexpr int stairs = 10;
        const double rise = dice.between(0.1, 0.25) * dice.one_of({1.0, -1.0});
        const double tread = dice.between(0.3, 0.6);
        std::vector<std::pair<double, double>> profile{{-9, 0}};
        for (int i = 0; i < stairs; ++i)
            profile.insert(profile.end(), {{2 + i * tread, i * rise}, {2 + i * tread, (i + 1) * rise}});
        profile.emplace_back(60, stairs * rise);
        s.add_profile(profile, dice.chance(0.5));
        s.walk(5 + stairs * tread);
        std::string story;
        explain_run(s.scene, [&](const ExplainedStretch& stretch) { story += stretch_text(stretch) + "\n"; });
        INFO(story);
        // With the walks before and after it, and the edges at its ends.
        CHECK(std::ranges::count(story, '\n') <= 7);
    });
}

TEST_CASE("a walk over tiles, or a slide along a row of blocks, is one line", "[why]") {
    const auto [name, line] = GENERATE(table<std::string, std::string>(
        {{"box-on-tiles",
          "Walks on tile-0 at 3.00 m/s, with nothing in the way. Likewise 9 more, up to tile-9."},
         {"wall-seams", "Slides along block-0 at 3.00 of the 3.16 m/s asked: response is slide. Likewise 8 "
                        "more, up to block-8."}}));
    std::vector<std::string> story;
    explain_run(load_scene(source_path("scenes/character/" + name + ".json")),
                [&](const ExplainedStretch& stretch) { story.push_back(stretch_text(stretch)); });
    REQUIRE(story.size() == 1);
    CHECK_THAT(story[0], Catch::EndsWith(line));
}

TEST_CASE("a rest on the stairs keeps its own line", "[why]") {
    Scene scene = walking_scene();
    for (int i = 0; i < 6; ++i)
        scene.objects.push_back(block("s" + std::to_string(i), {1 + 0.9 * i, 0, -5}, {20, 0.2 * (i + 1), 5}));
    scene.movers[0].input = {{0, Vec3(3, 0, 0)}, {42, Vec3(0)}, {90, Vec3(3, 0, 0)}};
    scene.settings.frames = 180;
    std::string story;
    explain_run(scene, [&](const ExplainedStretch& stretch) { story += stretch_text(stretch) + "\n"; });
    CHECK_THAT(story, Catch::Contains("Climbs s0") && !Catch::Contains("Climbs s1") &&
                          Catch::Contains("Stands still on s1") && Catch::Contains("Climbs s2"));
}

TEST_CASE("a mover that comes straight down is told that it lands, and then that it stands", "[why]") {
    Scene scene = walking_scene();
    scene.movers[0].input.clear();
    scene.movers[0].position.y += 1;
    std::vector<ExplainedStretch> story;
    explain_run(scene, [&](const ExplainedStretch& stretch) { story.push_back(stretch); });
    REQUIRE(story.size() == 3);
    CHECK(story[1].explanation.sentence.pattern == "Lands on {0}");
    CHECK(story[1].first == story[1].last);
    CHECK(story[2].explanation.sentence.pattern == "Stands still on {0}");
}

TEST_CASE("causes that take turns are told as one stretch", "[why]") {
    // Ribs 2 cm high and 20 cm apart, all of one mesh.
    TriangleMesh ribs;
    for (std::uint32_t i = 0; i < 80; ++i) {
        ribs.vertices.insert(ribs.vertices.end(),
                             {{i * 0.1 - 1, i % 2 * 0.02, -2}, {i * 0.1 - 1, i % 2 * 0.02, 2}});
        if (i > 0)
            ribs.triangles.insert(ribs.triangles.end(),
                                  {{2 * i - 2, 2 * i - 1, 2 * i}, {2 * i - 1, 2 * i + 1, 2 * i}});
    }
    Scene scene = walking_scene();
    scene.objects[0] = {{"ribs", Shape::make_mesh(ribs)}};
    scene.movers[0].position.y += 0.02;
    int changes = 0;
    each_reason(scene, [&](const Moment&) { ++changes; });
    int lines = 0;
    explain_run(scene, [&](const ExplainedStretch&) { ++lines; });
    CHECK(changes > 30);
    CHECK(lines <= 3);
}

} // namespace test

} // namespace pushback::test
