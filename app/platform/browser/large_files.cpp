#include "app/platform/large_files.hpp"

#include "core/system/browser/page.hpp"

#include <map>

namespace pushback {

std::string_view large_file(std::string_view name, bool wait) {
    static std::map<std::string, std::string, std::less<>> fetched;
    if (const auto found = fetched.find(name); found != fetched.end()) return found->second;
    std::string bytes = wait ? await_page("largeFile", name) : ask_page("largeFileIfHere", name);
    if (bytes.empty()) return {};
    return fetched.emplace(name, std::move(bytes)).first->second;
}

} // namespace pushback
