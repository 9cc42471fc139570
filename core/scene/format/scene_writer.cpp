#include "core/scene/character/profiles.hpp"
#include "core/scene/fields/field_words.hpp"
#include "core/scene/format/record_writer.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/scene/parts/mesh_parts.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

bool worth_writing(const Field& field, const void* owner, const void* defaults) {
    return field.applies(owner) && (field.needed || !field.same(owner, defaults));
}

/// Lists that can be very long, such as a fighter's actions or a lesson's pages, get a line for each entry.
bool takes_many_lines(const Field& field) {
    const auto is_record_list = [](const Field& it) {
        return it.record != nullptr && it.holder == Holder::list;
    };
    const auto holds_it = [&](const Field& top) {
        return top.record != nullptr && top.holder != Holder::list && top.record->find(field.key) == &field;
    };
    return is_record_list(field) && (std::ranges::any_of(field.record->fields, is_record_list) ||
                                     std::ranges::any_of(scene_record().fields, holds_it));
}

void write_mesh_members(JsonWriter& json, const TriangleMesh& mesh) {
    json.key("vertices").begin_array();
    for (const Vec3& vertex : mesh.vertices)
        json.value(vertex);
    json.end_array().key("triangles").begin_array();
    for (const auto& corners : mesh.triangles)
        json.begin_array().value(corners[0]).value(corners[1]).value(corners[2]).end_array();
    json.end_array();
    if (!mesh.parts.empty())
        write_field_json(json.key("parts"), mesh_parts_record().fields[0], &mesh, nullptr);
}

/// Of the keys that a mover's profile may give, just those that the mover overrides. False for any other
/// field.
bool write_overrides(JsonWriter& json, const Mover& mover, const Field& field) {
    if (mover.profile.file.empty() || !field.applies(&mover)) return false;
    bool shared = false;
    bool opened = false;
    for (const SharedKey& key : shared_keys()) {
        if (key.outer != &field) continue;
        shared = true;
        if (!overrides(mover, key)) continue;
        if (key.field != &field && !std::exchange(opened, true)) json.key(field.key).begin_object();
        write_field_json(json.key(key.field->key), *key.field, key.owner(mover), nullptr);
    }
    if (opened) json.end_object();
    return shared;
}

void write_record_object(JsonWriter& json, const Record& record, const void* owner, const void* defaults) {
    json.begin_object();
    for (const Field& field : record.fields) {
        if (&record == &mover_record() && write_overrides(json, *static_cast<const Mover*>(owner), field))
            continue;
        if (!worth_writing(field, owner, defaults)) continue;
        const void* value = field.size(owner) == 1 ? field.at(owner) : nullptr;
        if (field.kind == FieldKind::mesh) {
            const auto* mesh = static_cast<const std::shared_ptr<const TriangleMesh>*>(value);
            if (mesh != nullptr && *mesh && field.shown(owner)) write_mesh_members(json, *whole_mesh(*mesh));
        } else if (field.single_key != nullptr && value != nullptr &&
                   field.number(value, 0) == field.number(value, 1)) {
            json.member(field.single_key, field.number(value));
        } else {
            write_field_json(json.key(field.key), field, owner, defaults);
        }
    }
    json.end_object();
}

/// Text that a user typed may not be JSON. It is then written as text, which the reader will point at.
void write_json_field(JsonWriter& json, const std::string& text) {
    try {
        write_json(json, parse_json(text, "value"));
    } catch (const InputError&) {
        json.value(text);
    }
}

void write_field_value(JsonWriter& json, const Field& field, const void* value, const void* defaults) {
    switch (field.kind) {
    case FieldKind::flag:
        json.value(field.number(value) != 0);
        break;
    case FieldKind::text:
        json.value(field.text(value));
        break;
    case FieldKind::json:
        write_json_field(json, field.text(value));
        break;
    case FieldKind::choice:
        json.value(field.allows(field.number(value))
                       ? field.choices[static_cast<std::size_t>(field.number(value))]
                       : "");
        break;
    case FieldKind::set:
        json.begin_array();
        for (std::size_t i = 0; i < field.choices.size(); ++i)
            if ((static_cast<unsigned>(field.number(value)) >> i & 1U) != 0) json.value(field.choices[i]);
        json.end_array();
        break;
    case FieldKind::record:
        write_record_object(json, *field.record, value, field.inner_defaults(defaults));
        break;
    case FieldKind::vector:
    case FieldKind::range:
        json.begin_array();
        for (int i = 0; i < field.components; ++i)
            json.value(field.number(value, i));
        json.end_array();
        break;
    default:
        json.value(field.number(value));
    }
}

} // namespace

void write_field_json(JsonWriter& json, const Field& field, const void* owner, const void* defaults) {
    if (takes_many_lines(field)) {
        std::string text = "[";
        for (std::size_t i = 0; i < field.size(owner); ++i)
            text += (i == 0 ? "\n      " : ",\n      ") + record_text(*field.record, field.at(owner, i));
        json.raw(text + "]");
        return;
    }
    if (field.holder == Holder::list)
        json.begin_array();
    else if (field.size(owner) == 0)
        json.null();
    for (std::size_t i = 0; i < field.size(owner); ++i)
        write_field_value(json, field, field.at(owner, i), defaults);
    if (field.holder == Holder::list) json.end_array();
}

std::string record_text(const Record& record, const void* owner) {
    JsonWriter json(true);
    write_record_object(json, record, owner, record.defaults.get());
    return json.text();
}

std::string scene_text(const Scene& scene) {
    for (const Mover& mover : scene.movers)
        if (mover.controller)
            throw InputError("the mover " + in_quotes(mover.id) + " has the controller " +
                             in_quotes(mover.controller->info().name) + ", which a scene file cannot name");
    const Record& record = scene_record();
    std::string text =
        "{\n  \"format\": " + in_quotes(scene_format) + ",\n  \"version\": " + std::to_string(scene_version);
    for (const Field& field : record.fields) {
        if (!worth_writing(field, &scene, record.defaults.get())) continue;
        text += ",\n  " + in_quotes(field.key) + ": ";
        if (field.record != nullptr && field.holder == Holder::list) {
            text += '[';
            for (std::size_t i = 0; i < field.size(&scene); ++i)
                text += (i == 0 ? "\n    " : ",\n    ") + record_text(*field.record, field.at(&scene, i));
            text += "\n  ]";
        } else {
            JsonWriter json(true);
            write_field_json(json, field, &scene, record.defaults.get());
            text += json.text();
        }
    }
    return text + "\n}\n";
}

std::string items_text(const Scene& scene, std::span<const ItemRef> items) {
    std::vector<ItemRef> sorted(items.begin(), items.end());
    std::ranges::sort(sorted);
    Scene part;
    copy_items(part, scene, sorted);
    return scene_text(part);
}

} // namespace pushback
