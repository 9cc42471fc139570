// All that the core needs of an operating system beyond standard C++.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace pushback {

/// Waits until the bytes are on the disk. On failure errno has the cause.
bool sync_file(std::FILE* file);
/// Makes a rename in the folder last through a power cut.
void sync_folder(const std::filesystem::path& folder);

/// Runs `work` in a child process, with caps on time and memory, and returns its bytes; none if it crashed,
/// threw or met a cap. Where there can be no child process, it is simply called.
std::optional<std::string> run_isolated(const std::function<std::string()>& work, unsigned seconds,
                                        std::size_t memory);

} // namespace pushback
