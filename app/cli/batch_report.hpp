// The results of a batch, for people and for CI services.
#pragma once

#include "app/cli/batch.hpp"

#include <cstdio>

namespace pushback {

/// Prints each failure, a table if there are several scenes, and the totals. `noun` is "expectation" or so.
void print_batch(const Batch& batch, const std::string& noun, std::FILE* stream = stdout);
/// Writes the JUnit file and prints GitHub's annotations, if the options ask for them.
void report_to_ci(const Batch& batch, const BatchOptions& options, const std::string& suite,
                  std::FILE* stream = stdout);

} // namespace pushback
