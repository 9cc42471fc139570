#include "app/cli/batch.hpp"
#include "core/scene/import/import.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

class ImportCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "import";
        options.summary = "Make a scene from a model (OBJ, glTF, GLB, FBX) or a MUGEN .def";
        options.footer = "Examples:\n  pushback import level.glb -o level.json\n  pushback import level.obj "
                         "-o level.json --scale 0.01 --up z";
        options.add("FILE", &file_, "The file to import").required();
        options.add("-o,--output", &output_, "The scene to write").value_name("SCENE").required();
        options.add("--scale", &options_.scale, "Metres in one unit of the model (default: 1)")
            .value_name("NUMBER")
            .range(1e-6, 1e6);
        options.add("--up", &up_, "The model's axis that points up; y if not given")
            .value_name("AXIS")
            .one_of({"x", "y", "z"});
        options.add("--hulls", &options_.hulls, "A convex hull for each part, in place of one mesh");
        options.add("--embed", &options_.embed, "Write the mesh into the scene, in place of naming its file");
    }

    int run() override {
        std::error_code ignored;
        if (std::filesystem::equivalent(file_, output_, ignored))
            throw InputError(printable(output_) +
                             ": the scene would replace the file that it is made from. Choose another name");
        options_.up = up_ == "z" ? UpAxis::z : up_ == "x" ? UpAxis::x : UpAxis::y;
        const std::filesystem::path folder = std::filesystem::path(output_).parent_path();
        std::vector<std::string> warnings;
        const Scene scene = import_scene(file_, folder, options_, &warnings);
        print_warnings(warnings);
        make_folder(folder);
        save_scene(scene, output_);
        fmt::print("Wrote {}{}\n", printable(output_), contents(scene));
        return exit_status::ok;
    }

private:
    std::string contents(const Scene& scene) const {
        if (scene.movers.empty() || scene.objects.empty()) return {};
        const Vec3& at = scene.movers[0].position;
        return fmt::format(": {} {}, and {} at ({:.2f}, {:.2f}, {:.2f})",
                           options_.hulls ? scene.objects.size()
                                          : scene.objects[0].shape.mesh->triangles.size(),
                           options_.hulls ? "hulls" : "triangles", scene.movers[0].id, at.x, at.y, at.z);
    }

    std::string file_;
    std::string output_;
    std::string up_ = "y";
    ImportOptions options_;
};

} // namespace

std::unique_ptr<Subcommand> make_import_command() {
    return std::make_unique<ImportCommand>();
}

} // namespace pushback
