#include "pushback/solver.hpp"

#include <mutex>
#include <set>

namespace pushback {

LastingText::LastingText(std::string_view text) {
    if (text.empty()) return;
    // Never freed, since settings in a game's own statics may outlive any static here.
    static auto& known = *new std::set<std::string, std::less<>>;
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    text_ = &*known.emplace(text).first;
}

const std::string& LastingText::str() const {
    static const std::string none;
    return text_ != nullptr ? *text_ : none;
}

} // namespace pushback
