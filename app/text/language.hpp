// The interface's words in the chosen language.
#pragma once

#include "pushback/phrase.hpp"

#include <cstdint>

namespace pushback {

enum class Language : std::uint8_t { english, japanese };

/// "en" or "ja". Any other code gives English.
inline Language language_of(std::string_view code) {
    return code == "ja" ? Language::japanese : Language::english;
}
inline const char* code_of(Language language) {
    return language == Language::japanese ? "ja" : "en";
}

/// Per thread, so that exports in either language can run beside the editor. English at first.
Language language();
void set_language(Language language);

/// The translation of English text, or the text itself if there is none.
const char* tr(const char* english);
std::string tr(const Phrase& phrase);

} // namespace pushback
