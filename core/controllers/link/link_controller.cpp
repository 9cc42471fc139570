// Method `link`: the program that the user has named.
#include "core/controllers/controllers.hpp"
#include "core/controllers/link/engine_pool.hpp"
#include "core/controllers/link/linked_controller.hpp"
#include "core/system/child_process.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <algorithm>

namespace pushback {
namespace {

class LinkController final : public LinkedController {
public:
    LinkController()
        : LinkedController({.name = "link",
                            .settings = {"skin", "max_slope", "step_height", "snap", "max_iterations",
                                         "split", "response", "corner_forgiveness"},
                            .detection = Detection::observed}) {}

    /// Until the program has said which it reads, it may read any.
    bool reads(std::string_view setting) const {
        if (std::ranges::count(info().settings, setting) == 0) return Controller::reads(setting);
        const std::shared_ptr<const LinkHello> hello = known_engine_hello(command_of(typed_line()));
        return !hello || std::ranges::count(hello->settings, setting) > 0;
    }

    EngineCommand command(const SolverSettings& /*settings*/) const override {
        const std::string line = typed_line();
        if (trimmed(line).empty())
            throw InputError("Method link needs a program. Name it with --link COMMAND, in the variable "
                             "PUSHBACK_LINK, or in the editor under Edit > Engines.");
        return command_of(line);
    }

private:
    static std::string typed_line() {
        const std::string given = link_override();
        return given.empty() ? engine_programs().link : given;
    }

    static EngineCommand command_of(const std::string& line) {
        return {"The linked program (" + printable(line) + ")", shell_arguments(line)};
    }
};

} // namespace

const Controller& link_controller() {
    static const LinkController controller;
    return controller;
}

} // namespace pushback
