#include "app/features/2d/drawing/2d_diagram.hpp"
#include "core/analysis/space/space.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

std::string diagram_words_2d(const char* name, int frame, const Overlays& overlays = {}) {
    Simulation simulation(load_scene(source_path(std::string("scenes/flat/") + name)));
    FrameTrace trace;
    simulation.run_to(frame - 1);
    simulation.step(&trace);
    const Diagram diagram = build_diagram({.simulation = simulation, .trace = &trace, .overlays = overlays});
    std::string words;
    for (const Note& note : diagram.notes)
        words += note.text + "\n";
    for (const Label& label : diagram.labels)
        words += label.text + "\n";
    return words;
}

} // namespace

TEST_CASE("a 2D picture says what its frame decided", "[2d]") {
    const auto says = [](const std::string& words, const char* part) {
        INFO(words);
        CHECK(words.find(part) != std::string::npos);
    };
    says(diagram_words_2d("inset-rectangles.json", 222), "ship right 398 ≥ rock left 400: no");
    says(diagram_words_2d("balls-and-pixels.json", 385), "Pixels: miss\nThey disagree");
    says(diagram_words_2d("corner-cross-up.json", 65), "P2Dist 32");
    says(diagram_words_2d("corner-cross-up.json", 100, {{"other-rules"}}),
         "under 1.0, p2 is at x 205, not 203");
    says(diagram_words_2d("corner-cross-up.json", 10, {{"other-rules"}}),
         "Under 1.0, this frame is the same");
}

TEST_CASE("every step of the 2D examples is drawn with its sentence", "[2d]") {
    for (const char* name :
         {"inset-rectangles", "balls-and-pixels", "corner-cross-up", "teams-and-helpers"}) {
        Simulation simulation(load_scene(source_path(std::string("scenes/flat/") + name + ".json")));
        std::vector<StepKind2d> drawn;
        while (!simulation.finished()) {
            FrameTrace trace;
            simulation.step(&trace);
            for (int i = 0; i < space_2d().step_count(trace, 0); ++i) {
                const Step2d& step = trace.flat.steps[i];
                if (std::ranges::count(drawn, step.kind) >= 3) continue;
                drawn.push_back(step.kind);
                const Diagram diagram =
                    build_diagram({.simulation = simulation, .trace = &trace, .step = i + 1});
                CHECK(std::ranges::any_of(diagram.notes, [&](const Note& note) {
                    return note.text.starts_with(step.phrase.text());
                }));
            }
        }
    }
}

} // namespace pushback::test
