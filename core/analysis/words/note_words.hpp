// What a script printed or marked, in words.
#pragma once

#include "core/analysis/words/step_words.hpp"

#include <algorithm>

namespace pushback {

/// "line 12 prints: hello"
inline Phrase note_sentence(const ScriptNote& note) {
    const std::string line = std::to_string(note.line);
    if (!note.point) return {"line {0} prints: {1}", {line, note.text}};
    if (note.text.empty()) return {"line {0} marks {1}", {line, vector_text(*note.point)}};
    return {"line {0} marks {1}: {2}", {line, vector_text(*note.point), note.text}};
}

/// Those made after `steps` steps, and before the next.
inline auto notes_after(const Trace& trace, std::size_t steps) {
    return std::ranges::equal_range(trace.notes, steps, {}, &ScriptNote::step);
}

} // namespace pushback
