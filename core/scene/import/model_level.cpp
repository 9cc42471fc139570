// A model as the objects of a level.
#include "core/geometry/convex.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/import/collision_names.hpp"
#include "core/scene/import/node_objects.hpp"
#include "core/scene/parts/part_patterns.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pushback {
namespace {

/// One hull for each joined part of each of the model's pieces.
void add_hull_objects(SourceLevel& level, const ModelFile& file, const LevelRequest& request) {
    const ImportOptions& options = request.options;
    const Model model = join_nodes(file, file.nodes, request.scale, options.up, !options.ignore_names);
    for (std::size_t i = 0; i < model.pieces.size(); ++i) {
        if (is_left_out(options.leave_out, model.pieces[i].part())) continue;
        for (const TriangleMesh& hull : piece_hulls(model, i, true)) {
            if (hull.triangles.empty()) continue;
            Object& object = level.objects.emplace_back();
            object.id = model.pieces[i].name.empty() ? "part" : model.pieces[i].name;
            object.shape = Shape::make_hull(distinct_points(hull.vertices));
        }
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

void note_physics(SourceLevel& level, const ModelFile& file) {
    for (const std::string& name : file.triggers)
        level.left_out.push_back({name, "a trigger"});
    if (file.colliders.empty()) return;
    std::set<std::string> solid;
    for (const ModelFile::Node& node : file.colliders)
        solid.insert(node.piece.path);
    for (const ModelFile::Node& node : file.nodes)
        if (!solid.contains(node.piece.path)) level.left_out.push_back({node.piece.label, "only for show"});
    if (!file.moving_bodies.empty())
        level.warnings.push_back(fmt::format(
            "bodies that move in the game stand still here: {}{}", in_quotes(file.moving_bodies[0]),
            file.moving_bodies.size() > 1 ? fmt::format(" and {} more", file.moving_bodies.size() - 1) : ""));
}

/// Those that neither their names nor the patterns leave out. The level lists the others.
std::vector<ModelFile::Node> chosen_nodes(SourceLevel& level, const ModelFile& file,
                                          const ImportOptions& options) {
    const std::vector<ModelFile::Node>& nodes = file.solid_nodes();
    std::vector<Model::Piece> pieces(nodes.size());
    std::ranges::transform(nodes, pieces.begin(), &ModelFile::Node::piece);
    const std::vector<bool> collides = marked_to_collide(pieces);
    std::vector<ModelFile::Node> chosen;
    std::vector<MeshPart> parts;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!options.ignore_names && !collides[i])
            level.left_out.push_back({pieces[i].label, "not marked to collide"});
        else if (is_left_out(options.leave_out, parts.emplace_back(pieces[i].part())))
            level.left_out.push_back({pieces[i].label, "chosen by a pattern"});
        else
            chosen.push_back(nodes[i]);
    }
    for (std::string& warning : unmatched_patterns(options.leave_out, parts))
        level.warnings.push_back(std::move(warning));
    if (chosen.empty() && !parts.empty())
        throw InputError(file.name +
                         ": the patterns leave out every part, so there is nothing to collide with");
    return chosen;
}

/// It holds every part, so that those left out can be put back.
void add_whole_object(SourceLevel& level, const ModelFile& file, const LevelRequest& request) {
    const ImportOptions& options = request.options;
    Object& object = level.objects.emplace_back();
    object.id = "level";
    object.leave_out = options.leave_out;
    object.shape =
        Shape::make_mesh(join_nodes(file, file.nodes, request.scale, options.up, !options.ignore_names).mesh);
    object.shape.mesh = without_parts(object.shape.mesh, object.leave_out);
    if (!options.embed)
        object.source = {file_name_from(request.folder, request.file), request.scale, options.up,
                         !options.ignore_names};
}

void add_shape_warnings(SourceLevel& level) {
    if (level.objects.empty()) return;
    Problems problems;
    std::set<MeshPointer> checked;
    Aabb box = bounds(level.objects[0].shape, level.objects[0].pose());
    for (const Object& object : level.objects) {
        box = merged(box, bounds(object.shape, object.pose()));
        if (object.shape.mesh && checked.insert(object.shape.mesh).second)
            check_shape(object.shape, level.objects.size() > 1 ? object.id + ": " : "", problems);
    }
    for (const Problem& problem : problems.all())
        level.warnings.push_back(problem.path + problem.message);
    if (std::string warning = odd_size_warning(box); !warning.empty())
        level.warnings.push_back(std::move(warning));
}

} // namespace

SourceLevel read_model_level(const LevelRequest& request) {
    const ImportOptions& options = request.options;
    const bool joined = options.parts == PartObjects::one;
    const ModelFile file = read_model_file(request.file, !options.ignore_names && !joined);
    request.report(0.5);
    SourceLevel level;
    note_physics(level, file);
    const std::vector<ModelFile::Node> nodes = chosen_nodes(level, file, options);
    if (nodes.empty() && !file.triggers.empty()) return level;
    const bool physics = !file.colliders.empty();
    if (options.hulls && !physics)
        add_hull_objects(level, file, request);
    else if (physics || options.parts == PartObjects::each || (!joined && repeats_shapes(file)))
        add_node_objects(level, file, nodes, request);
    else
        add_whole_object(level, file, request);
    add_shape_warnings(level);
    return level;
}

} // namespace pushback
