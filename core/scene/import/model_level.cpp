// A model as the objects of a level.
#include "core/scene/format/problems.hpp"
#include "core/scene/import/level.hpp"
#include "core/scene/import/model.hpp"
#include "core/text/files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

/// One hull for each joined part of each of the model's pieces.
void add_hull_objects(SourceLevel& level, const Model& model) {
    for (std::size_t i = 0; i < model.pieces.size(); ++i)
        for (const TriangleMesh& hull : piece_hulls(model, i, true)) {
            if (hull.triangles.empty()) continue;
            Object& object = level.objects.emplace_back();
            object.id = model.pieces[i].name.empty() ? "part" : model.pieces[i].name;
            object.shape = Shape::make_hull(distinct_points(hull.vertices));
        }
}

std::string odd_size_warning(const Aabb& box) {
    const Vec3 size = box.max - box.min;
    const double across = std::max({size.x, size.y, size.z});
    if (across >= 1 && across <= 2000) return {};
    return fmt::format(
        "the model is {:.6g} m across. If its unit is not the metre, give a scale: 0.01 for centimetres",
        across);
}

} // namespace

SourceLevel read_model_level(const LevelRequest& request) {
    const ImportOptions& options = request.options;
    const Model model = read_model(request.file, request.scale, options.up, !options.ignore_names);
    SourceLevel level;
    for (const std::string& name : model.left_out)
        level.left_out.push_back({name, "not marked to collide"});
    const Shape whole = Shape::make_mesh(model.mesh);
    Problems problems;
    check_shape(whole, "", problems);
    for (const Problem& problem : problems.all())
        level.warnings.push_back(problem.message);
    if (std::string warning = odd_size_warning(bounds(whole, {})); !warning.empty())
        level.warnings.push_back(std::move(warning));

    if (options.hulls) {
        add_hull_objects(level, model);
        return level;
    }
    Object& object = level.objects.emplace_back();
    object.id = "level";
    object.shape = whole;
    if (!options.embed)
        object.source = {file_name_from(request.folder, request.file), request.scale, options.up,
                         !options.ignore_names};
    return level;
}

} // namespace pushback
