// Groups become parents, and objects with one shape share a mesh.
#include "core/scene/export/level_export.hpp"
#include "core/scene/import/model.hpp"
#include "core/text/base64.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/ext/vector_float3.hpp>

#include <algorithm>
#include <bit>
#include <map>

namespace pushback {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's buffers are little-endian");

/// Metres. Within twice this of zero, a float is good to 0.1 mm.
constexpr double float_reach = 1000;
constexpr std::size_t most_patch_triangles = 2000000;

bool suits_floats(const Vec3& point) {
    const auto suits = [](double it) {
        return std::abs(it) <= 2 * float_reach || (it == std::round(it) && std::abs(it) < 0x1p24);
    };
    return suits(point.x) && suits(point.y) && suits(point.z);
}

/// Triangles about origins at whole metres, which floats hold exactly.
using FloatPatches = std::map<std::array<double, 3>, TriangleMesh>;

/// Halves a triangle until floats can hold it. False once `room` for triangles has run out.
bool add_to_patches(FloatPatches& patches, std::array<Vec3, 3> corners, std::size_t& room) {
    const Vec3 origin =
        glm::round((corners[0] + corners[1] + corners[2]) / (3 * float_reach)) * float_reach + Vec3(0);
    if (std::ranges::all_of(corners, [&](const Vec3& corner) { return suits_floats(corner - origin); })) {
        TriangleMesh& mesh = patches[{origin.x, origin.y, origin.z}];
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const Vec3& corner : corners)
            mesh.vertices.push_back(corner - origin);
        mesh.triangles.push_back({first, first + 1, first + 2});
        return --room > 0;
    }
    while (glm::distance(corners[0], corners[1]) <
           std::max(glm::distance(corners[1], corners[2]), glm::distance(corners[2], corners[0])))
        std::ranges::rotate(corners, corners.begin() + 1);
    const Vec3 middle = (corners[0] + corners[1]) / 2.0;
    return add_to_patches(patches, {corners[0], middle, corners[2]}, room) &&
           add_to_patches(patches, {middle, corners[1], corners[2]}, room);
}

template <class Value>
void append_raw(std::string& bytes, const Value& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

class GltfWriter {
public:
    void add(const Object& object) {
        const std::size_t node = add_node(group_node(object.group), object.id);
        const std::vector<ExportedPiece> pieces = exported_pieces(object);
        // A node that has children keeps no pose, so that each can choose its own.
        for (const auto& [part, mesh] : pieces) {
            const std::string& name = part.empty() ? object.id : part;
            add_surface(part.empty() && pieces.size() == 1 ? node : add_node(node, name), name, mesh,
                        object.pose());
        }
    }

    std::string gltf(const std::string& name) const {
        return json(name, "data:application/octet-stream;base64," + base64(buffer_)) + "\n";
    }

    std::string glb(const std::string& name) const {
        std::string text = json(name, "");
        text.resize((text.size() + 3) / 4 * 4, ' ');
        std::string bytes = "glTF";
        for (const std::size_t number : {std::size_t{2}, 28 + text.size() + buffer_.size(), text.size()})
            append_raw(bytes, static_cast<std::uint32_t>(number));
        bytes += "JSON" + text;
        append_raw(bytes, static_cast<std::uint32_t>(buffer_.size()));
        return bytes.append("BIN\0", 4) + buffer_;
    }

private:
    struct Node {
        std::string name;
        std::vector<std::size_t> children;
        Pose pose;
        std::optional<std::size_t> mesh;
    };

    void add_surface(std::size_t node, const std::string& name, const TriangleMesh& mesh, const Pose& pose) {
        if (suits_floats(pose.position) && std::ranges::all_of(mesh.vertices, [](const Vec3& it) {
                return glm::length(it) <= float_reach;
            })) {
            nodes_[node].pose = pose;
            nodes_[node].mesh = add_mesh(mesh, name);
            return;
        }
        FloatPatches patches;
        std::size_t room = mesh.triangles.size() + most_patch_triangles;
        for (const auto& [a, b, c] : mesh.triangles)
            if (!add_to_patches(patches,
                                {pose.to_world(mesh.vertices[a]), pose.to_world(mesh.vertices[b]),
                                 pose.to_world(mesh.vertices[c])},
                                room))
                throw InputError(in_quotes(name) +
                                 " is too large for glTF's numbers to hold to 1 mm. Export it as OBJ");
        for (const auto& [origin, patch] : patches) {
            Node& part = nodes_[patches.size() == 1 ? node : add_node(node, name)];
            part.pose.position = {origin[0], origin[1], origin[2]};
            part.mesh = add_mesh(patch, name);
        }
    }

    /// Node 0 stands for the scene, and is not written.
    std::size_t add_node(std::size_t parent, const std::string& name) {
        nodes_[parent].children.push_back(nodes_.size() - 1);
        nodes_.emplace_back().name = name;
        return nodes_.size() - 1;
    }

    std::size_t group_node(const std::string& path) {
        std::size_t node = 0;
        for (const std::string_view name : split_text(path, '/')) {
            if (name.empty()) continue;
            const auto [entry, is_new] = groups_.try_emplace({node, std::string(name)});
            if (is_new) entry->second = add_node(node, std::string(name));
            node = entry->second;
        }
        return node;
    }

    /// Mesh n has the accessors and the views 2n, for its vertices, and 2n + 1.
    std::size_t add_mesh(const TriangleMesh& mesh, const std::string& name) {
        std::string bytes;
        glm::vec3 low(mesh.vertices[0]);
        glm::vec3 high = low;
        for (const Vec3& exact : mesh.vertices) {
            const glm::vec3 vertex(exact);
            append_raw(bytes, std::array{vertex.x, vertex.y, vertex.z});
            low = glm::min(low, vertex);
            high = glm::max(high, vertex);
        }
        const std::size_t vertex_bytes = bytes.size();
        for (const Corners& corners : mesh.triangles)
            append_raw(bytes, corners);
        const auto [known, is_new] = mesh_numbers_.try_emplace({vertex_bytes, bytes}, meshes_.size());
        if (!is_new) return known->second;

        const std::size_t first = accessors_.size();
        views_.push_back(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{},"target":34962}})",
                                     buffer_.size(), vertex_bytes));
        views_.push_back(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{},"target":34963}})",
                                     buffer_.size() + vertex_bytes, bytes.size() - vertex_bytes));
        buffer_ += bytes;
        accessors_.push_back(fmt::format(
            R"({{"bufferView":{},"componentType":5126,"type":"VEC3","count":{},"min":{},"max":{}}})", first,
            mesh.vertices.size(), json_of(Vec3(low)), json_of(Vec3(high))));
        accessors_.push_back(
            fmt::format(R"({{"bufferView":{},"componentType":5125,"type":"SCALAR","count":{}}})", first + 1,
                        3 * mesh.triangles.size()));
        meshes_.push_back(fmt::format(
            R"({{"name":{},"primitives":[{{"attributes":{{"POSITION":{}}},"indices":{},"material":0}}]}})",
            json_of(name), first, first + 1));
        return known->second;
    }

    template <class Value>
    static std::string json_of(const Value& value) {
        return JsonWriter().value(value).text();
    }

    static std::string node_json(const Node& node) {
        std::string text = R"({"name":)" + json_of(node.name);
        if (node.pose.position != Vec3(0)) text += R"(,"translation":)" + json_of(node.pose.position);
        if (const Quat& turn = node.pose.rotation; turn != Pose().rotation)
            text += fmt::format(R"(,"rotation":[{},{},{},{}])", turn.x, turn.y, turn.z, turn.w);
        if (node.mesh) text += fmt::format(R"(,"mesh":{})", *node.mesh);
        if (!node.children.empty()) text += fmt::format(R"(,"children":[{}])", fmt::join(node.children, ","));
        return text + "}";
    }

    std::string json(const std::string& name, const std::string& uri) const {
        std::vector<std::string> nodes;
        for (std::size_t i = 1; i < nodes_.size(); ++i)
            nodes.push_back(node_json(nodes_[i]));
        // Walls, floors and meshes are solid from both sides, so both are drawn.
        return fmt::format(R"({{"asset":{{"version":"2.0","generator":"Pushback"}},
"scene":0,"scenes":[{{"name":{},"nodes":[{}]}}],
"materials":[{{"name":"grey","doubleSided":true,"pbrMetallicRoughness":{{"baseColorFactor":[0.5,0.5,0.5,1],"metallicFactor":0}}}}],
"nodes":[{}],
"meshes":[{}],
"accessors":[{}],
"bufferViews":[{}],
"buffers":[{{"byteLength":{}{}}}]}})",
                           json_of(name), fmt::join(nodes_[0].children, ","), fmt::join(nodes, ",\n"),
                           fmt::join(meshes_, ",\n"), fmt::join(accessors_, ",\n"), fmt::join(views_, ",\n"),
                           buffer_.size(), uri.empty() ? "" : R"(,"uri":")" + uri + '"');
    }

    std::vector<Node> nodes_{Node()};
    std::map<std::pair<std::size_t, std::string>, std::size_t> groups_;       ///< by parent and name
    std::map<std::pair<std::size_t, std::string>, std::size_t> mesh_numbers_; ///< by content
    std::vector<std::string> meshes_, accessors_, views_;
    std::string buffer_;
};

} // namespace

std::string level_gltf(const Scene& scene, bool binary) {
    GltfWriter writer;
    for (const Object& object : scene.objects)
        writer.add(object);
    const std::string name = scene.name.empty() ? "level" : scene.name;
    return binary ? writer.glb(name) : writer.gltf(name);
}

} // namespace pushback
