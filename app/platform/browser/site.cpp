#include "app/platform/site.hpp"

#include "core/system/browser/page.hpp"
#include "core/text/strings.hpp"

#include <map>

namespace pushback {

std::string site_address() {
    return ask_page("address");
}

std::string local_shortcuts(const std::string& shortcuts) {
    // app/package/browser/site/keyboard.js leaves these keys to the browser.
    static const std::map<std::string_view, std::string_view> others{{"Ctrl+N", "Alt+N"},
                                                                     {"Ctrl+H", "Alt+H"},
                                                                     {"Ctrl+L", "Alt+L"},
                                                                     {"Ctrl+1", "Shift+1"},
                                                                     {"Ctrl+2", "Shift+2"},
                                                                     {"Ctrl+3", "Shift+3"},
                                                                     {"Ctrl+Shift+I", "Alt+I"},
                                                                     {"Ctrl+Shift+P", "Alt+P"},
                                                                     {"F5", "F8"},
                                                                     {"Shift+F5", "Shift+F8"},
                                                                     {"F6", "F9"},
                                                                     {"F11", "Alt+Enter"}};
    std::string local;
    for (const std::string_view chord : split_text(shortcuts, ' ')) {
        const auto other = others.find(chord);
        local.append(local.empty() ? "" : " ").append(other != others.end() ? other->second : chord);
    }
    return local;
}

} // namespace pushback
