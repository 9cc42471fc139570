#include "core/scene/feature_fields.hpp"

namespace pushback {

void add_presentation_fields(Fields& /*f*/, Scene& /*scene*/) {}
void check_presentation(const Scene& /*scene*/, Problems& /*problems*/) {}

} // namespace pushback
