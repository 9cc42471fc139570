#include "core/controllers/controllers.hpp"
#include "pushback/input_error.hpp"

namespace pushback {
namespace {

class LinkController final : public Controller {
public:
    LinkController() : Controller({.name = "link"}) {}

    void move(const MoveContext& /*context*/, const Vec3& /*wanted*/) const override {
        throw InputError("This build has no method link");
    }
};

} // namespace

const Controller& link_controller() {
    static const LinkController controller;
    return controller;
}

} // namespace pushback
