// Writes JSON straight into a string.
#pragma once

#include "pushback/geometry.hpp"

#include <string>
#include <string_view>

namespace pushback {

/// Commas are put in as needed: json.begin_object().member("id", id).key("at").value(point).end_object().
class JsonWriter {
public:
    /// `spaced` puts a space after each comma and colon.
    explicit JsonWriter(bool spaced = false) : spaced_(spaced) {}

    JsonWriter& begin_object();
    JsonWriter& end_object();
    JsonWriter& begin_array();
    JsonWriter& end_array();
    JsonWriter& key(std::string_view name);

    JsonWriter& null();
    JsonWriter& value(bool flag);
    JsonWriter& value(int number) { return value(static_cast<double>(number)); }
    JsonWriter& value(unsigned number) { return value(static_cast<double>(number)); }
    JsonWriter& value(std::size_t number) { return value(static_cast<double>(number)); }
    /// Reads back exactly. Null if it is not finite.
    JsonWriter& value(double number);
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }
    JsonWriter& value(const Vec3& vector);
    /// Null if empty.
    JsonWriter& name_or_null(std::string_view text);
    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

    template <class T>
    JsonWriter& member(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    const std::string& text() const { return text_; }
    void clear();

private:
    void separate();

    std::string text_;
    bool spaced_ = false;
    bool comma_due_ = false;
};

} // namespace pushback
