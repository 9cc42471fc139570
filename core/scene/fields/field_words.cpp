#include "core/scene/fields/field_words.hpp"

#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pushback {

std::string KeyTrail::text() const {
    if (parent == nullptr) return std::string(key);
    const std::string before = parent->text();
    if (key.empty()) return before + "[" + std::to_string(index) + "]";
    return before + (before.empty() ? "" : ".") + std::string(key);
}

std::vector<std::string> choice_names(const Field& field) {
    std::vector<std::string> names;
    for (const char* name : field.choices)
        if (name != nullptr) names.emplace_back(name);
    return names;
}

std::string expected_words(const Field& field) {
    const std::string numbers = field.whole ? "whole numbers" : "numbers";
    switch (field.kind) {
    case FieldKind::flag:
        return "true or false";
    case FieldKind::integer:
        return "a whole number";
    case FieldKind::number:
        return "a number";
    case FieldKind::text:
        return "text (a string in double quotes)";
    case FieldKind::choice:
        return "one of " + either_of(choice_names(field));
    case FieldKind::set:
        return "a list with any of " + either_of(choice_names(field));
    case FieldKind::vector:
        return "a list of " + std::to_string(field.components) + " " + numbers;
    case FieldKind::range:
        return "a list of 2 " + numbers + ", [low, high]";
    case FieldKind::mesh:
        return "a list of points";
    case FieldKind::json:
    case FieldKind::record:
        break;
    }
    return "an object, {...}";
}

std::string number_complaint(const Field& field, double number) {
    if (field.kind == FieldKind::choice)
        return field.allows(number) ? "" : "must be " + expected_words(field);
    constexpr double most_whole = std::numeric_limits<int>::max();
    const double low = field.whole ? std::max(field.low, -most_whole) : field.low;
    const double high = field.whole ? std::min(field.high, most_whole) : field.high;
    if (field.allows(number) && number >= low && number <= high) return {};
    const std::string found = ", not " + number_text(number);
    if (field.whole && number != std::floor(number)) return "must be a whole number" + found;
    if (number <= low && field.above_low) return "must be greater than " + number_text(low) + found;
    if (number < low && field.high >= largest_number) return "must be at least " + number_text(low) + found;
    if (field.above_low) return "must be at most " + number_text(high) + found;
    return "must be from " + number_text(low) + " to " + number_text(high) + found;
}

std::string numbers_complaint(const Field& field, const void* value) {
    for (int i = 0; i < field.components; ++i)
        if (std::string complaint = number_complaint(field, field.number(value, i)); !complaint.empty())
            return complaint;
    if (field.kind == FieldKind::range && field.number(value, 0) > field.number(value, 1))
        return "the lower end must come first: [" + number_text(field.number(value, 1)) + ", " +
               number_text(field.number(value, 0)) + "]";
    return {};
}

std::string name_complaint(const Field& field, std::string_view name) {
    if (field.choice_named(name)) return {};
    const std::vector<std::string> names = choice_names(field);
    return "must be one of " + either_of(names) + ", not " + in_quotes(name) + "." +
           did_you_mean(name, names);
}

std::string length_complaint(const Field& field, std::size_t length) {
    if (length < field.fewest)
        return "needs at least " + std::to_string(field.fewest) + " entries, and has " +
               std::to_string(length);
    if (length > field.most) return "is over the limit of " + std::to_string(field.most) + " entries";
    return {};
}

} // namespace pushback
