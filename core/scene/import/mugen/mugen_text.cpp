#include "core/scene/import/mugen/mugen_text.hpp"

#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace pushback {
namespace {

namespace fs = std::filesystem;

/// Not counting states, which are passed over.
constexpr std::size_t most_mugen_keys = 200000;

/// A semicolon starts a comment, except within the quotes of a value: name = "Steins;Gate".
std::string_view without_mugen_comment(std::string_view line) {
    const std::size_t semicolon = line.find(';');
    const std::size_t open = line.substr(0, semicolon).find('"');
    const bool quoted = open != std::string_view::npos && mugen_trimmed(line.substr(0, open)).ends_with('=');
    const std::size_t close = quoted ? line.find('"', open + 1) : std::string_view::npos;
    return line.substr(0, close != std::string_view::npos ? line.find(';', close) : semicolon);
}

std::optional<fs::path> only_file_like(const fs::path& folder, const std::string& name) {
    std::vector<fs::path> entries = folder_entries(folder);
    std::erase_if(entries, [&](const fs::path& entry) {
        return lower_case(entry.extension().string()) != lower_case(fs::path(name).extension().string());
    });
    return entries.size() == 1 ? std::optional(entries[0]) : std::nullopt;
}

} // namespace

std::string mugen_message(const fs::path& file, std::size_t line, std::string_view what) {
    return fmt::format("{}:{}: {}", file.string(), line, what);
}

std::string_view mugen_trimmed(std::string_view text) {
    // After the plain ones: UTF-8's no-break space, wide space and byte-order mark, Shift-JIS's wide space,
    // and the end-of-file mark of DOS.
    constexpr std::array<std::string_view, 7> spaces{
        " ", "\t", "\xC2\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF", "\x81\x40", "\x1A"};
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : spaces) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::vector<std::string_view> mugen_list(std::string_view text) {
    std::vector<std::string_view> parts = split_text(text, ',');
    std::ranges::transform(parts, parts.begin(), mugen_trimmed);
    while (!parts.empty() && parts.back().empty())
        parts.pop_back();
    return parts;
}

std::optional<MugenLine> MugenLines::next() {
    while (at_ < text_.size()) {
        const std::size_t begin = at_;
        const std::size_t stop = std::min(text_.find_first_of("\r\n", begin), text_.size());
        at_ = std::min(stop + (text_.substr(stop).starts_with("\r\n") ? 2 : 1), text_.size());
        ++number_;
        const std::string_view line = text_.substr(begin, stop - begin);
        const std::string_view content = mugen_trimmed(without_mugen_comment(line));
        if (!content.empty()) return MugenLine{number_, begin, at_, content};
    }
    return std::nullopt;
}

std::optional<std::string> mugen_section(std::string_view content) {
    if (!content.starts_with('[')) return std::nullopt;
    std::string name = lower_case(mugen_trimmed(content.substr(1, content.find(']') - 1)));
    std::replace(name.begin(), name.end(), '\t', ' ');
    name.erase(std::unique(name.begin(), name.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
               name.end());
    return name;
}

std::string mugen_quoted(std::string_view text) {
    std::string shown(text.substr(0, 200));
    if (first_invalid_utf8(shown) != std::string::npos)
        std::replace_if(shown.begin(), shown.end(), [](unsigned char c) { return c >= 0x80; }, '?');
    return in_quotes(shown);
}

MugenKeys::MugenKeys(fs::path file) : file_(std::move(file)) {
    const std::string whole = read_text(file_, largest_mugen_file);
    legacy_ = LegacyText(whole);
    MugenLines lines(whole);
    Section* section = nullptr;
    std::size_t kept = 0;
    while (const std::optional<MugenLine> line = lines.next()) {
        if (const std::optional<std::string> name = mugen_section(line->content)) {
            // The states are nearly all of a .cns file, and nothing here reads them.
            section = name->starts_with("state")
                          ? nullptr
                          : &sections_.try_emplace(*name, Section{line->number}).first->second;
        } else if (section) {
            const std::size_t equals = line->content.find('=');
            const bool has_equals = equals != std::string_view::npos;
            const std::string_view key =
                line->content.substr(0, has_equals ? equals : line->content.find_first_of(" \t:"));
            const std::string_view value = has_equals ? mugen_trimmed(line->content.substr(equals + 1)) : "";
            section->entries.try_emplace(lower_case(mugen_trimmed(key)),
                                         Entry{std::string(value), line->number, has_equals});
        }
        if (section && ++kept > most_mugen_keys)
            throw InputError(
                mugen_message(file_, line->number,
                              fmt::format("a file may have at most {} keys and sections", most_mugen_keys)));
    }
}

const MugenKeys::Entry* MugenKeys::find(const std::string& section, const std::string& key) const {
    const auto in = sections_.find(section);
    if (in == sections_.end()) return nullptr;
    const auto entry = in->second.entries.find(key);
    return entry == in->second.entries.end() ? nullptr : &entry->second;
}

InputError MugenKeys::error(const std::string& section, const std::string& key, std::string_view what) const {
    const Entry* entry = find(section, key);
    const std::size_t line = entry ? entry->line : has_section(section) ? sections_.at(section).line : 1;
    return InputError{mugen_message(file_, line, fmt::format("{}: {}", key, what))};
}

std::string MugenKeys::text(const std::string& section, const std::string& key) const {
    return legacy_.utf8(bytes(section, key));
}

std::string MugenKeys::bytes(const std::string& section, const std::string& key) const {
    const Entry* entry = find(section, key);
    if (!entry) return {};
    if (!entry->has_equals) throw error(section, key, "an = must come between the key and its value");
    const std::string& value = entry->value;
    if (value.size() > longest_mugen_value)
        throw error(section, key, fmt::format("must be at most {} bytes long", longest_mugen_value));
    return value.size() >= 2 && value.front() == '"' && value.back() == '"'
               ? value.substr(1, value.size() - 2)
               : value;
}

std::vector<double> MugenKeys::numbers(const std::string& section, const std::string& key, std::size_t most,
                                       double low, double high) const {
    const std::string value = bytes(section, key);
    const std::vector<std::string_view> parts = mugen_list(value);
    if (parts.size() > most)
        throw error(section, key,
                    fmt::format("{} has more than {} number{}; write decimals with a point",
                                mugen_quoted(value), most, most == 1 ? "" : "s"));
    std::vector<double> found;
    for (const std::string_view part : parts) {
        const std::optional<double> parsed = parse_number(part);
        if (!parsed || *parsed < low || *parsed > high)
            throw error(section, key,
                        fmt::format("{} must be a number from {} to {}", mugen_quoted(part), low, high));
        found.push_back(*parsed);
    }
    return found;
}

std::optional<double> MugenKeys::number(const std::string& section, const std::string& key, double low,
                                        double high) const {
    const std::vector<double> found = numbers(section, key, 1, low, high);
    return found.empty() ? std::nullopt : std::optional(found[0]);
}

fs::path MugenKeys::named_file(const std::string& section, const std::string& key,
                               std::vector<std::string>* warnings) const {
    std::string name = bytes(section, key);
    name.erase(0, name.find_first_not_of("/\\"));
    if (name.empty()) throw error(section, key, fmt::format("[{}] must name a file with this key", section));
    std::vector<std::string> spellings = legacy_.readings(name);
    spellings.push_back(name);
    for (const std::string& spelling : spellings) {
        fs::path found = pushback::named_file(file_.parent_path(), spelling);
        if (std::error_code missing; fs::exists(found, missing)) return found;
    }
    // Unpacking an archive on another system often garbles such a name.
    const auto guess = first_invalid_utf8(name) != std::string::npos
                           ? only_file_like(file_.parent_path(), name)
                           : std::nullopt;
    if (!guess)
        throw error(
            section, key,
            fmt::format("there is no file {} beside this one, in any letter case", in_quotes(spellings[0])));
    if (warnings)
        warnings->emplace_back(error(section, key,
                                     fmt::format("the name is not UTF-8, so {} is read: the only such file",
                                                 guess->filename().string()))
                                   .what());
    return *guess;
}

} // namespace pushback
