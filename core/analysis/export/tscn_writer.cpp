#include "core/analysis/export/tscn_writer.hpp"

#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {

std::string tscn_string(std::string_view text) {
    return JsonWriter().value(text).text();
}

std::string tscn_list(std::string_view type, const std::vector<Vec3>& vectors) {
    std::string text = std::string(type) + '(';
    for (const Vec3& vector : vectors) {
        for (int axis = 0; axis < 3; ++axis) {
            if (text.back() != '(') text += ", ";
            append_number(text, vector[axis]);
        }
    }
    return text + ')';
}

std::string tscn_quaternion(std::string_view type, const Quat& rotation) {
    return fmt::format("{}({}, {}, {}, {})", type, rotation.x, rotation.y, rotation.z, rotation.w);
}

std::string TscnWriter::node(std::string_view name, std::string_view type, const std::string& parent,
                             std::string_view group) {
    std::string legal(name.empty() ? "_" : name);
    for (char& letter : legal)
        if (static_cast<unsigned char>(letter) < ' ' ||
            std::string_view(".:@/\"%\\").find(letter) != std::string_view::npos)
            letter = '_';
    std::string unique = legal;
    for (int number = 2; !paths_.insert(fmt::format("{}/{}", parent, unique)).second; ++number)
        unique = fmt::format("{}_{}", legal, number);
    nodes_ += fmt::format("\n[node name=\"{}\" type=\"{}\"", unique, type);
    if (!parent.empty()) nodes_ += fmt::format(" parent=\"{}\"", parent);
    if (!group.empty()) nodes_ += fmt::format(" groups=[\"{}\"]", group);
    nodes_ += "]\n";
    return unique;
}

void TscnWriter::set(std::string_view property, std::string_view value) {
    nodes_ += fmt::format("{} = {}\n", property, value);
}

void TscnWriter::set(std::string_view property, double value) {
    set(property, number_text(value));
}

void TscnWriter::set_script(const std::string& name) {
    scripts_.insert(name);
    set("script", fmt::format("ExtResource(\"{}\")", name));
}

std::string TscnWriter::resource(std::string_view type, std::string_view properties) {
    const std::string id = fmt::format("{}_{}", type, ++resource_count_);
    resources_ += fmt::format("\n[sub_resource type=\"{}\" id=\"{}\"]\n{}\n", type, id, properties);
    return fmt::format("SubResource(\"{}\")", id);
}

std::string TscnWriter::text() const {
    std::string head = "[gd_scene format=3]\n\n";
    for (const std::string& script : scripts_)
        head += fmt::format("[ext_resource type=\"Script\" path=\"res://{0}.gd\" id=\"{0}\"]\n", script);
    return head + resources_ + nodes_;
}

} // namespace pushback
