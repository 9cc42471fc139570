#include "core/scene/import/merging.hpp"

#include "core/scene/format/problems.hpp"
#include "core/scene/import/start_place.hpp"
#include "core/scene/parts/mesh_parts.hpp"
#include "core/scene/parts/part_patterns.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace pushback {
namespace {

/// Metres that a mover may be inside an object without a word.
constexpr double buried_depth = 0.001;

/// For each object of the new import, the old one that it stands for. Null for one that is new.
using Forerunners = std::vector<const Object*>;

std::string_view id_in_source(const Object& object) {
    return std::string_view(object.imported).substr(object.imported.find('/') + 1);
}

void name_import(Scene& fresh, const std::string& name) {
    fresh.imports.at(0).name = name;
    for (Object& object : fresh.objects)
        object.imported = name + "/" + object.id;
}

/// The objects that an import made, by their ids in its source. Copies of those become the user's own.
std::map<std::string, std::size_t> claim_objects(Scene& scene, const std::string& name) {
    std::map<std::string, std::size_t> claimed;
    for (const bool renamed : {false, true})
        for (std::size_t i = 0; i < scene.objects.size(); ++i) {
            Object& object = scene.objects[i];
            if (!object.imported.starts_with(name + "/") || (object.id != id_in_source(object)) != renamed)
                continue;
            if (!claimed.emplace(id_in_source(object), i).second) object.imported.clear();
        }
    return claimed;
}

/// Shape counts before name, since a map's brushes are named by lines, which shift. What it matches leaves
/// `old`.
Forerunners match_objects(const Scene& scene, std::map<std::string, std::size_t>& old, const Scene& fresh) {
    const auto place = [](const Object& object) {
        const Aabb box = bounds(object.shape, object.pose());
        return std::array{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    };
    Forerunners found(fresh.objects.size());
    const auto offer = [&](std::size_t i, const std::string& id, bool any_shape) {
        const auto entry = old.find(id);
        if (found[i] != nullptr || entry == old.end()) return;
        const Object& was = scene.objects[entry->second];
        const Object& now = fresh.objects[i];
        if (!any_shape && (was.pose() != now.pose() || was.shape != now.shape)) return;
        found[i] = &was;
        old.erase(entry);
    };
    for (std::size_t i = 0; i < found.size(); ++i)
        offer(i, fresh.objects[i].id, false);
    std::map<std::array<double, 6>, std::vector<std::string>> by_place;
    for (const auto& [id, index] : old)
        by_place[place(scene.objects[index])].push_back(id);
    for (std::size_t i = 0; i < found.size(); ++i)
        if (found[i] == nullptr)
            for (const std::string& id : by_place[place(fresh.objects[i])])
                offer(i, id, false);
    for (std::size_t i = 0; i < found.size(); ++i)
        offer(i, fresh.objects[i].id, true);
    return found;
}

/// What the user gave an object stays, where its source says nothing.
void inherit_edits(Object& object, const Object& old, bool alone) {
    if (old.id != id_in_source(old)) object.id = old.id;
    if (object.attributes.empty()) object.attributes = old.attributes;
    if (object.motion == Motion()) object.motion = old.motion;
    if (object.group.empty()) object.group = old.group;
    if (object.hazard == ObjectHazard()) object.hazard = old.hazard;
    object.one_way = object.one_way || old.one_way;
    object.hidden = old.hidden;
    object.locked = old.locked;
    if (!alone || object.pose() != Pose()) return;
    object.position = old.position;
    object.rotation = old.rotation;
}

/// The parts that the user left out or put back stay so. The import's own patterns may have changed.
void inherit_leave_out(Object& object, const Object& old, const ImportOptions& old_options) {
    if (object.shape.kind != ShapeKind::mesh) return;
    std::vector<std::string> patterns = old.leave_out;
    if (object.leave_out != old_options.leave_out) {
        std::erase_if(patterns, [&](const std::string& it) {
            return std::ranges::count(old_options.leave_out, it) > 0;
        });
        patterns.insert(patterns.begin(), object.leave_out.begin(), object.leave_out.end());
    }
    const std::vector<MeshPart>& parts = object.shape.mesh->parts;
    if (std::ranges::all_of(parts, [&](const MeshPart& part) { return is_left_out(patterns, part); })) return;
    object.shape.mesh = without_parts(object.shape.mesh, patterns);
    object.leave_out = std::move(patterns);
}

void add_json_texts(const JsonValue& value, std::set<std::string>& texts) {
    if (value.type == JsonType::text) texts.insert(value.text);
    for (const JsonValue& item : value.items)
        add_json_texts(item, texts);
}

/// The ids that an item refers to.
std::set<std::string> ids_named_by(Scene& scene, const ItemRef& item) {
    std::set<std::string> ids;
    each_value(item_record(item), item_data(scene, item), [&](const Field& field, void* value) {
        if (field.use == FieldUse::reference) ids.insert(field.text(value));
        if (field.kind == FieldKind::json && !field.text(value).empty())
            add_json_texts(parse_json(field.text(value), "value"), ids);
    });
    if (item.list == "expect") ids.insert(scene.expect[item.index].source);
    ids.erase("");
    return ids;
}

/// Says what became of each thing in `before` that named one of `gone`, or named something that went with it.
std::vector<Phrase> losses(Scene& before, const Scene& after, const std::vector<ItemRef>& gone) {
    std::set<std::string> lost;
    for (const ItemRef& item : all_items(before))
        lost.insert(item_id(before, item));
    for (const ItemRef& item : all_items(after))
        lost.erase(item_id(after, item));
    std::vector<Phrase> notes;
    const std::set<ItemRef> silent(gone.begin(), gone.end());
    for (const ItemRef& item : all_items(before)) {
        if (silent.contains(item)) continue;
        const std::string& id = item_id(before, item);
        const bool removed = item.list == "expect"
                                 ? std::ranges::count(after.expect, before.expect[item.index]) == 0
                                 : lost.contains(id);
        const char* pattern = removed ? "{0} was removed, because it needs {1}, which has gone"
                                      : "{0} is kept, but it named {1}, which has gone";
        for (const std::string& named : ids_named_by(before, item))
            if (lost.contains(named))
                notes.push_back(
                    {pattern,
                     {id.empty() ? item_path(item.list, item.index) : in_quotes(id), in_quotes(named)}});
    }
    return notes;
}

/// Gives each object the id that it wants, if that is free. References follow.
void settle_ids(Scene& scene, std::size_t first, const std::vector<std::string>& wanted) {
    std::set<std::string> named;
    for (const ItemRef& item : all_items(scene))
        named.merge(ids_named_by(scene, item));
    // Two may trade ids, so all let go first. Following references is slow, and few objects have any.
    std::vector<bool> followed(wanted.size());
    const auto rename = [&](std::size_t i, const std::string& id) {
        if (followed[i])
            rename_item(scene, {"objects", first + i}, id);
        else
            scene.objects[first + i].id = id;
    };
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        followed[i] = named.contains(scene.objects[first + i].id);
        rename(i, "\n" + std::to_string(i));
    }
    std::set<std::string> taken;
    for (const ItemRef& item : all_items(scene))
        taken.insert(item_id(scene, item));
    std::vector<std::size_t> clashes;
    for (std::size_t i = 0; i < wanted.size(); ++i)
        if (taken.insert(wanted[i]).second)
            rename(i, wanted[i]);
        else
            clashes.push_back(i);
    for (const std::size_t i : clashes)
        rename(i, unused_id(scene, wanted[i]));
}

void note_buried_movers(const Scene& scene, std::vector<Phrase>& notes) {
    const World world = world_of_objects(scene.objects);
    for (const Mover& mover : scene.movers)
        for (const WorldHit& hit : world.overlaps(mover.shape, mover.pose())) {
            if (hit.contact.depth() <= buried_depth) continue;
            notes.push_back({"{0} now starts inside {1}",
                             {in_quotes(mover.id), in_quotes(scene.objects[hit.collider].id)}});
            break;
        }
}

} // namespace

std::vector<ItemRef> add_import(Scene& scene, Scene fresh) {
    if (!scene.movers.empty()) fresh.movers.clear();
    if (!fresh.imports.empty()) {
        std::string name = fresh.imports[0].name;
        for (int n = 2; std::ranges::count(scene.imports, name, &ImportSource::name) > 0; ++n)
            name = fresh.imports[0].name + "-" + std::to_string(n);
        name_import(fresh, name);
        scene.imports.push_back(fresh.imports[0]);
        fresh.imports.clear();
    }
    return copy_items(scene, fresh, all_items(fresh));
}

std::optional<std::size_t> earlier_import(Scene& scene, const std::filesystem::path& folder,
                                          const std::filesystem::path& file) {
    const auto is_file = [&](const std::string& name) {
        std::error_code missing;
        return std::filesystem::equivalent(named_file(folder, name), file, missing);
    };
    for (const bool exactly : {true, false})
        for (std::size_t i = 0; i < scene.imports.size(); ++i)
            if (const std::string& name = scene.imports[i].file;
                exactly ? is_file(name) : named_file(folder, name).stem() == file.stem())
                return i;
    const auto level = std::ranges::find(scene.objects, "level", &Object::id);
    if (!scene.imports.empty() || level == scene.objects.end() || !is_file(level->source.file))
        return std::nullopt;
    const MeshSource& source = level->source;
    scene.imports.push_back(
        {valid_utf8(file.stem().string()),
         source.file,
         {.scale = source.scale, .up = source.up, .ignore_names = source.collision_names == false}});
    level->imported = scene.imports[0].name + "/level";
    return 0;
}

std::vector<Phrase> replace_import(Scene& scene, std::size_t import, Scene fresh) {
    const std::string name = scene.imports.at(import).name;
    name_import(fresh, name);
    const ImportOptions old_options = std::exchange(scene.imports[import], fresh.imports[0]).options;
    std::map<std::string, std::size_t> old = claim_objects(scene, name);
    Scene before = scene;
    const Forerunners forerunners = match_objects(before, old, fresh);

    std::vector<ItemRef> gone;
    gone.reserve(old.size());
    for (const auto& [id, index] : old)
        gone.push_back({"objects", index});
    remove_items(scene, gone);
    std::vector<Phrase> notes = losses(before, scene, gone);

    // Each new object stands in under its forerunner's id, so that references to it can follow.
    const auto is_old = [&](const Object& object) { return object.imported.starts_with(name + "/"); };
    std::map<std::string_view, const Object*> remaining;
    for (const Object& object : scene.objects)
        remaining[object.id] = &object;
    std::vector<std::string> wanted;
    for (std::size_t i = 0; i < fresh.objects.size(); ++i) {
        Object& object = fresh.objects[i];
        const Object* was = forerunners[i] != nullptr ? remaining[forerunners[i]->id] : nullptr;
        if (was != nullptr) {
            inherit_edits(object, *was, fresh.objects.size() == 1);
            inherit_leave_out(object, *was, old_options);
        }
        wanted.push_back(std::exchange(object.id, was != nullptr ? was->id : ""));
    }
    const auto first = std::ranges::find_if(scene.objects, is_old) - scene.objects.begin();
    std::erase_if(scene.objects, is_old);
    scene.objects.insert(scene.objects.begin() + first, fresh.objects.begin(), fresh.objects.end());
    settle_ids(scene, static_cast<std::size_t>(first), wanted);

    if (scene.movers.empty())
        for (std::size_t i = 0; i < fresh.movers.size(); ++i)
            copy_items(scene, fresh, std::array{ItemRef{"movers", i}});
    note_buried_movers(scene, notes);
    return notes;
}

} // namespace pushback
