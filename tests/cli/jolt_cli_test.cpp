#include "core/controllers/jolt/jolt_level.hpp"
#include "core/system/modules.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/toolchains.hpp"

namespace pushback::test {

TEST_CASE("A scene under Jolt is checked, tuned and audited, and keeps a snapshot", "[jolt]") {
    if (!have_toolchain("Jolt 5.5", jolt_unavailable().empty())) return;
    const TempDir folder;
    const std::string scene =
        folder.write("wall.json", file_bytes(source_path("tests/jolt/wall.json"))).string();
    CHECK(run_pushback({"check", scene}).status == 0);
    CHECK(run_pushback({"run", scene, "--trace", "--last"}).out.find("touches wall") != std::string::npos);
    const ProgramRun tuned = run_pushback({"tune", scene, "-x", "hero.radius=0.2:0.4:3"});
    CHECK(tuned.out.find(".@.") != std::string::npos);
    const auto audit = [&](const char* threads) {
        return run_pushback({"audit", scene, "--json", "--budget", "0.01", "-j", threads, "--out",
                             (folder.path() / "found").string()})
            .out;
    };
    const std::string findings = audit("1");
    CHECK(findings.find("\"leak\"") != std::string::npos);
    std::filesystem::remove_all(folder.path() / "found");
    CHECK(audit("3") == findings);
    CHECK(run_pushback({"snapshot", scene, "--update"}).status == 0);
    CHECK(run_pushback({"snapshot", scene}).status == 0);
}

TEST_CASE("A program with no Jolt beside it says how to get that, and runs other methods", "[jolt]") {
    if (!have_toolchain("A processor with AVX2", runs_avx2_code())) return;
    const TempDir folder;
    const std::filesystem::path alone = folder.path() / "pushback";
    std::filesystem::copy_file(program_path(), alone);
    const std::string instead = "exec '" + alone.string() + "' \"$@\"";
    const ProgramRun run = run_pushback({"run", source_path("tests/jolt/wall.json").string()}, instead);
    CHECK(run.status == 2);
    CHECK(run.err.find("needs a build with Jolt 5.5. Install micromamba") != std::string::npos);
    CHECK(run_pushback({"check", source_path("scenes/basics/wall-slide.json").string()}, instead).status ==
          0);
}

} // namespace pushback::test
