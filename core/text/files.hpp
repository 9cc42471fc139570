// Reading and writing whole files. Failures throw InputError, with the file's name and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pushback {

inline constexpr std::size_t largest_file = std::size_t{256} << 20;

/// Refuses a file over the limit without reading it.
std::string read_bytes(const std::filesystem::path& file, std::size_t limit = largest_file);
/// read_bytes, then decode_text.
std::string read_text(const std::filesystem::path& file, std::size_t limit = largest_file);
/// The text that a write to this name would replace. Nothing if there is no file, or only a pipe or a device.
std::optional<std::string> stored_text(const std::filesystem::path& file);

enum class Sync : std::uint8_t { yes, no };

/// Writes a temporary file, syncs it and renames it, so that a failure leaves the old file whole.
/// The folder must exist. A synced write also clears away the temporary files that killed programs left in
/// it.
void write_file(const std::filesystem::path& file, std::string_view bytes, Sync sync = Sync::yes);
/// Copies a file to the first free name of NAME.bak, NAME.bak2 and so on, which no search for scenes finds.
std::filesystem::path keep_backup(const std::filesystem::path& file);
/// In order. None if it cannot be read.
std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder);
/// With its parents.
void make_folder(const std::filesystem::path& folder);
/// A new, empty folder among the system's temporary files, whose name begins with `stem`.
std::filesystem::path new_temporary_folder(std::string_view stem);

/// A name that stays inside its folder and is legal on every system. Never empty.
std::string safe_file_name(std::string_view name);

/// The files whose paths differ from this one at most in letter case or Unicode composition.
std::vector<std::filesystem::path> files_named_like(const std::filesystem::path& file);
/// The only file that is named like this one, as Windows or macOS would find it; or else `file` itself.
std::filesystem::path find_file(const std::filesystem::path& file);
/// The file that a scene in `folder` names, by find_file. Backslashes count as slashes.
std::filesystem::path named_file(const std::filesystem::path& folder, std::string_view name);
/// The name for a file in a scene in `folder`: relative where it can be, with slashes.
std::string file_name_from(const std::filesystem::path& folder, const std::filesystem::path& file);

} // namespace pushback
