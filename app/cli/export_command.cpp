#include "app/cli/scene_input.hpp"
#include "core/analysis/export/godot_export.hpp"
#include "core/analysis/export/project_folder.hpp"
#include "core/scene/export/level_export.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

class ExportCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "export";
        options.summary = "Make a Godot 4 project that plays a scene, or a glTF or OBJ model of its level";
        options.footer =
            "Examples:\n  pushback export level.json --to godot -o game\n  godot --path game\n"
            "  godot --headless --path game replay.tscn\n  pushback export level.json --to gltf -o level.glb";
        options.add("SCENE", &scene_, "The scene to export").required();
        options.add("--to", &kind_, "What to make")
            .value_name("KIND")
            .one_of({"godot", "gltf", "obj"})
            .required();
        options
            .add("-o,--output", &output_,
                 "A .gltf, .glb or .obj file; for Godot a new or empty folder, or that of an earlier export")
            .value_name("PATH")
            .required();
        changes_.declare(options);
    }

    int run() override {
        const Scene scene = changes_.load_aloud(scene_);
        if (kind_ == "godot")
            write_godot_project(scene);
        else
            write_model(scene);
        return exit_status::ok;
    }

private:
    static void print_notes(const std::vector<Phrase>& notes) {
        for (const Phrase& note : notes)
            fmt::print(stderr, "note: {}\n", printable(note.text()));
    }

    void write_godot_project(const Scene& scene) const {
        const std::vector<Phrase> kept = write_project(output_, godot_export(scene));
        print_notes(godot_export_gaps(scene));
        print_notes(kept);
        fmt::print("Wrote a Godot 4 project in {}\n", printable(output_));
    }

    void write_model(const Scene& scene) const {
        const std::string extension = lower_case(std::filesystem::path(output_).extension().string());
        if (kind_ == "obj" ? extension != ".obj" : extension != ".gltf" && extension != ".glb")
            throw InputError(fmt::format("-o {}: for --to {}, the name must end in {}. Nothing was written",
                                         printable(output_), kind_,
                                         kind_ == "obj" ? ".obj" : ".gltf or .glb"));
        print_notes(export_level(scene, output_, scene_inputs(scene_, scene), "-o"));
        fmt::print("Wrote {}: {} {}\n", printable(output_), scene.objects.size(),
                   scene.objects.size() == 1 ? "object" : "objects");
    }

    std::string scene_;
    std::string kind_;
    std::string output_;
    SceneChanges changes_;
};

} // namespace

std::unique_ptr<Subcommand> make_export_command() {
    return std::make_unique<ExportCommand>();
}

} // namespace pushback
