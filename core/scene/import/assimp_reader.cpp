// FBX, and version 1 of glTF.
#include "core/scene/import/collision_names.hpp"
#include "core/text/strings.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/ext/matrix_double3x3.hpp>
#include <glm/ext/matrix_double4x4.hpp>
#include <glm/matrix.hpp>

#include <cstring>
#include <map>

namespace pushback {
namespace {

/// Serves the model from bytes that are already decoded, and the files that it names from the disk.
class DecodedModelFiles : public Assimp::DefaultIOSystem {
public:
    DecodedModelFiles(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {}

    Assimp::IOStream* Open(const char* file,
                           const char* mode) override { // NOLINT(readability-identifier-naming)
        if (name_ != file) return DefaultIOSystem::Open(file, mode);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                          bytes_.size());
    }

private:
    std::string name_;
    std::string_view bytes_;
};

/// Assimp drops a glTF face whose index is past the end, and says so only in its log. That would leave a
/// hole.
class DroppedFaceWatch : public Assimp::LogStream {
public:
    DroppedFaceWatch() {
        if (own_logger_) Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0);
        Assimp::DefaultLogger::get()->attachStream(this, Assimp::Logger::Warn);
    }
    DroppedFaceWatch(const DroppedFaceWatch&) = delete;
    DroppedFaceWatch& operator=(const DroppedFaceWatch&) = delete;
    ~DroppedFaceWatch() override {
        Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Warn);
        if (own_logger_) Assimp::DefaultLogger::kill();
    }

    void write(const char* message) override {
        dropped_ = dropped_ || std::strstr(message, "out-of-range indices") != nullptr;
    }
    bool dropped() const { return dropped_; }

private:
    bool own_logger_ = Assimp::DefaultLogger::isNullLogger();
    bool dropped_ = false;
};

glm::dmat4 node_matrix(const aiNode& node) {
    glm::dmat4 matrix(1);
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column)
            matrix[column][row] = widened_float(node.mTransformation[row][column]);
    return matrix;
}

double model_setting(const aiScene& scene, const char* key, double otherwise) {
    double wide = 0;
    float narrow = 0;
    std::int32_t whole = 0;
    if (scene.mMetaData == nullptr) return otherwise;
    if (scene.mMetaData->Get(key, wide)) return wide;
    if (scene.mMetaData->Get(key, narrow)) return widened_float(narrow);
    return scene.mMetaData->Get(key, whole) ? whole : otherwise;
}

/// Turns the file's right, up and front into x, y and z.
glm::dmat3 fbx_axes(const aiScene& scene) {
    const auto direction = [&](const std::string& key, double usual) {
        const double axis = model_setting(scene, key.c_str(), usual);
        const double sign = model_setting(scene, (key + "Sign").c_str(), 1) < 0 ? -1 : 1;
        return sign * (axis == 0 ? Vec3(1, 0, 0) : axis == 2 ? Vec3(0, 0, 1) : Vec3(0, 1, 0));
    };
    const Vec3 up = direction("UpAxis", 1);
    const glm::dmat3 stated(direction("CoordAxis", 0), up, direction("FrontAxis", 2));
    if (glm::determinant(stated) != 0) return glm::transpose(stated);
    // The file names an axis twice, as when it states only which is up.
    const Vec3 right = up.x != 0 ? Vec3(0, -up.x, 0) : Vec3(1, 0, 0);
    return glm::transpose(glm::dmat3(right, up, glm::cross(right, up)));
}

/// An FBX file states its unit and its axes. Only some versions of Assimp put those in the root node.
glm::dmat4 fbx_root_matrix(const aiScene& scene) {
    double metres = model_setting(scene, "UnitScaleFactor", 1) / 100;
    // Assimp's own exporter claims centimetres, whatever it was given.
    aiString generator;
    if (scene.mMetaData != nullptr && scene.mMetaData->Get("SourceAsset_Generator", generator) &&
        metres == 0.01 && std::strstr(generator.C_Str(), "Open Asset Import Library") != nullptr)
        metres = 1;
    return {fbx_axes(scene) * metres};
}

TriangleMesh shape_of_node(const aiScene& scene, const aiNode& node) {
    TriangleMesh shape;
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& mesh = *scene.mMeshes[index];
        const std::size_t first = shape.vertices.size();
        for (const aiVector3D& v : std::span(mesh.mVertices, mesh.mNumVertices))
            shape.vertices.emplace_back(widened_float(v.x), widened_float(v.y), widened_float(v.z));
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            std::vector<std::uint32_t> corners(face.mNumIndices);
            for (unsigned i = 0; i < face.mNumIndices; ++i)
                corners[i] = static_cast<std::uint32_t>(
                    first + checked_index(face.mIndices[i], mesh.mNumVertices, "a face's"));
            add_polygon(shape, std::move(corners));
        }
    }
    return shape;
}

struct AssimpNodes {
    const aiScene& scene;
    ModelFile model = {};
    std::map<std::vector<unsigned>, std::size_t> shapes = {}; ///< by the meshes that they are made of

    void add(const aiNode& node, const glm::dmat4& transform, const Model::Piece& parent) {
        const std::string name = node.mName.C_Str();
        // Assimp makes up the root, and nodes for an FBX file's pivots.
        const bool made_up = node.mNumMeshes == 0 &&
                             (node.mParent == nullptr || name.find("$AssimpFbx$") != std::string::npos);
        const Model::Piece piece{.name = name,
                                 .mark = collision_mark(name, parent.mark),
                                 .path = made_up ? parent.path : path_below(parent.path, name)};
        const auto [known, is_new] =
            shapes.try_emplace({node.mMeshes, node.mMeshes + node.mNumMeshes}, model.shapes.size());
        if (is_new) model.shapes.push_back(shape_of_node(scene, node));
        model.nodes.push_back({piece, known->second, transform});
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            add(*child, transform * node_matrix(*child), piece);
    }
};

ModelFile model_from_assimp(const std::string& file, std::string_view bytes, bool fbx) {
    DroppedFaceWatch watch;
    Assimp::Importer importer;
    importer.SetIOHandler(new DecodedModelFiles(file, bytes));
    const aiScene* scene = importer.ReadFile(file, 0);
    if (watch.dropped()) throw InputError("a face's index is past the end of its list");
    if (scene == nullptr || scene->mRootNode == nullptr) throw InputError(importer.GetErrorString());
    AssimpNodes nodes{*scene};
    nodes.add(*scene->mRootNode, fbx ? fbx_root_matrix(*scene) : node_matrix(*scene->mRootNode), {});
    return std::move(nodes.model);
}

} // namespace

ModelFile read_with_assimp(std::string_view bytes, const std::filesystem::path& file) {
    const bool fbx = lower_case(file.extension().string()) == ".fbx";
    return read_isolated(bytes, file, false, [&] { return model_from_assimp(file.string(), bytes, fbx); });
}

} // namespace pushback
