// The page that shows a person what failed, and why.
#pragma once

#include "app/snapshot/outcomes.hpp"

namespace pushback {

/// It needs no other file and no network. Throws InputError if a picture that the outcomes name has gone.
std::string snapshot_report(const Outcomes& outcomes);

} // namespace pushback
