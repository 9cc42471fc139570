// The JSON of a glTF 2 file, and the numbers in its buffers. Everything here throws InputError.
//
// Assimp 5.2 misreads quantized numbers, and neither it nor tinygltf 2.7 opens a meshopt-compressed file.
#pragma once

#include "core/text/json.hpp"

#include <filesystem>
#include <map>
#include <optional>

namespace pushback {

[[noreturn]] void fail_in_gltf(const JsonValue& at, const std::string& what);
/// One that must be there.
const JsonValue& gltf_member(const JsonValue& owner, std::string_view key);
/// The items of a list or the members of an object; none if it is missing.
const std::vector<JsonValue>& gltf_items(const JsonValue& owner, std::string_view key);
/// Empty if it is missing.
std::string gltf_text(const JsonValue& owner, std::string_view key);
/// `otherwise` also gives the length of the list, unless it is empty.
std::vector<double> listed_numbers(const JsonValue& owner, std::string_view key,
                                   std::vector<double> otherwise);
/// A count, an offset or an index.
std::size_t gltf_size(const JsonValue& value);
std::size_t gltf_size(const JsonValue& owner, std::string_view key, std::size_t otherwise);
const JsonValue* gltf_extension(const JsonValue& owner, std::string_view name);

/// Turns the whole numbers of an accessor that is "normalized" into fractions.
void normalize_gltf_numbers(const JsonValue& accessor, std::vector<double>& numbers);

class GltfFile {
public:
    /// Reads only the JSON, of either a .gltf or a .glb file. `bytes` must outlive this.
    GltfFile(std::string_view bytes, const std::filesystem::path& file);

    const JsonValue& root() const { return root_; }
    /// The item that `index` names in one of the file's lists, such as "nodes".
    const JsonValue& item(std::string_view list, const JsonValue& index) const;
    bool needs(std::string_view extension) const;

    /// The bytes of a buffer view, decompressed.
    std::string_view view(const JsonValue& index);
    /// An accessor's elements, one after another. Each must have `width` numbers.
    std::vector<double> numbers(const JsonValue& index, std::size_t width);

private:
    std::string_view buffer(const JsonValue& index);
    /// What "buffer", "byteOffset" and "byteLength" mark out.
    std::string_view range(const JsonValue& owner);
    /// From the "bufferView" and "byteOffset" of `owner`.
    std::vector<double> stored_numbers(const JsonValue& owner, const JsonValue& type, std::size_t count,
                                       std::size_t width);

    std::filesystem::path folder_;
    JsonValue root_;
    std::optional<std::string_view> binary_chunk_;
    std::map<const JsonValue*, std::string> loaded_; ///< by buffer or compressed view
};

/// `how` is the view's EXT_meshopt_compression.
std::string meshopt_decoded(std::string_view bytes, const JsonValue& how);

/// A primitive's numbers: its positions, joints and weights, and the indices of its corners.
struct GltfPrimitive {
    std::map<std::string, std::vector<double>> attributes;
    std::optional<std::vector<double>> indices;
};
/// The numbers in one element of an attribute. Zero if it has no bearing on shape.
std::size_t gltf_attribute_width(std::string_view name);
/// Those parts that `how`, the primitive's KHR_draco_mesh_compression, holds.
GltfPrimitive draco_decoded(GltfFile& file, const JsonValue& primitive, const JsonValue& how);

} // namespace pushback
