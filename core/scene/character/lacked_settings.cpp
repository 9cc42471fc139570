#include "core/scene/character/lacked_settings.hpp"

#include "core/scene/fields/fields.hpp"

namespace pushback {

std::vector<std::string> settings_lacked(const Mover& mover, bool changed) {
    const Controller& controller = controller_of(mover);
    std::vector<std::string> keys;
    if (controller.info().detection != Detection::observed) return keys;
    const SolverSettings defaults;
    for (const std::string& key : controller_of(nullptr, Method::sweep).info().settings)
        if (!controller.reads(key) && !(changed && solver_record().find(key)->same(&mover.solver, &defaults)))
            keys.push_back(key);
    return keys;
}

} // namespace pushback
