#include "app/editor/document/scene_files.hpp"

#include "app/editor/document/relinking.hpp"
#include "app/editor/tools/framing.hpp"
#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/system/paths.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

void notify_warnings(Editor& editor, const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        editor.notify(warning, Notice::Tone::warning);
}

/// The first frame in which a second thing pushes the first mover sideways about as hard as it ever does.
int first_cornered_frame(const std::shared_ptr<const Scene>& scene) {
    int frame = 0;
    double hardest = 0;
    for (Simulation run(scene); !run.finished();) {
        FrameTrace trace;
        run.step(&trace);
        std::vector<double> depths;
        for (const Step& step : trace.movers.at(0).steps)
            if (step.kind == StepKind::push && step.pass == Pass::xz && step.iteration == 1)
                depths.push_back(step.depth);
        if (depths.size() < 2 || std::ranges::min(depths) <= hardest * 1.1) continue;
        hardest = std::ranges::min(depths);
        frame = run.frame().number;
    }
    return frame;
}

} // namespace

std::string document_name(const Document& document) {
    if (!document.path().empty()) return document.path().filename().string();
    return document.scene().name.empty() ? tr("Untitled") : document.scene().name;
}

std::filesystem::path full_path(const std::filesystem::path& file) {
    return path_from(file.is_absolute() ? "" : std::filesystem::current_path(), file);
}

void open_scene_file(Editor& editor, const std::filesystem::path& file) {
    const KnownFile read = known_file(full_path(file), read_text(file));
    std::vector<std::string> warnings;
    editor.set_scene(parse_scene_leniently(*read.text, file, &warnings), read);
    editor.preferences.add_recent(read.path);
    std::erase_if(editor.notices, [](const Notice& notice) { return notice.tone == Notice::Tone::error; });
    notify_warnings(editor, warnings);
    offer_relink(editor);
}

void reload_scene(Editor& editor) {
    Document& document = editor.document;
    const KnownFile read = known_file(document.path(), read_text(document.path()));
    const std::set<std::string> missing = missing_files(editor.scene());
    document.replace("Reload", std::make_shared<const Scene>(parse_scene_leniently(*read.text, read.path)));
    document.mark_saved(read);
    editor.follow_scene();
    editor.notify(tr(Phrase{"Reloaded {0}", {document_name(document)}}));
    if (missing_files(editor.scene()) != missing) offer_relink(editor);
}

void open_welcome_scene(Editor& editor) {
    editor.set_scene(parse_scene(embedded_file("scenes/welcome.json"), "welcome.json"));
    editor.playback.seek(first_cornered_frame(editor.document.shared()));
    editor.playback.finish();
    editor.select({{"movers", 0}});
    reset_cameras(editor);
}

void take_dropped_file(Editor& editor, const std::filesystem::path& file) {
    editor.attempt([&] {
        for (const auto& take : editor.registry.drops)
            if (take(editor, file)) return;
        const std::string extension = lower_case(file.extension().string());
        std::vector<std::string> known = import_extensions();
        if (extension == ".json") {
            editor.confirm_discard([file](Editor& ready) { open_scene_file(ready, file); });
        } else if (std::ranges::count(known, extension) > 0) {
            begin_import(editor, file);
        } else {
            known.insert(known.begin(), ".json");
            throw InputError(tr(Phrase{"{0} cannot be opened. Its name should end in {1}.",
                                       {file.filename().string(), either_of(known)}}));
        }
    });
}

} // namespace pushback
