// JSON that remembers its lines, for messages.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pushback {

class JsonWriter;

enum class JsonType : std::uint8_t { null, flag, number, text, array, object };

struct JsonValue {
    JsonType type = JsonType::null;
    std::uint32_t line = 0;
    double number = 0; ///< 0 or 1 for a flag
    std::string text;
    std::string key;              ///< when it is a member of an object
    std::vector<JsonValue> items; ///< of an array or an object, in the file's order

    const JsonValue* find(std::string_view name) const;
};

inline constexpr std::size_t deepest_json = 64;
inline constexpr std::size_t most_json_values = 4000000;

/// Reads decoded text, with comments and trailing commas. `name` and `first_line` place it in messages.
/// Throws InputError, also for a key given twice.
JsonValue parse_json(std::string_view text, std::string_view name, std::uint32_t first_line = 1);
/// Sees each object in a list of the outermost object as soon as it is read. Returning true empties it,
/// so that a large file is never held whole.
using JsonItemHook = std::function<bool(const std::string& list, std::size_t index, const JsonValue& item)>;
JsonValue parse_json_items(std::string_view text, std::string_view name, const JsonItemHook& hook);

/// Whether JSON text, even if broken, has the member "format" with this value.
bool states_format(std::string_view text, std::string_view format);

void write_json(JsonWriter& json, const JsonValue& value);
/// On one line, with spaces.
std::string json_text(const JsonValue& value);

} // namespace pushback
