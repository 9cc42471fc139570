#include "app/features/compare/comparison.hpp"

#include "app/text/language.hpp"
#include "core/system/pauses.hpp"

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

/// Metres. A pinned run comes from the same solver; a log was rounded, and made by another.
constexpr double pinned_tolerance = 0.0001;
constexpr double logged_tolerance = 0.01;
/// Beyond the skin, which each engine keeps in a way of its own.
constexpr double rival_tolerance = 0.01;

} // namespace

const std::vector<Verdict>* Comparison::logged_verdicts() const {
    return logged_ && verdicts_current_ ? &*verdicts_.result() : nullptr;
}

void Comparison::pin(Editor& editor) {
    update(editor);
    const RunRecord& record = editor.playback.record();
    std::vector<LoggedPath> paths;
    const std::vector<std::string_view> ids =
        space_of(editor.playback.scene()).actors(editor.playback.scene());
    for (std::size_t actor = 0; actor < ids.size(); ++actor) {
        LoggedPath& path = paths.emplace_back(LoggedPath{std::string(ids[actor])});
        for (const Vec3& position : record.paths[actor])
            path.points.push_back({static_cast<int>(path.points.size()) * record.stride, position});
    }
    pinned_ = {std::make_shared<const std::vector<LoggedPath>>(std::move(paths)),
               editor.playback.shared_scene()};
    for (std::size_t actor = 0; actor < ids.size(); ++actor)
        pinned_.restarts.emplace(ids[actor], record.restarts(actor));
    compared_revision_.reset();
}

void Comparison::load_log(Editor& editor, const std::filesystem::path& file) {
    update(editor);
    std::vector<LoggedPath> paths = load_logged_paths(file);
    const Scene& scene = editor.scene();
    for (LoggedPath& path : paths) {
        const bool ask_listed = path.mover.empty() && !scene.movers.empty();
        path.mover = scene.movers[ask_listed ? editor.playback.actor() : logged_mover(scene, path)].id;
    }
    logged_ = {std::make_shared<const std::vector<LoggedPath>>(std::move(paths)), nullptr,
               file.filename().string()};
    compared_revision_.reset();
    verdicts_current_ = false;
}

std::vector<Verdict> Comparison::judge(const Judged& input, JobControl& job) {
    const PausesAllowed pauses(job);
    // A mover may have been deleted since the log was loaded.
    std::vector<LoggedPath> paths = *input.second;
    std::erase_if(paths,
                  [&](const LoggedPath& path) { return !space_3d().find_actor(*input.first, path.mover); });
    return judge_logged_paths(*input.first, paths);
}

void Comparison::toggle_rival(const Rival& rival) {
    if (std::erase_if(rivals_, [&](const RivalRun& shown) { return shown.rival.name == rival.name; }) == 0)
        rivals_.emplace_back().rival = rival;
}

Color Comparison::rival_color(const Palette& palette, std::size_t index) {
    // Green is the run itself, and purple and blue the pinned and the logged one.
    const std::array colors{palette.xz,      palette.y,     palette.yellow,
                            palette.prepare, palette.fault, palette.wanted};
    return colors[index % colors.size()];
}

void Comparison::update_rivals(Editor& editor) {
    const Playback& playback = editor.playback;
    if (playback.actor() >= playback.scene().movers.size()) return rivals_.clear();
    // A drive changes the input at every key.
    if (playback.live()) return;
    const Mover& mover = playback.scene().movers[playback.actor()];
    for (RivalRun& shown : rivals_) {
        if (shown.rival.script.file == mover.solver.script.file && mover.solver.script.text)
            shown.rival.script = mover.solver.script;
        shown.current =
            shown.running.ask({playback.shared_scene(), playback.actor(), shown.rival}, editor.wake);
        if (const std::optional<GhostRun>& done = shown.running.result();
            done && done->scene != shown.ghost.scene) {
            shown.ghost = *done;
            compared_revision_.reset();
        }
    }
}

void Comparison::update(Editor& editor) {
    if (generation_ != editor.document.generation()) {
        pinned_ = logged_ = {};
        rivals_.clear();
    }
    update_rivals(editor);
    generation_ = editor.document.generation();
    if (logged_) verdicts_current_ = verdicts_.ask({editor.document.shared(), logged_.paths}, editor.wake);
    const std::uint64_t revision = editor.playback.record_revision();
    if ((!pinned_ && !logged_ && rivals_.empty()) || std::exchange(compared_revision_, revision) == revision)
        return;
    find_parting(pinned_, editor.playback, pinned_tolerance);
    find_parting(logged_, editor.playback, logged_tolerance);
    for (RivalRun& shown : rivals_)
        find_parting(shown.ghost, editor.playback,
                     rival_tolerance + editor.playback.scene().movers[editor.playback.actor()].solver.skin);
    editor.redraw();
}

void Comparison::draw(const Editor& editor, Diagram& diagram) const {
    draw_ghost_run(pinned_, editor.playback, diagram.palette.purple, tr("pinned"), diagram);
    draw_ghost_run(logged_, editor.playback, diagram.palette.blue, logged_.file, diagram);
    std::size_t index = 0;
    for (const RivalRun& shown : rivals_)
        draw_ghost_run(shown.ghost, editor.playback, rival_color(diagram.palette, index++), shown.rival.name,
                       diagram);
}

} // namespace pushback
