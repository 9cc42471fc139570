#include "app/text/language.hpp"

namespace pushback {
namespace {
thread_local Language current_language = Language::english;
}

Language language() {
    return current_language;
}
void set_language(Language language) {
    current_language = language;
}

const char* tr(const char* english) {
    return english;
}
std::string tr(const Phrase& phrase) {
    return phrase.text(tr(phrase.pattern.c_str()));
}

} // namespace pushback
