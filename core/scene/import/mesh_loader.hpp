// Gives objects the meshes that they name.
#pragma once

#include "core/scene/import/model_nodes.hpp"

namespace pushback {

/// Reads each file once, and objects that ask for the same get one mesh. It sees no later change to a file.
class MeshLoader {
public:
    explicit MeshLoader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::filesystem::path& folder() const { return folder_; }
    /// Reads the object's file, if it has one, and leaves out its parts. Throws InputError.
    void load(Object& object);
    /// The two halves of load(). The first returns a warning if the model's names mark collision and
    /// `collision_names` is unset. Neither changes anything if it throws.
    std::string read_file(Object& object);
    void leave_out_parts(Object& object);
    /// Reflects the object's mesh along its own X, as loading would. It reads no file.
    void mirror(Object& object);

private:
    struct OpenFile {
        ModelFile model;
        std::string error;
        std::map<std::string, const ModelFile::Node*> nodes; ///< by label
        std::map<std::tuple<double, UpAxis, bool>, MeshPointer> wholes;
        std::map<std::tuple<double, UpAxis>, NodeMeshes> parts;
    };
    OpenFile& open(const std::string& name, bool with_physics);
    MeshPointer part_mesh(const MeshSource& source);
    MeshPointer mirrored(const MeshPointer& whole);

    std::filesystem::path folder_;
    std::map<std::pair<std::string, bool>, OpenFile> files_;
    std::map<std::pair<MeshPointer, std::vector<std::string>>, MeshPointer> cut_;
    std::map<MeshPointer, MeshPointer> mirrored_;
};

} // namespace pushback
