#include "core/controllers/controllers.hpp"
#include "pushback/input_error.hpp"

namespace pushback {
namespace {

class ScriptController final : public Controller {
public:
    ScriptController() : Controller({.name = "script"}) {}

    void move(const MoveContext& /*context*/, const Vec3& /*wanted*/) const override {
        throw InputError("This build has no method script");
    }
};

} // namespace

const Controller& script_controller() {
    static const ScriptController controller;
    return controller;
}

} // namespace pushback
