// A number held as the sum of two doubles, which gives about 106 bits (Dekker, 1971). It needs a build with
// no fused multiply-add and no fast-math.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace pushback::maths {

struct Twofold {
    double high = 0; ///< the nearest double
    double low = 0;
};

constexpr Twofold exact_sum(double a, double b) {
    const double sum = a + b;
    const double from_b = sum - a;
    return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// The same in fewer steps, where `large` is 0 or the larger.
constexpr Twofold ordered_sum(double large, double small) {
    const double sum = large + small;
    return {sum, small - (sum - large)};
}

/// For factors below 2^995, and a product far from underflow.
constexpr Twofold exact_product(double a, double b) {
    const auto halves = [](double x) {
        const double spread = x * (0x1p27 + 1);
        const double high = spread - (spread - x);
        return Twofold{high, x - high};
    };
    const Twofold p = halves(a);
    const Twofold q = halves(b);
    const double product = a * b;
    return {product, (((p.high * q.high - product) + p.high * q.low) + p.low * q.high) + p.low * q.low};
}

constexpr Twofold operator-(Twofold a) {
    return {-a.high, -a.low};
}

/// Its error is about 2^-105 of the larger term.
constexpr Twofold operator+(Twofold a, Twofold b) {
    const Twofold sum = exact_sum(a.high, b.high);
    return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

constexpr Twofold operator-(Twofold a, Twofold b) {
    return a + -b;
}

constexpr Twofold operator*(Twofold a, Twofold b) {
    const Twofold product = exact_product(a.high, b.high);
    return ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr Twofold operator/(Twofold a, Twofold b) {
    const double guess = a.high / b.high;
    const Twofold back = exact_product(guess, b.high);
    return ordered_sum(guess, ((a.high - back.high) - back.low + (a.low - guess * b.low)) / b.high);
}

inline Twofold square_root(Twofold a) {
    if (a.high == 0) return {};
    const double guess = std::sqrt(a.high);
    const Twofold back = exact_product(guess, guess);
    return ordered_sum(guess, ((a.high - back.high) - back.low + a.low) / (2 * guess));
}

/// For a size below 2^51. The sum has no room for a fraction.
constexpr double nearest_whole(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

/// x * 2^power, for a power from -2044 to 2046. Systems round ldexp() differently where it underflows.
constexpr double scaled(double x, int power) {
    const auto two_to = [](int n) {
        return std::bit_cast<double>(static_cast<std::uint64_t>(n + 1023) << 52);
    };
    return x * two_to(power / 2) * two_to(power - power / 2);
}

} // namespace pushback::maths
