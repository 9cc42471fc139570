// Fills described structs from JSON.
#pragma once

#include "core/scene/fields/field_words.hpp"
#include "core/text/json.hpp"

namespace pushback {

/// "scene.json:12: movers[0].radius: must be greater than 0, not -1". Line 0 is left out.
std::string placed_message(std::string_view file, std::uint32_t line, const std::string& path,
                           const std::string& message);

/// Throws InputError at the first thing wrong.
class RecordReader {
public:
    explicit RecordReader(std::string file) : file_(std::move(file)) {}

    /// Keys that are left out keep what `owner` holds. Those `given` elsewhere may be, though they are
    /// needed.
    void read(const JsonValue& json, const Record& record, void* owner, const KeyTrail& trail,
              std::span<const std::string> given = {}) const;
    /// `what` is the kind of file, such as "scene".
    void check_heading(const JsonValue& root, const std::string& what, std::string_view format,
                       int version) const;
    [[noreturn]] void fail(const JsonValue& json, const KeyTrail& trail, const std::string& message) const;
    [[noreturn]] void fail_type(const JsonValue& json, const KeyTrail& trail,
                                const std::string& expected) const;

    /// False if its key is not there.
    bool read_field(const JsonValue& json, const Field& field, void* owner, const KeyTrail& trail) const;

private:
    void read_list(const JsonValue& json, const Field& field, void* owner, const KeyTrail& trail) const;
    void read_value(const JsonValue& json, const Field& field, void* value, const KeyTrail& trail) const;
    void read_numbers(const JsonValue& json, const Field& field, void* value, const KeyTrail& trail) const;
    void read_set(const JsonValue& json, const Field& field, void* value, const KeyTrail& trail) const;
    double read_number(const JsonValue& json, const Field& field, const KeyTrail& trail) const;
    bool read_mesh(const JsonValue& json, void* value, const KeyTrail& trail) const;
    void refuse_stray_keys(const JsonValue& json, const Record& record, const void* owner,
                           const KeyTrail& trail) const;

    std::string file_;
};

} // namespace pushback
