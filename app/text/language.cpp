#include "app/text/language.hpp"

#include "app/platform/embedded.hpp"
#include "app/text/catalogue.hpp"
#include "core/text/json.hpp"

namespace pushback {
namespace {
thread_local Language current_language = Language::english;
}

const std::unordered_map<std::string_view, std::string>& japanese_catalogue() {
    constexpr std::string_view name = "app/text/japanese.json";
    static const JsonValue file = parse_json(embedded_file(name), name);
    static const auto catalogue = [] {
        std::unordered_map<std::string_view, std::string> entries;
        for (const JsonValue& entry : file.items)
            entries.emplace(entry.key, entry.text);
        return entries;
    }();
    return catalogue;
}

Language language() {
    return current_language;
}
void set_language(Language language) {
    current_language = language;
}

const char* tr(const char* english) {
    if (current_language == Language::english || english == nullptr) return english;
    const auto& catalogue = japanese_catalogue();
    const auto found = catalogue.find(english);
    return found == catalogue.end() ? english : found->second.c_str();
}
std::string tr(const Phrase& phrase) {
    return phrase.text(tr(phrase.pattern.c_str()));
}

} // namespace pushback
