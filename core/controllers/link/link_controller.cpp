// Method `link`: the program that the user has named.
#include "core/controllers/controllers.hpp"
#include "core/controllers/link/linked_controller.hpp"
#include "core/system/child_process.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

namespace pushback {
namespace {

class LinkController final : public LinkedController {
public:
    LinkController()
        : LinkedController({.name = "link",
                            .settings = {"skin", "max_slope", "step_height", "snap", "max_iterations",
                                         "split", "response", "foot", "bounce", "corner_forgiveness"},
                            .detection = Detection::observed}) {}

    EngineCommand command(const SolverSettings& /*settings*/) const override {
        std::string line = link_override();
        if (line.empty()) line = engine_programs().link;
        if (trimmed(line).empty())
            throw InputError("Method link needs a program. Name it with --link COMMAND, in the variable "
                             "PUSHBACK_LINK, or in the editor under Edit > Engines.");
        return {"The linked program (" + printable(line) + ")", shell_arguments(line)};
    }
};

} // namespace

const Controller& link_controller() {
    static const LinkController controller;
    return controller;
}

} // namespace pushback
