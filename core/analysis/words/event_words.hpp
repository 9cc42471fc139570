// Events in words.
#pragma once

#include "pushback/phrase.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// The name for JSON and text records, spelt as the enumerator is. It never changes.
const char* machine_name(EventKind kind);
/// "hero enters door-trap"
Phrase event_sentence(const Event& event);

} // namespace pushback
