#pragma once

#include "core/scene/import/model.hpp"
#include "tests/scene/whole_model.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <nlohmann/json.hpp>

namespace pushback::test {

/// A glTF file that starts as one node with a 2 m square about the origin.
struct GltfSample : TempDir {
    nlohmann::json json = nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}]})");
    std::string buffer;

    GltfSample() {
        accessor<float>("VEC3", 5126, {-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1});
        accessor<std::uint8_t>("SCALAR", 5121, {0, 1, 2, 0, 2, 3});
    }

    std::size_t view(std::string_view bytes) {
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        return json["bufferViews"].size() - 1;
    }
    template <class T>
    std::size_t accessor(const std::string& type, int component, const std::vector<T>& numbers) {
        const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type[3] - '0';
        const std::size_t at =
            view({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)});
        json["accessors"].push_back({{"bufferView", at},
                                     {"type", type},
                                     {"componentType", component},
                                     {"count", numbers.size() / width}});
        return json["accessors"].size() - 1;
    }
    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }
    void set(const char* place, const char* value) {
        json[nlohmann::json::json_pointer(place)] = nlohmann::json::parse(value);
    }
    void use_draco(std::string_view bytes) {
        set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
        primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", view(bytes)},
                                                                   {"attributes", {{"POSITION", 0}}}};
    }

    std::filesystem::path save(const std::string& file = "a.bin", const std::string& uri = "a.bin") {
        write(file, buffer);
        json["buffers"] = {{{"uri", uri}, {"byteLength", buffer.size()}}};
        return write("a.gltf", json.dump());
    }
    Model read(const std::string& file = "a.bin", const std::string& uri = "a.bin") {
        return read_model(save(file, uri));
    }
    std::string error() {
        return input_error_of([&] { read(); });
    }
};

} // namespace pushback::test
