#include "core/text/json.hpp"

#include "core/text/json_advice.hpp"
#include "core/text/json_tokens.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace pushback {
namespace {

/// Tells how far the parser has read, which the parser itself does only for errors.
struct WatchedCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** last_read;

    reference operator*() const { return *(*last_read = at); }
    WatchedCursor& operator++() {
        ++at;
        return *this;
    }
    bool operator==(const WatchedCursor& other) const { return at == other.at; }
};

class JsonBuilder {
public:
    JsonBuilder(std::string_view text, std::string_view name, std::uint32_t line, const JsonItemHook* hook)
        : text_(text), name_(name), hook_(hook), counted_(text.data()), last_read_(text.data()), line_(line) {
    }

    JsonValue parse() {
        if (trimmed(text_).empty()) fail(line_, "there is nothing here; expected JSON");
        // The parser would take a zero byte for the end, and ignore the rest.
        if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos) {
            last_read_ = text_.data() + zero;
            fail(current_line(), "this is not JSON text: it holds a zero byte");
        }
        nlohmann::json::sax_parse(WatchedCursor{counted_, &last_read_},
                                  WatchedCursor{text_.data() + text_.size(), &last_read_}, this,
                                  nlohmann::json::input_format_t::json, true, true);
        return std::move(root_);
    }

    bool null() { return scalar(JsonType::null, 0); }
    bool boolean(bool flag) { return scalar(JsonType::flag, flag ? 1 : 0); }
    bool number_integer(std::int64_t number) { return scalar(JsonType::number, static_cast<double>(number)); }
    bool number_unsigned(std::uint64_t number) {
        return scalar(JsonType::number, static_cast<double>(number));
    }
    bool number_float(double number, const std::string& /*text*/) { return scalar(JsonType::number, number); }
    bool string(std::string& text) {
        next(JsonType::text).text = text;
        return true;
    }
    static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(JsonType::object); }
    bool start_array(std::size_t /*size*/) { return open(JsonType::array); }
    bool key(std::string& name) {
        append().key = name;
        return true;
    }
    bool end_array() { return close(); }
    bool end_object() {
        refuse_repeated_keys(*open_.back());
        return close();
    }
    bool parse_error(std::size_t /*offset*/, const std::string& token, const std::exception& error) {
        const auto at = static_cast<std::size_t>(last_read_ - text_.data());
        std::string near;
        for (const JsonValue* value : open_)
            if (value->type == JsonType::object && !value->items.empty())
                near = " after " + in_quotes(value->items.back().key);
        fail(current_line(),
             "broken JSON" + near + ": " + json_syntax_advice(text_, at, token, error.what()));
    }

private:
    [[noreturn]] void fail(std::uint32_t line, const std::string& message) const {
        throw InputError(printable(name_) + ":" + std::to_string(line) + ": " + message);
    }

    std::uint32_t current_line() {
        line_ += static_cast<std::uint32_t>(std::count(counted_, last_read_, '\n'));
        counted_ = last_read_;
        return line_;
    }

    JsonValue& append() {
        if (++held_ > most_json_values)
            fail(current_line(), "over the limit of " + std::to_string(most_json_values) +
                                     " values. Keep a large mesh in a file of its own");
        std::vector<JsonValue>& items = open_.back()->items;
        if (items.empty()) items.reserve(3); // Most lists are points.
        items.emplace_back().line = current_line();
        return items.back();
    }

    JsonValue& next(JsonType type) {
        if (open_.empty()) root_.line = current_line();
        JsonValue& value = open_.empty()                           ? root_
                           : open_.back()->type == JsonType::array ? append()
                                                                   : open_.back()->items.back();
        value.type = type;
        return value;
    }

    bool scalar(JsonType type, double number) {
        next(type).number = number;
        return true;
    }

    bool open(JsonType type) {
        if (open_.size() == deepest_json)
            fail(current_line(), "nesting is over the limit of " + std::to_string(deepest_json) + " levels");
        open_.push_back(&next(type));
        if (open_.size() == 3) held_before_item_ = held_;
        return true;
    }

    bool close() {
        JsonValue& value = *open_.back();
        open_.pop_back();
        const bool item =
            open_.size() == 2 && value.type == JsonType::object && open_[1]->type == JsonType::array;
        if (item && hook_ != nullptr && (*hook_)(open_[1]->key, open_[1]->items.size() - 1, value)) {
            value.items = std::vector<JsonValue>();
            held_ = held_before_item_;
        }
        return true;
    }

    void refuse_repeated_keys(const JsonValue& object) {
        sorted_.clear();
        for (const JsonValue& member : object.items)
            sorted_.push_back(&member);
        std::ranges::sort(sorted_, [](const JsonValue* a, const JsonValue* b) {
            return a->key != b->key ? a->key < b->key : a < b;
        });
        for (std::size_t i = 1; i < sorted_.size(); ++i)
            if (sorted_[i]->key == sorted_[i - 1]->key)
                fail(sorted_[i]->line, "duplicate key " + in_quotes(sorted_[i]->key) +
                                           ", first given on line " + std::to_string(sorted_[i - 1]->line) +
                                           ". Keep one of them");
    }

    std::string_view text_;
    std::string_view name_;
    const JsonItemHook* hook_;
    const char* counted_;
    const char* last_read_;
    std::uint32_t line_;
    std::size_t held_ = 0;
    std::size_t held_before_item_ = 0;
    JsonValue root_;
    std::vector<JsonValue*> open_;
    std::vector<const JsonValue*> sorted_;
};

} // namespace

const JsonValue* JsonValue::find(std::string_view name) const {
    if (type != JsonType::object) return nullptr;
    for (const JsonValue& item : items)
        if (item.key == name) return &item;
    return nullptr;
}

JsonValue parse_json(std::string_view text, std::string_view name, std::uint32_t first_line) {
    return JsonBuilder(without_trailing_commas(text), name, first_line, nullptr).parse();
}

JsonValue parse_json_items(std::string_view text, std::string_view name, const JsonItemHook& hook) {
    return JsonBuilder(without_trailing_commas(text), name, 1, &hook).parse();
}

void write_json(JsonWriter& json, const JsonValue& value) {
    switch (value.type) {
    case JsonType::null:
        json.null();
        break;
    case JsonType::flag:
        json.value(value.number != 0);
        break;
    case JsonType::number:
        json.value(value.number);
        break;
    case JsonType::text:
        json.value(value.text);
        break;
    case JsonType::array:
        json.begin_array();
        for (const JsonValue& item : value.items)
            write_json(json, item);
        json.end_array();
        break;
    case JsonType::object:
        json.begin_object();
        for (const JsonValue& item : value.items)
            write_json(json.key(item.key), item);
        json.end_object();
        break;
    }
}

std::string json_text(const JsonValue& value) {
    JsonWriter json(true);
    write_json(json, value);
    return json.text();
}

bool states_format(std::string_view text, std::string_view format) {
    constexpr std::string_view key = "\"format\"";
    for (std::size_t at = 0; (at = text.find(key, at)) != std::string_view::npos;) {
        at += key.size();
        const std::string_view rest = trimmed(text.substr(at));
        if (rest.starts_with(':') && trimmed(rest.substr(1)).starts_with(in_quotes(format))) return true;
    }
    return false;
}

} // namespace pushback
