#include "core/scene/import/gltf/gltf_file.hpp"
#include "core/scene/import/model.hpp"
#include "core/text/strings.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace pushback {
namespace {

std::vector<double> draco_numbers(const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                                  std::size_t width) {
    std::vector<double> numbers;
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        std::array<float, 4> reals{};
        std::array<std::int32_t, 4> wholes{};
        const bool real = attribute.data_type() == draco::DT_FLOAT32;
        const draco::AttributeValueIndex at = attribute.mapped_index(point);
        if (real ? !attribute.ConvertValue(at, 4, reals.data())
                 : !attribute.ConvertValue(at, 4, wholes.data()))
            throw InputError("its Draco data is damaged");
        for (std::size_t i = 0; i < width; ++i)
            numbers.push_back(real ? widened_float(reals[i]) : wholes[i]);
    }
    return numbers;
}

} // namespace

std::string meshopt_decoded(std::string_view bytes, const JsonValue& how) {
    const std::size_t count = gltf_size(gltf_member(how, "count"));
    const std::size_t stride = gltf_size(gltf_member(how, "byteStride"));
    const std::string mode = gltf_text(how, "mode");
    const std::string filter = gltf_text(how, "filter");
    // The library asserts these.
    const bool vertices = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
    const bool indices =
        (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && (stride == 2 || stride == 4);
    if (!vertices && !indices) fail_in_gltf(how, how.key + " has a wrong mode, byteStride or count");

    std::string out(count * stride, '\0');
    const auto* in = reinterpret_cast<const unsigned char*>(bytes.data());
    const int status = vertices ? meshopt_decodeVertexBuffer(out.data(), count, stride, in, bytes.size())
                       : mode == "INDICES"
                           ? meshopt_decodeIndexSequence(out.data(), count, stride, in, bytes.size())
                           : meshopt_decodeIndexBuffer(out.data(), count, stride, in, bytes.size());
    if (status != 0)
        fail_in_gltf(how,
                     "the data of " + how.key +
                         " is damaged, or too new for this meshoptimizer. Export it without compression");
    if (vertices && filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(out.data(), count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(out.data(), count, stride);
    else if (vertices && filter == "OCTAHEDRAL" && stride <= 8)
        meshopt_decodeFilterOct(out.data(), count, stride);
    else if (!filter.empty() && filter != "NONE")
        fail_in_gltf(how, how.key + " cannot use the filter " + in_quotes(filter) + " here");
    return out;
}

GltfPrimitive draco_decoded(GltfFile& file, const JsonValue& primitive, const JsonValue& how) {
    const std::string_view bytes = file.view(gltf_member(how, "bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) fail_in_gltf(how, "its Draco data is damaged: " + decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();

    GltfPrimitive result{.indices = std::vector<double>()};
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face))
            result.indices->push_back(corner.value());
    for (const JsonValue& id : gltf_items(how, "attributes")) {
        const std::size_t width = gltf_attribute_width(id.key);
        if (width == 0) continue;
        const draco::PointAttribute* attribute =
            mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(gltf_size(id)));
        if (attribute == nullptr) fail_in_gltf(id, "its Draco data has no " + id.key);
        std::vector<double>& numbers = result.attributes[id.key] = draco_numbers(mesh, *attribute, width);
        normalize_gltf_numbers(
            file.item("accessors", gltf_member(gltf_member(primitive, "attributes"), id.key)), numbers);
    }
    return result;
}

} // namespace pushback
