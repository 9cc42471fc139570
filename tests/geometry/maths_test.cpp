// The oracle is the system's library for long double, which has 11 more bits on x86-64.
#include "core/geometry/maths/rotations.hpp"
#include "pushback/2d.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

#include <cmath>
#include <functional>
#include <numbers>

namespace pushback::test {
namespace {

struct MathsCase {
    const char* name;
    double (*ours)(double, double);
    long double (*oracle)(long double, long double);
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define OF_ONE(f)                                                                                            \
    MathsCase {                                                                                              \
        #f, [](double x, double) { return maths::f(x); },                                                    \
            [](long double x, long double) { return std::f(x); }                                             \
    }
#define OF_TWO(f)                                                                                            \
    MathsCase {                                                                                              \
        #f, maths::f, [](long double x, long double y) { return std::f(x, y); }                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

const std::vector<MathsCase> angle_cases{OF_ONE(sin), OF_ONE(cos), OF_ONE(tan)};
const std::vector<MathsCase> other_cases{OF_ONE(asin), OF_ONE(acos),  OF_ONE(exp),  OF_ONE(log),
                                         OF_ONE(log2), OF_ONE(log10), OF_ONE(sinh), OF_ONE(cosh),
                                         OF_ONE(tanh), OF_TWO(atan2), OF_TWO(pow),  OF_TWO(hypot)};

/// In units of the last place. The nearest double is within 0.5. A wrong sign or kind of number gives
/// infinity.
double error_of(const MathsCase& tried, double x, double y) {
    const double ours = tried.ours(x, y);
    const long double truth = tried.oracle(x, y);
    const auto nearest = static_cast<double>(truth);
    if (std::isnan(ours) || std::isnan(nearest))
        return std::isnan(ours) == std::isnan(nearest) ? 0 : HUGE_VAL;
    if (std::signbit(ours) != std::signbit(nearest)) return HUGE_VAL;
    if (std::isinf(ours) || std::isinf(nearest)) return ours == nearest ? 0 : HUGE_VAL;
    // A result below the normal range is rounded twice, so its unit counts double.
    const int last_place = std::abs(nearest) < 0x1p-1022 ? -1073 : std::ilogb(nearest) - 52;
    return static_cast<double>(std::ldexp(std::abs(ours - truth), -last_place));
}

void check_errors(const MathsCase& tried, double most, const std::function<Vec2()>& arguments) {
    double worst = 0;
    Vec2 worst_at{};
    for (int i = 0; i < 20000; ++i) {
        const Vec2 at = arguments();
        if (const double error = error_of(tried, at.x, at.y); error > worst) {
            worst = error;
            worst_at = at;
        }
    }
    CAPTURE(tried.name, worst_at.x, worst_at.y);
    CHECK(worst <= most);
}

/// Of either sign, from 2^low to 2^high.
double of_any_size(Dice& dice, double low, double high) {
    const double size = std::ldexp(dice.between(1, 2), static_cast<int>(std::floor(dice.between(low, high))));
    return dice.chance(0.5) ? size : -size;
}

constexpr double nearly_half = 0.502;

} // namespace

TEST_CASE("sines are within 0.502 of the last place", "[maths]") {
    Dice dice(1);
    for (const MathsCase& tried : angle_cases) {
        check_errors(tried, nearly_half, [&] { return Vec2(dice.between(-7, 7)); });
        check_errors(tried, nearly_half, [&] { return Vec2(of_any_size(dice, -40, 45)); });
        check_errors(tried, nearly_half, [&] { return Vec2(glm::radians(dice.below(1441) - 720.0)); });
        // Nearly all the digits of these cancel.
        check_errors(tried, nearly_half, [&] { return Vec2(dice.below(1 << 30) * (std::numbers::pi / 2)); });
    }
    for (int i = 0; i < 1000; ++i) {
        const double huge = of_any_size(dice, 45, 1023);
        REQUIRE(std::hypot(maths::sin(huge), maths::cos(huge)) == Approx(1).epsilon(1e-15));
    }
}

TEST_CASE("arcs, powers and logarithms are within 0.502 of the last place, and huge powers 0.55", "[maths]") {
    Dice dice(2);
    const auto both = [](const auto& make) { return [make] { return Vec2{make(), make()}; }; };
    for (const MathsCase& tried : other_cases) {
        const double far_out = tried.name == std::string("pow") ? 0.55 : nearly_half;
        check_errors(tried, nearly_half, both([&] { return dice.between(-1, 1); }));
        check_errors(tried, nearly_half, both([&] { return dice.between(-8, 8); }));
        check_errors(tried, nearly_half, both([&] { return 1 + of_any_size(dice, -53, -3); }));
        check_errors(tried, far_out, both([&] { return dice.below(200) - 100.0; }));
        check_errors(tried, far_out, both([&] { return dice.between(-760, 760); }));
        check_errors(tried, far_out, both([&] { return of_any_size(dice, -40, 12); }));
        check_errors(tried, far_out, both([&] { return of_any_size(dice, -1074, 1024); }));
    }
    check_errors(OF_TWO(pow), 0.55, [&] {
        const double base = 1 + of_any_size(dice, -50, -2);
        return Vec2(base, dice.between(-740, 709) / std::log(base));
    });
}

TEST_CASE("zeros, infinities and NaN give what they do in C", "[maths]") {
    std::vector<double> edges{std::nan("")};
    for (const double size :
         {0.0, 0x1p-1074, 0x1p-1022, 0.5, 1.0, 2.0, 3.0, 0x1p53, 0x1.fffffffffffffp1023, HUGE_VAL})
        edges.insert(edges.end(), {size, -size});
    for (const double x : edges) {
        for (const MathsCase& tried : angle_cases) {
            CAPTURE(tried.name, x);
            if (std::abs(x) < 4 || !std::isfinite(x)) CHECK(error_of(tried, x, 0) <= nearly_half);
        }
        for (const MathsCase& tried : other_cases)
            for (const double y : edges) {
                CAPTURE(tried.name, x, y);
                CHECK(error_of(tried, x, y) <= nearly_half);
            }
    }
}

TEST_CASE("rotations are glm's", "[maths]") {
    Dice dice(3);
    const auto apart = [](const Quat& a, const Quat& b) { return glm::length(a + -b); };
    for (int i = 0; i < 1000; ++i) {
        const Vec3 axis = glm::normalize(dice.within(1));
        const double angle = dice.between(-7, 7);
        const Quat from = maths::turn_about(angle, axis);
        REQUIRE(apart(from, glm::angleAxis(angle, axis)) < 1e-15);
        const Quat to = i % 10 == 0 ? -from : dice.pose(1).rotation;
        const double share = dice.between(0, 1);
        REQUIRE(apart(maths::turn_between(from, to, share), glm::slerp(from, to, share)) < 1e-15);
    }
}

} // namespace pushback::test
