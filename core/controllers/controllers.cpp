#include "core/controllers/controllers.hpp"

namespace pushback {

std::span<const Controller* const> named_controllers() {
    static const std::vector<const Controller*> all = [] {
        std::vector<const Controller*> list(method_controllers().begin(), method_controllers().end());
        list.insert(list.end(),
                    {&jolt_controller(), &godot_controller(), &link_controller(), &script_controller()});
        return list;
    }();
    return all;
}

std::shared_ptr<const Controller> controller_to_hold(const std::shared_ptr<const Controller>& own,
                                                     Method method) {
    const auto index = static_cast<std::size_t>(method);
    if (own || index < method_controllers().size()) return own;
    // They last as long as the program, so the pointer owns nothing.
    return {std::shared_ptr<void>(), named_controllers()[index]};
}

} // namespace pushback
