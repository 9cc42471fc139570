// The triangles of a glTF file's scene, as a viewer shows it before any animation.
#include "core/scene/import/collision_names.hpp"
#include "core/scene/import/gltf/gltf_physics.hpp"
#include "core/text/strings.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace pushback {
namespace {

constexpr int deepest_gltf_node = 1000;
constexpr const char* gltf_node_loop = "a node is its own ancestor, or is over 1000 levels deep";

constexpr std::string_view known_gltf_extensions[] = {"KHR_mesh_quantization",      "EXT_mesh_gpu_instancing",
                                                      "EXT_meshopt_compression",    "KHR_meshopt_compression",
                                                      "KHR_draco_mesh_compression", "OMI_physics_shape",
                                                      "OMI_physics_body",           "OMI_collider"};
/// Extensions whose names have one of these change no shape.
constexpr std::string_view shapeless_gltf_topics[] = {
    "_material", "_texture", "_image", "_light", "_technique", "_animation", "_audio", "_xmp", "_visibility"};

void refuse_unknown_extensions(const JsonValue& root) {
    for (const JsonValue& extension : gltf_items(root, "extensionsRequired")) {
        const auto is_about = [&](std::string_view topic) {
            return extension.text.find(topic) != std::string::npos;
        };
        if (std::ranges::count(known_gltf_extensions, extension.text) == 0 &&
            std::ranges::none_of(shapeless_gltf_topics, is_about))
            throw InputError("it needs the extension " + in_quotes(extension.text) +
                             ", which is not supported and may change its shape. Export it without that");
    }
}

glm::dmat4 placement_matrix(const double* translation, const double* rotation, const double* scale) {
    const glm::dquat turn(rotation[3], rotation[0], rotation[1], rotation[2]);
    return glm::scale(glm::translate(glm::dmat4(1), glm::make_vec3(translation)) *
                          glm::mat4_cast(glm::normalize(turn)),
                      glm::make_vec3(scale));
}

glm::dmat4 gltf_node_matrix(const JsonValue& node) {
    if (node.find("matrix") != nullptr)
        return glm::make_mat4(listed_numbers(node, "matrix", std::vector<double>(16)).data());
    return placement_matrix(listed_numbers(node, "translation", {0, 0, 0}).data(),
                            listed_numbers(node, "rotation", {0, 0, 0, 1}).data(),
                            listed_numbers(node, "scale", {1, 1, 1}).data());
}

enum GltfMode : std::uint8_t { gltf_triangles = 4, gltf_strip, gltf_fan };

void add_gltf_faces(TriangleMesh& mesh, std::size_t first, const std::vector<double>& indices,
                    std::size_t mode) {
    const auto corner = [&](std::size_t i) {
        return static_cast<std::uint32_t>(
            first + checked_index(indices[i], mesh.vertices.size() - first, "a face's"));
    };
    for (std::size_t i = 0; i + 2 < indices.size(); i += mode == gltf_triangles ? 3 : 1) {
        Corners corners{corner(mode == gltf_fan ? 0 : i), corner(i + 1), corner(i + 2)};
        if (mode == gltf_strip && i % 2 == 1) std::swap(corners[0], corners[1]);
        mesh.triangles.push_back(corners);
    }
}

/// Moves each vertex by the weighted mean of its joints.
void apply_skin(GltfPrimitive& primitive, const std::vector<glm::dmat4>& joints) {
    std::vector<double>& positions = primitive.attributes["POSITION"];
    std::vector<glm::dvec4> sums(positions.size() / 3, glm::dvec4(0));
    for (int set = 0; primitive.attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
        const std::vector<double>& which = primitive.attributes["JOINTS_" + std::to_string(set)];
        const std::vector<double>& weights = primitive.attributes["WEIGHTS_" + std::to_string(set)];
        if (which.size() != 4 * sums.size() || weights.size() != which.size())
            throw InputError("a skinned mesh needs joints and weights for each vertex");
        for (std::size_t i = 0; i < which.size(); ++i)
            if (weights[i] != 0)
                sums[i / 4] += weights[i] * (joints[checked_index(which[i], joints.size(), "a joint's")] *
                                             glm::dvec4(glm::make_vec3(&positions[i / 4 * 3]), 1));
    }
    for (std::size_t i = 0; i < positions.size(); ++i)
        if (const glm::dvec4& sum = sums[i / 3]; sum.w != 0)
            positions[i] = sum[static_cast<int>(i % 3)] / sum.w;
}

class GltfReader {
public:
    GltfReader(GltfFile& file, bool with_physics) : file_(file), with_physics_(with_physics) {}

    ModelFile read() {
        const JsonValue& root = file_.root();
        refuse_unknown_extensions(root);
        for (const JsonValue& node : gltf_items(root, "nodes"))
            for (const JsonValue& child : gltf_items(node, "children"))
                parents_[&file_.item("nodes", child)] = &node;

        if (const std::vector<JsonValue>& scenes = gltf_items(root, "scenes"); !scenes.empty()) {
            const JsonValue* chosen = root.find("scene");
            for (const JsonValue& index :
                 gltf_items(chosen ? file_.item("scenes", *chosen) : scenes[0], "nodes"))
                add_node(file_.item("nodes", index), {});
        } else {
            for (const JsonValue& node : gltf_items(root, "nodes"))
                if (!parents_.contains(&node)) add_node(node, {});
        }
        // Godot also gives collision to what its name marks.
        if (!model_.colliders.empty())
            std::ranges::copy_if(
                model_.nodes, std::back_inserter(model_.colliders), [](const ModelFile::Node& it) {
                    return it.piece.mark == CollisionMark::triangles || it.piece.mark == CollisionMark::hull;
                });
        return std::move(model_);
    }

private:
    /// What a node hands down to its children.
    struct Inherited {
        glm::dmat4 matrix{1};
        std::string name;
        CollisionMark mark = CollisionMark::none;
        int depth = 0;
        std::string above = {}; ///< the path of the nodes above the one that gave the name
        bool in_trigger = false;

        Model::Piece piece() const { return {.name = name, .mark = mark, .path = path_below(above, name)}; }
        void descend(const std::string& child) { above = path_below(above, std::exchange(name, child)); }
    };

    void add_node(const JsonValue& node, Inherited own) {
        if (++own.depth > deepest_gltf_node) fail_in_gltf(node, gltf_node_loop);
        own.matrix *= gltf_node_matrix(node);
        // gltfpack moves each mesh to a nameless child of its node.
        const std::string name = gltf_text(node, "name");
        // Godot's name for a shape says nothing, and its body's does.
        const bool stock = with_physics_ && name.starts_with("CollisionShape") && !own.name.empty();
        if (!name.empty() && !stock) own.descend(name);
        own.mark = collision_mark(own.name, own.mark);
        if (const JsonValue* mesh = node.find("mesh")) add_mesh(node, file_.item("meshes", *mesh), own);
        if (with_physics_) add_physics(node, own);
        for (const JsonValue& child : gltf_items(node, "children"))
            add_node(file_.item("nodes", child), own);
    }

    void add_mesh(const JsonValue& node, const JsonValue& mesh, Inherited own) {
        // Godot also reads the name of the mesh itself.
        const std::string mesh_name = gltf_text(mesh, "name");
        if (own.mark == CollisionMark::none) {
            own.mark = collision_mark(mesh_name);
            if (own.name.empty() || own.mark != CollisionMark::none) own.name = mesh_name;
        }
        const std::vector<double> weights = listed_numbers(node.find("weights") ? node : mesh, "weights", {});
        const std::vector<glm::dmat4> joints = joint_matrices(node);
        const std::size_t shape = shape_of_mesh(mesh, weights, joints);
        // The joints alone place a skinned mesh.
        for (const glm::dmat4& instance : instance_matrices(node))
            model_.nodes.push_back({own.piece(), shape, joints.empty() ? own.matrix * instance : instance});
    }

    /// Its number in the model. Only a skinned mesh is read again for each node.
    std::size_t shape_of_mesh(const JsonValue& mesh, const std::vector<double>& weights,
                              const std::vector<glm::dmat4>& joints) {
        if (joints.empty())
            if (const auto [known, is_new] = shapes_.try_emplace({&mesh, weights}, model_.shapes.size());
                !is_new)
                return known->second;
        TriangleMesh& shape = model_.shapes.emplace_back();
        for (const JsonValue& primitive : gltf_items(mesh, "primitives"))
            add_primitive(shape, primitive, weights, joints);
        return model_.shapes.size() - 1;
    }

    void add_physics(const JsonValue& node, Inherited& own) {
        const GltfBody body = gltf_body(file_, node, own.in_trigger);
        own.in_trigger = body.holds_triggers;
        const std::string name = own.name.empty() ? "unnamed" : own.name;
        if (body.trigger) model_.triggers.push_back(name);
        if (body.moves) model_.moving_bodies.push_back(name);
        if (body.collider == nullptr) return;
        const auto [entry, is_new] = colliders_.try_emplace(body.collider);
        ModelFile::Node& known = entry->second;
        if (is_new) {
            GltfShape shape = gltf_shape(file_, *body.collider);
            known = {.shape = model_.shapes.size(), .kind = shape.kind, .size = shape.size};
            if (shape.mesh != nullptr)
                known.shape = shape_of_mesh(*shape.mesh, {}, {});
            else
                model_.shapes.push_back(std::move(shape.surface));
        }
        ModelFile::Node& placed = model_.colliders.emplace_back(known);
        placed.piece = own.piece();
        if (own.mark != CollisionMark::ghost_with_children) placed.piece.mark = CollisionMark::triangles;
        placed.transform = own.matrix;
    }

    void add_primitive(TriangleMesh& shape, const JsonValue& primitive, const std::vector<double>& weights,
                       const std::vector<glm::dmat4>& joints) {
        const std::size_t mode = gltf_size(primitive, "mode", gltf_triangles);
        if (mode > gltf_fan) fail_in_gltf(primitive, std::to_string(mode) + " is not a primitive's mode");
        if (mode < gltf_triangles) return; // Points and lines.
        const JsonValue* draco = gltf_extension(primitive, "KHR_draco_mesh_compression");
        GltfPrimitive data = draco != nullptr ? draco_decoded(file_, primitive, *draco) : GltfPrimitive();
        for (const JsonValue& index : gltf_items(primitive, "attributes"))
            if (const std::size_t width = gltf_attribute_width(index.key);
                width > 0 && !data.attributes.contains(index.key))
                data.attributes[index.key] = file_.numbers(index, width);
        std::vector<double>& positions = data.attributes["POSITION"];
        if (positions.empty()) return;
        apply_morphs(positions, gltf_items(primitive, "targets"), weights);
        if (!joints.empty()) apply_skin(data, joints);

        const std::size_t first = shape.vertices.size();
        for (std::size_t i = 0; i < positions.size(); i += 3)
            shape.vertices.push_back(glm::make_vec3(&positions[i]));
        if (const JsonValue* index = primitive.find("indices"); index != nullptr && !data.indices)
            data.indices = file_.numbers(*index, 1);
        if (!data.indices) {
            data.indices.emplace(positions.size() / 3);
            std::iota(data.indices->begin(), data.indices->end(), 0.0);
        }
        add_gltf_faces(shape, first, *data.indices, draco != nullptr ? std::size_t{gltf_triangles} : mode);
    }

    void apply_morphs(std::vector<double>& positions, const std::vector<JsonValue>& targets,
                      const std::vector<double>& weights) {
        for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
            const JsonValue* index = targets[target].find("POSITION");
            if (index == nullptr || weights[target] == 0) continue;
            const std::vector<double> moves = file_.numbers(*index, 3);
            if (moves.size() != positions.size())
                fail_in_gltf(*index, "a morph target needs a move for each vertex");
            for (std::size_t i = 0; i < moves.size(); ++i)
                positions[i] += weights[target] * moves[i];
        }
    }

    std::vector<glm::dmat4> joint_matrices(const JsonValue& node) {
        const JsonValue* index = node.find("skin");
        if (index == nullptr) return {};
        const JsonValue& skin = file_.item("skins", *index);
        std::vector<glm::dmat4> joints;
        for (const JsonValue& joint : gltf_items(skin, "joints"))
            joints.push_back(world_matrix(file_.item("nodes", joint)));
        if (const JsonValue* binds = skin.find("inverseBindMatrices")) {
            const std::vector<double> numbers = file_.numbers(*binds, 16);
            if (numbers.size() < 16 * joints.size())
                fail_in_gltf(*binds, "a skin needs a matrix for each joint");
            for (std::size_t i = 0; i < joints.size(); ++i)
                joints[i] *= glm::make_mat4(&numbers[16 * i]);
        }
        return joints;
    }

    glm::dmat4 world_matrix(const JsonValue& node, int depth = 0) const {
        if (depth > deepest_gltf_node) fail_in_gltf(node, gltf_node_loop);
        const auto parent = parents_.find(&node);
        return parent == parents_.end() ? gltf_node_matrix(node)
                                        : world_matrix(*parent->second, depth + 1) * gltf_node_matrix(node);
    }

    std::vector<glm::dmat4> instance_matrices(const JsonValue& node) {
        const JsonValue* instancing = gltf_extension(node, "EXT_mesh_gpu_instancing");
        if (instancing == nullptr || gltf_items(*instancing, "attributes").empty()) return {glm::dmat4(1)};
        const JsonValue& attributes = gltf_member(*instancing, "attributes");
        const std::size_t count =
            gltf_size(gltf_member(file_.item("accessors", attributes.items[0]), "count"));
        if (count > most_model_triangles) fail_in_gltf(attributes, over_triangle_limit());
        const auto column = [&](const char* key, const std::vector<double>& usual) {
            const JsonValue* index = attributes.find(key);
            std::vector<double> numbers = index ? file_.numbers(*index, usual.size()) : std::vector<double>();
            for (std::size_t i = 0; index == nullptr && i < count; ++i)
                numbers.insert(numbers.end(), usual.begin(), usual.end());
            if (numbers.size() != count * usual.size())
                fail_in_gltf(attributes, "its instances' lists differ in length");
            return numbers;
        };
        const std::vector<double> translations = column("TRANSLATION", {0, 0, 0});
        const std::vector<double> rotations = column("ROTATION", {0, 0, 0, 1});
        const std::vector<double> scales = column("SCALE", {1, 1, 1});
        std::vector<glm::dmat4> matrices(count);
        for (std::size_t i = 0; i < count; ++i)
            matrices[i] = placement_matrix(&translations[3 * i], &rotations[4 * i], &scales[3 * i]);
        return matrices;
    }

    GltfFile& file_;
    std::map<const JsonValue*, const JsonValue*> parents_;
    bool with_physics_;
    std::map<std::pair<const JsonValue*, std::vector<double>>, std::size_t> shapes_; ///< by mesh and weights
    std::map<const JsonValue*, ModelFile::Node> colliders_; ///< by shape, before they are placed
    ModelFile model_;
};

} // namespace

ModelFile read_gltf(std::string_view bytes, const std::filesystem::path& file, bool with_physics) {
    GltfFile gltf(bytes, file);
    // Version 1 keeps its lists as objects.
    if (const JsonValue* meshes = gltf.root().find("meshes");
        meshes != nullptr && meshes->type == JsonType::object)
        return read_with_assimp(bytes, file);
    return read_isolated(bytes, file, with_physics, [&] { return GltfReader(gltf, with_physics).read(); });
}

} // namespace pushback
