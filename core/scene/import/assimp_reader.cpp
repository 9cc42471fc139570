// glTF, GLB and FBX. Assimp can crash on a damaged file, so it runs in a process of its own.
#include "core/scene/import/model.hpp"
#include "core/system/system.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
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

#include <array>
#include <charconv>
#include <cstring>

namespace pushback {
namespace {

constexpr const char* index_past_end = "a face's index is past the end of its vertices";
constexpr unsigned assimp_seconds = 120;
constexpr std::size_t assimp_memory = std::size_t{3} << 30;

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

/// The number that the artist typed: 0.1, and not 0.10000000149.
double widened_float(ai_real number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    double wide = number;
    std::from_chars(digits.data(), end, wide);
    return wide;
}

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

/// An FBX file states its unit and its up axis. Only some versions of Assimp put those in the root node.
glm::dmat4 fbx_root_matrix(const aiScene& scene) {
    double metres = model_setting(scene, "UnitScaleFactor", 1) / 100;
    // Assimp's own exporter claims centimetres, whatever it was given.
    aiString generator;
    if (scene.mMetaData != nullptr && scene.mMetaData->Get("SourceAsset_Generator", generator) &&
        metres == 0.01 && std::strstr(generator.C_Str(), "Open Asset Import Library") != nullptr)
        metres = 1;
    const double axis = model_setting(scene, "UpAxis", 1);
    const double sign = model_setting(scene, "UpAxisSign", 1) < 0 ? -1 : 1;
    const glm::dmat3 upright = axis == 2   ? glm::dmat3(1, 0, 0, 0, 0, -sign, 0, sign, 0)
                               : axis == 0 ? glm::dmat3(0, sign, 0, -sign, 0, 0, 0, 0, 1)
                                           : glm::dmat3(1, 0, 0, 0, sign, 0, 0, 0, sign);
    return {upright * metres};
}

void add_node_meshes(Model& model, const aiScene& scene, const aiNode& node, const glm::dmat4& transform) {
    TriangleMesh& out = model.mesh;
    const bool mirrored = glm::determinant(transform) < 0;
    if (node.mNumMeshes > 0) model.pieces.push_back({valid_utf8(node.mName.C_Str()), out.triangles.size()});
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& mesh = *scene.mMeshes[index];
        const auto first = static_cast<std::uint32_t>(out.vertices.size());
        for (const aiVector3D& v : std::span(mesh.mVertices, mesh.mNumVertices))
            out.vertices.emplace_back(
                transform * glm::dvec4(widened_float(v.x), widened_float(v.y), widened_float(v.z), 1));
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            std::vector<std::uint32_t> corners(face.mNumIndices);
            for (unsigned i = 0; i < face.mNumIndices; ++i) {
                if (face.mIndices[i] >= mesh.mNumVertices) throw InputError(index_past_end);
                corners[mirrored ? face.mNumIndices - 1 - i : i] = first + face.mIndices[i];
            }
            add_polygon(out, std::move(corners));
        }
        if (out.triangles.size() > most_model_triangles)
            throw InputError("it is over the limit of " + std::to_string(most_model_triangles) +
                             " triangles");
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        add_node_meshes(model, scene, *child, transform * node_matrix(*child));
}

Model model_from_assimp(const std::string& file, std::string_view bytes, bool fbx) {
    DroppedFaceWatch watch;
    Assimp::Importer importer;
    importer.SetIOHandler(new DecodedModelFiles(file, bytes));
    const aiScene* scene = importer.ReadFile(file, 0);
    if (watch.dropped()) throw InputError(index_past_end);
    if (scene == nullptr || scene->mRootNode == nullptr) throw InputError(importer.GetErrorString());
    Model model;
    add_node_meshes(model, *scene, *scene->mRootNode,
                    fbx ? fbx_root_matrix(*scene) : node_matrix(*scene->mRootNode));
    return model;
}

template <class List>
void pack_list(std::string& bytes, const List& list) {
    const std::size_t size = list.size();
    bytes.append(reinterpret_cast<const char*>(&size), sizeof size);
    if (size > 0) bytes.append(reinterpret_cast<const char*>(list.data()), size * sizeof list[0]);
}

template <class List>
void unpack_list(std::string_view& bytes, List& list) {
    std::size_t size = 0;
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&size), sizeof size));
    list.resize(size);
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(list.data()), size * sizeof list[0]));
}

/// The reply of the other process: a complaint, which is empty if all went well, and then the model.
std::string packed_model(const std::string& file, std::string_view bytes, bool fbx) {
    std::string reply;
    try {
        const Model model = model_from_assimp(file, bytes, fbx);
        pack_list(reply, std::string());
        pack_list(reply, model.mesh.vertices);
        pack_list(reply, model.mesh.triangles);
        for (const Model::Piece& piece : model.pieces) {
            pack_list(reply, piece.name);
            pack_list(reply, std::vector{piece.first_triangle});
        }
    } catch (const InputError& error) {
        pack_list(reply, std::string(*error.what() != 0 ? error.what() : "it holds no scene").substr(0, 300));
    }
    return reply;
}

} // namespace

Model read_with_assimp(const std::filesystem::path& file) {
    const std::string name = printable(file.string());
    const std::string extension = lower_case(file.extension().string());
    std::string bytes = read_bytes(file);
    if (bytes.empty()) throw InputError(name + ": the file is empty");
    if (bytes.starts_with("version https://git-lfs"))
        throw InputError(name + ": this is a Git LFS pointer. Fetch the model with git lfs pull");
    if (extension != ".glb" && !bytes.starts_with("Kaydara") && !bytes.starts_with("glTF")) {
        bytes = decode_text(bytes);
        // For the line of a syntax error, which Assimp does not give.
        if (extension == ".gltf")
            parse_json_items(bytes, name,
                             [](const std::string&, std::size_t, const JsonValue&) { return true; });
    }
    const std::optional<std::string> reply =
        run_isolated([&] { return packed_model(file.string(), bytes, extension == ".fbx"); }, assimp_seconds,
                     assimp_memory);
    if (!reply)
        throw InputError(name + ": cannot read the model: it is damaged, or far too large. Export it again");

    std::string_view rest = *reply;
    std::string complaint;
    unpack_list(rest, complaint);
    if (!complaint.empty())
        throw InputError(name + ": cannot read the model: " + printable(trimmed(complaint)));
    Model model;
    unpack_list(rest, model.mesh.vertices);
    unpack_list(rest, model.mesh.triangles);
    for (std::vector<std::size_t> first; !rest.empty();) {
        Model::Piece& piece = model.pieces.emplace_back();
        unpack_list(rest, piece.name);
        unpack_list(rest, first);
        piece.first_triangle = first.at(0);
    }
    return model;
}

} // namespace pushback
