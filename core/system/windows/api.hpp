// Windows' own header, and what every use of it needs.
#pragma once

#include <io.h>
#include <windows.h>

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace pushback {

struct HandleCloser {
    void operator()(HANDLE handle) const {
        if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
    }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

inline HANDLE handle_of(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); // NOLINT(performance-no-int-to-ptr)
}

inline std::error_code last_windows_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

/// Empty if the flags ask for valid text, and it is not.
inline std::wstring to_utf16(std::string_view text, UINT code_page = CP_UTF8, DWORD flags = 0) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it
    wide.resize(MultiByteToWideChar(code_page, flags, text.data(), size, wide.data(), size));
    return wide;
}

inline std::string from_utf16(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

/// From a call that fills a buffer of a given size, and returns the length. Empty if it fails.
template <class Call>
std::wstring text_from(const Call& call) {
    std::wstring text(32768, L'\0'); // the longest path or variable
    const std::size_t length = call(text.data(), static_cast<DWORD>(text.size()));
    return text.substr(0, length < text.size() ? length : 0);
}

inline std::wstring own_program_file() {
    return text_from([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

} // namespace pushback
