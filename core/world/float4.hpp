// Four floats at once. SSE2 is part of every x86-64; elsewhere plain loops stand in.
#pragma once

#include <algorithm>
#include <array>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define PUSHBACK_SSE2
#endif

namespace pushback {

struct alignas(16) Float4 {
    std::array<float, 4> lanes;

    static Float4 all(float value) { return {{value, value, value, value}}; }
};

#ifdef PUSHBACK_SSE2

inline __m128 load(const Float4& a) {
    return _mm_load_ps(a.lanes.data());
}
inline Float4 store(__m128 value) {
    Float4 result;
    _mm_store_ps(result.lanes.data(), value);
    return result;
}
inline Float4 operator-(const Float4& a, const Float4& b) {
    return store(_mm_sub_ps(load(a), load(b)));
}
inline Float4 operator*(const Float4& a, const Float4& b) {
    return store(_mm_mul_ps(load(a), load(b)));
}
inline Float4 lesser(const Float4& a, const Float4& b) {
    return store(_mm_min_ps(load(a), load(b)));
}
inline Float4 greater(const Float4& a, const Float4& b) {
    return store(_mm_max_ps(load(a), load(b)));
}
/// Bit n is set where lane n of `a` is at most that of `b`.
inline unsigned at_most(const Float4& a, const Float4& b) {
    return _mm_movemask_ps(_mm_cmple_ps(load(a), load(b)));
}

#else

template <typename Operation>
Float4 each_lane(const Float4& a, const Float4& b, Operation operation) {
    Float4 result;
    std::ranges::transform(a.lanes, b.lanes, result.lanes.begin(), operation);
    return result;
}
inline Float4 operator-(const Float4& a, const Float4& b) {
    return each_lane(a, b, [](float x, float y) { return x - y; });
}
inline Float4 operator*(const Float4& a, const Float4& b) {
    return each_lane(a, b, [](float x, float y) { return x * y; });
}
inline Float4 lesser(const Float4& a, const Float4& b) {
    return each_lane(a, b, std::ranges::min);
}
inline Float4 greater(const Float4& a, const Float4& b) {
    return each_lane(a, b, std::ranges::max);
}
inline unsigned at_most(const Float4& a, const Float4& b) {
    unsigned bits = 0;
    for (unsigned lane = 0; lane < 4; ++lane)
        bits |= (a.lanes[lane] <= b.lanes[lane] ? 1U : 0U) << lane;
    return bits;
}

#endif

} // namespace pushback
