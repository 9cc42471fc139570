// Each function takes the nearest 64th from a table, which the compiler works out, and the rest from a
// series.
#include "core/geometry/maths/maths.hpp"
#include "core/geometry/maths/twofold.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace pushback::maths {
namespace {

constexpr Twofold quarter_turn{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr double quarter_turn_rest = -0x1.f1976b7ed8fbcp-110;
constexpr Twofold half_turn{2 * quarter_turn.high, 2 * quarter_turn.low};

/// Below this, an angle, its sine and its tangent round to the same double.
constexpr double tiny_angle = 0x1p-28;

struct SineAndCosine {
    Twofold sine;
    Twofold cosine;
};

/// To a little over an eighth of a turn.
constexpr auto sine_table = [] {
    std::array<SineAndCosine, 53> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        Twofold term{1};
        for (int n = 0; n < 26; ++n) {
            Twofold& sum = n % 2 == 0 ? table[i].cosine : table[i].sine;
            sum = n % 4 < 2 ? sum + term : sum - term;
            term = term * Twofold{static_cast<double>(i) / 64} / Twofold{n + 1.0};
        }
    }
    return table;
}();

/// From 0 to 1. Each adds the angle from the one before, whose tangent is small.
constexpr auto arc_tangent_table = [] {
    std::array<Twofold, 65> table{};
    for (std::size_t i = 1; i < table.size(); ++i) {
        const Twofold tangent = Twofold{64} / Twofold{static_cast<double>(4096 + i * (i - 1))};
        Twofold term = tangent;
        table[i] = table[i - 1];
        for (int n = 1; n < 18; n += 2) {
            table[i] = table[i] + term / Twofold{static_cast<double>(n)};
            term = -(term * tangent * tangent);
        }
    }
    return table;
}();

/// An angle as whole quarter turns, and at most about an eighth of a turn more or less.
struct ReducedAngle {
    Twofold rest;
    int quarters = 0;
};

ReducedAngle reduced(double angle) {
    if (std::abs(angle) < quarter_turn.high / 2) return {{angle}};
    if (std::abs(angle) > 0x1p45) angle = std::fmod(angle, 4 * quarter_turn.high);
    const double count = nearest_whole(angle * (1 / quarter_turn.high));
    const Twofold most = exact_product(count, quarter_turn.high);
    const Twofold rest = exact_sum(angle - most.high, -most.low) - exact_product(count, quarter_turn.low);
    return {rest - Twofold{count * quarter_turn_rest},
            static_cast<int>(static_cast<std::int64_t>(count) & 3)};
}

/// Of the angle and `more` quarter turns.
Twofold sine_of(const ReducedAngle& angle, int more) {
    const double steps = nearest_whole(angle.rest.high * 64);
    auto [sine, cosine] = sine_table[static_cast<std::size_t>(std::abs(steps))];
    if (steps < 0) sine = -sine;
    const int quarters = angle.quarters + more;
    const Twofold value = quarters % 2 == 0 ? sine : cosine;
    const Twofold slope = quarters % 2 == 0 ? cosine : -sine;

    const Twofold step = exact_sum(angle.rest.high - steps / 64, angle.rest.low);
    const double square = step.high * step.high;
    const double cosine_less_one = square * (-0.5 + square * (1.0 / 24 - square * (1.0 / 720)));
    const double sine_less_step =
        step.high * square * (-1.0 / 6 + square * (1.0 / 120 - square * (1.0 / 5040)));
    const Twofold first = value + slope * step;
    const Twofold sum =
        ordered_sum(first.high, first.low + (value.high * cosine_less_one + slope.high * sine_less_step));
    return (quarters & 2) == 0 ? sum : -sum;
}

/// For a tangent from 0 to 1.
Twofold arc_tangent(Twofold tangent) {
    const double steps = nearest_whole(tangent.high * 64);
    const Twofold known{steps / 64};
    const Twofold step = (tangent - known) / (Twofold{1} + tangent * known);
    const double square = step.high * step.high;
    const double series = square * (-1.0 / 3 + square * (1.0 / 5 + square * (-1.0 / 7 + square * (1.0 / 9))));
    return arc_tangent_table[static_cast<std::size_t>(steps)] + step + Twofold{step.high * series};
}

/// From the x axis, of a point that is `across` from the y axis and `above` the x axis. Neither is negative.
double bearing(Twofold above, Twofold across, bool to_the_left) {
    const Twofold angle =
        above.high <= across.high ? arc_tangent(above / across) : quarter_turn - arc_tangent(across / above);
    return (to_the_left ? half_turn - angle : angle).high;
}

/// The other side of a right triangle whose longest is 1.
Twofold other_side(double side) {
    return square_root(exact_sum(1, -side) * exact_sum(1, side));
}

} // namespace

double sin(double angle) {
    if (!std::isfinite(angle)) return std::numeric_limits<double>::quiet_NaN();
    return std::abs(angle) < tiny_angle ? angle : sine_of(reduced(angle), 0).high;
}

double cos(double angle) {
    if (!std::isfinite(angle)) return std::numeric_limits<double>::quiet_NaN();
    return std::abs(angle) < tiny_angle ? 1 : sine_of(reduced(angle), 1).high;
}

double tan(double angle) {
    if (!std::isfinite(angle)) return std::numeric_limits<double>::quiet_NaN();
    if (std::abs(angle) < tiny_angle) return angle;
    const ReducedAngle parts = reduced(angle);
    return (sine_of(parts, 0) / sine_of(parts, 1)).high;
}

double asin(double sine) {
    if (!(std::abs(sine) <= 1)) return std::numeric_limits<double>::quiet_NaN();
    if (std::abs(sine) < tiny_angle) return sine;
    return std::copysign(bearing({std::abs(sine)}, other_side(sine), false), sine);
}

double acos(double cosine) {
    if (!(std::abs(cosine) <= 1)) return std::numeric_limits<double>::quiet_NaN();
    return bearing(other_side(cosine), {std::abs(cosine)}, cosine < 0);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return std::numeric_limits<double>::quiet_NaN();
    double above = std::abs(y);
    double across = std::abs(x);
    if (std::isinf(above) || std::isinf(across)) {
        above = std::isinf(above) ? 1 : 0;
        across = std::isinf(across) ? 1 : 0;
    }
    if (above == 0) return std::copysign(std::signbit(x) ? half_turn.high : 0, y);
    if (x > 0 && above * 0x1p60 < across) return std::copysign(above / across, y);
    const double larger = std::max(above, across);
    const double scale = larger > 0x1p500 ? 0x1p-600 : larger < 0x1p-500 ? 0x1p600 : 1;
    return std::copysign(bearing({above * scale}, {across * scale}, x < 0), y);
}

} // namespace pushback::maths
