#include "core/controllers/controllers.hpp"
#include "pushback/input_error.hpp"

namespace pushback {
namespace {

class GodotController final : public Controller {
public:
    GodotController() : Controller({.name = "godot"}) {}

    void move(const MoveContext& /*context*/, const Vec3& /*wanted*/) const override {
        throw InputError("This build has no method godot");
    }
};

} // namespace

const Controller& godot_controller() {
    static const GodotController controller;
    return controller;
}

} // namespace pushback
