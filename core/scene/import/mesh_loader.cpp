#include "core/scene/import/mesh_loader.hpp"

#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {

MeshLoader::OpenFile& MeshLoader::open(const std::string& name, bool with_physics) {
    const auto [entry, is_new] = files_.try_emplace({name, with_physics});
    OpenFile& file = entry->second;
    if (is_new) {
        try {
            file.model = read_model_file(named_file(folder_, name), with_physics);
        } catch (const InputError& error) {
            file.error = error.what();
        }
        for (const ModelFile::Node& node : file.model.solid_nodes())
            file.nodes[node.piece.label] = &node;
    }
    if (!file.error.empty()) throw InputError(file.error);
    return file;
}

MeshPointer MeshLoader::part_mesh(const MeshSource& source) {
    const bool marks = source.collision_names.value_or(false);
    OpenFile& file = open(source.file, marks);
    const auto node = file.nodes.find(source.part);
    if (node == file.nodes.end()) {
        std::vector<std::string> names;
        names.reserve(file.nodes.size());
        for (const auto& [name, known] : file.nodes)
            names.push_back(name);
        throw InputError(fmt::format("{}: it has no part {}.{}", file.model.name, in_quotes(source.part),
                                     did_you_mean(source.part, names)));
    }
    return file.parts.try_emplace({source.scale, source.up}, file.model, source.scale, source.up, marks)
        .first->second.mesh_of(*node->second);
}

std::string MeshLoader::read_file(Object& object) {
    const MeshSource& source = object.source;
    if (source.file.empty()) return {};
    const auto facing = [&](const MeshPointer& mesh) { return source.mirrored ? mirrored(mesh) : mesh; };
    if (!source.part.empty()) {
        object.shape.mesh = facing(part_mesh(source));
        return {};
    }
    OpenFile& file = open(source.file, false);
    const std::vector<ModelFile::Node>& nodes = file.model.nodes;
    const bool marks = source.collision_names.value_or(false);
    MeshPointer& whole = file.wholes[{source.scale, source.up, marks}];
    if (!whole)
        whole = Shape::make_mesh(join_nodes(file.model, nodes, source.scale, source.up, marks).mesh).mesh;
    object.shape.mesh = facing(whole);
    const auto marked = std::ranges::find_if(
        nodes, [](const ModelFile::Node& it) { return it.piece.mark != CollisionMark::none; });
    if (source.collision_names.has_value() || marked == nodes.end()) return {};
    return fmt::format("the model's {} seems to have a collision mark, but every object collides. Set "
                       "\"collision_names\" to true to follow such names, or to false to ignore them",
                       in_quotes(marked->piece.name));
}

void MeshLoader::leave_out_parts(Object& object) {
    MeshPointer& known = cut_[{whole_mesh(object.shape.mesh), object.leave_out}];
    if (!known) known = without_parts(object.shape.mesh, object.leave_out);
    object.shape.mesh = known;
}

MeshPointer MeshLoader::mirrored(const MeshPointer& whole) {
    MeshPointer& known = mirrored_[whole];
    if (!known)
        known = changed_mesh(*whole, [](TriangleMesh& copy) {
            for (Vec3& vertex : copy.vertices)
                vertex.x = 0 - vertex.x;
            for (Corners& corners : copy.triangles)
                std::swap(corners[1], corners[2]);
        });
    return known;
}

void MeshLoader::mirror(Object& object) {
    if (!object.source.file.empty()) object.source.mirrored = !object.source.mirrored;
    object.shape.mesh = mirrored(whole_mesh(object.shape.mesh));
    leave_out_parts(object);
}

void MeshLoader::load(Object& object) {
    read_file(object);
    leave_out_parts(object);
}

} // namespace pushback
