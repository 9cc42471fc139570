// What a field accepts, in words for messages.
#pragma once

#include "core/scene/fields/fields.hpp"

namespace pushback {

inline constexpr std::string_view scene_format = "pushback-scene";
inline constexpr int scene_version = 1;

/// A chain of keys and indices on the stack, put into words only when something is wrong.
struct KeyTrail {
    const KeyTrail* parent = nullptr;
    std::string_view key; ///< empty for an index
    std::size_t index = 0;

    KeyTrail member(std::string_view name) const { return {this, name, 0}; }
    KeyTrail element(std::size_t place) const { return {this, {}, place}; }
    /// "movers[0].solver.skin"
    std::string text() const;
};

std::vector<std::string> choice_names(const Field& field);
/// One value: "a list of 3 numbers".
std::string expected_words(const Field& field);

// Each of these is empty if the field accepts what it is given.
std::string number_complaint(const Field& field, double number);
/// The numbers of one value, and the order of a range's ends.
std::string numbers_complaint(const Field& field, const void* value);
std::string name_complaint(const Field& field, std::string_view name);
std::string length_complaint(const Field& field, std::size_t length);

} // namespace pushback
