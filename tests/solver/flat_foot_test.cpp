// A flat foot stands on a rim at full height, and is otherwise a round one.
#include "tests/support/scenario.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

template <typename Check>
void for_round_bodies(std::uint64_t seed, const Check& check) {
    for_scenarios(seed, 200, [&](Scenario& it, Dice& dice) {
        it.hero().solver.foot = Foot::flat;
        if (it.hero().shape.kind != ShapeKind::box) check(it, dice, it.hero().shape.radius);
    });
}

double farthest_apart(const Samples& one, const Samples& other) {
    double most = 0;
    for (std::size_t i = 0; i < one.size(); ++i)
        most = std::max(most, glm::distance(one[i].foot, other.at(i).foot));
    return most;
}

} // namespace

TEST_CASE("a flat foot stays at full height until its footprint has left the edge", "[platforming]") {
    int round_sank = 0;
    for_scenarios(43, 200, [&](Scenario& it, Dice& dice) {
        if (it.hero().shape.kind == ShapeKind::box) return;
        const double radius = it.hero().shape.radius;
        if (dice.chance(0.5))
            it.add_box({-5, -3, -5}, {1, 0, 5});
        else
            it.add_profile({{-5, 0}, {1, 0}}, dice.chance(0.5));
        const auto sinks_early = [&](const auto& sample) {
            return sample.foot.x < 1 + radius - 1e-6 && sample.foot.y < -1e-6;
        };
        round_sank += std::ranges::any_of(it.walk(2 + radius), sinks_early) ? 1 : 0;
        it.hero().solver.foot = Foot::flat;
        const Samples samples = it.walk(2 + radius);
        CHECK(std::ranges::none_of(samples, sinks_early));
        CHECK(std::ranges::none_of(samples, [&](const auto& sample) {
            return sample.foot.x > 1 + radius + 1e-6 && sample.frame.state.grounded();
        }));

        // It lands there too, and stays.
        const double x = 1 + radius * dice.between(0.1, 0.95);
        it.hero().input.clear();
        it.put({x, 1, 0});
        CHECK(glm::distance(it.run(static_cast<int>(2 * it.scene.settings.rate)).back().foot, Vec3(x, 0, 0)) <
              1e-4);
    });
    CHECK(round_sank > 60);
}

TEST_CASE("a flat foot that hangs over the side of a ramp is as high as one on it", "[platforming]") {
    for_round_bodies(48, [](Scenario& it, Dice& dice, double radius) {
        const double rise = 2 * std::tan(glm::radians(dice.between(5, 40))) * dice.one_of({1.0, -1.0});
        it.add_profile({{-5, 0}, {1, 0}, {3, rise}, {20, rise}}, dice.chance(0.5));
        const Samples inside = it.walk(5);
        const Samples over = it.walk(5, {1, 0, 0}, {0, 0, 5 + radius * dice.between(0.1, 0.9)});
        CHECK(always_grounded(over));
        CHECK(slowest(over) == Approx(it.speed));
        CHECK(over.back().foot.y == Approx(rise).margin(1e-6));
        // A ball rounds the crest, where a sole turns at a point.
        const double cosine = 2 / std::hypot(2, rise);
        const double crest = (radius + it.skin()) * (1 - cosine) / (1 + cosine) + 1e-6;
        double apart = 0;
        for (std::size_t i = 0; i < over.size(); ++i)
            apart = std::max(apart, std::abs(over[i].foot.y - inside[i].foot.y));
        CHECK(apart < crest);
    });
}

TEST_CASE("a flat foot leaves an edge in the same way however the block is cut", "[platforming]") {
    for_round_bodies(49, [](Scenario& it, Dice& dice, double radius) {
        const Vec3 way = glm::normalize(Vec3(1, 0, dice.between(-1, 1)));
        it.add_box({-5, -3, -5}, {1, 0, 5});
        const Samples whole = it.walk(3 + radius, way);
        it.scene.objects.clear();
        const double layer = -dice.between(0.02, 0.3);
        const double seam = way.z / way.x + dice.between(-radius, radius);
        it.add_box({-5, -3, -5}, {1, layer, 5});
        it.add_box({-5, layer, -5}, {1, 0, seam});
        it.add_box({-5, layer, seam}, {1, 0, 5});
        CHECK(farthest_apart(whole, it.walk(3 + radius, way)) < 1e-5);
    });
}

TEST_CASE("a flat foot meets a lip from below as a round one does", "[platforming]") {
    for_round_bodies(50, [](Scenario& it, Dice& dice, double /*radius*/) {
        it.add_ground();
        it.add_box({1.5, 0, -5}, {20, dice.between(0.002, 0.05), 5});
        it.hero().solver.step_height = 0;
        const Samples flat = it.walk(3);
        it.hero().solver.foot = Foot::round;
        CHECK(farthest_apart(flat, it.walk(3)) < 1e-6);
    });
}

} // namespace pushback::test
