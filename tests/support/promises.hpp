// Runs a scene and holds every frame to the promises of `sweep`, measuring with the oracle.
#pragma once

#include "pushback/simulation.hpp"
#include "tests/support/dice.hpp"

namespace pushback::test {

struct Breach {
    std::string what;
    int frame = 0;
    std::size_t mover = 0;
};

struct PromiseReport {
    std::optional<Breach> breach; ///< the first
    long moves = 0;
    long blocked_moves = 0; ///< in which something stopped or turned a mover
    long grounded_moves = 0;
    long judged_in_full = 0; ///< moves in which a stop, a shake or a slow glide would be found
    long limits = 0;         ///< in which a pass ran out of iterations
    long crushes = 0;
    double deepest = 0; ///< metres inside anything, at the end of a frame

    void add(const PromiseReport& other);
};

/// Movers must start clear, and what is one-way must be still.
PromiseReport check_promises(const Scene& scene);

struct LevelRecipe {
    bool moving_objects = false;
    int movers = 1;
    bool platform = false; ///< a broad one, which takes the movers through the clutter
    // These change the level that the seed gives without them.
    bool flat_foot = false;
    bool forgiveness = false; ///< of corners
    bool one_ways = false;    ///< some of the still clutter
    bool buttons = false;     ///< a character that runs, jumps and crouches. The referee cannot follow one
};
/// The same with a flat foot, corner forgiveness and one-way things.
inline LevelRecipe platforming(LevelRecipe recipe) {
    recipe.flat_foot = recipe.forgiveness = recipe.one_ways = true;
    return recipe;
}
/// A walled yard of random clutter, and movers with random shapes, settings and input. It may be far away.
Scene random_level(std::uint64_t seed, const LevelRecipe& recipe = {});
/// A random mover walks into the corner between a step that it can climb and a random thing.
Scene random_corner(std::uint64_t seed);

/// For all its movers.
inline Scene with_method(Scene scene, Method method, const ScriptFile& script = {}) {
    for (Mover& mover : scene.movers) {
        mover.solver.method = method;
        mover.solver.script = script;
    }
    return scene;
}

/// Walks, turns, stops and jumps at random until the scene ends.
std::vector<InputKey> random_input(Dice& dice, const Settings& settings, double top_speed);

/// Walkers that pass through each other, dropped on random level triangles of a mesh.
Scene walkers_on(const Shape& mesh, int walkers, int frames, std::uint64_t seed);

} // namespace pushback::test
