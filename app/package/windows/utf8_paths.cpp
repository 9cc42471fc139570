// The program takes every std::string as UTF-8, and std::filesystem::path must agree. That of Debian 12's
// MinGW writes UTF-8, but reads by mbrtowc(), which no locale of msvcrt.dll can set to UTF-8. So the linker
// sends those calls here.
#include "core/system/windows/api.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <cwchar>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
    if (unit == nullptr || bytes == nullptr || state == nullptr || size == 0)
        return static_cast<std::size_t>(-1);
    // A letter of four bytes is two units. The second waits in the state, and takes the last byte.
    std::array<wchar_t, 2> units{};
    std::memcpy(unit, state, sizeof *unit);
    *state = {};
    if (*unit != 0) return 1;

    const int length = std::max(std::countl_one(static_cast<unsigned char>(*bytes)), 1);
    const int count =
        static_cast<std::size_t>(length) > size
            ? 0
            : MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units.data(), 2);
    *unit = count > 0 ? units[0] : L'\uFFFD';
    if (count == 2) std::memcpy(state, &units[1], sizeof *unit);
    return count == 0 ? 1 : *unit == 0 ? 0 : length + 1 - count;
}
