#include "core/scene/format/scene_search.hpp"

#include "core/scene/character/profiles.hpp"
#include "core/scene/fields/field_words.hpp"
#include "core/scene/fields/items.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <set>

namespace pushback {
namespace {

bool is_json_file(const std::filesystem::path& file) {
    return lower_case(file.extension().string()) == ".json";
}

bool is_scene_key(std::string_view key) {
    return key == "format" || key == "version" || scene_record().find(key) != nullptr;
}

/// Sound JSON that does not state the format is a scene if it nearly does, or if it has a list of a scene's
/// and most of its keys are a scene's.
bool is_shaped_like_scene(const JsonValue& root) {
    if (root.type != JsonType::object) return false;
    const JsonValue* format = root.find("format");
    const std::string stated = format != nullptr ? lower_case(format->text) : "";
    if (stated.ends_with("scene") && !nearest_name(stated, {std::string(scene_format)}).empty()) return true;
    bool has_list = false;
    int lead = 0; // of known keys over others
    for (const JsonValue& member : root.items) {
        if (member.text == scene_format) return true;
        lead += is_scene_key(member.key) ? 1 : -1;
        const ItemList* list = find_item_list(member.key);
        if (list == nullptr || member.type != JsonType::array) continue;
        if (!member.items.empty() && member.items[0].type != JsonType::object) continue;
        has_list = true;
        if (member.items.empty()) continue;
        for (const JsonValue& inner : member.items[0].items)
            lead += list->record().find(inner.key) != nullptr ? 1 : -1;
    }
    return has_list && lead > 0;
}

/// Broken JSON is another tool's only if its first key is none of a scene's, and it does not name Pushback.
bool starts_like_scene(std::string_view text) {
    const std::vector<std::string_view> parts = split_text(text, '"');
    return parts.size() < 3 || is_scene_key(parts[1]) || text.find("pushback") != std::string_view::npos;
}

void find_scenes_under(const std::filesystem::path& folder, std::vector<std::filesystem::path>& files,
                       std::vector<std::string>& warnings) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        std::error_code ignored;
        if (name.starts_with('.') || name == "__snapshots__" || name == "__MACOSX") continue;
        if (!entry->is_directory(ignored)) {
            if (!is_json_file(name)) continue;
            if (may_be_scene(entry->path()))
                files.push_back(entry->path());
            else if (!name.starts_with("snapshot-results") && !is_profile_file(entry->path()))
                warnings.push_back(printable(entry->path().string()) + ": not a scene, so passed over");
        } else if (!entry->is_symlink(ignored)) {
            find_scenes_under(entry->path(), files, warnings);
        }
    }
    if (error) throw InputError(printable(folder.string()) + ": cannot read: " + error.message());
}

} // namespace

bool may_be_scene(const std::filesystem::path& file) {
    std::string text;
    try {
        text = read_text(file);
        if (states_format(text, scene_format)) return true;
        if (states_format(text, profile_format)) return false;
        return is_json_file(file) && is_shaped_like_scene(parse_json(text, "file"));
    } catch (const InputError&) {
        return is_json_file(file) && starts_like_scene(text);
    }
}

std::vector<std::filesystem::path> find_scenes(const std::vector<std::string>& paths,
                                               std::vector<std::string>& warnings) {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (const std::string& path : paths) {
        if (std::filesystem::is_directory(path, error))
            find_scenes_under(path, files, warnings);
        else
            files.emplace_back(path);
    }
    std::ranges::sort(files);
    std::set<std::filesystem::path> seen;
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return !seen.insert(std::filesystem::absolute(file, error).lexically_normal()).second;
    });
    return files;
}

} // namespace pushback
