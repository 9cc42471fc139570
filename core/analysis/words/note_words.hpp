// What a script printed or marked, in words.
#pragma once

#include "core/analysis/words/step_words.hpp"

namespace pushback {

/// "line 12 prints: hello"
Phrase note_sentence(const ScriptNote& note);
/// Those made after `steps` steps, and before the next.
std::span<const ScriptNote> notes_after(const Trace& trace, std::size_t steps);

} // namespace pushback
