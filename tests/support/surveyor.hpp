// What a mover can do from a place, worked out by trial with the oracle. It knows nothing of the solver.
#pragma once

#include "pushback/scene.hpp"
#include "tests/support/oracle.hpp"

namespace pushback::test {

class Surveyor {
public:
    /// The blobs must outlive it.
    Surveyor(const Mover& mover, const std::vector<Blob>& solids, const std::vector<Blob>& one_ways);

    double skin() const { return skin_; }
    /// The tangent of max_slope.
    double steepest() const { return steepest_; }
    const Vec3& extent() const { return extent_; }
    Blob body_at(const Vec3& at) const { return moved_blob(body_, at); }

    /// What is within `beyond` of its skin. What is one-way counts only as ground.
    std::vector<Touch> touches(const Vec3& at, double beyond = 1e-5) const;
    /// It rests on ground that is plainly no steeper than max_slope.
    bool stands(const std::vector<Touch>& touches) const;
    /// It can go straight there, and keep its skin.
    bool clear(const Vec3& at, const Vec3& by) const;

    /// The first move of a plainly legal way on, for a mover that is held at `at` and asked to go along
    /// `heading`: over the ground, up a crease, or onto a step that it touches.
    std::optional<Vec3> way_on(const Vec3& at, const Vec3& heading) const;
    /// The level direction along a wall, if a level floor and that one upright face are all that it touches.
    static std::optional<Vec3> along_wall(const std::vector<Touch>& touches);
    /// It can go `by` this much along such a wall, which is too tall to climb, and meet nothing new.
    bool glides(const Vec3& at, const Vec3& by) const;

private:
    std::optional<Vec3> walk_on(const Vec3& at, const Vec3& heading, const std::vector<Touch>& held) const;
    std::optional<Vec3> step_on(const Vec3& at, const Vec3& heading, const std::vector<Touch>& held) const;
    /// Something taller than step_height leads up to what it touches, which a long foot has reached across.
    bool beyond_riser(const Vec3& at, const Touch& touch) const;
    bool gentle(const Touch& touch) const { return touch.normal.y > plain_rise_; }

    const std::vector<Blob>* solids_;
    const std::vector<Blob>* one_ways_;
    Blob body_; ///< at the origin
    Vec3 extent_;
    double skin_;
    double step_height_;
    double steepest_;
    double plain_rise_; ///< the normal.y of a slope one degree under max_slope
};

} // namespace pushback::test
