// Seeded random numbers and shapes that are the same with every standard library.
#pragma once

#include "pushback/geometry.hpp"

#include <initializer_list>
#include <random>

namespace pushback::test {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }
    int below(int count) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(count)); }
    bool chance(double probability) { return between(0, 1) < probability; }
    template <typename T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }
    Vec3 between(const Vec3& low, const Vec3& high) {
        return Vec3{between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }
    Vec3 within(double reach) { return between(Vec3(-reach), Vec3(reach)); }
    /// A level unit vector.
    Vec3 heading();

    /// About a metre or two across. A `tidy` one has round sizes, which makes for exact ties.
    Shape shape(ShapeKind kind, bool tidy = false);
    /// A `tidy` one is on a grid and turned by right angles, so that shapes are often parallel or coincide.
    Pose pose(double reach, bool tidy = false);

private:
    std::mt19937_64 engine_;
};

inline constexpr std::array all_shape_kinds{ShapeKind::wall,    ShapeKind::floor, ShapeKind::sphere,
                                            ShapeKind::capsule, ShapeKind::box,   ShapeKind::hull,
                                            ShapeKind::mesh};
inline constexpr std::array mover_kinds{ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box};

} // namespace pushback::test
