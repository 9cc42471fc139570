// The JSON Schema (draft 7) of scene files.
#include "core/scene/fields/field_words.hpp"
#include "core/scene/format/record_writer.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/json.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace pushback {
namespace {

void write_record_schema(JsonWriter& json, const Record& record, const void* defaults);

void write_schema_names(JsonWriter& json, const char* key, const std::vector<std::string>& names) {
    if (names.empty()) return;
    json.key(key).begin_array();
    for (const std::string& name : names)
        json.value(name);
    json.end_array();
}

void write_number_schema(JsonWriter& json, const Field& field) {
    json.member("type", field.whole ? "integer" : "number");
    if (std::abs(field.low) < largest_number)
        json.member(field.above_low ? "exclusiveMinimum" : "minimum", field.low);
    if (std::abs(field.high) < largest_number) json.member("maximum", field.high);
}

void write_value_schema(JsonWriter& json, const Field& field, const void* defaults) {
    switch (field.kind) {
    case FieldKind::flag:
        json.member("type", "boolean");
        break;
    case FieldKind::json:
        json.member("type", "object");
        break;
    case FieldKind::mesh:
        json.member("type", "array")
            .key("items")
            .raw(R"({"type":"array","items":{"type":"number"},"minItems":3,"maxItems":3})");
        break;
    case FieldKind::choice:
        write_schema_names(json, "enum", choice_names(field));
        break;
    case FieldKind::set:
        write_schema_names(json.member("type", "array").key("items").begin_object(), "enum",
                           choice_names(field));
        json.end_object();
        break;
    case FieldKind::text:
        write_schema_names(json.member("type", "string"), field.closed ? "enum" : "examples",
                           choice_names(field));
        break;
    case FieldKind::record:
        write_record_schema(json, *field.record, field.inner_defaults(defaults));
        break;
    case FieldKind::vector:
    case FieldKind::range:
        write_number_schema(json.member("type", "array").key("items").begin_object(), field);
        json.end_object().member("minItems", field.components).member("maxItems", field.components);
        break;
    default:
        write_number_schema(json, field);
    }
}

void write_property_schema(JsonWriter& json, const Field& field, const void* defaults) {
    const std::string help = field.help + (*field.units != 0 ? std::string(" (") + field.units + ")" : "");
    json.key(field.key).begin_object().member("description", help);
    if (field.holder == Holder::list) {
        json.member("type", "array");
        if (field.fewest > 0) json.member("minItems", field.fewest);
        write_value_schema(json.key("items").begin_object(), field, defaults);
        json.end_object();
    } else {
        write_value_schema(json, field, defaults);
    }
    const bool has_default =
        field.numeric() || field.kind == FieldKind::flag || field.kind == FieldKind::choice;
    if (has_default && !field.needed && field.holder == Holder::single)
        write_field_json(json.key("default"), field, defaults, defaults);
    json.end_object();

    if (field.single_key != nullptr) {
        write_number_schema(
            json.key(field.single_key)
                .begin_object()
                .member("description", std::string("One number for both ends of ") + field.key),
            field);
        json.end_object();
    }
    if (field.kind == FieldKind::mesh) {
        write_value_schema(json.key("triangles").begin_object().member("description", help), field, defaults);
        json.end_object();
        write_property_schema(json, mesh_parts_record().fields[0], mesh_parts_record().defaults.get());
    }
}

/// A mover's profile may give any of its needed keys but those that are `always` its own.
void write_needed_keys(JsonWriter& json, const Record& record, const std::vector<std::string>& needed,
                       const std::vector<std::string>& always) {
    if (&record != &mover_record() || needed.empty()) return write_schema_names(json, "required", needed);
    write_schema_names(json, "required", always);
    json.key("anyOf").begin_array().raw(R"({"required":["profile"]})").begin_object();
    write_schema_names(json, "required", needed);
    json.end_object().end_array();
}

/// For each value of a choice that decides which keys apply: the keys that it needs, and those it rules out.
void write_kind_rules(JsonWriter& json, const Record& record, const Field& choice) {
    for (std::size_t value = 0; value < choice.choices.size(); ++value) {
        if (choice.choices[value] == nullptr) continue;
        std::vector<std::string> needed;
        std::set<std::string> ruled_out;
        std::set<std::string> allowed;
        for (const Field& field : record.fields) {
            const bool decided = field.when_offset == choice.offset;
            const bool applies = !decided || (field.when_mask >> value & 1) != 0;
            (applies ? allowed : ruled_out).insert(field.key);
            if (decided && applies && field.needed && field.single_key == nullptr)
                needed.emplace_back(field.key);
        }
        json.begin_object()
            .key("if")
            .begin_object()
            .key("properties")
            .begin_object()
            .key(choice.key)
            .begin_object();
        json.member("const", choice.choices[value]).end_object().end_object();
        write_schema_names(json, "required", {choice.key});
        json.end_object().key("then").begin_object();
        write_needed_keys(json, record, needed, {});
        json.key("properties").begin_object();
        for (const std::string& key : ruled_out)
            if (!allowed.contains(key)) json.member(key, false);
        json.end_object().end_object().end_object();
    }
}

void write_record_schema(JsonWriter& json, const Record& record, const void* defaults) {
    std::vector<std::string> needed;
    std::vector<const Field*> deciders;
    const Field* replaceable = nullptr;
    json.member("type", "object").member("additionalProperties", false).key("properties").begin_object();
    if (&record == &scene_record()) {
        json.key("format").begin_object().member("const", scene_format).end_object();
        json.key("version").begin_object().member("const", scene_version).end_object();
        needed = {"format", "version"};
    }
    for (const Field& field : record.fields) {
        if (record.find(field.key) == &field) write_property_schema(json, field, defaults);
        if (record.stand_in(field) != nullptr)
            replaceable = &field;
        else if (field.needed && field.when_offset < 0 && field.single_key == nullptr)
            needed.emplace_back(field.key);
        if (field.kind == FieldKind::choice &&
            std::ranges::count(record.fields, field.offset, &Field::when_offset) > 0)
            deciders.push_back(&field);
    }
    write_needed_keys(json.end_object(), record, needed, {"id"});
    if (replaceable != nullptr) {
        json.key("oneOf").begin_array();
        for (const Field* field : {replaceable, record.stand_in(*replaceable)}) {
            write_schema_names(json.begin_object(), "required", {field->key});
            json.end_object();
        }
        json.end_array();
    }
    if (deciders.empty()) return;
    json.key("allOf").begin_array();
    for (const Field* choice : deciders)
        write_kind_rules(json, record, *choice);
    json.end_array();
}

/// A value stays on one line unless it holds descriptions or rules of its own, so that diffs are by key.
std::string indented_schema(const JsonValue& value, const std::string& indent) {
    const JsonValue* items = value.find("items");
    const bool open = value.key == "properties" || value.key == "allOf" ||
                      value.find("properties") != nullptr ||
                      (items != nullptr && items->find("properties") != nullptr);
    if (!open) return json_text(value);
    const bool object = value.type == JsonType::object;
    std::string text = object ? "{" : "[";
    for (const JsonValue& item : value.items) {
        text += (&item == value.items.data() ? "\n  " : ",\n  ") + indent;
        text += (object ? JsonWriter(true).key(item.key).text() : "") + indented_schema(item, indent + "  ");
    }
    return text + "\n" + indent + (object ? "}" : "]");
}

} // namespace

std::string scene_schema() {
    JsonWriter json;
    json.begin_object()
        .member("$schema", "http://json-schema.org/draft-07/schema#")
        .member("title", "Pushback scene");
    write_record_schema(json, scene_record(), scene_record().defaults.get());
    return indented_schema(parse_json(json.end_object().text(), "schema"), "") + "\n";
}

} // namespace pushback
