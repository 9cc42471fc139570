#include "pushback/phrase.hpp"

namespace pushback {

std::string Phrase::text(std::string_view translated) const {
    std::string result;
    for (std::size_t i = 0; i < translated.size(); ++i) {
        const bool slot = translated[i] == '{' && i + 2 < translated.size() && translated[i + 2] == '}';
        const std::size_t index = slot ? static_cast<std::size_t>(translated[i + 1] - '0') : values.size();
        if (index < values.size()) {
            result += values[index];
            i += 2;
        } else {
            result += translated[i];
        }
    }
    return result;
}

} // namespace pushback
