// A decoder can crash on a damaged file, and a small file can ask for any amount of memory. So a model is
// read in a process of its own.
#include "core/scene/import/model.hpp"
#include "core/system/system.hpp"
#include "core/text/strings.hpp"

namespace pushback {
namespace {

constexpr unsigned reading_seconds = 120;
constexpr std::size_t reading_memory = std::size_t{3} << 30;

/// Turns values into bytes.
struct ModelPacker {
    std::string bytes;

    void copy(const void* data, std::size_t size) {
        if (size > 0) bytes.append(static_cast<const char*>(data), size);
    }
};

struct ModelUnpacker {
    std::string_view bytes;

    void copy(void* data, std::size_t size) {
        bytes.remove_prefix(bytes.copy(static_cast<char*>(data), size));
    }
};

/// One description serves both ways.
template <class Stream, class T>
void transfer(Stream& stream, T& value) {
    const auto members = [&](auto&... member) { (transfer(stream, member), ...); };
    if constexpr (std::is_trivially_copyable_v<T>) {
        stream.copy(&value, sizeof value);
    } else if constexpr (std::is_same_v<T, ModelFile>) {
        members(value.shapes, value.nodes, value.colliders, value.triggers, value.moving_bodies);
    } else if constexpr (std::is_same_v<T, ModelFile::Node>) {
        members(value.piece.name, value.piece.path, value.piece.mark, value.shape, value.transform,
                value.kind, value.size);
    } else if constexpr (std::is_same_v<T, TriangleMesh>) {
        members(value.vertices, value.triangles);
    } else {
        std::size_t size = value.size();
        members(size);
        value.resize(size);
        if constexpr (std::is_trivially_copyable_v<typename T::value_type>)
            stream.copy(value.data(), size * sizeof value[0]);
        else
            for (auto& entry : value)
                members(entry);
    }
}

/// The reply of the other process: a complaint, which is empty if all went well, and then the model.
std::string packed_model(const std::function<ModelFile()>& read) {
    std::string complaint;
    ModelFile model;
    try {
        model = read();
    } catch (const InputError& error) {
        complaint = std::string(*error.what() != 0 ? error.what() : "it holds no scene").substr(0, 600);
    }
    ModelPacker reply;
    transfer(reply, complaint);
    transfer(reply, model);
    return std::move(reply.bytes);
}

} // namespace

void repeat_model_read(std::string_view request) {
    ModelUnpacker rest{request};
    std::string name;
    bool with_physics = false;
    transfer(rest, name);
    transfer(rest, with_physics);
    const std::filesystem::path file(name);
    if (lower_case(file.extension().string()) == ".fbx")
        read_with_assimp(rest.bytes, file);
    else
        read_gltf(rest.bytes, file, with_physics);
}

ModelFile read_isolated(std::string_view bytes, const std::filesystem::path& file, bool with_physics,
                        const std::function<ModelFile()>& read) {
    const auto request = [&] {
        ModelPacker packed;
        std::string path = file.string();
        transfer(packed, path);
        transfer(packed, with_physics);
        return packed.bytes.append(bytes);
    };
    const std::string name = printable(file.string());
    std::optional<std::string> reply;
    try {
        reply = run_isolated([&] { return packed_model(read); }, reading_seconds, reading_memory, request);
    } catch (const IsolationError& error) {
        const std::string reason = error.what();
        throw InputError(reason.starts_with(name) ? reason : name + ": cannot read the model: " + reason);
    }
    if (!reply)
        throw InputError(name + ": cannot read the model: it is damaged, or far too large. Export it again");

    ModelUnpacker rest{*reply};
    std::string complaint;
    transfer(rest, complaint);
    if (!complaint.empty())
        throw InputError(name + ": cannot read the model: " + printable(trimmed(complaint)));
    ModelFile model;
    transfer(rest, model);
    return model;
}

} // namespace pushback
