#include "core/controllers/controllers.hpp"
#include "pushback/input_error.hpp"

namespace pushback {
namespace {

class JoltController final : public Controller {
public:
    JoltController() : Controller({.name = "jolt"}) {}

    void move(const MoveContext& /*context*/, const Vec3& /*wanted*/) const override {
        throw InputError("This build has no method jolt");
    }
};

} // namespace

const Controller& jolt_controller() {
    static const JoltController controller;
    return controller;
}

} // namespace pushback
