#include "core/scene/import.hpp"

namespace pushback {

void load_object_mesh(Object& object, const std::filesystem::path& /*folder*/) {
    throw InputError(object.source.file + ": cannot read");
}

} // namespace pushback
