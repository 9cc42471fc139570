#include "core/scene/import/gltf/gltf_file.hpp"

#include "core/scene/import/model.hpp"
#include "core/text/base64.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace pushback {
namespace {

/// It often holds animations and pictures too.
constexpr std::size_t largest_gltf_buffer = std::size_t{1} << 30;

struct GltfComponent {
    std::size_t code;
    std::size_t bytes;
    bool is_signed;
    double largest; ///< 0 for a float
};

const GltfComponent& gltf_component(const JsonValue& type) {
    static constexpr GltfComponent components[] = {{5120, 1, true, 127},         {5121, 1, false, 255},
                                                   {5122, 2, true, 32767},       {5123, 2, false, 65535},
                                                   {5125, 4, false, 4294967295}, {5126, 4, true, 0}};
    for (const GltfComponent& component : components)
        if (component.code == gltf_size(type)) return component;
    fail_in_gltf(type, fmt::format("{} is not a componentType", type.number));
}

std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;)
        value = value << 8 | static_cast<unsigned char>(bytes[i]);
    return value;
}

double component_value(std::string_view bytes, const GltfComponent& component) {
    const std::uint32_t bits = little_endian(bytes);
    if (component.largest == 0) return widened_float(std::bit_cast<float>(bits));
    return component.is_signed && bits > component.largest ? bits - 2 * (component.largest + 1) : bits;
}

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        text += escape ? static_cast<char>(byte) : uri[i];
        if (escape) i += 2;
    }
    return text;
}

std::string data_uri_bytes(const JsonValue& uri) {
    constexpr std::string_view mark = ";base64,";
    const std::size_t start = uri.text.find(mark);
    if (start == std::string::npos) fail_in_gltf(uri, "a buffer's data is not base64");
    std::optional<std::string> bytes =
        from_base64(percent_decoded(std::string_view(uri.text).substr(start + mark.size())));
    if (!bytes) fail_in_gltf(uri, "a buffer's data is not base64");
    return std::move(*bytes);
}

std::string buffer_file_bytes(const std::filesystem::path& folder, const std::string& uri) {
    std::error_code ignored;
    // Some exporters do not escape names, so "50%25.bin" may mean just that.
    std::filesystem::path file = named_file(folder, percent_decoded(uri));
    if (!std::filesystem::exists(file, ignored) && std::filesystem::exists(named_file(folder, uri), ignored))
        file = named_file(folder, uri);
    if (std::filesystem::is_other(file, ignored))
        throw InputError(file.string() + " is not an ordinary file");
    return read_bytes(file, largest_gltf_buffer);
}

} // namespace

void fail_in_gltf(const JsonValue& at, const std::string& what) {
    // Most files are one long line.
    throw InputError(at.line > 1 ? fmt::format("line {}: {}", at.line, what) : what);
}

const JsonValue& gltf_member(const JsonValue& owner, std::string_view key) {
    const JsonValue* member = owner.find(key);
    if (member == nullptr) fail_in_gltf(owner, "the key " + in_quotes(key) + " is missing");
    return *member;
}

const std::vector<JsonValue>& gltf_items(const JsonValue& owner, std::string_view key) {
    static const std::vector<JsonValue> none;
    const JsonValue* member = owner.find(key);
    if (member == nullptr || member->type == JsonType::null) return none;
    if (member->type != JsonType::array && member->type != JsonType::object)
        fail_in_gltf(*member, in_quotes(key) + " should be a list");
    return member->items;
}

std::string gltf_text(const JsonValue& owner, std::string_view key) {
    const JsonValue* member = owner.find(key);
    return member != nullptr ? member->text : "";
}

std::vector<double> listed_numbers(const JsonValue& owner, std::string_view key,
                                   std::vector<double> otherwise) {
    const JsonValue* list = owner.find(key);
    if (list == nullptr) return otherwise;
    std::vector<double> numbers;
    for (const JsonValue& item : gltf_items(owner, key)) {
        if (item.type != JsonType::number) fail_in_gltf(item, in_quotes(key) + " should hold only numbers");
        const auto narrow = static_cast<float>(std::clamp(item.number, -1e38, 1e38));
        numbers.push_back(narrow == item.number ? widened_float(narrow) : item.number);
    }
    if (!otherwise.empty() && numbers.size() != otherwise.size())
        fail_in_gltf(*list, in_quotes(key) + " should have " + std::to_string(otherwise.size()) + " numbers");
    return numbers;
}

std::size_t gltf_size(const JsonValue& value) {
    if (value.type != JsonType::number || value.number < 0 || value.number > 2e9 ||
        value.number != std::floor(value.number))
        fail_in_gltf(value,
                     fmt::format("{} should be a whole number from 0, not {}",
                                 value.key.empty() ? "an index" : in_quotes(value.key), json_text(value)));
    return static_cast<std::size_t>(value.number);
}

std::size_t gltf_size(const JsonValue& owner, std::string_view key, std::size_t otherwise) {
    const JsonValue* member = owner.find(key);
    return member != nullptr ? gltf_size(*member) : otherwise;
}

const JsonValue* gltf_extension(const JsonValue& owner, std::string_view name) {
    const JsonValue* extensions = owner.find("extensions");
    return extensions != nullptr ? extensions->find(name) : nullptr;
}

std::size_t gltf_attribute_width(std::string_view name) {
    if (name == "POSITION") return 3;
    return name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_") ? 4 : 0;
}

void normalize_gltf_numbers(const JsonValue& accessor, std::vector<double>& numbers) {
    const JsonValue* normalized = accessor.find("normalized");
    const double largest = gltf_component(gltf_member(accessor, "componentType")).largest;
    if (normalized == nullptr || normalized->number == 0 || largest == 0) return;
    for (double& number : numbers)
        number = std::max(number / largest, -1.0);
}

GltfFile::GltfFile(std::string_view bytes, const std::filesystem::path& file) : folder_(file.parent_path()) {
    const std::string name = printable(file.string());
    std::string mended;
    if (bytes.starts_with("glTF")) {
        // After a header of 12 bytes, each chunk has a length, a type and its bytes. The JSON is first.
        std::vector<std::string_view> chunks;
        for (std::size_t at = 12; chunks.empty() || (chunks.size() < 2 && at + 8 <= bytes.size());) {
            if (at + 8 > bytes.size() || little_endian(bytes.substr(at, 4)) > bytes.size() - at - 8)
                throw InputError(name + ": cannot read the model: the file is cut short");
            chunks.push_back(bytes.substr(at + 8, little_endian(bytes.substr(at, 4))));
            at += 8 + chunks.back().size();
            if (bytes[4] == 1) break; // Version 1 has no more chunks.
        }
        if (chunks.size() > 1) binary_chunk_ = chunks[1];
        bytes = mended = valid_utf8(chunks[0].substr(0, chunks[0].find('\0')));
    }
    root_ = parse_json_items(bytes, name, [](const std::string& list, std::size_t, const JsonValue&) {
        return list == "animations" || list == "images" || list == "materials";
    });
}

const JsonValue& GltfFile::item(std::string_view list, const JsonValue& index) const {
    const std::vector<JsonValue>& items = gltf_items(root_, list);
    if (gltf_size(index) >= items.size())
        fail_in_gltf(index,
                     fmt::format("there is no {}[{}]: the list has {}", list, index.number, items.size()));
    return items[gltf_size(index)];
}

bool GltfFile::needs(std::string_view extension) const {
    return std::ranges::count(gltf_items(root_, "extensionsRequired"), extension, &JsonValue::text) > 0;
}

std::string_view GltfFile::buffer(const JsonValue& index) {
    const JsonValue& entry = item("buffers", index);
    const JsonValue* uri = entry.find("uri");
    if (uri == nullptr) {
        if (!binary_chunk_ || gltf_size(index) != 0)
            fail_in_gltf(entry, "a buffer has no data and no \"uri\"");
        return *binary_chunk_;
    }
    if (!loaded_.contains(&entry))
        loaded_[&entry] =
            uri->text.starts_with("data:") ? data_uri_bytes(*uri) : buffer_file_bytes(folder_, uri->text);
    return loaded_[&entry];
}

std::string_view GltfFile::range(const JsonValue& owner) {
    const std::string_view bytes = buffer(gltf_member(owner, "buffer"));
    const std::size_t offset = gltf_size(owner, "byteOffset", 0);
    const std::size_t length = gltf_size(gltf_member(owner, "byteLength"));
    if (offset + length > bytes.size())
        fail_in_gltf(owner, fmt::format("a buffer is cut short: it has {} bytes, and {} are needed",
                                        bytes.size(), offset + length));
    return bytes.substr(offset, length);
}

std::string_view GltfFile::view(const JsonValue& index) {
    const JsonValue& entry = item("bufferViews", index);
    const JsonValue* how = gltf_extension(entry, "EXT_meshopt_compression");
    // Older decoders know only part of this one, so a plain copy is better where the file has one.
    if (how == nullptr && needs("KHR_meshopt_compression"))
        how = gltf_extension(entry, "KHR_meshopt_compression");
    if (how == nullptr) return range(entry);
    if (!loaded_.contains(&entry)) loaded_[&entry] = meshopt_decoded(range(*how), *how);
    return loaded_[&entry];
}

std::vector<double> GltfFile::stored_numbers(const JsonValue& owner, const JsonValue& type, std::size_t count,
                                             std::size_t width) {
    const GltfComponent& component = gltf_component(type);
    const JsonValue& index = gltf_member(owner, "bufferView");
    const std::string_view bytes = view(index);
    const std::size_t element = width * component.bytes;
    const std::size_t stride = std::max(gltf_size(item("bufferViews", index), "byteStride", 0), element);
    const std::size_t offset = gltf_size(owner, "byteOffset", 0);
    if (count > 0 && offset + std::uint64_t{count - 1} * stride + element > bytes.size())
        fail_in_gltf(owner, fmt::format("an accessor runs past the end of bufferViews[{}]", index.number));
    std::vector<double> values(count * width);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = component_value(
            bytes.substr(offset + i / width * stride + i % width * component.bytes, component.bytes),
            component);
    return values;
}

std::vector<double> GltfFile::numbers(const JsonValue& index, std::size_t width) {
    const JsonValue& accessor = item("accessors", index);
    const std::string shape = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    if (gltf_text(accessor, "type") != shape)
        fail_in_gltf(accessor, fmt::format("accessors[{}] should have the type {}", index.number, shape));
    const JsonValue& type = gltf_member(accessor, "componentType");
    const std::size_t count = gltf_size(gltf_member(accessor, "count"));
    if (count > 3 * most_model_triangles) fail_in_gltf(accessor, over_triangle_limit());
    std::vector<double> values = accessor.find("bufferView") != nullptr
                                     ? stored_numbers(accessor, type, count, width)
                                     : std::vector<double>(count * width);
    if (const JsonValue* sparse = accessor.find("sparse")) {
        const std::size_t changed = gltf_size(gltf_member(*sparse, "count"));
        const JsonValue& indices = gltf_member(*sparse, "indices");
        const std::vector<double> places =
            stored_numbers(indices, gltf_member(indices, "componentType"), changed, 1);
        const std::vector<double> changes =
            stored_numbers(gltf_member(*sparse, "values"), type, changed, width);
        for (std::size_t i = 0; i < changed; ++i)
            std::copy_n(&changes[i * width], width,
                        &values[checked_index(places[i], count, "a sparse accessor's") * width]);
    }
    normalize_gltf_numbers(accessor, values);
    return values;
}

} // namespace pushback
