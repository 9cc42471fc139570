// What all of MUGEN's files share: lines with comments, sections of keys, and names from Windows.
#pragma once

#include "core/text/legacy_text.hpp"
#include "pushback/input_error.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pushback {

inline constexpr std::size_t largest_mugen_file = std::size_t{32} << 20;
/// Bytes in a value that is read, or in a line of an .air file without its comment.
inline constexpr std::size_t longest_mugen_value = 4096;

/// "file:line: what".
std::string mugen_message(const std::filesystem::path& file, std::size_t line, std::string_view what);

struct MugenLine {
    std::size_t number = 0;   ///< from 1
    std::size_t begin = 0;    ///< offsets in the text
    std::size_t end = 0;      ///< past the line's ending
    std::string_view content; ///< with no comment, and no spaces around it
};

/// Gives the lines that have content. A line ends with LF, CRLF or CR.
class MugenLines {
public:
    explicit MugenLines(std::string_view text) : text_(text) {}
    std::optional<MugenLine> next();

private:
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t number_ = 0;
};

/// Also drops the wide and no-break spaces that Japanese input and web pages leave behind.
std::string_view mugen_trimmed(std::string_view text);
/// What lies between the commas, trimmed, without the empty parts at the end.
std::vector<std::string_view> mugen_list(std::string_view text);
/// The name of a `[section]`, in lower case and with single spaces. None for any other line.
std::optional<std::string> mugen_section(std::string_view content);
/// A piece of a line for a message, with ? for bytes that are not UTF-8.
std::string mugen_quoted(std::string_view text);

/// A .def or .cns file. Sections and keys are asked for in lower case; of two alike, the first counts.
class MugenKeys {
public:
    /// Throws InputError, as do the functions below.
    explicit MugenKeys(std::filesystem::path file);

    const std::filesystem::path& file() const { return file_; }
    bool has_section(const std::string& section) const { return sections_.contains(section); }
    /// As UTF-8, and empty if it is missing. Quotes are dropped.
    std::string text(const std::string& section, const std::string& key) const;
    /// At most `most` numbers between commas, each within the range. Empty if the key is missing.
    std::vector<double> numbers(const std::string& section, const std::string& key, std::size_t most,
                                double low, double high) const;
    std::optional<double> number(const std::string& section, const std::string& key, double low,
                                 double high) const;
    /// The file that a key names, beside this one, in any letter case or encoding, with either slash.
    std::filesystem::path named_file(const std::string& section, const std::string& key,
                                     std::vector<std::string>* warnings) const;
    /// Names the key's line, or else the section's.
    InputError error(const std::string& section, const std::string& key, std::string_view what) const;

private:
    struct Entry {
        std::string value;
        std::size_t line = 0;
        bool has_equals = true;
    };
    struct Section {
        std::size_t line = 0;
        std::map<std::string, Entry> entries;
    };
    const Entry* find(const std::string& section, const std::string& key) const;
    /// As text(), in the file's own encoding.
    std::string bytes(const std::string& section, const std::string& key) const;

    std::filesystem::path file_;
    LegacyText legacy_;
    std::map<std::string, Section> sections_;
};

} // namespace pushback
