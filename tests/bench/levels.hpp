// The seeded levels, walkers and lines of the benchmarks.
#pragma once

#include "pushback/scene.hpp"
#include "tests/bench/engine.hpp"

namespace pushback::bench {

/// Boxes of 0.5 to 3 m, turned about Y, one for each 16 m2, on one ground box.
Level box_level(int count);
/// The same, and some of the boxes go 1 to 3 m to and fro at 1 m/s.
Level shuttle_level(int count, int moving);
/// About 700 hulls, as a brush editor makes them: rooms with doorways, pillars, ramps, stairs and ceilings.
Level brush_level();
/// The hulls of a scene file, such as an imported map.
Level level_from_file(const std::filesystem::path& file);
/// About 200,000 triangles of rolling ground in 1 m cells.
Level terrain_level();

Shape walker_shape(const Level& level);
SolverSettings walker_settings();
std::vector<Collider> level_colliders(const Level& level);
/// The level's objects, with no movers.
Scene level_scene(const Level& level);
/// The level, a box to drag (the first object, by the origin) and a walker.
Scene editing_scene(const Level& level);
/// Places for a walker that are clear, and just above the ground.
std::vector<Vec3> clear_places(const Level& level, int count);
/// Level vectors of one length, different for each seed.
std::vector<Vec3> headings(int count, double length, std::uint64_t seed);

double median(std::vector<double> values);

} // namespace pushback::bench
