#include "core/scene/export/output_guard.hpp"

#include "core/scene/fields/field_words.hpp"
#include "core/scene/fields/items.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

bool has_part(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The first element of XML or HTML, past its declarations and comments, starts with `name`.
bool opens_with_element(std::string_view text, std::string_view name) {
    while ((text = trimmed(text)).starts_with("<?") || text.starts_with("<!")) {
        const std::size_t end = text.find('>', text.starts_with("<!--") ? text.find("-->") : 0);
        if (end == std::string_view::npos) return false;
        text.remove_prefix(end + 1);
    }
    return text.starts_with('<') && lower_case(text.substr(1, name.size())) == name;
}

bool is_scene_schema(std::string_view text) {
    return has_part(text, "json-schema.org") && has_part(text, scene_format) &&
           !states_format(text, scene_format);
}

bool is_tune_table(std::string_view text) {
    const std::string_view header = text.substr(0, text.find('\n'));
    return has_part(header, "outcome") && has_part(header, "slack") && has_part(header, "suggested");
}

bool is_gltf_model(std::string_view text) {
    return text.starts_with("glTF") || (trimmed(text).starts_with('{') && has_part(text, R"("asset")") &&
                                        !states_format(text, scene_format));
}

bool is_obj_model(std::string_view text) {
    return (text.starts_with("v ") || has_part(text, "\nv ")) && has_part(text, "\nf ");
}

} // namespace

namespace output_kind {
const OutputKind gltf{"a glTF model", is_gltf_model};
const OutputKind obj{"an OBJ model", is_obj_model};
const OutputKind scene{"a scene", [](std::string_view text) { return states_format(text, scene_format); }};
const OutputKind schema{"the schema of scenes", is_scene_schema};
const OutputKind junit{"a JUnit report",
                       [](std::string_view text) { return opens_with_element(text, "testsuite"); }};
const OutputKind tune_table{"a table that tune wrote", is_tune_table};
const OutputKind marks{"a table of marks",
                       [](std::string_view text) { return text.starts_with("controller,passed,"); }};
const OutputKind png{"a PNG picture", [](std::string_view text) { return text.starts_with("\x89PNG"); }};
const OutputKind svg{"an SVG picture", [](std::string_view text) { return opens_with_element(text, "svg"); }};
const OutputKind gif{"a GIF picture", [](std::string_view text) { return text.starts_with("GIF8"); }};
const OutputKind html{"a web page", [](std::string_view text) { return opens_with_element(text, "html"); }};
} // namespace output_kind

void guard_output(std::string_view option, const std::filesystem::path& file, const OutputKind& kind,
                  const std::vector<std::filesystem::path>& inputs) {
    const auto refuse = [&](const std::string& reason) {
        const std::string lead = option.empty() ? "" : std::string(option) + " ";
        throw InputError(printable(fmt::format("{}{}: {}. Nothing was written; give {}another name", lead,
                                               file.string(), reason, lead)));
    };
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) refuse("this is a folder");
    if (!std::filesystem::is_regular_file(file, ignored)) return;
    for (const std::filesystem::path& input : inputs)
        if (std::filesystem::equivalent(input, file, ignored))
            refuse("this would replace the input " + input.string());
    const std::string text = read_text(file);
    if (trimmed(text).empty() || kind.matches(text)) return;
    refuse(output_kind::scene.matches(text)
               ? "this would replace a scene"
               : fmt::format("this would replace a file that is not {}", kind.name));
}

std::vector<std::filesystem::path> scene_inputs(const std::filesystem::path& file, Scene scene) {
    std::vector<std::filesystem::path> inputs{file};
    each_value(scene_record(), &scene, [&](const Field& field, void* value) {
        if (field.use == FieldUse::file && !field.text(value).empty())
            inputs.push_back(named_file(file.parent_path(), field.text(value)));
    });
    return inputs;
}

} // namespace pushback
