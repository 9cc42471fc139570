#include "app/platform/large_files.hpp"

#include "app/platform/embedded.hpp"

namespace pushback {

std::string_view large_file(std::string_view name, bool /*wait*/) {
    return embedded_file(name);
}

} // namespace pushback
