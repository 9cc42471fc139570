// Notices that files have been changed by another program.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

namespace pushback {

class DiskStamps {
public:
    /// A file's time and size; nothing while it is missing.
    using FileStamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    /// True once for each change, when the file has stayed the same for two looks: an exporter may still be
    /// writing it at the first.
    bool changed(const std::filesystem::path& file);

private:
    struct Watched {
        FileStamp read;
        FileStamp seen;
    };
    std::map<std::filesystem::path, Watched> files_;
};

} // namespace pushback
