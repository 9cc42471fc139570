// Pushback as `pushback run --last` uses it: a whole scene, stepped by a Simulation.
#include "pushback/simulation.hpp"
#include "tests/bench/levels.hpp"

namespace pushback::bench {
namespace {

class SceneWalkers : public Walkers {
public:
    explicit SceneWalkers(Scene scene) : simulation_(std::move(scene)) {}

    /// The scene already holds the velocities.
    void walk(std::span<const Vec3> /*velocities*/) override { simulation_.step(); }
    Vec3 walker_position(std::size_t walker) const override {
        return simulation_.frame().movers[walker].state.position;
    }

private:
    Simulation simulation_;
};

} // namespace

std::unique_ptr<Walkers> make_scene_walkers(const Level& level, std::span<const Vec3> places,
                                            std::span<const std::vector<Vec3>> plan, int frames_each,
                                            bool solid) {
    Scene scene = level_scene(level);
    for (std::size_t i = 0; i < places.size(); ++i) {
        Mover& mover = scene.movers.emplace_back(Mover{{std::to_string(i), walker_shape(level), places[i]}});
        mover.solid = solid;
        mover.solver = walker_settings();
        for (std::size_t round = 0; round < plan.size(); ++round)
            mover.input.push_back({static_cast<int>(round) * frames_each, plan[round][i]});
    }
    return std::make_unique<SceneWalkers>(std::move(scene));
}

} // namespace pushback::bench
