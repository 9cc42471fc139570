#include "core/text/files.hpp"

#include "core/system/system.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>
#include <random>

namespace pushback {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

[[noreturn]] void fail_on_file(const fs::path& file, const char* action, const std::string& cause) {
    throw InputError(printable(file.string()) + ": cannot " + action + ": " + cause);
}

std::string last_system_error() {
    return std::generic_category().message(errno);
}

/// Returns the cause of a failure.
std::string write_and_close(OpenFile stream, std::string_view bytes, bool sync) {
    const bool written =
        stream &&
        (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size()) &&
        std::fflush(stream.get()) == 0 && (!sync || sync_file(stream.get())) &&
        std::fclose(stream.release()) == 0;
    return written ? "" : last_system_error();
}

constexpr std::string_view temporary_start = ".pushback-";
constexpr std::string_view temporary_end = ".tmp";

/// Returns the cause of a failure.
std::string replace_by_rename(const fs::path& file, std::string_view bytes, const fs::file_status& old,
                              Sync sync) {
    const fs::path temporary =
        file.parent_path() / fmt::format("{}{}{}", temporary_start, std::random_device()(), temporary_end);
    OpenFile stream(open_file(temporary, "wbx"));
    if (!stream) return last_system_error();
    const FileLock in_use(stream.get());
    std::error_code error;
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
    std::string cause = write_and_close(std::move(stream), bytes, sync == Sync::yes);
    if (cause.empty()) {
        error = replace_file(temporary, file);
        if (error) cause = error.message();
    }
    if (!cause.empty()) fs::remove(temporary, error);
    return cause;
}

bool is_abandoned_temporary(const fs::directory_entry& entry) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(temporary_start)) return false;
    const std::size_t end = name.find_first_not_of("0123456789", temporary_start.size());
    if (end == temporary_start.size() || end == std::string::npos || name.substr(end) != temporary_end)
        return false;
    std::error_code error;
    if (!fs::is_regular_file(entry.symlink_status(error))) return false;
    // A writer locks its file before the first byte, so only a new and empty one can be in use with no lock.
    const bool just_made =
        entry.file_size(error) == 0 &&
        fs::file_time_type::clock::now() < entry.last_write_time(error) + std::chrono::minutes(1);
    return !just_made && !error && FileLock(entry.path()).held();
}

void remove_abandoned_temporaries(const fs::path& folder) {
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
         entry.increment(error))
        if (is_abandoned_temporary(*entry)) fs::remove(entry->path(), ignored);
}

std::string over_limit_words(std::size_t limit) {
    const bool whole = limit % (1 << 20) == 0;
    return "it is over the limit of " +
           (whole ? std::to_string(limit >> 20) + " MiB" : std::to_string(limit) + " bytes");
}

/// Why a file could not be opened, with any that it may have been meant for.
std::string unopened_words(const fs::path& file) {
    std::string cause = last_system_error();
    std::vector<std::string> names;
    for (const fs::path& other : files_named_like(file))
        if (other != file) names.push_back('"' + printable(other.string()) + '"');
    if (names.empty()) return cause;
    return cause + ". Did you mean " + either_of(names) + "? Only letter case or Unicode composition differs";
}

} // namespace

std::string read_bytes(const fs::path& file, std::size_t limit) {
    std::error_code error;
    if (fs::is_directory(file, error)) fail_on_file(file, "read", "it is a folder");
    const std::uintmax_t size = fs::file_size(file, error);
    if (!error && size > limit) fail_on_file(file, "read", over_limit_words(limit));
    const OpenFile stream(open_file(file, "rb"));
    if (!stream) fail_on_file(file, "read", unopened_words(file));

    std::string bytes;
    if (!error) bytes.reserve(static_cast<std::size_t>(size));
    std::array<char, 1 << 16> block{};
    while (std::feof(stream.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get());
        if (std::ferror(stream.get()) != 0) fail_on_file(file, "read", last_system_error());
        if (bytes.size() + count > limit) fail_on_file(file, "read", over_limit_words(limit));
        bytes.append(block.data(), count);
    }
    return bytes;
}

std::string read_text(const fs::path& file, std::size_t limit) {
    return decode_text(read_bytes(file, limit));
}

std::optional<std::string> stored_text(const fs::path& file) {
    std::error_code error;
    if (!fs::is_regular_file(file, error)) return std::nullopt;
    return read_text(file);
}

void write_file(const fs::path& file, std::string_view bytes, Sync sync) {
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (fs::is_directory(old)) fail_on_file(file, "write", "it is a folder");
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        // A pipe or a device is written to, never replaced.
        const std::string cause = write_and_close(OpenFile(open_file(file, "wb")), bytes, false);
        if (!cause.empty()) fail_on_file(file, "write", cause);
        return;
    }
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none)
        fail_on_file(file, "write", "it is read-only");

    // A link stays a link: the file that it names is the one replaced.
    fs::path target = fs::exists(old) ? real_file(file) : file;
    if (target.empty()) target = file;
    // First, because they may be what fills the disk.
    if (sync == Sync::yes) remove_abandoned_temporaries(target.parent_path());
    const std::string cause = replace_by_rename(target, bytes, old, sync);
    if (!cause.empty()) fail_on_file(file, "write", cause);
    if (sync == Sync::yes) sync_folder(target.parent_path());
}

fs::path keep_backup(const fs::path& file) {
    for (int number = 1;; ++number) {
        fs::path backup = file.string() + ".bak" + (number > 1 ? std::to_string(number) : "");
        std::error_code missing;
        if (fs::exists(fs::symlink_status(backup, missing))) continue;
        write_file(backup, read_bytes(file));
        return backup;
    }
}

std::filesystem::path new_temporary_folder(std::string_view stem) {
    for (std::random_device random;;) {
        std::error_code error;
        std::filesystem::path folder = std::filesystem::temp_directory_path(error);
        if (!error) folder /= fmt::format("{}-{:08x}", stem, random());
        if (!error && std::filesystem::create_directory(folder, error)) return folder;
        if (error) throw InputError("cannot make a temporary folder: " + error.message());
    }
}

std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end; entry.increment(error))
        entries.push_back(folder / entry->path().filename());
    std::sort(entries.begin(), entries.end());
    return entries;
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) fail_on_file(folder, "make the folder", error.message());
}

} // namespace pushback
