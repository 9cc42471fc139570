#include "app/cli/scene_input.hpp"
#include "app/window/editor_window.hpp"

namespace pushback {
namespace {

class EditCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "edit";
        options.summary = "Open the editor";
        options.add("SCENE", &file_, "A scene to open, or a level to import");
        options.add("--frame", &start_.frame, "Open at this frame").range(0, 1e7).value_name("N");
        options.add("--step", &start_.step, "With --frame: at this solver step, from 1")
            .range(0, 1e6)
            .value_name("K");
        options.add("--mover", &start_.mover, "Show this mover's steps").value_name("ID");
        changes_.declare(options);
    }

    int run() override {
        start_.file = file_;
        start_.assignments = changes_.assignments;
        run_editor(start_);
        return exit_status::ok;
    }

private:
    std::string file_;
    EditorStart start_;
    SceneChanges changes_;
};

} // namespace

std::unique_ptr<Subcommand> make_edit_command() {
    return std::make_unique<EditCommand>();
}

} // namespace pushback
