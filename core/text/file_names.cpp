// The names of files: finding them, and making them.
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace pushback {
namespace {

namespace fs = std::filesystem;

/// The same for names that differ only in letter case or Unicode composition.
std::string folded_name(const fs::path& name) {
    const std::string text = name.string();
    utf8proc_uint8_t* folded = nullptr;
    utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str()), 0, &folded,
                 static_cast<utf8proc_option_t>(UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
    // It is null for a name that is not UTF-8.
    return folded != nullptr ? reinterpret_cast<const char*>(folded) : lower_case(text);
}

void add_entries_named_like(const fs::path& folder, const fs::path& name, std::vector<fs::path>& found) {
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        found.push_back(folder / name);
        return;
    }
    const std::string wanted = folded_name(name);
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
         entry.increment(error))
        if (folded_name(entry->path().filename()) == wanted)
            found.push_back(folder / entry->path().filename());
}

} // namespace

std::string safe_file_name(std::string_view name) {
    constexpr std::string_view forbidden = "/\\:*?\"<>|";
    std::string result = valid_utf8(name);
    std::size_t length = std::min<std::size_t>(result.size(), 100);
    while (length < result.size() && (result[length] & 0xC0) == 0x80)
        --length;
    result.resize(length);
    for (char& c : result)
        if (static_cast<unsigned char>(c) < 0x20 || c == 0x7F || forbidden.find(c) != std::string_view::npos)
            c = '_';
    if (result.empty()) return "_";
    for (char* end : {&result.front(), &result.back()})
        if (*end == '.' || *end == ' ') *end = '_';

    // Windows keeps these for devices, whatever the extension.
    const std::string stem = lower_case(result.substr(0, result.find('.')));
    const bool port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                      stem[3] >= '0' && stem[3] <= '9';
    return port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" ? '_' + result : result;
}

std::vector<fs::path> files_named_like(const fs::path& file) {
    std::vector<fs::path> found(1);
    for (const fs::path& part : file) {
        std::vector<fs::path> deeper;
        for (const fs::path& folder : found)
            add_entries_named_like(folder, part, deeper);
        found = std::move(deeper);
    }
    std::ranges::sort(found);
    return found;
}

fs::path find_file(const fs::path& file) {
    std::error_code ignored;
    if (fs::exists(file, ignored)) return file;
    const std::vector<fs::path> found = files_named_like(file);
    return found.size() == 1 ? found[0] : file;
}

fs::path named_file(const fs::path& folder, std::string_view name) {
    std::string forward(name);
    for (char& c : forward)
        if (c == '\\') c = '/';
    // To Windows, //name is another computer, which opening a stranger's scene must not call on.
    while (forward.starts_with("//"))
        forward.erase(0, 1);
    return find_file(folder / forward);
}

std::string file_name_from(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const fs::path whole = fs::absolute(file, error);
    // The file's own name is kept even if it is a link.
    const fs::path parent =
        fs::relative(whole.parent_path(), fs::absolute(folder.empty() ? "." : folder, error), error);
    return (parent.empty() ? whole : (parent / whole.filename()).lexically_normal()).generic_string();
}

} // namespace pushback
