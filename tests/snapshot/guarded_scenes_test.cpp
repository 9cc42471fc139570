#include "core/text/strings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback {

TEST_CASE("the project's guarded scenes run and look as their baselines do", "[guarded]") {
    const std::filesystem::path failures = test::program_path().parent_path() / "snapshot-failures";
    std::vector<std::string> arguments{"snapshot", "--out", failures};
    const std::string listed = test::file_bytes(test::source_path("tests/snapshot/guarded.txt"));
    for (const std::string_view line : split_text(listed, '\n'))
        if (!trimmed(line).empty()) arguments.push_back(test::source_path(trimmed(line)));
    const test::ProgramRun run = test::run_pushback(arguments);
    INFO(run.out << run.err
                 << "To accept: build/pushback snapshot --update $(cat tests/snapshot/guarded.txt)");
    CHECK(run.status == 0);
    CHECK_FALSE(test::mentions(run.out, "obsolete"));
}

} // namespace pushback
