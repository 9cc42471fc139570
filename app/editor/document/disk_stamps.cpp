#include "app/editor/document/disk_stamps.hpp"

#include <utility>

namespace pushback {

namespace {

using FileStamp = DiskStamps::FileStamp;

FileStamp stamp_of(const std::filesystem::path& file) {
    std::error_code no_time;
    std::error_code no_size;
    const std::pair stamp(std::filesystem::last_write_time(file, no_time),
                          std::filesystem::file_size(file, no_size));
    return no_time || no_size ? FileStamp() : stamp;
}

} // namespace

bool DiskStamps::changed(const std::filesystem::path& file) {
    const FileStamp now = stamp_of(file);
    Watched& watched = files_.try_emplace(file, Watched{now, now}).first->second;
    if (std::exchange(watched.seen, now) != now || !now) return false;
    return std::exchange(watched.read, now) != now;
}

} // namespace pushback
