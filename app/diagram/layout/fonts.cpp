#include "app/diagram/layout/fonts.hpp"

#include "app/platform/embedded.hpp"

#include <array>

namespace pushback {

std::span<const unsigned char> font_bytes(Font font) {
    constexpr std::array names{"fonts/regular",  "fonts/bold", "fonts/icons",
                               "fonts/japanese", "fonts/code", "fonts/symbols"};
    const std::string_view bytes = embedded_file(names.at(static_cast<std::size_t>(font)));
    return {reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()};
}

} // namespace pushback
