#include "core/scene/format/assignment.hpp"

#include "core/scene/character/timing.hpp"
#include "core/scene/fields/field_path.hpp"
#include "core/scene/fields/items.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/format/record_reader.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace pushback {
namespace {

std::vector<std::string> paths_meant(const Scene& scene, const std::string& path) {
    const std::string first = path.substr(0, path.find('.'));
    if (find_item(scene, first) || (first != "*" && first != "solver" && first != "character")) return {path};
    if (scene.movers.empty()) throw InputError(in_quotes(path) + ": the scene has no movers");
    std::vector<std::string> paths;
    paths.reserve(scene.movers.size());
    for (const Mover& mover : scene.movers)
        paths.push_back(mover.id + (first == "*" ? path.substr(1) : "." + path));
    return paths;
}

JsonValue typed_value(const Field& field, const std::string& text) {
    const bool words =
        field.holder != Holder::list && (field.kind == FieldKind::text || field.kind == FieldKind::choice);
    if (words && !text.starts_with('"')) return {.type = JsonType::text, .text = text};
    if (const std::optional<double> number = parse_number(text))
        return {.type = JsonType::number, .number = *number};
    try {
        return parse_json(text, "", 0);
    } catch (const InputError&) {
        // The reader then says what the field takes.
        return {.type = JsonType::text, .text = text};
    }
}

/// True if the scene's files must be read again.
bool assign_value(Scene& scene, const std::string& path, const std::string& text,
                  const std::filesystem::path& folder) {
    const FieldPlace place = place_at(scene, path);
    if (!place.whole) {
        const std::optional<double> number = parse_number(text);
        if (!number) throw InputError(in_quotes(path) + ": expected a number, found " + in_quotes(text));
        set_number(scene, path, *number);
        return false;
    }
    const Field& field = *place.field;
    JsonValue value = typed_value(field, text);
    std::error_code missing;
    if (field.use == FieldUse::file && !std::filesystem::exists(folder / value.text, missing) &&
        std::filesystem::exists(value.text, missing))
        value.text = file_name_from(folder, value.text);
    value.key = field.key;
    const double rate = scene.settings.rate;
    const JsonValue object{.type = JsonType::object, .items = {std::move(value)}};
    RecordReader("--set " + path).read_field(object, field, place.owner, {});
    change_rate(scene, std::exchange(scene.settings.rate, rate));
    return field.use == FieldUse::file || field.remakes_mesh;
}

} // namespace

void assign_values(Scene& scene, std::span<const std::string> assignments,
                   const std::filesystem::path& folder) {
    if (assignments.empty()) return;
    Problems problems;
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos || equals == 0)
            throw InputError("--set " + in_quotes(assignment) +
                             ": expected PATH=VALUE, such as hero.solver.method=jolt");
        bool stale = false;
        for (const std::string& path : paths_meant(scene, std::string(trimmed(assignment.substr(0, equals)))))
            stale |= assign_value(scene, path, std::string(trimmed(assignment.substr(equals + 1))), folder);
        if (stale) load_scene_files(scene, folder, problems);
    }
    if (problems.first_error() == nullptr) problems = validate_scene(scene);
    if (const Problem* problem = problems.first_error())
        throw InputError("after --set, " + problem->path + ": " + problem->message);
}

} // namespace pushback
