#include "core/system/paths.hpp"

namespace pushback {

std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& name) {
    return (folder / name).lexically_normal();
}

} // namespace pushback
