#include "core/text/strings.hpp"
#include "pushback/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include <fmt/format.h>

#include <bit>

namespace pushback::test {

namespace {

/// Of every position in every frame. The sign of a zero is left out, as JSON leaves it out.
std::uint64_t positions_hash(const Scene& scene) {
    std::uint64_t hash = 0xcbf29ce484222325;
    const auto add = [&](const auto& position) {
        for (int axis = 0; axis < position.length(); ++axis) {
            hash = (hash ^ std::bit_cast<std::uint64_t>(position[axis] + 0.0)) * 0x100000001b3;
            hash ^= hash >> 32;
        }
    };
    for (Simulation run(scene);; run.step()) {
        const Frame& frame = run.frame();
        for (const MoverFrame& mover : frame.movers)
            add(mover.state.position);
        for (const SpriteFrame& sprite : frame.flat.sprites)
            add(sprite.position);
        for (const BallFrame& ball : frame.flat.balls)
            add(ball.position);
        for (const FighterFrame& fighter : frame.flat.fighters)
            add(fighter.position);
        if (run.finished()) return hash;
    }
}

} // namespace

TEST_CASE("every scene of the last release gives its positions, to the bit", "[determinism]") {
    const std::string listed = file_bytes(source_path("tests/release/positions.txt"));
    const std::vector<std::string_view> lines = split_text(trimmed(listed), '\n');
    REQUIRE(lines.size() >= 79);
    for (const std::string_view line : lines) {
        const std::string_view file = line.substr(line.find(' ') + 1);
        INFO("If the change is meant, raise solver_version and put the new line in "
             "tests/release/positions.txt");
        CHECK(fmt::format("{:016x} {}", positions_hash(load_scene(source_path(file))), file) == line);
    }
}

} // namespace pushback::test
