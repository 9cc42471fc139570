#include "core/controllers/link/engine_programs.hpp"

#include "core/system/system.hpp"

#include <mutex>

namespace pushback {
namespace {

std::mutex programs_mutex;
EnginePrograms settings_programs;
std::string link_option;

} // namespace

EnginePrograms engine_programs() {
    const std::scoped_lock lock(programs_mutex);
    return settings_programs;
}

void set_engine_programs(EnginePrograms programs) {
    const std::scoped_lock lock(programs_mutex);
    settings_programs = std::move(programs);
}

void set_link_option(std::string command) {
    const std::scoped_lock lock(programs_mutex);
    link_option = std::move(command);
}

std::string link_override() {
    const std::scoped_lock lock(programs_mutex);
    return link_option.empty() ? environment_variable("PUSHBACK_LINK") : link_option;
}

} // namespace pushback
