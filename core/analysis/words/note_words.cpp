#include "core/analysis/words/note_words.hpp"

#include <algorithm>

namespace pushback {

Phrase note_sentence(const ScriptNote& note) {
    const std::string line = std::to_string(note.line);
    if (!note.point) return {"line {0} prints: {1}", {line, note.text}};
    if (note.text.empty()) return {"line {0} marks {1}", {line, vector_text(*note.point)}};
    return {"line {0} marks {1}: {2}", {line, vector_text(*note.point), note.text}};
}

std::span<const ScriptNote> notes_after(const Trace& trace, std::size_t steps) {
    const auto found = std::ranges::equal_range(trace.notes, steps, {}, &ScriptNote::step);
    return {found.begin(), found.end()};
}

} // namespace pushback
