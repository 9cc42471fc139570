#include "core/scene/import/import.hpp"

#include "core/scene/fields/items.hpp"
#include "core/scene/import/model.hpp"
#include "core/scene/import/mugen/mugen_import.hpp"
#include "core/scene/import/start_place.hpp"
#include "core/scene/parts/part_patterns.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace pushback {
namespace {

const std::vector<LevelReader>& level_readers() {
    static const std::vector<LevelReader> readers{
        {.extensions = model_extensions(), .read = read_model_level, .scale = 1, .of_models = true},
        {.extensions = {".map"}, .read = read_map_level, .scale = 1.0 / 32},
        {.extensions = {".tscn", ".scn"},
         .read = read_godot_level,
         .notice = "This runs Godot on a copy of the scene, with none of the game's scripts."},
    };
    return readers;
}

void check_import_options(const LevelReader& reader, const ImportOptions& options, const std::string& name) {
    if (options.scale && !reader.scale)
        throw InputError(name + ": this kind of file is always in metres, so it takes no scale");
    if (options.scale && *options.scale <= 0)
        throw InputError(name + ": the scale must be greater than 0, not " + number_text(*options.scale));
    if (!reader.of_models && (options.up != UpAxis::y || options.hulls || options.ignore_names))
        throw InputError(name + ": --up, --hulls and --ignore-names are for models. This kind of file says "
                                "which way is up and what collides");
    if (!reader.of_models && options.parts == PartObjects::one)
        throw InputError(name +
                         ": --parts one is for models. This kind of file gives an object for each shape");
}

/// Each object counts as a part, whose path is its group.
void leave_out_objects(SourceLevel& level, const std::vector<std::string>& patterns) {
    std::vector<MeshPart> parts;
    std::erase_if(level.objects, [&](const Object& object) {
        parts.push_back({object.id, 0, path_below(object.group, object.id.substr(object.id.rfind('/') + 1))});
        if (!is_left_out(patterns, parts.back())) return false;
        level.left_out.push_back({object.id, "chosen by a pattern"});
        return true;
    });
    std::ranges::move(unmatched_patterns(patterns, parts), std::back_inserter(level.warnings));
}

/// With unique ids, and a mover if the level has none.
Scene scene_of_level(SourceLevel& level, const std::string& name) {
    Scene found;
    if (level.movers.empty()) {
        add_item(found, "movers", "hero");
        stand_in_level(found.movers[0], level);
    } else {
        found.movers = std::move(level.movers);
    }
    found.objects = std::move(level.objects);
    // Movers come first, so that they keep their names.
    std::vector<ItemRef> items = all_items(found);
    std::ranges::rotate(items, std::ranges::find(items, "movers", &ItemRef::list));
    Scene scene;
    scene.name = name;
    scene.settings = level.settings;
    copy_items(scene, found, items);
    for (Object& object : scene.objects)
        object.imported = name + "/" + object.id;
    return scene;
}

} // namespace

std::vector<std::string> import_extensions() {
    std::vector<std::string> extensions;
    for (const LevelReader& reader : level_readers())
        extensions.insert(extensions.end(), reader.extensions.begin(), reader.extensions.end());
    extensions.emplace_back(".def");
    return extensions;
}

const LevelReader* level_reader(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    for (const LevelReader& reader : level_readers())
        if (std::ranges::count(reader.extensions, extension) > 0) return &reader;
    return nullptr;
}

Imported read_import(const std::filesystem::path& file, const std::filesystem::path& folder,
                     const ImportOptions& options, const ImportProgress& progress) {
    const std::string name = printable(file.string());
    Imported result;
    const LevelReader* reader = level_reader(file);
    if (reader == nullptr) {
        if (lower_case(file.extension().string()) != ".def")
            throw InputError(name + ": cannot import this kind of file. Expected " +
                             either_of(import_extensions()));
        result.scene = import_def_file(file, folder, &result.warnings);
        return result;
    }
    check_import_options(*reader, options, name);
    const auto report = [&](double share) {
        if (progress && !progress(share)) throw InputError(name + ": the import was cancelled");
    };
    SourceLevel level =
        reader->read({file, folder, options, options.scale.value_or(reader->scale.value_or(1)),
                      [&](double share) { report(0.9 * share); }});
    if (!reader->of_models) leave_out_objects(level, options.leave_out);
    if (level.objects.empty()) {
        std::string message = name + ": nothing in it is solid, so there is nothing to collide with";
        for (const OmittedKind& kind : by_reason(level.left_out))
            message += fmt::format("\nLeft out {} ({})", kind.count, printable(kind.reason));
        throw InputError(message);
    }
    report(0.9);
    result.scene = scene_of_level(level, valid_utf8(file.stem().string()));
    result.scene.imports = {{result.scene.name, file_name_from(folder, file), options}};
    result.left_out = std::move(level.left_out);
    for (const std::string& warning : level.warnings)
        result.warnings.push_back(fmt::format("{}: {}", name, warning));
    return result;
}

Scene import_scene(const std::filesystem::path& file, const std::filesystem::path& folder,
                   const ImportOptions& options) {
    return read_import(file, folder, options).scene;
}

std::vector<OmittedKind> by_reason(const std::vector<SourceLevel::Omission>& left_out) {
    std::map<std::pair<std::string, std::string>, std::size_t> counts;
    for (const auto& [name, reason] : left_out)
        ++counts[{reason, name}];
    std::map<std::string, OmittedKind> kinds;
    for (const auto& [name, reason] : left_out) {
        const std::size_t count = std::exchange(counts[{reason, name}], 0);
        if (count == 0) continue;
        OmittedKind& kind = kinds[reason];
        kind.reason = reason;
        kind.names +=
            (kind.count > 0 ? ", " : "") + printable(name) + (count > 1 ? fmt::format(" ({})", count) : "");
        kind.count += count;
    }
    std::vector<OmittedKind> listed;
    listed.reserve(kinds.size());
    for (auto& [reason, kind] : kinds)
        listed.push_back(std::move(kind));
    return listed;
}

} // namespace pushback
