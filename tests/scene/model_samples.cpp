#include "tests/scene/model_samples.hpp"

#include "tests/support/paths.hpp"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace pushback::test {
namespace {

template <class T>
std::string raw_bytes_of(const T& value) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
    return {bytes.begin(), bytes.end()};
}

std::string glb_chunk(const char* type, std::string bytes) {
    bytes.resize((bytes.size() + 3) / 4 * 4, ' ');
    return raw_bytes_of(static_cast<std::uint32_t>(bytes.size())) + std::string(type, 4) + bytes;
}

/// A record of a binary FBX file. Each property is a type letter and its bytes.
struct FbxNode {
    std::string name;
    std::vector<std::string> properties;
    std::vector<FbxNode> children;
};

std::string fbx_text(const std::string& text) {
    return 'S' + raw_bytes_of(static_cast<std::uint32_t>(text.size())) + text;
}

template <class T, std::size_t Count>
std::string fbx_array(char type, const std::array<T, Count>& values) {
    return type + raw_bytes_of(std::array<std::uint32_t, 3>{Count, 0, sizeof values}) + raw_bytes_of(values);
}

void append_fbx_nodes(std::string& file, const std::vector<FbxNode>& nodes) {
    for (const FbxNode& node : nodes) {
        const std::size_t start = file.size();
        std::string properties;
        for (const std::string& property : node.properties)
            properties += property;
        file += raw_bytes_of(std::array{0U, static_cast<unsigned>(node.properties.size()),
                                        static_cast<unsigned>(properties.size())});
        file += static_cast<char>(node.name.size()) + node.name + properties;
        if (!node.children.empty()) append_fbx_nodes(file, node.children);
        file.replace(start, 4, raw_bytes_of(static_cast<std::uint32_t>(file.size())));
    }
    file.append(13, '\0');
}

} // namespace

std::string room_obj() {
    return "# room\no room\nv -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nv -5 3 -5\nv -5 3 5\nv 5 3 5\nv 5 3 -5\n"
           "f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n"
           "o block\nv -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 2 -1\nv -1 2 1\nv 1 2 1\nv 1 2 -1\n"
           "f -4 -3 -2 -1\nf 10 14 13 9\nf 11 15 14 10\nf 12 16 15 11\nf 9 13 16 12\n";
}

std::string square_buffer() {
    return raw_bytes_of(std::array<float, 12>{-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1}) +
           raw_bytes_of(std::array<std::uint16_t, 6>{0, 1, 2, 0, 2, 3});
}

std::string square_gltf(const std::string& buffer_file) {
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"translation": [0, 2, 0], "children": [1]}, {"name": "deck", "scale": [5, 5, 5], "mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 0, 1]},
              {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
"buffers": [{"byteLength": 60)" +
           (buffer_file.empty() ? "" : R"(, "uri": ")" + buffer_file + '"') + "}]}";
}

std::string square_glb() {
    const std::string chunks = glb_chunk("JSON", square_gltf("")) + glb_chunk("BIN", square_buffer());
    return "glTF" + raw_bytes_of(std::uint32_t{2}) +
           raw_bytes_of(static_cast<std::uint32_t>(chunks.size() + 12)) + chunks;
}

std::string quad_fbx() {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
    FBXHeaderVersion: 1003
    FBXVersion: 7400
}
GlobalSettings:  {
    Version: 1000
    Properties70:  {
        P: "UpAxis", "int", "Integer", "",2
        P: "UpAxisSign", "int", "Integer", "",1
        P: "UnitScaleFactor", "double", "Number", "",1
    }
}
Objects:  {
    Geometry: 1, "Geometry::quad", "Mesh" {
        Vertices: *12 {
            a: 0,0,0,400,0,0,400,600,0,0,600,0
        }
        PolygonVertexIndex: *4 {
            a: 0,1,2,-4
        }
    }
    Model: 2, "Model::quad", "Mesh" {
        Version: 232
        Properties70:  {
            P: "Lcl Translation", "Lcl Translation", "", "A",0,0,100
        }
    }
}
Connections:  {
    C: "OO",2,0
    C: "OO",1,2
}
)";
}

std::string quad_binary_fbx() {
    using std::string_literals::operator""s;
    const auto id = [](std::int64_t number) { return 'L' + raw_bytes_of(number); };
    const FbxNode vertices{
        "Vertices",
        {fbx_array('d', std::array<double, 12>{0, 100, 0, 400, 100, 0, 400, 100, -600, 0, 100, -600})}};
    const FbxNode polygon{"PolygonVertexIndex", {fbx_array('i', std::array{0, 1, 2, -4})}};
    const FbxNode geometry{
        "Geometry", {id(1), fbx_text("quad\0\1Geometry"s), fbx_text("Mesh")}, {vertices, polygon}};
    const FbxNode model{"Model",
                        {id(2), fbx_text("quad\0\1Model"s), fbx_text("Mesh")},
                        {{"Version", {'I' + raw_bytes_of(232)}}}};
    std::string file = "Kaydara FBX Binary  \0\x1A\0"s + raw_bytes_of(7400);
    append_fbx_nodes(file,
                     {{"FBXHeaderExtension", {}, {{"FBXVersion", {'I' + raw_bytes_of(7400)}}}},
                      {"Objects", {}, {geometry, model}},
                      {"Connections",
                       {},
                       {{"C", {fbx_text("OO"), id(2), id(0)}}, {"C", {fbx_text("OO"), id(1), id(2)}}}}});
    return file;
}

namespace {

std::string exported_room(const char* format) {
    const std::string obj = room_obj();
    Assimp::Importer importer;
    Assimp::Exporter exporter;
    const TempDir dir;
    const std::filesystem::path file = dir.path() / "room";
    exporter.Export(importer.ReadFileFromMemory(obj.data(), obj.size(), 0, "obj"), format, file.string());
    return file_bytes(file);
}

} // namespace

std::string room_fbx() {
    return exported_room("fbxa");
}

std::string room_old_glb() {
    return exported_room("glb");
}

std::string draco_rectangle() {
    const float corners[][3] = {{-3, 1, -1}, {-3, 1, 1}, {3, 1, 1}, {3, 1, -1}};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), corners[0], corners[1], corners[2]);
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(1), corners[0], corners[2], corners[3]);
    draco::EncoderBuffer bytes;
    if (!draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &bytes).ok())
        throw std::runtime_error("Draco could not encode");
    return {bytes.data(), bytes.size()};
}

} // namespace pushback::test
