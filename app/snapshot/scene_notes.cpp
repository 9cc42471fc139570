#include "app/snapshot/scene_notes.hpp"

#include "core/scene/format/record_writer.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <map>

namespace pushback {
namespace {

// Anything larger is noted by its checksum alone.
constexpr std::size_t longest_noted_value = 200;
constexpr std::size_t most_noted_entries = 20;
constexpr std::size_t most_noted_items = 1000;
/// These change neither the run nor its pictures.
constexpr std::array<std::string_view, 7> unnoted_keys{
    "$schema", "name", "notes", "expect", "lesson", "snapshot_limits", "imports"};

struct NotedValue {
    std::string field;
    std::string value; ///< JSON
    std::string usual; ///< the default; empty if it has none
};

struct NotedItem {
    std::string name;
    std::vector<NotedValue> values;
};

std::string noted_checksum(std::string_view bytes) {
    return fmt::format("\"checksum {:08x}\"",
                       crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string noted_json(const Field& field, const void* owner, const void* defaults) {
    JsonWriter json(true);
    write_field_json(json, field, owner, defaults);
    const bool brief =
        json.text().size() <= longest_noted_value && json.text().find('\n') == std::string::npos;
    return brief ? json.text() : noted_checksum(json.text());
}

std::string mesh_checksum(const TriangleMesh& mesh) {
    std::string bytes(reinterpret_cast<const char*>(mesh.vertices.data()),
                      mesh.vertices.size() * sizeof(Vec3));
    bytes.append(reinterpret_cast<const char*>(mesh.triangles.data()),
                 mesh.triangles.size() * sizeof(mesh.triangles[0]));
    return noted_checksum(bytes);
}

class SceneNoter {
public:
    SceneNoter(const Scene& scene, std::filesystem::path folder) : folder_(std::move(folder)) {
        const Record& record = scene_record();
        for (const Field& field : record.fields) {
            if (std::ranges::find(unnoted_keys, field.key) != unnoted_keys.end()) continue;
            NotedItem section{field.key, {}};
            note_field(section, "", field, &scene, record.defaults.get());
            items.push_back(std::move(section));
        }
    }

    std::vector<NotedItem> items; ///< and the scene's own keys, such as "settings"

private:
    void note_record(NotedItem& item, const std::string& path, const Record& record, const void* owner,
                     const void* defaults) {
        for (const Field& field : record.fields) {
            if (!field.applies(owner) || field.use == FieldUse::id) continue;
            const std::string key = path.empty() ? field.key : path + "." + field.key;
            note_field(item, key, field, owner, defaults);
            // A model is noted by its mesh, which may come from several files, and a profile by its values.
            if (field.use == FieldUse::file && &record != &object_record() && &record != &mover_record() &&
                !field.text(field.at(owner)).empty())
                item.values.push_back({key + " content", file_checksum(field.text(field.at(owner))), ""});
        }
    }

    void note_field(NotedItem& item, const std::string& path, const Field& field, const void* owner,
                    const void* defaults) {
        const std::size_t count = field.size(owner);
        const Field* id = field.record != nullptr ? field.record->id_field() : nullptr;
        if (field.kind == FieldKind::mesh) {
            if (const auto& mesh = *static_cast<const std::shared_ptr<const TriangleMesh>*>(field.at(owner)))
                item.values.push_back({"mesh", mesh_checksum(*mesh), ""});
        } else if (field.record == nullptr ||
                   count > (id != nullptr ? most_noted_items : most_noted_entries)) {
            item.values.push_back({path, noted_json(field, owner, defaults),
                                   field.needed ? "" : noted_json(field, defaults, defaults)});
        } else if (field.holder == Holder::single) {
            note_record(item, path, *field.record, field.at(owner), field.at(defaults));
        } else {
            for (std::size_t i = 0; i < count; ++i)
                note_entry(item, path, field, field.at(owner, i), i);
        }
    }

    void note_entry(NotedItem& item, const std::string& path, const Field& field, const void* entry,
                    std::size_t index) {
        const Record& record = *field.record;
        if (const Field* id = record.id_field()) {
            NotedItem own{id->text(id->at(entry)), {}};
            note_record(own, "", record, entry, record.defaults.get());
            items.push_back(std::move(own));
        } else if (field.holder == Holder::optional) {
            item.values.push_back({path, "true", "false"});
            note_record(item, path, record, entry, record.defaults.get());
        } else {
            note_record(item, fmt::format("{}[{}]", path, index), record, entry, record.defaults.get());
        }
    }

    std::string file_checksum(const std::string& name) const {
        try {
            return noted_checksum(read_text(named_file(folder_, name)));
        } catch (const InputError&) {
            return "null";
        }
    }

    std::filesystem::path folder_;
};

void add_item_changes(std::vector<SceneChange>& changes, const NotedItem& item, const JsonValue& old_item) {
    for (const NotedValue& value : item.values) {
        const JsonValue* old_value = old_item.find(value.field);
        const std::string was = old_value != nullptr ? json_text(*old_value) : value.usual;
        if (was != value.value) changes.push_back({item.name, value.field, was, value.value});
    }
    for (const JsonValue& old_value : old_item.items)
        if (std::ranges::find(item.values, old_value.key, &NotedValue::field) == item.values.end())
            changes.push_back({item.name, old_value.key, json_text(old_value), ""});
}

} // namespace

std::string scene_notes(const Scene& scene, const std::filesystem::path& folder) {
    std::string text;
    for (const NotedItem& item : SceneNoter(scene, folder).items) {
        JsonWriter json(true);
        json.begin_object();
        for (const NotedValue& value : item.values)
            if (value.value != value.usual) json.key(value.field).raw(value.value);
        if (json.end_object().text() != "{}" || scene_record().find(item.name) == nullptr)
            text += fmt::format("  {}: {}\n", JsonWriter().value(item.name).text(), json.text());
    }
    return text;
}

std::string SceneChange::path() const {
    return item + (field.empty() || field.starts_with('[') ? "" : ".") + field;
}

std::string SceneChange::text() const {
    if (now.empty()) return path() + ": removed";
    if (was.empty()) return path() + (field.empty() ? ": added" : ": added, " + now);
    return fmt::format("{}: {} -> {}", path(), was, now);
}

std::optional<std::vector<SceneChange>> scene_changes(std::string_view old_notes, const Scene& scene,
                                                      const std::filesystem::path& folder) {
    std::vector<JsonValue> old_items;
    try {
        for (const std::string_view line : split_text(old_notes, '\n'))
            std::ranges::move(parse_json(fmt::format("{{{}}}", line), "notes").items,
                              std::back_inserter(old_items));
    } catch (const InputError&) {
        return std::nullopt;
    }
    std::multimap<std::string, std::size_t> places;
    for (std::size_t i = 0; i < old_items.size(); ++i)
        places.emplace(old_items[i].key, i);

    std::vector<SceneChange> changes;
    std::size_t latest = 0;
    for (const NotedItem& item : SceneNoter(scene, folder).items) {
        const auto place = places.lower_bound(item.name);
        if (place != places.end() && place->first == item.name) {
            add_item_changes(changes, item, old_items[place->second]);
            if (place->second < latest) changes.push_back({item.name, "order", "earlier", "later"});
            latest = place->second;
            places.erase(place);
        } else if (scene_record().find(item.name) != nullptr) {
            add_item_changes(changes, item, {});
        } else {
            changes.push_back({item.name, "", "", "{}"});
        }
    }
    for (const auto& [name, place] : places)
        changes.push_back({name, "", "{}", ""});
    return changes;
}

} // namespace pushback
