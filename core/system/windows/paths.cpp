#include "core/system/paths.hpp"

#include "core/system/windows/api.hpp"

namespace pushback {

std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& name) {
    const bool on_network = name.native().find_first_not_of(L"/\\") == 2;
    const std::filesystem::path joined = on_network ? name : folder / name;
    const std::wstring whole = text_from(
        [&](wchar_t* text, DWORD size) { return GetFullPathNameW(joined.c_str(), size, text, nullptr); });
    return whole.empty() ? joined : std::filesystem::path(whole);
}

} // namespace pushback
