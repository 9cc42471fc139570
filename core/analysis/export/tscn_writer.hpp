// Godot's text format for scenes.
#pragma once

#include "pushback/geometry.hpp"

#include <set>
#include <string>
#include <string_view>

namespace pushback {

std::string tscn_string(std::string_view text);
/// As in `Vector3(1, 2, 3)`, with all the vectors' numbers in a row.
std::string tscn_list(std::string_view type, const std::vector<Vec3>& vectors);
std::string tscn_quaternion(std::string_view type, const Quat& rotation);

class TscnWriter {
public:
    /// Begins a node. `parent` is empty for the root, and "." for its children. Returns the name that it got,
    /// which is legal and unlike its siblings'.
    std::string node(std::string_view name, std::string_view type, const std::string& parent,
                     std::string_view group = {});

    /// These set a property of the last node. A script's own come after the script.
    void set(std::string_view property, std::string_view value);
    void set(std::string_view property, double value);
    /// The file res://NAME.gd.
    void set_script(const std::string& name);

    /// Returns the value that stands for it. `properties` are lines.
    std::string resource(std::string_view type, std::string_view properties);

    std::string text() const;

private:
    std::set<std::string> scripts_;
    std::set<std::string> paths_;
    std::string resources_;
    int resource_count_ = 0;
    std::string nodes_;
};

} // namespace pushback
