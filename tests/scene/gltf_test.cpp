#include "tests/scene/gltf_sample.hpp"
#include "tests/scene/model_samples.hpp"
#include "tests/scene/whole_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback {
namespace {

using test::GltfSample;

/// The piece is a whole level rectangle that faces up.
void check_rectangle(const Model& model, std::size_t piece, const Vec3& min, const Vec3& max,
                     double within = 1e-9) {
    Aabb box{Vec3(1e30), Vec3(-1e30)};
    double area = 0;
    REQUIRE(piece < model.pieces.size());
    for (const auto& [a, b, c] : model.triangles_of(piece)) {
        const std::vector<Vec3>& at = model.mesh.vertices;
        area += glm::cross(at[b] - at[a], at[c] - at[a]).y / 2;
        for (const Vec3& corner : {at[a], at[b], at[c]})
            box = {glm::min(box.min, corner), glm::max(box.max, corner)};
    }
    CHECK(glm::distance(box.min, min) < within);
    CHECK(glm::distance(box.max, max) < within);
    CHECK(area == Approx((max.x - min.x) * (max.z - min.z)).epsilon(within));
}

Model stored_model(const std::string& name) {
    return test::read_model(test::source_path("tests/scene/models/" + name));
}

} // namespace

TEST_CASE("Quantized, escaped, marked and Shift-JIS models give the same square", "[import][gltf]") {
    const Model model =
        stored_model(GENERATE("quantized.gltf", "escaped.gltf", "collision-names.gltf", "shift-jis.obj"));
    CHECK(model.pieces.size() == 1);
    check_rectangle(model, 0, {-5, 1.5, -5}, {5, 1.5, 5});
}

TEST_CASE("Normalized positions are fractions of their type's range", "[import][gltf]") {
    GltfSample sample;
    const auto read = [&](std::size_t accessor) {
        sample.json["accessors"][accessor]["normalized"] = true;
        sample.primitive()["attributes"]["POSITION"] = accessor;
        return sample.read();
    };
    check_rectangle(read(sample.accessor<std::int8_t>(
                        "VEC3", 5120, {-128, 0, -127, -127, 0, 127, 127, 0, 127, 127, 0, -128})),
                    0, {-1, 0, -1}, {1, 0, 1});
    check_rectangle(read(sample.accessor<std::uint16_t>(
                        "VEC3", 5123, {0, 13107, 0, 0, 13107, 65535, 65535, 13107, 65535, 65535, 13107, 0})),
                    0, {0, 0.2, 0}, {1, 0.2, 1});
}

TEST_CASE("Every instance of a mesh is placed", "[import][gltf]") {
    const Model stored = stored_model("instanced.gltf");
    check_rectangle(stored, 0, {-2, 0, -2}, {2, 0, 2});
    check_rectangle(stored, 1, {8, 1.5, -2}, {12, 1.5, 2});

    GltfSample sample;
    sample.set(
        "/nodes",
        R"([{"mesh": 0, "translation": [0, 1, 0], "children": [1]}, {"mesh": 0, "scale": [-3, 1, 1]}])");
    sample.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"ROTATION", sample.accessor<float>("VEC4", 5126, {0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F})},
        {"SCALE", sample.accessor<float>("VEC3", 5126, {2, 1, 1, 5, 1, 1})}};
    const Model model = sample.read();
    CHECK(model.pieces.size() == 3);
    check_rectangle(model, 0, {-2, 1, -1}, {2, 1, 1});
    check_rectangle(model, 1, {-1, 1, -5}, {1, 1, 5});
    check_rectangle(model, 2, {-3, 1, -1}, {3, 1, 1});
}

TEST_CASE("gltfpack's compressed instances are read", "[import][gltf]") {
    // Made by gltfpack 0.18 with -cc -mi, from three 4 by 2 m rectangles of which two are turned.
    const Model model = stored_model("packed.glb");
    check_rectangle(model, 0, {-2, 0, -1}, {2, 0, 1}, 0.01);
    check_rectangle(model, 1, {9, 1, -2}, {11, 1, 2}, 0.01);
    check_rectangle(model, 2, {19, 2, -2}, {21, 2, 2}, 0.01);
}

TEST_CASE("A mesh compressed with Draco is read", "[import][gltf]") {
    GltfSample sample;
    sample.use_draco(test::draco_rectangle());
    check_rectangle(sample.read(), 0, {-3, 1, -1}, {3, 1, 1});
    sample.set("/bufferViews/2/byteLength", "20");
    CHECK(test::mentions(sample.error(), "Draco data is damaged"));
}

TEST_CASE("A buffer is found whether or not its name is escaped", "[import][gltf]") {
    for (const auto& [file, uri] : {std::pair{"床 1.bin", "%E5%BA%8a%201.bin"},
                                    {"100%.bin", "100%.bin"},
                                    {"a%20b.bin", "a%20b.bin"},
                                    {"a%20b.bin", "a%2520b.bin"},
                                    {"a+b.bin", "A+B.BIN"}})
        check_rectangle(GltfSample().read(file, uri), 0, {-1, 0, -1}, {1, 0, 1});
}

TEST_CASE("Strips and fans are triangles, and lines are not", "[import][gltf]") {
    GltfSample sample;
    sample.primitive().erase("indices");
    sample.primitive()["mode"] = 6;
    check_rectangle(sample.read(), 0, {-1, 0, -1}, {1, 0, 1});
    sample.primitive()["indices"] = sample.accessor<std::uint32_t>("SCALAR", 5125, {0, 1, 3, 2});
    sample.primitive()["mode"] = 5;
    check_rectangle(sample.read(), 0, {-1, 0, -1}, {1, 0, 1});
    sample.primitive()["mode"] = 1;
    CHECK(test::mentions(sample.error(), "no faces"));
}

TEST_CASE("Morph targets count by the node's weights, or else the mesh's", "[import][gltf]") {
    GltfSample sample;
    const std::size_t rise = sample.accessor<float>("VEC3", 5126, {0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0});
    sample.accessor<std::uint8_t>("SCALAR", 5121, {2, 3});
    sample.accessor<float>("VEC3", 5126, {4, 0, 0, 4, 0, 0});
    sample.set("/accessors/5", R"({"type": "VEC3", "componentType": 5126, "count": 4, "sparse": {"count": 2,
        "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4}}})");
    sample.primitive()["targets"] = {{{"POSITION", rise}}, {{"POSITION", 5}}};
    check_rectangle(sample.read(), 0, {-1, 0, -1}, {1, 0, 1});
    sample.set("/meshes/0/weights", "[0.75, 0.5]");
    check_rectangle(sample.read(), 0, {-1, 1.5, -1}, {3, 1.5, 1});
    sample.set("/nodes/0/weights", "[0, 1]");
    check_rectangle(sample.read(), 0, {-1, 0, -1}, {5, 0, 1});
}

TEST_CASE("A skinned mesh follows its joints, and not its node", "[import][gltf]") {
    GltfSample sample;
    sample.set("/scenes/0/nodes", "[0, 1]");
    sample.set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
        {"translation": [0, 2, 0], "children": [2]}, {"translation": [0, 4, 0]}])");
    sample.set("/skins", R"([{"joints": [1, 2]}])");
    nlohmann::json& attributes = sample.primitive()["attributes"];
    attributes["JOINTS_0"] =
        sample.accessor<std::uint8_t>("VEC4", 5121, {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    attributes["WEIGHTS_0"] = sample.accessor<float>(
        "VEC4", 5126, {.75, .25, 0, 0, .75, .25, 0, 0, .75, .25, 0, 0, .75, .25, 0, 0});
    check_rectangle(sample.read(), 0, {-1, 3, -1}, {1, 3, 1});
    sample.json["skins"][0]["inverseBindMatrices"] =
        sample.accessor<float>("MAT4", 5126, {2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1,
                                              2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -6, 0, 1});
    check_rectangle(sample.read(), 0, {-2, 0, -1}, {2, 0, 1});
}

TEST_CASE("An extension is refused only if it is required and may change the shape", "[import][gltf]") {
    GltfSample sample;
    sample.set("/extensionsUsed", R"(["ACME_displacement"])");
    sample.set("/extensionsRequired",
               R"(["KHR_texture_basisu", "KHR_materials_unlit", "KHR_lights_punctual"])");
    CHECK(sample.read().mesh.triangles.size() == 2);
    sample.json["extensionsRequired"].push_back("ACME_displacement");
    CHECK(test::mentions(sample.error(),
                         R"(a.gltf: cannot read the model: it needs the extension "ACME_displacement")"));
}

TEST_CASE("Marks reach through glTF's nodes as they do in Godot", "[import][gltf]") {
    GltfSample sample;
    sample.set("/scenes/0/nodes", "[0, 2, 4, 6]");
    sample.json["meshes"].push_back(sample.json["meshes"][0]);
    sample.set("/meshes/1/name", R"("step-col")");
    sample.set("/nodes", R"([{"name": "old-noimp", "children": [1]}, {"name": "wall-col", "mesh": 0},
        {"name": "floor-col", "children": [3]}, {"mesh": 0},
        {"name": "table-col", "children": [5]}, {"name": "cup", "mesh": 0}, {"name": "Cube", "mesh": 1}])");
    const Model model = sample.read();
    REQUIRE(model.pieces.size() == 2);
    CHECK((model.pieces[0].name == "floor-col" && model.pieces[1].name == "step-col"));
}

TEST_CASE("A fault in a glTF file is named", "[import][gltf]") {
    const std::array<const char*, 3> faults[] = {
        {"/nodes/0/mesh", "1", "there is no meshes[1]"},
        {"/nodes/0/mesh", "-1", R"("mesh" should be a whole number)"},
        {"/nodes/0/children", "[0]", "its own ancestor"},
        {"/nodes/0/scale", "[1, 2]", R"("scale" should have 3 numbers)"},
        {"/accessors/0/count", "5", "past the end of bufferViews[0]"},
        {"/accessors/0/count", "3", "index is past the end"},
        {"/accessors/0/count", "2000000000", "over the limit"},
        {"/accessors/0/type", R"("VEC2")", "should have the type VEC3"},
        {"/accessors/0/componentType", "5124", "5124 is not a componentType"},
        {"/bufferViews/1/byteLength", "7", "a buffer is cut short"},
        {"/bufferViews/0/extensions/EXT_meshopt_compression",
         R"({"buffer": 0, "byteLength": 48, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES"})",
         "is damaged, or too new"},
        {"/bufferViews/0/extensions/EXT_meshopt_compression",
         R"({"buffer": 0, "byteLength": 48, "byteStride": 3, "count": 4, "mode": "ATTRIBUTES"})",
         "wrong mode, byteStride"}};
    for (const auto& [place, value, message] : faults) {
        GltfSample sample;
        sample.set(place, value);
        INFO(sample.error());
        CHECK(test::mentions(sample.error(), message));
    }
}

} // namespace pushback
