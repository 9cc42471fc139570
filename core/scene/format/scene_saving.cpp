// A scene's text as it is saved: checked, and with the comments that its file had.
#include "core/scene/fields/field_words.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/format/record_writer.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

namespace pushback {
namespace {

/// Some defaults stand for "not given", and the reader would refuse them.
bool default_can_be_written(const Field& field, const void* owner) {
    if (field.holder == Holder::list) return length_complaint(field, field.size(owner)).empty();
    if (field.size(owner) == 0 || field.single_key != nullptr) return false;
    if (field.kind == FieldKind::json || field.kind == FieldKind::mesh) return false;
    if (field.kind == FieldKind::text) return !field.text(field.at(owner)).empty();
    return field.record != nullptr || numbers_complaint(field, field.at(owner)).empty();
}

/// The JSON of a value that the writer left out for being the default. Empty if there is none.
std::string default_json(const Record& record, const void* owner, std::span<const std::string> path) {
    const Field* field = record.find(path[0], owner);
    if (field == nullptr) return {};
    if (path.size() == 1) {
        JsonWriter json(true);
        if (default_can_be_written(*field, owner)) write_field_json(json, *field, owner, owner);
        return json.text();
    }
    if (field->record == nullptr) return {};
    const bool listed = field->holder == Holder::list;
    return default_json(*field->record, field->at(owner, listed ? std::stoul(path[1]) : 0),
                        path.subspan(listed ? 2 : 1));
}

} // namespace

CommentedText commented_scene_text(const Scene& scene, std::string_view old) {
    return carry_comments(old, scene_text(scene), [&](const std::vector<std::string>& path) {
        return default_json(scene_record(), &scene, path);
    });
}

void check_before_saving(const Scene& scene, const std::filesystem::path& file) {
    const Problems problems = validate_scene(scene);
    if (const Problem* error = problems.first_error())
        throw InputError(printable(file.string()) + ": not saved: " + error->path + ": " + error->message);
}

void save_scene(const Scene& scene, const std::filesystem::path& file) {
    check_before_saving(scene, file);
    write_file(file, commented_scene_text(scene, stored_text(file).value_or("")).with_strays_at_end());
}

} // namespace pushback
