#include "core/scene/import/import.hpp"

#include "core/scene/fields/items.hpp"
#include "core/scene/import/model.hpp"
#include "core/scene/import/start_place.hpp"
#include "core/scene/keys/feature_fields.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

/// Adds the hull as an object, and its faces to `surface`.
void add_hull_object(Scene& scene, TriangleMesh& surface, const std::string& name, const TriangleMesh& hull) {
    std::vector<Vec3> corners;
    for (const auto& triangle : hull.triangles) {
        const auto first = static_cast<std::uint32_t>(surface.vertices.size());
        surface.triangles.push_back({first, first + 1, first + 2});
        for (const std::uint32_t corner : triangle)
            corners.push_back(surface.vertices.emplace_back(hull.vertices[corner]));
    }
    if (corners.empty()) return;
    Object& object = scene.objects.emplace_back();
    object.id = name;
    object.shape = Shape::make_hull(distinct_points(std::move(corners)));
}

/// One hull for each joined part of each of the model's pieces. Returns their faces.
TriangleMesh add_hull_objects(Scene& scene, const Model& model, const std::string& unnamed) {
    TriangleMesh surface;
    for (std::size_t i = 0; i < model.pieces.size(); ++i)
        for (const TriangleMesh& hull : piece_hulls(model, i, true))
            add_hull_object(scene, surface, model.pieces[i].name.empty() ? unnamed : model.pieces[i].name,
                            hull);
    return surface;
}

std::string odd_size_warning(const Aabb& box) {
    const Vec3 size = box.max - box.min;
    const double across = std::max({size.x, size.y, size.z});
    if (across >= 1 && across <= 2000) return {};
    return fmt::format(
        "the model is {:.6g} m across. If its unit is not the metre, give a scale: 0.01 for centimetres",
        across);
}

std::string left_out_warning(const Model& model) {
    const std::size_t count = model.left_out.size();
    std::string names;
    for (std::size_t i = 0; i < std::min<std::size_t>(count, 5); ++i)
        names += (i > 0 ? ", " : "") + in_quotes(model.left_out[i]);
    return fmt::format("the model's names mark what collides, so {} of its {} objects {} left out: {}{}",
                       count, count + model.pieces.size(), count == 1 ? "is" : "are", names,
                       count > 5 ? " and more" : "");
}

Scene scene_from_model(const std::filesystem::path& file, const std::filesystem::path& folder,
                       const ImportOptions& options, Problems& problems) {
    const Model model = read_model(file, options.scale, options.up, !options.ignore_names);
    if (!model.left_out.empty()) problems.warn("", left_out_warning(model));
    const Shape whole = Shape::make_mesh(model.mesh);
    check_shape(whole, "", problems);
    const Aabb box = bounds(whole, {});
    if (std::string warning = odd_size_warning(box); !warning.empty()) problems.warn("", std::move(warning));

    Scene level;
    TriangleMesh hull_faces;
    if (options.hulls) {
        hull_faces = add_hull_objects(level, model, "part");
    } else {
        Object& object = level.objects.emplace_back();
        object.id = "level";
        object.shape = whole;
        if (!options.embed)
            object.source = {file_name_from(folder, file), options.scale, options.up, !options.ignore_names};
    }

    Scene scene;
    scene.name = valid_utf8(file.stem().string());
    add_item(scene, "movers", "hero");
    copy_items(scene, level, all_items(level));
    Mover& hero = scene.movers[0];
    const std::optional<Vec3> place =
        find_start_place(scene.objects, options.hulls ? hull_faces : model.mesh, hero);
    hero.position = place.value_or(
        Vec3((box.min.x + box.max.x) / 2, box.max.y + hero.shape.height, (box.min.z + box.max.z) / 2));
    if (!place)
        problems.warn(
            "",
            "found no ground to stand on, so the mover starts above the model. Try another up axis or scale");
    return scene;
}

} // namespace

std::vector<std::string> import_extensions() {
    std::vector<std::string> extensions = model_extensions();
    extensions.emplace_back(".def");
    return extensions;
}

Scene import_scene(const std::filesystem::path& file, const std::filesystem::path& folder,
                   const ImportOptions& options, std::vector<std::string>* warnings) {
    const std::string name = printable(file.string());
    const std::string extension = lower_case(file.extension().string());
    if (std::ranges::count(import_extensions(), extension) == 0)
        throw InputError(name + ": cannot import this kind of file. Expected " +
                         either_of(import_extensions()));
    if (extension == ".def") return import_def_file(file, folder, warnings);
    if (options.scale <= 0)
        throw InputError(name + ": the scale must be greater than 0, not " + number_text(options.scale));

    Problems problems;
    Scene scene = scene_from_model(file, folder, options, problems);
    if (warnings != nullptr)
        for (const Problem& problem : problems.all())
            warnings->push_back(name + ": " + problem.message);
    return scene;
}

std::string load_object_mesh(Object& object, const std::filesystem::path& folder) {
    const MeshSource& source = object.source;
    Model model = read_model(named_file(folder, source.file), source.scale, source.up,
                             source.collision_names.value_or(false));
    object.shape.mesh = std::make_shared<const TriangleMesh>(std::move(model.mesh));
    const auto marked = std::ranges::find_if(
        model.pieces, [](const Model::Piece& it) { return it.mark != CollisionMark::none; });
    if (source.collision_names.has_value() || marked == model.pieces.end()) return {};
    return fmt::format("the model's {} seems to have a collision mark, but every object collides. Set "
                       "\"collision_names\" to true to follow such names, or to false to ignore them",
                       in_quotes(marked->name));
}

} // namespace pushback
