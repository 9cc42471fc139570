#include "core/system/windows/command_line.hpp"

#include "core/system/child_process.hpp"
#include "core/system/system.hpp"
#include "core/system/windows/api.hpp"

namespace pushback {
namespace {

/// Backslashes are doubled only where they come before a quote.
std::string quoted_argument(const std::string& word) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') quoted.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    return quoted.append(backslashes, '\\') + '"';
}

} // namespace

std::vector<std::string> shell_arguments(const std::string& command) {
    return {from_utf16(text_from(GetSystemDirectoryW)) + "\\cmd.exe", "/d", "/s", "/c", command};
}

std::string shell_word(const std::string& word) {
    const bool plain = !word.empty() && word.find_first_of(" \t\"'`&|<>^()[]{},;=%!$@#") == std::string::npos;
    return plain ? word : quoted_argument(word);
}

std::wstring program_file(const std::vector<std::string>& arguments) {
    // Windows would also look in the current folder, where a stranger's scene may have brought a godot.exe.
    const std::wstring folders =
        to_utf16(environment_variable("PATH") + ';') + text_from(GetSystemDirectoryW);
    std::filesystem::path name = to_utf16(arguments.at(0));
    std::error_code ignored;
    if (name.has_parent_path() && name.is_relative() && !name.has_root_path())
        name = std::filesystem::absolute(name, ignored);
    std::wstring file = text_from([&](wchar_t* text, DWORD size) {
        return SearchPathW(folders.c_str(), name.c_str(), L".exe", size, text, nullptr);
    });
    if (file.empty()) throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
    return file;
}

std::wstring joined_arguments(const std::vector<std::string>& arguments) {
    // The shell has a rule of its own: it takes all that lies between the first quote and the last.
    const bool for_shell = arguments == shell_arguments(arguments.back());
    std::string line;
    for (const std::string& word : arguments) {
        if (!line.empty()) line += ' ';
        line += for_shell && &word == &arguments.back() ? '"' + word + '"' : shell_word(word);
    }
    return to_utf16(line);
}

} // namespace pushback
