// Exponentials and logarithms take the nearest 64th from a table, which the compiler works out, and the rest
// from a series.
#include "core/geometry/maths/maths.hpp"
#include "core/geometry/maths/twofold.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace pushback::maths {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr Twofold log_of_2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr Twofold log_of_10{0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
constexpr Twofold log_step{log_of_2.high / 64, log_of_2.low / 64};

/// 2^(i / 64)
constexpr auto power_table = [] {
    Twofold step{};
    Twofold term{1};
    for (int n = 1; n < 14; ++n) {
        step = step + term;
        term = term * log_step / Twofold{static_cast<double>(n)};
    }
    std::array<Twofold, 64> table{{{1}}};
    for (std::size_t i = 1; i < table.size(); ++i)
        table[i] = table[i - 1] * step;
    return table;
}();

/// log(i / 64), from 0.75 to 1.5. It is 2 atanh((x - 1) / (x + 1)).
constexpr auto log_table = [] {
    std::array<Twofold, 97> table{};
    for (std::size_t i = 48; i < table.size(); ++i) {
        const Twofold ratio = Twofold{static_cast<double>(i) - 64} / Twofold{static_cast<double>(i) + 64};
        Twofold term = ratio + ratio;
        for (int n = 1; n < 40; n += 2) {
            table[i] = table[i] + term / Twofold{static_cast<double>(n)};
            term = term * ratio * ratio;
        }
    }
    return table;
}();

/// e^x as `fraction` times 2^`twos`.
struct Exponential {
    Twofold fraction;
    int twos = 0;

    /// For a size of x below 800.
    explicit Exponential(Twofold x) {
        const double steps = nearest_whole(x.high * (1 / log_step.high));
        const Twofold rest = x - log_step * Twofold{steps};
        const double r = rest.high;
        const double series =
            0.5 + r * (1.0 / 6 + r * (1.0 / 24 + r * (1.0 / 120 + r * (1.0 / 720 + r / 5040))));
        const Twofold known = power_table[static_cast<std::size_t>(static_cast<int>(steps) & 63)];
        fraction = known + known * (rest + Twofold{r * r * series});
        twos = static_cast<int>(steps) >> 6;
    }

    Twofold whole() const { return {scaled(fraction.high, twos), scaled(fraction.low, twos)}; }
};

/// e^x times 2^`twos`.
double exponential(Twofold x, int twos = 0) {
    if (std::abs(x.high) > 800) return x.high > 0 ? infinity : 0;
    const Exponential parts(x);
    return scaled(parts.fraction.high, parts.twos + twos);
}

/// For a finite x above 0.
Twofold logarithm(double x) {
    int twos = 0;
    double fraction = std::frexp(x, &twos);
    if (fraction < 0.75) {
        fraction *= 2;
        --twos;
    }
    const double steps = nearest_whole(fraction * 64);
    const Twofold step = Twofold{2 * (fraction - steps / 64)} / exact_sum(fraction, steps / 64);
    const double square = step.high * step.high;
    const double series = square * (1.0 / 12 + square * (1.0 / 80 + square * (1.0 / 448 + square / 2304)));
    return log_of_2 * Twofold{static_cast<double>(twos)} + log_table[static_cast<std::size_t>(steps)] + step +
           Twofold{step.high * series};
}

double logarithm_over(double x, Twofold log_of_base) {
    if (x == 0) return -infinity;
    if (!(x > 0)) return not_a_number;
    return std::isinf(x) ? x : (logarithm(x) / log_of_base).high;
}

/// Above this, e^-x adds nothing to e^x.
constexpr double one_sided = 40;

Twofold hyperbolic_sine(double size) {
    // Near 0 the two exponentials would cancel.
    const double square = size * size;
    if (size < 0x1p-7)
        return ordered_sum(size, size * square * (1.0 / 6 + square * (1.0 / 120 + square / 5040)));
    const Twofold rising = Exponential({size}).whole();
    return (rising - Twofold{1} / rising) * Twofold{0.5};
}

Twofold hyperbolic_cosine(double size) {
    const Twofold rising = Exponential({size}).whole();
    return (rising + Twofold{1} / rising) * Twofold{0.5};
}

} // namespace

double exp(double x) {
    return std::isnan(x) ? not_a_number : exponential({x});
}

double log(double x) {
    return logarithm_over(x, {1});
}

double log2(double x) {
    return logarithm_over(x, log_of_2);
}

double log10(double x) {
    return logarithm_over(x, log_of_10);
}

double pow(double base, double exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (std::isnan(base) || std::isnan(exponent)) return not_a_number;
    // As Lua's own ^ has it.
    if (exponent == 2) return base * base;
    const double size = std::abs(base);
    const bool ordinary = size > 0 && std::isfinite(size);
    if (base < 0 && ordinary && exponent != std::floor(exponent)) return not_a_number;
    const bool odd = std::abs(exponent) < 0x1p53 && std::abs(std::fmod(exponent, 2)) == 1;
    const double sign = std::signbit(base) && odd ? -1 : 1;
    if (size == 1) return sign;
    if (!ordinary || std::abs(exponent) > 0x1p70) return sign * ((size > 1) == (exponent > 0) ? infinity : 0);
    return sign * exponential(logarithm(size) * Twofold{exponent});
}

double hypot(double x, double y) {
    if (std::isinf(x) || std::isinf(y)) return infinity;
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    const double larger = std::max(std::abs(x), std::abs(y));
    if (x == 0 || y == 0) return larger;
    const double scale = larger > 0x1p400 ? 0x1p-600 : larger < 0x1p-400 ? 0x1p700 : 1;
    x *= scale;
    y *= scale;
    return square_root(exact_product(x, x) + exact_product(y, y)).high / scale;
}

double sinh(double x) {
    if (std::isnan(x)) return not_a_number;
    const double size = std::abs(x);
    return std::copysign(size > one_sided ? exponential({size}, -1) : hyperbolic_sine(size).high, x);
}

double cosh(double x) {
    if (std::isnan(x)) return not_a_number;
    const double size = std::abs(x);
    return size > one_sided ? exponential({size}, -1) : hyperbolic_cosine(size).high;
}

double tanh(double x) {
    if (std::isnan(x)) return not_a_number;
    const double size = std::abs(x);
    return std::copysign(size > one_sided ? 1 : (hyperbolic_sine(size) / hyperbolic_cosine(size)).high, x);
}

} // namespace pushback::maths
