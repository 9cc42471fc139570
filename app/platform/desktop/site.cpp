#include "app/platform/site.hpp"

#include "core/system/system.hpp"

namespace pushback {

std::string site_address() {
    return environment_variable("PUSHBACK_SITE");
}

std::string local_shortcuts(const std::string& shortcuts) {
    return shortcuts;
}

} // namespace pushback
