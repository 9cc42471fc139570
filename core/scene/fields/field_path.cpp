#include "core/scene/fields/field_path.hpp"

#include "core/scene/fields/field_words.hpp"
#include "core/scene/fields/items.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

[[noreturn]] void fail_on_path(std::string_view path, const std::string& message) {
    throw InputError(in_quotes(path) + ": " + message);
}

/// Empty for a single number.
std::vector<std::string> component_names(const Field& field) {
    if (field.kind == FieldKind::range) return {"low", "high"};
    if (field.kind != FieldKind::vector) return {};
    std::vector<std::string> names;
    names.reserve(field.components);
    for (int i = 0; i < field.components; ++i)
        names.push_back(field.components <= 3 ? std::string(1, "xyz"[i]) : std::to_string(i));
    return names;
}

/// "input[0].jump" gives input, 0 and jump.
std::vector<std::string> path_parts(std::string_view path) {
    std::string dotted(path);
    std::ranges::replace(dotted, '[', '.');
    std::erase(dotted, ']');
    const std::vector<std::string_view> parts = split_text(dotted, '.');
    return {parts.begin(), parts.end()};
}

bool leads_to_value(const Field& field) {
    return field.numeric() || field.kind == FieldKind::flag || field.kind == FieldKind::choice ||
           field.record != nullptr;
}

[[noreturn]] void fail_on_key(const Record& record, const void* owner, std::span<const std::string> parts,
                              std::string_view path, bool any_kind) {
    std::vector<std::string> keys;
    for (const Field& field : record.fields)
        if (field.applies(owner) && (any_kind || leads_to_value(field))) keys.emplace_back(field.key);
    const std::string near = parts.empty() ? "" : did_you_mean(parts[0], keys);
    fail_on_path(path,
                 "there is no such value." + (near.empty() ? " Expected " + either_of(keys) + "." : near));
}

/// Takes the field's key off the parts, and for a list the index that follows it.
void* enter_field(const Field& field, void* owner, std::span<const std::string>& parts,
                  std::string_view path) {
    parts = parts.subspan(1);
    double index = 0;
    if (field.holder == Holder::list) {
        index = parts.empty() ? -1 : parse_number(parts[0]).value_or(-1);
        if (index < 0 || index >= static_cast<double>(field.size(owner)))
            fail_on_path(path, in_quotes(field.key) + " needs an index below " +
                                   std::to_string(field.size(owner)) + ", as in [0]");
        parts = parts.subspan(1);
    } else if (field.size(owner) == 0) {
        fail_on_path(path, in_quotes(field.key) + " is not set in the scene");
    }
    return field.at(owner, static_cast<std::size_t>(index));
}

FieldPlace find_place(const Record& record, void* owner, std::span<const std::string> parts,
                      std::string_view path) {
    const Field* field = parts.empty() ? nullptr : record.find(parts[0], owner);
    if (field == nullptr || field->kind == FieldKind::mesh) fail_on_key(record, owner, parts, path, true);
    if (parts.size() == 1 || field->record == nullptr) return {field, owner, parts.size() == 1};
    void* inner = enter_field(*field, owner, parts, path);
    return find_place(*field->record, inner, parts, path);
}

NumberRef follow_path(const Record& record, void* owner, std::span<const std::string> parts,
                      std::string_view path) {
    const Field* field = parts.empty() ? nullptr : record.find(parts[0], owner);
    if (field == nullptr || !leads_to_value(*field)) fail_on_key(record, owner, parts, path, false);
    void* value = enter_field(*field, owner, parts, path);
    if (field->record != nullptr) return follow_path(*field->record, value, parts, path);

    const std::vector<std::string> names = component_names(*field);
    if (names.empty() && parts.empty()) return {field, value, 0};
    for (std::size_t i = 0; i < names.size() && parts.size() == 1; ++i)
        if (parts[0] == names[i] || parts[0] == std::to_string(i)) return {field, value, static_cast<int>(i)};
    fail_on_path(path, in_quotes(field->key) +
                           (names.empty() ? " has no parts" : " must be followed by " + either_of(names)));
}

void collect_number_paths(const Record& record, const void* owner, const std::string& prefix,
                          std::vector<std::string>& paths) {
    for (const Field& field : record.fields) {
        if (!field.shown(owner) || field.remakes_mesh || (!field.numeric() && field.record == nullptr))
            continue;
        const std::vector<std::string> names = component_names(field);
        for (std::size_t i = 0; i < field.size(owner); ++i) {
            const std::string path = prefix + "." + field.key +
                                     (field.holder == Holder::list ? "[" + std::to_string(i) + "]" : "");
            if (field.record != nullptr)
                collect_number_paths(*field.record, field.at(owner, i), path, paths);
            else if (names.empty())
                paths.push_back(path);
            for (const std::string& name : names)
                paths.emplace_back(path).append(".").append(name);
        }
    }
}

/// Calls `follow` with the item or the scene that a path starts in.
template <class Follow>
auto from_start(Scene& scene, std::string_view path, const Follow& follow) {
    // An id may hold dots itself, so the longest that fits is taken.
    for (std::size_t end = path.size(); end != std::string_view::npos && end > 0;
         end = path.rfind('.', end - 1))
        if (const auto item = find_item(scene, path.substr(0, end)))
            return follow(item_record(*item), item_data(scene, *item),
                          end < path.size() ? path_parts(path.substr(end + 1)) : std::vector<std::string>(),
                          path);
    const std::vector<std::string> parts = path_parts(path);
    if (scene_record().find(parts[0]) != nullptr) return follow(scene_record(), &scene, parts, path);
    std::vector<std::string> starts{"settings"};
    for (const ItemRef& item : all_items(scene))
        starts.push_back(item_id(scene, item));
    fail_on_path(path, "a path starts with an id or \"settings\", and there is no " + in_quotes(parts[0]) +
                           "." + did_you_mean(parts[0], starts));
}

} // namespace

void refuse_remaking(const Field& field, std::string_view path) {
    if (field.remakes_mesh)
        fail_on_path(path, "this acts only when the mesh's file is read, so it cannot be varied here");
}

FieldPlace place_at(Scene& scene, std::string_view path) {
    return from_start(scene, path, find_place);
}

NumberRef value_at(Scene& scene, std::string_view path) {
    return from_start(scene, path, follow_path);
}

NumberRef value_in(const Record& record, void* owner, std::string_view path) {
    return follow_path(record, owner, path_parts(path), path);
}

NumberRef number_at(Scene& scene, std::string_view path) {
    const NumberRef found = value_at(scene, path);
    if (!found.field->numeric())
        fail_on_path(path, "this is not a number, but " + expected_words(*found.field));
    return found;
}

double get_number(const Scene& scene, std::string_view path) {
    return number_at(const_cast<Scene&>(scene), path).get();
}

void set_number(Scene& scene, std::string_view path, double number) {
    const NumberRef target = number_at(scene, path);
    if (const std::string complaint = number_complaint(*target.field, number); !complaint.empty())
        fail_on_path(path, complaint);
    target.set(number);
}

std::vector<std::string> number_paths(const Scene& scene, std::string_view id) {
    std::vector<std::string> paths;
    if (const auto item = find_item(scene, id)) {
        collect_number_paths(item_record(*item), item_data(scene, *item), std::string(id), paths);
    } else if (const Field* field = scene_record().find(id);
               field != nullptr && field->record != nullptr && field->holder == Holder::single) {
        collect_number_paths(*field->record, field->at(&scene), std::string(id), paths);
    }
    return paths;
}

} // namespace pushback
