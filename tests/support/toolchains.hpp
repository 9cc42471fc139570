// Tests that need more than Debian's packages.
#pragma once

#include "core/system/system.hpp"
#include "tests/support/catch.hpp"

#include <fstream>

namespace pushback::test {

/// Returns `found`. A test that must be left out is named, and fails where nothing may be skipped.
inline bool have_toolchain(const std::string& name, bool found) {
    if (found) return true;
    if (!environment_variable("PUSHBACK_SKIP_NOTHING").empty()) FAIL(name << " is missing");
    WARN("Skipped, because " << name << " is missing");
    // ctest shows nothing of a test that passes, so ./run prints this file.
    std::ofstream(PUSHBACK_BINARY_DIR "/skipped.txt", std::ios::app)
        << name << ": " << Catch::getResultCapture().getCurrentTestName() << '\n';
    return false;
}

} // namespace pushback::test
