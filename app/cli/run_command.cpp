#include "app/cli/frame_printer.hpp"
#include "app/cli/scene_input.hpp"
#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/json/frame_json.hpp"
#include "core/scene/parts/mesh_parts.hpp"
#include "core/simulation/failure.hpp"

#include <cstdio>

namespace pushback {
namespace {

class RunCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "run";
        options.summary = "Simulate a scene and print its frames";
        options.footer = "Examples:\n  pushback run scenes/basics/wall-slide.json --trace\n  pushback run "
                         "scenes/basics/wall-slide.json --json --last";
        options.add("SCENE", &file_, "The scene file").required();
        options.add("--json", &json_, "Print one line of JSON for each frame");
        options.add("--trace", &trace_, "Add every step of the solver");
        options.add("--last", &last_, "Print only the last frame");
        options.add("--explain", &explain_, "In place of frames, say what decided each stretch of the run");
        changes_.declare(options);
    }

    int run() override {
        if (explain_ && trace_)
            throw InputError("--explain does not print frames, so it cannot go with --trace");
        const auto scene = std::make_shared<const Scene>(changes_.load_aloud(file_));
        if (explain_)
            print_explanations(*scene);
        else
            print_frames(scene);
        return exit_status::ok;
    }

private:
    static void print_text(const std::string& text) {
        if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
            throw InputError("cannot write to standard output");
    }

    void print_frames(const std::shared_ptr<const Scene>& scene) const {
        Simulation simulation(scene, Looks::in_range);
        FramePrinter printer(*scene);
        JsonWriter json;
        FrameTrace steps;
        FrameTrace* const trace = trace_ ? &steps : nullptr;
        if (last_ && !simulation.finished()) {
            simulation.run_to(scene->settings.frames - 1);
            simulation.step(trace);
        }
        while (true) {
            throw_if_failed(simulation.frame());
            if (json_) {
                json.clear();
                write_frame_json(json, *scene, simulation.frame(), trace);
                print_text(json.text());
            }
            print_text(json_ ? "\n" : printer.text(simulation.frame(), trace));
            if (simulation.finished()) return;
            if (trace_) steps = {};
            simulation.step(trace);
        }
    }

    void print_explanations(const Scene& scene) const {
        explain_run(scene, [&](const ExplainedStretch& stretch) {
            if (last_ && stretch.last < scene.settings.frames) return;
            JsonWriter json;
            json.begin_object().member("mover", stretch.actor);
            json.key("frames").begin_array().value(stretch.first).value(stretch.last).end_array();
            json.member("why", stretch.explanation.sentence.text())
                .member("hindered", stretch.explanation.hindered);
            json.key("collider").name_or_null(stretch.explanation.cause);
            if (const std::string part = mesh_part_name(scene, stretch.explanation.part); !part.empty())
                json.member("part", part);
            if (!stretch.likewise.empty()) {
                json.key("likewise").begin_array();
                for (const std::string& id : stretch.likewise)
                    json.value(id);
                json.end_array();
            }
            json.key("try").name_or_null(stretch.remedy ? stretch.remedy->change.text() : "").end_object();
            print_text((json_ ? json.text() : stretch_text(stretch)) + "\n");
        });
    }

    std::string file_;
    SceneChanges changes_;
    bool json_ = false;
    bool trace_ = false;
    bool last_ = false;
    bool explain_ = false;
};

} // namespace

std::unique_ptr<Subcommand> make_run_command() {
    return std::make_unique<RunCommand>();
}

} // namespace pushback
