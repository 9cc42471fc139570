// The work that each collision engine is given, and the one interface through which it is timed.
#pragma once

#include "pushback/geometry.hpp"

#include <span>

namespace pushback::bench {

inline constexpr double capsule_radius = 0.3;
inline constexpr double capsule_height = 1.8;
inline constexpr Vec3 walker_size{2 * capsule_radius, capsule_height, 2 * capsule_radius};
inline constexpr double step_height = 0.3;
inline constexpr double max_slope_degrees = 45;
inline constexpr double gravity = 9.81;
inline constexpr double dt = 1.0 / 60;

struct LevelBox {
    Pose pose;
    Vec3 size;
};

/// A box that goes to and fro, at a steady speed.
struct Shuttle {
    std::size_t box = 0;
    Vec3 velocity{0};
    int frames = 1; ///< each way

    Vec3 offset(int frame) const {
        return velocity * (dt * (frames - std::abs(frames - frame % (2 * frames))));
    }
};

struct Level {
    std::vector<LevelBox> boxes;
    std::vector<Shuttle> shuttles;
    std::vector<std::vector<Vec3>> hulls;
    TriangleMesh terrain;
    double half_width = 0;
    bool box_walkers = false; ///< as wide and as tall as the capsule
};

struct Line {
    Vec3 from;
    Vec3 move;
};

class Walkers {
public:
    virtual ~Walkers() = default;

    /// One frame for every shuttle, and then for every walker, with gravity, step-up and snap.
    virtual void walk(std::span<const Vec3> velocities) = 0;
    virtual Vec3 walker_position(std::size_t walker) const = 0;
};

class Engine : public Walkers {
public:
    /// By its centre. Walkers pass through each other.
    virtual void add_walker(const Vec3& position) = 0;
    /// The share of the move made before the first hit; 1 for none.
    virtual double cast_ray(const Line& line) const = 0;
    virtual double cast_capsule(const Line& line) const = 0;
};

/// The level must outlive its engine.
std::unique_ptr<Engine> make_pushback(const Level& level);
std::unique_ptr<Engine> make_jolt(const Level& level);
std::unique_ptr<Engine> make_bullet(const Level& level);
/// `plan` has the velocities that walk() will be given, round by round. Walkers that are `solid` push each
/// other.
std::unique_ptr<Walkers> make_scene_walkers(const Level& level, std::span<const Vec3> places,
                                            std::span<const std::vector<Vec3>> plan, int frames_each,
                                            bool solid);

} // namespace pushback::bench
