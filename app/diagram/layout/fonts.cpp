#include "app/diagram/layout/fonts.hpp"

#include "app/platform/embedded.hpp"
#include "app/platform/large_files.hpp"
#include "core/system/browser.hpp"

#include <array>

namespace pushback {

std::span<const unsigned char> font_bytes(Font font, bool wait) {
    constexpr std::array names{"fonts/regular",  "fonts/bold", "fonts/icons",
                               "fonts/japanese", "fonts/code", "fonts/symbols"};
    const char* name = names.at(static_cast<std::size_t>(font));
    const std::string_view bytes = font == Font::japanese ? large_file(name, wait) : embedded_file(name);
    return {reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()};
}

bool tries_japanese_font(char32_t code) {
    return !in_browser || (code >= 0x2E80 && code < 0xA000) || (code >= 0xF900 && code < 0xFB00) ||
           (code >= 0xFF00 && code < 0xFFF0);
}

} // namespace pushback
