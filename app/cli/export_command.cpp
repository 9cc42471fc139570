#include "app/cli/batch.hpp"
#include "core/analysis/export/godot_export.hpp"
#include "core/analysis/export/project_folder.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

class ExportCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "export";
        options.summary = "Make a Godot 4 project that plays a scene";
        options.footer = "Examples:\n  pushback export level.json --to godot -o game\n  godot --path game\n"
                         "  godot --headless --path game replay.tscn";
        options.add("SCENE", &scene_, "The scene to export").required();
        options.add("--to", &engine_, "The engine").value_name("ENGINE").one_of({"godot"}).required();
        options.add("-o,--output", &folder_, "A new or empty folder, or that of an earlier export")
            .value_name("DIR")
            .required();
        changes_.declare(options);
    }

    int run() override {
        const Scene scene = changes_.load_aloud(scene_);
        const std::vector<Phrase> kept = write_project(folder_, godot_export(scene));
        for (const std::vector<Phrase>& notes : {godot_export_gaps(scene), kept})
            for (const Phrase& note : notes)
                fmt::print(stderr, "note: {}\n", printable(note.text()));
        fmt::print("Wrote a Godot 4 project in {}\n", printable(folder_));
        return exit_status::ok;
    }

private:
    std::string scene_;
    std::string engine_;
    std::string folder_;
    SceneChanges changes_;
};

} // namespace

std::unique_ptr<Subcommand> make_export_command() {
    return std::make_unique<ExportCommand>();
}

} // namespace pushback
