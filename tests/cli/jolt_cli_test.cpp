#include "core/controllers/jolt/jolt_level.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/toolchains.hpp"

namespace pushback::test {

TEST_CASE("A scene under Jolt is checked, and keeps a snapshot", "[jolt]") {
    if (!have_toolchain("Jolt 5.5", jolt_unavailable().empty())) return;
    const TempDir folder;
    const std::string scene =
        folder.write("wall.json", file_bytes(source_path("tests/jolt/wall.json"))).string();
    CHECK(run_pushback({"check", scene}).status == 0);
    CHECK(run_pushback({"run", scene, "--trace", "--last"}).out.find("touches wall") != std::string::npos);
    CHECK(run_pushback({"snapshot", scene, "--update"}).status == 0);
    CHECK(run_pushback({"snapshot", scene}).status == 0);
}

} // namespace pushback::test
