// Method `link`: the program that the user has named.
#include "core/controllers/controllers.hpp"
#include "core/controllers/link/engine_pool.hpp"
#include "core/controllers/link/linked_controller.hpp"
#include "core/system/browser.hpp"
#include "core/system/child_process.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <algorithm>

namespace pushback {
namespace {

std::optional<EngineCommand> named_link_command() {
    std::string line = link_override();
    if (line.empty()) line = engine_programs().link;
    if (trimmed(line).empty()) return std::nullopt;
    return EngineCommand{"The linked program (" + printable(line) + ")", shell_arguments(line)};
}

std::shared_ptr<const LinkHello> known_link_hello() {
    const std::optional<EngineCommand> command = named_link_command();
    return command ? known_engine_hello(*command) : nullptr;
}

class LinkController final : public LinkedController {
public:
    LinkController()
        : LinkedController({.name = "link",
                            .settings = {"skin", "max_slope", "step_height", "snap", "max_iterations",
                                         "split", "response", "corner_forgiveness"},
                            .detection = Detection::observed}) {}

    /// Until the program has said which of those it reads, it may read any.
    bool reads(std::string_view setting) const override {
        if (std::ranges::count(info().settings, setting) == 0) return Controller::reads(setting);
        const std::shared_ptr<const LinkHello> hello = known_link_hello();
        return !hello || std::ranges::count(hello->settings, setting) > 0;
    }

    EngineCommand command(const SolverSettings& /*settings*/) const override {
        if (in_browser)
            throw InputError("A browser cannot start an engine's program. Use Pushback on a desktop.");
        if (std::optional<EngineCommand> named = named_link_command()) return std::move(*named);
        throw InputError("Method link needs a program. Name it with --link COMMAND, in the variable "
                         "PUSHBACK_LINK, or in the editor under Edit > Engines.");
    }
};

} // namespace

const Controller& link_controller() {
    static const LinkController controller;
    return controller;
}

void greet_linked_engine() {
    if (const std::optional<EngineCommand> command = named_link_command()) engine_hello(*command);
}

std::string linked_engine_name() {
    const std::shared_ptr<const LinkHello> hello = known_link_hello();
    return hello ? hello->name : "";
}

} // namespace pushback
