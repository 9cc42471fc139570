#include "core/scene/feature_fields.hpp"

namespace pushback {

void add_hazard_fields(Fields& /*f*/, Scene& /*scene*/) {}
void add_hazard_fields(Fields& /*f*/, Object& /*object*/) {}
void add_hazard_fields(Fields& /*f*/, Mover& /*mover*/) {}
void add_hazard_fields(Fields& /*f*/, Expectation& /*expectation*/) {}

std::vector<const char*> offered_attributes() {
    return {};
}

void check_hazard_scene(const Scene& /*scene*/, Problems& /*problems*/) {}

} // namespace pushback
