// The user's variables, folders and code pages.
#include "core/system/system.hpp"
#include "core/system/windows/api.hpp"

#include <shlobj.h>

namespace pushback {
namespace {

std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* name = nullptr;
    const HRESULT result = SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name);
    const std::unique_ptr<void, decltype(&CoTaskMemFree)> owner(name, CoTaskMemFree);
    std::error_code ignored;
    return result == S_OK ? name : std::filesystem::temp_directory_path(ignored);
}

} // namespace

std::string environment_variable(const char* name) {
    return from_utf16(text_from([&](wchar_t* text, DWORD size) {
        return GetEnvironmentVariableW(to_utf16(name).c_str(), text, size);
    }));
}

std::filesystem::path home_folder() {
    return known_folder(FOLDERID_Profile);
}

std::filesystem::path config_folder() {
    return known_folder(FOLDERID_RoamingAppData) / "Pushback";
}

std::filesystem::path state_folder() {
    return known_folder(FOLDERID_LocalAppData) / "Pushback";
}

std::vector<std::filesystem::path> drive_folders() {
    std::vector<std::filesystem::path> folders;
    const DWORD present = GetLogicalDrives();
    for (char letter = 'A'; letter <= 'Z'; ++letter)
        if ((present >> (letter - 'A') & 1) != 0) folders.emplace_back(letter + std::string(":\\"));
    return folders;
}

std::optional<std::string> code_page_to_utf8(std::string_view bytes, int code_page) {
    const std::wstring wide = to_utf16(bytes, code_page, MB_ERR_INVALID_CHARS);
    if (wide.empty() && !bytes.empty()) return std::nullopt;
    // For bytes that a page leaves undefined, Windows gives control codes and private marks, and no error.
    for (const wchar_t code : wide)
        if ((code >= 0x80 && code < 0xA0) || (code >= 0xF8F0 && code <= 0xF8F3)) return std::nullopt;
    return from_utf16(wide);
}

} // namespace pushback
