#include "app/editor/preferences.hpp"

#include "app/text/language.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/json_writer.hpp"

namespace pushback {
namespace {

constexpr int preferences_version = 1;
constexpr std::size_t most_recent_files = 10;
constexpr std::size_t largest_preferences = 1 << 20;

void describe_preferences(Fields& f, Preferences& p) {
    f.add("light", p.light, "Light theme", "Dark text on a light ground");
    f.add("ui_scale", p.ui_scale, "UI scale", "0 follows the desktop").range(0, 4);
    f.add("language", p.language, "Language", "").one_of({"en", "ja"});
    f.add("window_width", p.window_width, "", "").range(320, 32768);
    f.add("window_height", p.window_height, "", "").range(200, 32768);
    f.add("window_maximised", p.window_maximised, "", "");
    f.add("list_width", p.list_width, "", "").range(0, 10000);
    f.add("inspector_width", p.inspector_width, "", "").range(0, 10000);
    f.add("bottom_height", p.bottom_height, "", "").range(0, 10000);
    f.add("main_view_share", p.main_view_share, "", "").range(0, 1);
    f.add("top_view_share", p.top_view_share, "", "").range(0, 1);
    f.add("timeline_share", p.timeline_share, "", "").range(0, 1);
    f.add("snap", p.snap, "", "");
    f.add("snap_to_objects", p.snap_to_objects, "", "");
    f.add("grid_step", p.grid_step, "", "").range(0.001, 100);
    f.add("angle_step", p.angle_step, "", "").range(0.1, 90);
    f.add("autosave_seconds", p.autosave_seconds, "", "").range(0.1, 3600);
    f.add("recent", p.recent, "", "").count(0, 100);
}

const Record& preferences_record() {
    static const Record record = describe<Preferences>("Settings", describe_preferences);
    return record;
}

/// Reads each key by itself, so that one bad value does not cost the rest. Returns the first fault.
std::string read_sound_keys(const std::filesystem::path& file, Preferences& preferences) {
    const JsonValue root = parse_json(read_text(file, largest_preferences), file.string());
    if (root.type != JsonType::object) return file.string() + ": expected an object in braces";
    const JsonValue* version = root.find("version");
    const bool newer = version != nullptr && version->number > preferences_version;
    std::string fault;
    for (const JsonValue& member : root.items) {
        if (member.key == "format" || member.key == "version") continue;
        if (newer && preferences_record().find(member.key) == nullptr) continue;
        JsonWriter one;
        one.begin_object().key(member.key).raw(json_text(member)).end_object();
        try {
            Preferences trial = preferences;
            parse_record(std::string(member.line - 1, '\n') + one.text(), file, preferences_record(), &trial);
            preferences = std::move(trial);
        } catch (const InputError& error) {
            if (fault.empty()) fault = error.what();
        }
    }
    return fault;
}

} // namespace

void Preferences::add_recent(const std::filesystem::path& file) {
    std::erase(recent, file.string());
    recent.insert(recent.begin(), file.string());
    if (recent.size() > most_recent_files) recent.resize(most_recent_files);
}

Preferences load_preferences(const std::filesystem::path& file, std::string& complaint) {
    Preferences preferences;
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) return preferences;
    std::string fault;
    try {
        fault = read_sound_keys(file, preferences);
    } catch (const InputError& error) {
        fault = error.what();
    }
    if (fault.empty()) return preferences;
    const std::string kept = file.string() + ".bad";
    std::filesystem::copy_file(file, kept, std::filesystem::copy_options::overwrite_existing, ignored);
    complaint = tr(Phrase{"Some settings were reset. {0}\nThe damaged file is kept as {1}", {fault, kept}});
    return preferences;
}

void save_preferences(const Preferences& preferences, const std::filesystem::path& file) {
    std::string text =
        "{\n  \"format\": \"pushback-settings\",\n  \"version\": " + std::to_string(preferences_version);
    const JsonValue root = parse_json(record_text(preferences_record(), &preferences), "settings");
    for (const JsonValue& member : root.items)
        text += ",\n  \"" + member.key + "\": " + json_text(member);
    make_folder(file.parent_path());
    write_file(file, text + "\n}\n");
}

} // namespace pushback
