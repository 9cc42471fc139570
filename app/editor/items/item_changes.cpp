#include "app/editor/items/item_changes.hpp"

#include "app/editor/items/item_parts.hpp"
#include "app/editor/items/pivots.hpp"
#include "app/editor/items/shape_editing.hpp"
#include "app/editor/routes/route_editing.hpp"
#include "app/text/language.hpp"
#include "core/scene/character/profiles.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/import/mesh_loader.hpp"

#include <utility>

namespace pushback {
namespace {

std::vector<std::string> named_files(Scene& scene, const ItemRef& item) {
    std::vector<std::string> names;
    each_value(item_record(item), item_data(scene, item), [&](const Field& field, void* value) {
        if (field.use == FieldUse::file) names.push_back(field.text(value));
    });
    return names;
}

} // namespace

void change_item(Scene& scene, const ItemRef& item, const std::function<void(void*)>& change,
                 const std::filesystem::path& folder) {
    MeshLoader meshes(folder);
    change_item(scene, item, change, meshes);
}

void change_item(Scene& scene, const ItemRef& item, const std::function<void(void*)>& change,
                 MeshLoader& meshes) {
    const std::string id = item_id(scene, item);
    Shape* shape = item_shape(scene, item);
    const ShapeKind kind = shape != nullptr ? shape->kind : ShapeKind::box;
    const std::vector<std::string> files = named_files(scene, item);
    Object* object = item.list == "objects" ? &scene.objects[item.index] : nullptr;
    const MeshSource source = object != nullptr ? object->source : MeshSource();
    const std::vector<std::string> leave_out =
        object != nullptr ? object->leave_out : std::vector<std::string>();
    Mover* mover = item.list == "movers" ? &scene.movers[item.index] : nullptr;
    const std::string profile = mover != nullptr ? mover->profile.file : "";
    const Vec3 rotation = object != nullptr ? object->rotation : Vec3(0);
    const Vec3 position = object != nullptr ? object->position : Vec3(0);
    const Motion motion = object != nullptr ? object->motion : Motion();
    change(item_data(scene, item));
    if (object != nullptr) follow_route_change(*object, position, motion);
    if (object != nullptr && object->rotation != rotation) {
        const Vec3 typed = std::exchange(object->rotation, rotation);
        centre_origin(*object);
        object->rotation = typed;
    }
    // A script that came from the old profile is told by its name, which depends on that profile's.
    if (mover != nullptr && !mover->profile.file.empty() && mover->profile.file != profile)
        follow_profile(*mover, std::exchange(mover->profile.file, profile), mover->profile.values);

    if (const std::string wanted = item_id(scene, item); wanted != id) {
        item_record(item).id_field()->set_text(item_record(item).id_field()->at(item_data(scene, item)), id);
        if (!rename_item(scene, item, wanted))
            throw InputError(wanted.empty() ? tr("A name cannot be empty")
                                            : tr(Phrase{"The name {0} is taken", {wanted}}));
    }
    if (shape != nullptr && shape->kind != kind) {
        convert_shape(*shape, std::exchange(shape->kind, kind));
        if (object != nullptr) {
            object->source = {};
            object->leave_out.clear();
        }
    } else if (object != nullptr) {
        if (object->source.file.empty()) object->source = {};
        if (object->source == source && object->leave_out == leave_out) return;
        if (object->source != source) meshes.read_file(*object);
        meshes.leave_out_parts(*object);
        share_equal_meshes(scene);
    } else if (named_files(scene, item) != files) {
        Problems problems;
        load_scene_files(scene, meshes.folder(), problems);
        // Another item's file may have been missing all along.
        for (const Problem& problem : problems.all())
            if (problem.path.starts_with(item_path(item.list, item.index))) throw InputError(problem.message);
    }
}

} // namespace pushback
