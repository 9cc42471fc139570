#include "core/text/json_writer.hpp"

#include "core/text/strings.hpp"

#include <cmath>

namespace pushback {

void JsonWriter::separate() {
    if (comma_due_) {
        text_ += ',';
        if (spaced_) text_ += ' ';
    }
    comma_due_ = true;
}

JsonWriter& JsonWriter::begin_object() {
    raw("{").comma_due_ = false;
    return *this;
}

JsonWriter& JsonWriter::end_object() {
    text_ += '}';
    comma_due_ = true;
    return *this;
}

JsonWriter& JsonWriter::begin_array() {
    raw("[").comma_due_ = false;
    return *this;
}

JsonWriter& JsonWriter::end_array() {
    text_ += ']';
    comma_due_ = true;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    text_ += spaced_ ? ": " : ":";
    comma_due_ = false;
    return *this;
}

JsonWriter& JsonWriter::null() {
    return raw("null");
}

JsonWriter& JsonWriter::value(bool flag) {
    return raw(flag ? "true" : "false");
}

JsonWriter& JsonWriter::value(double number) {
    if (!std::isfinite(number)) return null();
    separate();
    append_number(text_, number);
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string mended;
    if (first_invalid_utf8(text) != std::string_view::npos) text = mended = valid_utf8(text);
    raw("\"");
    for (const char c : text) {
        if (c == '"' || c == '\\')
            text_ += {'\\', c};
        else if (c == '\n')
            text_ += "\\n";
        else if (c == '\t')
            text_ += "\\t";
        else if (static_cast<unsigned char>(c) < 0x20)
            text_ += {'\\', 'u', '0', '0', digits[c >> 4], digits[c & 15]};
        else
            text_ += c;
    }
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::value(const Vec3& vector) {
    return begin_array().value(vector.x).value(vector.y).value(vector.z).end_array();
}

JsonWriter& JsonWriter::name_or_null(std::string_view text) {
    return text.empty() ? null() : value(text);
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    text_ += json;
    return *this;
}

void JsonWriter::clear() {
    text_.clear();
    comma_due_ = false;
}

} // namespace pushback
