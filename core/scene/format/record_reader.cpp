#include "core/scene/format/record_reader.hpp"

#include "core/text/strings.hpp"

#include <algorithm>
#include <numeric>

namespace pushback {
namespace {

std::string found_words(const JsonValue& json) {
    switch (json.type) {
    case JsonType::text:
        return "the text " + in_quotes(json.text);
    case JsonType::array:
        return json.items.empty() ? "an empty list" : "a list of " + std::to_string(json.items.size());
    case JsonType::object:
        return "an object";
    default:
        return json_text(json);
    }
}

const char* second_key(const Field& field) {
    return field.kind == FieldKind::mesh ? "triangles" : field.single_key;
}

bool answers_to(const Field& field, const std::string& key) {
    if (field.kind == FieldKind::mesh && key == "parts") return true;
    return key == field.key || (second_key(field) != nullptr && key == second_key(field));
}

/// With no owner, those of every kind.
std::vector<std::string> record_keys(const Record& record, const void* owner) {
    std::vector<std::string> keys;
    for (const Field& field : record.fields)
        for (const char* key : {field.key, second_key(field)})
            if (key != nullptr && (owner == nullptr || field.applies(owner)) &&
                std::ranges::find(keys, key) == keys.end())
                keys.emplace_back(key);
    return keys;
}

/// `shape "box"`: the choice that rules a field out.
std::string deciding_choice(const Record& record, const Field& ruled_out, const void* owner) {
    for (const Field& field : record.fields)
        if (field.kind == FieldKind::choice && field.offset == ruled_out.when_offset)
            return std::string(field.key) + " " +
                   in_quotes(field.choices[static_cast<std::size_t>(field.number(field.at(owner)))]);
    return "this kind";
}

std::string unknown_key_advice(const std::string& key, const Record& record, const void* owner) {
    for (const Field& field : record.fields)
        if (field.record != nullptr && field.holder == Holder::single && field.record->find(key) != nullptr)
            return " It belongs inside " + in_quotes(field.key) + ".";
    const std::vector<std::string> keys = record_keys(record, owner);
    const std::string near = did_you_mean(key, keys);
    return !near.empty() ? near : " Expected " + either_of(keys) + ".";
}

Field plain_triple(bool whole) {
    Field field;
    field.kind = FieldKind::vector;
    field.components = 3;
    field.whole = whole;
    return field;
}

} // namespace

std::string placed_message(std::string_view file, std::uint32_t line, const std::string& path,
                           const std::string& message) {
    return printable(file) + (line > 0 ? ":" + std::to_string(line) : "") + ": " +
           (path.empty() ? "" : path + ": ") + message;
}

void RecordReader::fail(const JsonValue& json, const KeyTrail& trail, const std::string& message) const {
    throw InputError(placed_message(file_, json.line, trail.text(), message));
}

void RecordReader::fail_type(const JsonValue& json, const KeyTrail& trail,
                             const std::string& expected) const {
    fail(json, trail, "expected " + expected + ", found " + found_words(json));
}

void RecordReader::check_heading(const JsonValue& root, const std::string& what, std::string_view format,
                                 int version) const {
    const KeyTrail top;
    if (root.type != JsonType::object) fail_type(root, top, "a " + what + ", which is an object, {...}");
    const JsonValue* stated = root.find("format");
    if (stated == nullptr)
        fail(root, top,
             R"(the key "format" is missing. A )" + what + R"( starts with "format": )" + in_quotes(format));
    if (stated->text != format) fail_type(*stated, top.member("format"), in_quotes(format));
    const JsonValue* number = root.find("version");
    const std::string current = std::to_string(version);
    if (number == nullptr) fail(root, top, R"(the key "version" is missing. Add "version": )" + current);
    if (number->type == JsonType::number && number->number > version)
        fail(*number, top.member("version"),
             "the " + what + " is version " + number_text(number->number) + ", which is newer than version " +
                 current + " that this program reads. Update Pushback");
    if (number->type != JsonType::number || number->number != version)
        fail_type(*number, top.member("version"), current);
}

void RecordReader::read(const JsonValue& json, const Record& record, void* owner, const KeyTrail& trail,
                        std::span<const std::string> given) const {
    if (json.type != JsonType::object) fail_type(json, trail, "an object, {...}");
    const Field* missing = nullptr;
    for (const Field& field : record.fields) {
        if (!field.applies(owner) || read_field(json, field, owner, trail) || !field.needed) continue;
        if (std::ranges::find(given, field.key) != given.end()) continue;
        if (missing == nullptr) missing = &field;
        if (field.kind == FieldKind::choice) {
            owner = nullptr; // Which keys apply is not known.
            break;
        }
    }
    // A misspelt key explains a missing one, so it is reported first.
    refuse_stray_keys(json, record, owner, trail);
    if (missing == nullptr) return;
    const Field* stand_in = record.stand_in(*missing);
    const std::string other = stand_in != nullptr ? ". Or give " + in_quotes(stand_in->key)
                              : missing->single_key != nullptr
                                  ? ", or " + in_quotes(missing->single_key) + " with one"
                                  : "";
    fail(json, trail,
         "the key " + in_quotes(missing->key) + " is missing. It takes " +
             (missing->holder == Holder::list ? "a list, each entry " : "") + expected_words(*missing) +
             other);
}

void RecordReader::refuse_stray_keys(const JsonValue& json, const Record& record, const void* owner,
                                     const KeyTrail& trail) const {
    for (const JsonValue& member : json.items) {
        const Field* known = nullptr;
        for (const Field& field : record.fields) {
            if (!answers_to(field, member.key)) continue;
            known = &field;
            if (owner == nullptr || field.applies(owner)) break;
        }
        if (known == nullptr)
            fail(member, trail,
                 "unknown key " + in_quotes(member.key) + "." +
                     unknown_key_advice(member.key, record, owner));
        if (const Field* stand_in = record.stand_in(*known);
            stand_in != nullptr && json.find(stand_in->key) != nullptr)
            fail(member, trail,
                 "give " + in_quotes(known->key) + " or " + in_quotes(stand_in->key) + ", not both");
        if (owner != nullptr && !known->applies(owner))
            fail(member, trail,
                 "the key " + in_quotes(member.key) + " does not go with " +
                     deciding_choice(record, *known, owner) + ". Expected " +
                     either_of(record_keys(record, owner)) + ".");
    }
}

bool RecordReader::read_field(const JsonValue& json, const Field& field, void* owner,
                              const KeyTrail& trail) const {
    if (field.kind == FieldKind::mesh) return read_mesh(json, field.at(owner), trail);
    const JsonValue* member = json.find(field.key);
    if (const JsonValue* single = field.single_key != nullptr ? json.find(field.single_key) : nullptr) {
        if (member != nullptr)
            fail(*member, trail,
                 "give " + in_quotes(field.single_key) + " or " + in_quotes(field.key) + ", not both");
        const double number = read_number(*single, field, trail.member(field.single_key));
        void* value = field.insert(owner);
        field.set_number(value, number, 0);
        field.set_number(value, number, 1);
        return true;
    }
    if (member == nullptr) return false;
    const KeyTrail inner = trail.member(field.key);
    if (field.holder == Holder::list)
        read_list(*member, field, owner, inner);
    else if (field.holder == Holder::optional && member->type == JsonType::null && field.size(field.base) > 0)
        field.erase(owner);
    else
        read_value(*member, field, field.insert(owner), inner);
    return true;
}

void RecordReader::read_list(const JsonValue& json, const Field& field, void* owner,
                             const KeyTrail& trail) const {
    if (json.type != JsonType::array)
        fail_type(json, trail, "a list, [...], each entry " + expected_words(field));
    if (const std::string complaint = length_complaint(field, json.items.size()); !complaint.empty())
        fail(json, trail, complaint);
    while (field.size(owner) > 0)
        field.erase(owner, field.size(owner) - 1);

    // Input keys may be written in any order. Those of one frame keep theirs, as do those with a time, which
    // are sorted once the rate is known.
    std::vector<std::size_t> order(json.items.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    if (std::string_view(field.key) == "input")
        std::ranges::sort(order, {}, [&](std::size_t i) {
            const JsonValue* frame = json.items[i].find("frame");
            return std::pair(frame != nullptr ? frame->number : 0, i);
        });
    for (const std::size_t i : order)
        read_value(json.items[i], field, field.insert(owner, field.size(owner)), trail.element(i));
}

void RecordReader::read_value(const JsonValue& json, const Field& field, void* value,
                              const KeyTrail& trail) const {
    const auto require = [&](JsonType type) {
        if (json.type != type) fail_type(json, trail, expected_words(field));
    };
    switch (field.kind) {
    case FieldKind::flag:
        require(JsonType::flag);
        field.set_number(value, json.number);
        break;
    case FieldKind::text:
    case FieldKind::choice:
        require(JsonType::text);
        if (field.closed || field.kind == FieldKind::choice)
            if (const std::string complaint = name_complaint(field, json.text); !complaint.empty())
                fail(json, trail, complaint);
        if (field.kind == FieldKind::text)
            field.set_text(value, json.text);
        else
            field.set_number(value, static_cast<double>(*field.choice_named(json.text)));
        break;
    case FieldKind::set:
        read_set(json, field, value, trail);
        break;
    case FieldKind::json:
        require(JsonType::object);
        field.set_text(value, json_text(json));
        break;
    case FieldKind::record:
        read(json, *field.record, value, trail);
        break;
    case FieldKind::vector:
    case FieldKind::range:
        read_numbers(json, field, value, trail);
        break;
    default:
        field.set_number(value, read_number(json, field, trail));
    }
}

void RecordReader::read_numbers(const JsonValue& json, const Field& field, void* value,
                                const KeyTrail& trail) const {
    if (json.type != JsonType::array || json.items.size() != static_cast<std::size_t>(field.components))
        fail_type(json, trail, expected_words(field));
    for (int i = 0; i < field.components; ++i)
        field.set_number(value, read_number(json.items[i], field, trail.element(i)), i);
    if (field.kind != FieldKind::range) return;
    if (const std::string complaint = numbers_complaint(field, value); !complaint.empty())
        fail(json, trail, complaint);
}

void RecordReader::read_set(const JsonValue& json, const Field& field, void* value,
                            const KeyTrail& trail) const {
    if (json.type != JsonType::array) fail_type(json, trail, expected_words(field));
    unsigned bits = 0;
    for (std::size_t i = 0; i < json.items.size(); ++i) {
        const JsonValue& name = json.items[i];
        if (name.type != JsonType::text)
            fail_type(name, trail.element(i), "one of " + either_of(choice_names(field)));
        if (const std::string complaint = name_complaint(field, name.text); !complaint.empty())
            fail(name, trail.element(i), complaint);
        bits |= 1U << *field.choice_named(name.text);
    }
    field.set_number(value, bits);
}

double RecordReader::read_number(const JsonValue& json, const Field& field, const KeyTrail& trail) const {
    if (json.type != JsonType::number) fail_type(json, trail, field.whole ? "a whole number" : "a number");
    if (const std::string complaint = number_complaint(field, json.number); !complaint.empty())
        fail(json, trail, complaint);
    return json.number;
}

bool RecordReader::read_mesh(const JsonValue& json, void* value, const KeyTrail& trail) const {
    const JsonValue* vertices = json.find("vertices");
    const JsonValue* triangles = json.find("triangles");
    if (const JsonValue* parts = json.find("parts"); parts != nullptr && vertices == nullptr)
        fail(*parts, trail,
             R"("parts" goes with "vertices" and "triangles". To use one part of a file, give "part")");
    if (vertices == nullptr || triangles == nullptr) return false;
    if (json.find("file") != nullptr)
        fail(json, trail, R"(give "file", or "vertices" and "triangles", not both)");
    const KeyTrail in_vertices = trail.member("vertices");
    const KeyTrail in_triangles = trail.member("triangles");
    if (vertices->type != JsonType::array) fail_type(*vertices, in_vertices, "a list of points");
    if (triangles->type != JsonType::array) fail_type(*triangles, in_triangles, "a list of triangles");

    TriangleMesh mesh;
    mesh.vertices.resize(vertices->items.size());
    const Field point = plain_triple(false);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
        read_numbers(vertices->items[i], point, &mesh.vertices[i], in_vertices.element(i));
    mesh.triangles.resize(triangles->items.size());
    Field corners = plain_triple(true);
    corners.at_least(0);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
        read_numbers(triangles->items[i], corners, &mesh.triangles[i], in_triangles.element(i));
    read_field(json, mesh_parts_record().fields[0], &mesh, trail);
    *static_cast<std::shared_ptr<const TriangleMesh>*>(value) =
        std::make_shared<const TriangleMesh>(std::move(mesh));
    return true;
}

} // namespace pushback
