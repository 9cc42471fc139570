#include "app/platform/site.hpp"

namespace pushback {

std::string site_address() {
    return {};
}

std::string local_shortcuts(const std::string& shortcuts) {
    return shortcuts;
}

} // namespace pushback
