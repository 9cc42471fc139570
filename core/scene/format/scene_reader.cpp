#include "core/scene/character/scripts.hpp"
#include "core/scene/character/timing.hpp"
#include "core/scene/format/profile_loading.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/scene/import/mesh_loader.hpp"
#include "core/scene/keys/feature_fields.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <exception>

#include <set>

namespace pushback {
namespace {

constexpr std::size_t most_problems_shown = 20;

JsonValue with_profile_from(const Scene& original, JsonValue mover) {
    std::erase_if(mover.items, [](const JsonValue& member) { return member.key == "profile"; });
    const JsonValue* id = mover.find("id");
    const auto same = std::ranges::find(original.movers, id != nullptr ? id->text : "", &Mover::id);
    if (same == original.movers.end() || same->profile.file.empty()) return mover;
    JsonValue& profile =
        mover.items.emplace_back(JsonValue{.type = JsonType::text, .text = same->profile.file});
    profile.key = "profile";
    return mover;
}

/// Reads the structure, with no checks between items. Each item's JSON is dropped once it is read.
Scene read_scene_structure(std::string_view text, const std::string& file,
                           const std::filesystem::path& folder, const Scene* original = nullptr) {
    ProfileLoader profiles(folder);
    const RecordReader reader(file);
    const Record& record = scene_record();
    const KeyTrail top;
    Scene scene = *static_cast<const Scene*>(record.defaults.get());
    const auto item_field = [&](const std::string& key) {
        const Field* field = record.find(key);
        return field != nullptr && field->record != nullptr && field->holder == Holder::list ? field
                                                                                             : nullptr;
    };

    // An item's fault waits: a newer version or broken JSON further on is the better explanation.
    std::exception_ptr fault;
    JsonValue root =
        parse_json_items(text, file, [&](const std::string& key, std::size_t index, const JsonValue& item) {
            const Field* field = item_field(key);
            if (field == nullptr) return false;
            const KeyTrail list = top.member(key);
            if (index >= field->most) reader.fail(item, list, length_complaint(*field, index + 1));
            try {
                if (fault) return true;
                void* value = field->insert(&scene, field->size(&scene));
                if (field->record != &mover_record())
                    reader.read(item, *field->record, value, list.element(index));
                else if (original == nullptr)
                    profiles.read_mover(reader, item, *static_cast<Mover*>(value), list.element(index));
                else
                    profiles.read_mover(reader, with_profile_from(*original, item),
                                        *static_cast<Mover*>(value), list.element(index));
            } catch (const InputError&) {
                fault = std::current_exception();
            }
            return true;
        });
    reader.check_heading(root, "scene", scene_format, scene_version);
    if (fault) std::rethrow_exception(fault);

    std::erase_if(root.items, [&](const JsonValue& member) {
        if (member.type != JsonType::array || item_field(member.key) == nullptr)
            return member.key == "format" || member.key == "version";
        for (std::size_t i = 0; i < member.items.size(); ++i)
            if (member.items[i].type != JsonType::object)
                reader.fail_type(member.items[i], top.member(member.key).element(i), "an object, {...}");
        return true;
    });
    reader.read(root, record, &scene, top);
    return scene;
}

/// The line of the deepest part of the path that the file has.
std::uint32_t line_of_path(const JsonValue& root, std::string_view path) {
    const JsonValue* value = &root;
    while (!path.empty()) {
        const std::size_t end = std::min(path.find_first_of(".[", 1), path.size());
        const JsonValue* next = nullptr;
        if (path[0] == '[') {
            const double index = parse_number(path.substr(1, end - 2)).value_or(-1);
            if (index >= 0 && index < static_cast<double>(value->items.size()))
                next = &value->items[static_cast<std::size_t>(index)];
        } else {
            next = value->find(path[0] == '.' ? path.substr(1, end - 1) : path.substr(0, end));
        }
        if (next == nullptr) break;
        value = next;
        path.remove_prefix(end);
    }
    return value->line;
}

/// Throws the errors, or else hands over the warnings. Lines are found by reading the text again.
void report_scene_problems(const Problems& problems, std::string_view text, const std::string& file,
                           std::vector<std::string>* warnings) {
    const bool failed = problems.first_error() != nullptr;
    if (problems.all().empty() || (!failed && warnings == nullptr)) return;
    std::vector<Problem> chosen;
    std::ranges::copy_if(problems.all(), std::back_inserter(chosen),
                         [&](const Problem& it) { return it.warning != failed; });
    const std::size_t left_out = chosen.size() - std::min(chosen.size(), most_problems_shown);
    chosen.resize(chosen.size() - left_out);

    std::set<std::string> items;
    for (const Problem& problem : chosen)
        items.insert(problem.path.substr(0, problem.path.find(']') + 1));
    const JsonValue root =
        parse_json_items(text, file, [&](const std::string& key, std::size_t index, const JsonValue&) {
            return !items.contains(item_path(key, index));
        });
    std::vector<std::string> lines;
    lines.reserve(chosen.size() + 1);
    for (const Problem& problem : chosen)
        lines.push_back(
            placed_message(file, line_of_path(root, problem.path), problem.path, problem.message));
    if (left_out > 0) lines.push_back(printable(file) + ": and " + std::to_string(left_out) + " more");
    if (!failed) {
        warnings->insert(warnings->end(), lines.begin(), lines.end());
        return;
    }
    std::string message;
    for (const std::string& line : lines)
        message += (message.empty() ? "" : "\n") + line;
    throw InputError(message);
}

Scene read_scene(std::string_view bytes, const std::filesystem::path& file, bool needs_files,
                 std::vector<std::string>* warnings) {
    const std::string text = decode_text(bytes);
    Scene scene = read_scene_structure(text, file.string(), file.parent_path());
    Problems of_files;
    load_scene_files(scene, file.parent_path(), of_files);
    if (!needs_files) of_files.forgive();
    report_scene_problems(of_files, text, file.string(), warnings);
    report_scene_problems(validate_scene(scene), text, file.string(), warnings);
    for (Mover& mover : scene.movers)
        sort_input(mover.input, scene.settings.rate);
    return scene;
}

void load_meshes(Scene& scene, const std::filesystem::path& folder, Problems& problems) {
    MeshLoader loader(folder);
    std::set<std::string> told; // once, though many objects name the file
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        Object& object = scene.objects[i];
        if (object.shape.kind != ShapeKind::mesh) continue;
        const char* key = "file";
        try {
            const std::string warning = loader.read_file(object);
            if (!warning.empty() && told.insert(object.source.file).second)
                problems.warn(item_path("objects", i, key), warning);
            key = "leave_out";
            // A fault in a mesh that is written out is reported later.
            Problems faults;
            if (object.source.file.empty() && !object.leave_out.empty())
                check_shape(object.shape, "", faults);
            if (faults.first_error() == nullptr) loader.leave_out_parts(object);
        } catch (const InputError& error) {
            if (told.insert(error.what()).second) problems.error(item_path("objects", i, key), error.what());
            if (!object.shape.mesh) object.shape = Shape::make_mesh({});
        }
    }
    share_equal_meshes(scene);
}

} // namespace

void load_scene_files(Scene& scene, const std::filesystem::path& folder, Problems& problems) {
    load_meshes(scene, folder, problems);
    ProfileLoader(folder).link(scene, problems);
    link_scripts(scene, folder, problems);
    load_2d_files(scene, folder, problems);
}

Scene parse_scene(std::string_view bytes, const std::filesystem::path& file,
                  std::vector<std::string>* warnings) {
    return read_scene(bytes, file, true, warnings);
}

Scene parse_scene_leniently(std::string_view bytes, const std::filesystem::path& file,
                            std::vector<std::string>* warnings) {
    return read_scene(bytes, file, false, warnings);
}

Scene parse_edited_copy(std::string_view bytes, const std::string& name, const Scene& original,
                        const std::filesystem::path& folder) {
    return read_scene_structure(decode_text(bytes), name, folder, &original);
}

Scene load_scene(const std::filesystem::path& file, std::vector<std::string>* warnings) {
    try {
        return parse_scene(read_bytes(file), file, warnings);
    } catch (const std::bad_alloc&) {
        throw InputError(printable(file.string()) + ": there is not enough memory to read it");
    }
}

std::vector<ItemRef> paste_items(Scene& scene, std::string_view text, const std::filesystem::path& folder) {
    const std::string name = "clipboard";
    const std::string decoded = decode_text(text);
    Scene pasted = read_scene_structure(decoded, name, folder);
    Problems of_files;
    load_scene_files(pasted, folder, of_files);
    report_scene_problems(of_files, decoded, name, nullptr);

    Scene merged = scene;
    std::vector<ItemRef> added = copy_items(merged, pasted, all_items(pasted));
    const Problems problems = validate_scene(merged);
    if (const Problem* error = problems.first_error())
        throw InputError(name + ": " + error->path + ": " + error->message);
    scene = std::move(merged);
    return added;
}

void parse_record(std::string_view bytes, const std::filesystem::path& file, const Record& record,
                  void* owner) {
    RecordReader(file.string()).read(parse_json(decode_text(bytes), file.string()), record, owner, {});
}

} // namespace pushback
