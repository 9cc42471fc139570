// Small scenes for the solver's tests, and the ways in which each is varied.
#pragma once

#include "pushback/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

#include <fmt/format.h>

#include <cmath>

namespace pushback::test {

/// One mover walking along +X over ground at y = 0, all of it turned about Y and shifted.
class Scenario {
public:
    Scene scene;

    /// A capsule, a sphere or a box of random size, at a random rate and speed, somewhere within 1,000 km.
    explicit Scenario(Dice& dice) {
        const Vec3 size = dice.between({0.4, 0.6, 0.4}, {1.1, 1.4, 1.1});
        const double turn = dice.between(0, 360);
        const Vec3 far = dice.within(1e6);
        turn_ = dice.chance(0.3) ? 0 : turn;
        frame_ = {dice.chance(0.3) ? far : Vec3(0), rotation_from_degrees({0, turn_, 0})};
        scene.settings.rate = dice.one_of({20.0, 30.0, 60.0, 120.0, 240.0});
        speed = dice.one_of({0.3, 1.0, 3.0, 8.0, 30.0});
        const Shape shape = dice.one_of({Shape::make_capsule(size.x / 2, size.x + size.y),
                                         Shape::make_sphere(size.y * size.x), Shape::make_box(size)});
        add_mover("hero", shape, Vec3(0));
        hero().rotation.y += dice.one_of({0.0, turn});
        hero().solver.skin = dice.one_of({0.01, 0.01, 0.0, 0.03});
        hero().solver.split = dice.chance(0.8);
    }
    /// The usual capsule at 3 m/s and 60 Hz.
    Scenario() { add_mover("hero", Shape::make_capsule(0.3, 1.8), Vec3(0)); }

    double speed = 3;

    Mover& hero() { return scene.movers.front(); }
    double half_height() const { return bounds(scene.movers[0].shape, {}).max.y; }
    double skin() const { return std::max(scene.movers[0].solver.skin, 1e-4); }
    /// How far the mover reaches along an axis of the scenario.
    double reach(int axis) const {
        return bounds(scene.movers[0].shape,
                      {Vec3(0), rotation_from_degrees({0, scene.movers[0].rotation.y - turn_, 0})})
            .max[axis];
    }

    Object& add(Shape shape, const Vec3& position = Vec3(0), const Vec3& rotation = Vec3(0)) {
        return scene.objects.emplace_back(
            Object{{"o" + std::to_string(scene.objects.size()), std::move(shape), frame_.to_world(position),
                    rotation + Vec3(0, turn_, 0)}});
    }
    Object& add_box(const Vec3& low, const Vec3& high) {
        return add(Shape::make_box(high - low), (low + high) / 2.0);
    }
    void add_ground() { add_box({-60, -1, -60}, {60, 0, 60}); }
    /// A surface that follows (x, y) points, as floors or as one mesh.
    void add_profile(const std::vector<std::pair<double, double>>& points, bool as_mesh,
                     double half_width = 5) {
        TriangleMesh mesh;
        for (const auto& [x, y] : points) {
            const auto n = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.insert(mesh.vertices.end(), {{x, y, -half_width}, {x, y, half_width}});
            if (n == 0) continue;
            mesh.triangles.insert(mesh.triangles.end(), {{n - 2, n - 1, n}, {n - 1, n + 1, n}});
            if (!as_mesh)
                add(Shape::make_floor(
                    {mesh.vertices[n - 2], mesh.vertices[n - 1], mesh.vertices[n + 1], mesh.vertices[n]}));
        }
        if (as_mesh) add(Shape::make_mesh(mesh));
    }
    Mover& add_mover(const std::string& id, const Shape& shape, const Vec3& foot) {
        const Vec3 centre = foot + Vec3(0, bounds(shape, {}).max.y + 0.01, 0);
        return scene.movers.emplace_back(Mover{{id, shape, frame_.to_world(centre), {0, turn_, 0}}});
    }
    void put(const Vec3& foot) {
        hero().position = frame_.to_world(foot + Vec3(0, half_height() + skin(), 0));
    }
    Vec3 turned(const Vec3& direction) const { return frame_.rotation * direction; }

    struct Sample {
        Vec3 foot{0}; ///< in the scenario's frame, less the skin
        MoverFrame frame;
    };
    std::vector<Sample> run(int frames) const {
        Simulation simulation(scene);
        std::vector<Sample> samples;
        for (int frame = 0; frame <= frames; simulation.run_to(++frame)) {
            const MoverFrame& now = simulation.frame().movers[0];
            samples.push_back(
                {frame_.to_local(now.state.position) - Vec3(0, half_height() + skin(), 0), now});
        }
        return samples;
    }
    /// Walks from the origin for as long as `distance` would take.
    std::vector<Sample> walk(double distance, const Vec3& heading = {1, 0, 0}, const Vec3& from = Vec3(0)) {
        put(from);
        hero().input = {{0, turned(heading * speed)}};
        scene.settings.frames = static_cast<int>(std::ceil(distance / speed * scene.settings.rate));
        return run(scene.settings.frames);
    }

    std::string describe() const {
        const Mover& mover = scene.movers[0];
        return fmt::format("shape {} radius {:.3} skin {} split {} at {} m/s and {} Hz",
                           static_cast<int>(mover.shape.kind), mover.shape.radius, mover.solver.skin,
                           mover.solver.split, speed, scene.settings.rate);
    }

private:
    double turn_ = 0;
    Pose frame_;
};

using Samples = std::vector<Scenario::Sample>;

inline bool always_grounded(const Samples& samples) {
    return std::ranges::all_of(samples, [](const auto& sample) { return sample.frame.state.grounded(); });
}
inline double highest(const Samples& samples) {
    return std::ranges::max(samples, {}, [](const auto& sample) { return sample.foot.y; }).foot.y;
}
inline double slowest(const Samples& samples) {
    return std::ranges::min(std::span(samples).subspan(1), {},
                            [](const auto& sample) { return sample.frame.speed; })
        .frame.speed;
}

/// The first step of a kind in a run, with the frame that it led to.
inline std::optional<Step> first_step(const Scene& scene, StepKind kind) {
    FrameTrace trace;
    for (Simulation simulation(scene); !simulation.finished();) {
        simulation.step(&trace);
        for (const Step& step : trace.movers[0].steps)
            if (step.kind == kind) return step;
    }
    return std::nullopt;
}

template <typename Check>
void for_scenarios(std::uint64_t seed, int count, const Check& check) {
    for (int round = 0; round < count; ++round) {
        Dice dice(seed * 100000 + round);
        Scenario scenario(dice);
        INFO("round " << round << ": " << scenario.describe());
        check(scenario, dice);
    }
}

} // namespace pushback::test
