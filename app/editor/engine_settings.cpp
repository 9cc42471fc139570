#include "app/editor/engine_settings.hpp"

#include "core/system/system.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/json_writer.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

namespace pushback {

std::filesystem::path engine_settings_file() {
    return config_folder() / "engines.json";
}

EnginePrograms load_engine_settings(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) return {};
    const JsonValue root = parse_json(read_text(file, std::size_t{1} << 20), file.string());
    if (root.type != JsonType::object) throw InputError(file.string() + ": expected an object in braces");
    // Read as this one, a later version's other keys would be lost at the next save.
    if (const JsonValue* version = root.find("version");
        version != nullptr && (version->type != JsonType::number || version->number != 1))
        throw InputError(fmt::format("{}:{}: version: only 1 is known here. It may be from a later Pushback",
                                     file.string(), version->line));
    const auto text = [&](const char* key) {
        const JsonValue* value = root.find(key);
        if (value != nullptr && value->type != JsonType::text)
            throw InputError(
                fmt::format("{}:{}: {}: expected text in quotes", file.string(), value->line, key));
        return value != nullptr ? value->text : "";
    };
    return {text("link"), text("godot")};
}

void save_engine_settings(const EnginePrograms& programs, const std::filesystem::path& file) {
    JsonWriter json(true);
    json.begin_object().member("format", "pushback-engines").member("version", 1);
    json.member("link", programs.link).member("godot", programs.godot).end_object();
    make_folder(file.parent_path());
    write_file(file, json.text() + "\n");
}

} // namespace pushback
