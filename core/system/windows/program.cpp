#include "core/system/program.hpp"

#include "core/system/windows/api.hpp"
#include "core/system/windows/console.hpp"
#include "core/system/windows/isolation.hpp"

#include <shellapi.h>

#include <clocale>
#include <cstdio>

namespace pushback {
namespace {

bool errors_are_seen = true;

/// main() is given them in the system's code page, which may lack their letters.
std::vector<std::string> unicode_arguments() {
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments(count);
    for (int i = 0; i < count; ++i)
        arguments[i] = from_utf16(words[i]);
    LocalFree(static_cast<void*>(words));
    return arguments;
}

} // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/, RepeatCall repeat) {
    // The current folder may be a stranger's, so no library is loaded from it.
    SetDllDirectoryW(L"");
    // A drive with no disk in it is then an error like any other, and not a box.
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
#ifdef _MSC_VER
    // Its std::filesystem::path takes narrow text by the locale. For MinGW's, see app/package/windows.
    std::setlocale(LC_CTYPE, ".UTF8");
#endif
    errors_are_seen = join_standard_streams();
    std::vector<std::string> arguments = unicode_arguments();
    offer_isolated_work(arguments, repeat);
    return arguments;
}

void report_last_error(const char* message) {
    std::fprintf(stderr, "error: %s\n", message);
    if (!errors_are_seen) MessageBoxW(nullptr, to_utf16(message).c_str(), L"Pushback", MB_OK | MB_ICONERROR);
}

} // namespace pushback
