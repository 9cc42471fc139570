#pragma once

#include "app/cli/batch.hpp"

namespace pushback {

/// A test suite for each scene, and a test case for each of its cases.
std::string junit_xml(const Batch& batch, const std::string& suite);

} // namespace pushback
