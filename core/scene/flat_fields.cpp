#include "core/scene/feature_fields.hpp"

namespace pushback {

void add_flat_fields(Fields& /*f*/, Scene& /*scene*/) {}
void add_flat_fields(Fields& /*f*/, Expectation& /*expectation*/) {}
void load_flat_files(Scene& /*scene*/, const std::filesystem::path& /*folder*/, Problems& /*problems*/) {}
void check_flat_scene(const Scene& /*scene*/, Problems& /*problems*/) {}

Scene import_def_file(const std::filesystem::path& file, const std::filesystem::path& /*folder*/,
                      std::vector<std::string>* /*warnings*/) {
    throw InputError(file.string() + ": this kind of file cannot be imported");
}

} // namespace pushback
