// The program is a windowed one, so that Explorer gives it no console. It borrows that of whatever started
// it.
#pragma once

namespace pushback {

/// Makes the standard streams carry the same bytes as on other systems: UTF-8, with no carriage returns.
/// False if standard error leads nowhere.
bool join_standard_streams();

} // namespace pushback
