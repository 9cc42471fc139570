#include "app/cli/batch.hpp"
#include "app/cli/output_guard.hpp"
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
        options.add("--scale", &scale_, "Metres in one unit of the model (default: 1)")
            .value_name("NUMBER")
            .range(1e-6, 1e6);
        options.add("--up", &up_, "The model's axis that points up; y if not given")
            .value_name("AXIS")
            .one_of({"x", "y", "z"});
        options.add("--hulls", &options_.hulls, "A convex hull for each part, in place of one mesh");
        options.add("--embed", &options_.embed, "Write the mesh into the scene, in place of naming its file");
        options.add("--ignore-names", &options_.ignore_names,
                    "Every object collides, even if names such as -col or UCX_ mark what collides");
        options
            .add("--leave-out", &options_.leave_out,
                 "Leave out the parts whose names fit, as in \"Grass*\". May be repeated")
            .value_name("PATTERN");
        options.add("--parts", &parts_, "One object for a model, or one for each part; auto if not given")
            .value_name("HOW")
            .one_of({"auto", "one", "each"});
    }

    int run() override {
        // The files that a .def or a model names are not scenes, so their kind guards them.
        guard_output("-o", output_, output_kind::scene, {file_});
        options_.up = up_ == "z" ? UpAxis::z : up_ == "x" ? UpAxis::x : UpAxis::y;
        if (parts_ != "auto") options_.parts = parts_ == "one" ? PartObjects::one : PartObjects::each;
        const std::filesystem::path folder = std::filesystem::path(output_).parent_path();
        if (scale_ > 0) options_.scale = scale_;
        if (const LevelReader* reader = level_reader(file_); reader != nullptr && reader->notice != nullptr)
            fmt::print(stderr, "{}\n", reader->notice);
        const auto [scene, left_out, warnings] = read_import(file_, folder, options_);
        print_warnings(warnings);
        for (const OmittedKind& kind : by_reason(left_out))
            fmt::print(stderr, "Left out, {}: {}\n", printable(kind.reason),
                       printable(fmt::format("{}", fmt::join(kind.names, ", "))));
        make_folder(folder);
        const std::string text = readable_text(scene);
        std::error_code missing;
        if (std::filesystem::is_regular_file(output_, missing) && std::filesystem::file_size(output_) > 0 &&
            read_bytes(output_) != text)
            fmt::print("Kept a backup of the old {} as {}\n", printable(output_),
                       printable(keep_backup(output_).string()));
        write_file(output_, text);
        fmt::print("Wrote {}{}\n", printable(output_), contents(scene));
        return exit_status::ok;
    }

private:
    /// A model may hold more than a scene file can, so the text is read back before it is written.
    std::string readable_text(const Scene& scene) const {
        std::string text = scene_text(scene);
        try {
            if (text.size() > largest_file)
                throw InputError(fmt::format("it is over {} MiB", largest_file >> 20));
            parse_scene(text, output_);
        } catch (const InputError& error) {
            throw InputError(fmt::format(
                "nothing was written, because the scene could not be read again: {}{}", error.what(),
                options_.embed ? "\nLeave out --embed, and the scene will name the model's file" : ""));
        }
        return text;
    }

    std::string contents(const Scene& scene) const {
        if (scene.movers.empty() || scene.objects.empty()) return {};
        const Vec3& at = scene.movers[0].position;
        const auto& mesh = scene.objects[0].shape.mesh;
        const bool one_mesh = mesh && scene.objects.size() == 1;
        return fmt::format(": {} {}, and {} at ({:.2f}, {:.2f}, {:.2f})",
                           one_mesh ? mesh->triangles.size() : scene.objects.size(),
                           one_mesh         ? "triangles"
                           : options_.hulls ? "hulls"
                                            : "objects",
                           printable(scene.movers[0].id), at.x, at.y, at.z);
    }

    std::string file_;
    std::string output_;
    std::string up_ = "y";
    std::string parts_ = "auto";
    double scale_ = 0;
    ImportOptions options_;
};

} // namespace

std::unique_ptr<Subcommand> make_import_command() {
    return std::make_unique<ImportCommand>();
}

} // namespace pushback
