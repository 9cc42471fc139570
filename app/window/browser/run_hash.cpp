#include "app/window/browser/page_editor.hpp"
#include "core/analysis/json/frame_json.hpp"
#include "core/text/fingerprint.hpp"

namespace pushback {

std::string run_hash(const std::filesystem::path& file) {
    const Scene scene = load_scene(file);
    std::string lines;
    FrameTrace trace;
    for (Simulation run(scene);; run.step(&trace)) {
        JsonWriter json;
        write_frame_json(json, scene, run.frame(), &trace);
        lines += json.text() + "\n";
        if (run.finished()) return fingerprint(lines);
        trace = {};
    }
}

} // namespace pushback
