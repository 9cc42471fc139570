#include "app/features/compare/comparison.hpp"

#include "app/text/language.hpp"
#include "core/scene/keys/2d_records.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace pushback {
namespace {

/// Metres. A pinned run comes from the same solver; a log was rounded, and made by another.
constexpr double pinned_tolerance = 0.0001;
constexpr double logged_tolerance = 0.01;
constexpr std::size_t most_ghost_points = 4000;

std::optional<std::size_t> ghost_actor(const Scene& scene, const LoggedPath& path) {
    return space_of(scene).find_actor(scene, path.mover);
}

double ghost_pace(const GhostRun& ghost, const Scene& scene) {
    return ghost.scene ? ghost.scene->settings.rate / scene.settings.rate : 1;
}

void find_parting(GhostRun& ghost, const Playback& playback, double tolerance) {
    ghost.parting.reset();
    if (!ghost) return;
    const RunRecord& record = playback.record();
    for (const LoggedPath& path : *ghost.paths) {
        const auto mover = ghost_actor(playback.scene(), path);
        if (!mover) continue;
        const auto parting = first_parting(path, record.paths[*mover], record.stride,
                                           ghost_pace(ghost, playback.scene()), tolerance);
        if (!parting || (ghost.parting && ghost.parting->frame <= parting->frame)) continue;
        ghost.parting = parting;
        ghost.parting_actor = *mover;
    }
}

void draw_ghost_run(const GhostRun& ghost, const Playback& playback, const Color& color,
                    const std::string& label, Diagram& diagram) {
    if (!ghost) return;
    const Scene& scene = ghost.scene ? *ghost.scene : playback.scene();
    const Frame& frame = playback.simulation().frame();
    std::vector<Vec3> now;
    space_of(playback.scene()).locate(playback.scene(), frame, now);
    const auto ghost_frame =
        static_cast<int>(std::lround(frame.number * ghost_pace(ghost, playback.scene())));
    for (const LoggedPath& path : *ghost.paths) {
        Line line{{}, {color.faded(0.7F), 1.5, 6}};
        const std::size_t skip = path.points.size() / most_ghost_points + 1;
        const auto known = ghost.restarts.find(path.mover);
        std::span<const std::size_t> restarts;
        if (known != ghost.restarts.end()) restarts = known->second;
        for (std::size_t i = 0; i < path.points.size(); i += skip) {
            for (; !restarts.empty() && restarts.front() <= i; restarts = restarts.subspan(1))
                diagram.lines.push_back({std::exchange(line.points, {}), line.stroke});
            line.points.push_back(path.points[i].position);
        }
        diagram.lines.push_back(std::move(line));
        const auto mover = ghost_actor(scene, path);
        const auto after = std::ranges::upper_bound(path.points, ghost_frame, {}, &LoggedPoint::frame);
        if (!mover || after == path.points.begin() || ghost_frame > path.points.back().frame) continue;
        const Vec3& position = (after - 1)->position;
        // A ghost on top of its mover would only clutter the step.
        const auto live = ghost_actor(playback.scene(), path);
        if (live && glm::length(now[*live] - position) < logged_tolerance) continue;
        const auto [shape, pose] = space_of(scene).outline(scene, *mover, position);
        diagram.ghosts.push_back({shape, pose, {color, 1.5, 5}, color.faded(0.1F)});
        diagram.label(position, label, color, 1);
    }
    const RunRecord& record = playback.record();
    if (!ghost.parting || ghost.parting_actor >= record.paths.size()) return;
    const Vec3& place = record.paths[ghost.parting_actor][record.sample_at(ghost.parting->frame)];
    diagram.point(place, color, Mark::diamond, 10);
    diagram.label(place, tr(Phrase{"paths part at frame {0}", {std::to_string(ghost.parting->frame)}}), color,
                  2);
}

std::string field_value_text(const Field& field, const void* owner) {
    const void* value = field.at(owner);
    if (field.kind == FieldKind::flag) return field.number(value) != 0 ? "true" : "false";
    if (field.kind == FieldKind::choice) return field.choices[static_cast<std::size_t>(field.number(value))];
    std::string text;
    for (int i = 0; i < field.components; ++i)
        text += (i > 0 ? ", " : "") + number_text(std::round(field.number(value, i) * 1e6) / 1e6);
    return field.components > 1 ? "[" + text + "]" : text;
}

void add_differences(std::vector<Phrase>& lines, const std::string& id, const Record& record,
                     const void* before, const void* after) {
    for (const Field& field : record.fields) {
        if (!field.applies(before) || !field.applies(after) || field.same(before, after)) continue;
        const bool single = field.holder == Holder::single;
        const bool plain =
            field.numeric() || field.kind == FieldKind::flag || field.kind == FieldKind::choice;
        if (single && field.kind == FieldKind::record)
            add_differences(lines, id, *field.record, field.at(before), field.at(after));
        else if (single && plain)
            lines.push_back(
                {"{0}: {1} {2} → {3}",
                 {id, field.key, field_value_text(field, before), field_value_text(field, after)}});
        else
            lines.push_back({"{0}: {1} changed", {id, field.key}});
    }
}

template <class T>
void add_list_differences(std::vector<Phrase>& lines, const Record& record, const std::vector<T>& before,
                          const std::vector<T>& after) {
    std::map<std::string_view, const T*> old;
    for (const T& item : before)
        old[item.id] = &item;
    for (const T& item : after) {
        const auto found = old.extract(item.id);
        if (!found)
            lines.push_back({"{0} was added", {item.id}});
        else if (*found.mapped() != item)
            add_differences(lines, item.id, record, found.mapped(), &item);
    }
    for (const auto& [id, item] : old)
        lines.push_back({"{0} was removed", {item->id}});
}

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

std::vector<Verdict> Comparison::judge(const Judged& input, JobControl& /*job*/) {
    // A mover may have been deleted since the log was loaded.
    std::vector<LoggedPath> paths = *input.second;
    std::erase_if(paths, [&](const LoggedPath& path) { return !ghost_actor(*input.first, path); });
    return judge_logged_paths(*input.first, paths);
}

void Comparison::update(Editor& editor) {
    if (generation_ != editor.document.generation()) pinned_ = logged_ = {};
    generation_ = editor.document.generation();
    if (logged_) verdicts_current_ = verdicts_.ask({editor.document.shared(), logged_.paths}, editor.wake);
    const std::uint64_t revision = editor.playback.record_revision();
    if ((!pinned_ && !logged_) || std::exchange(compared_revision_, revision) == revision) return;
    find_parting(pinned_, editor.playback, pinned_tolerance);
    find_parting(logged_, editor.playback, logged_tolerance);
    editor.redraw();
}

void Comparison::draw(const Editor& editor, Diagram& diagram) const {
    draw_ghost_run(pinned_, editor.playback, diagram.palette.purple, tr("pinned"), diagram);
    draw_ghost_run(logged_, editor.playback, diagram.palette.blue, logged_.file, diagram);
}

std::vector<Phrase> scene_differences(const Scene& before, const Scene& after) {
    std::vector<Phrase> lines;
    add_differences(lines, "settings", settings_record(), &before.settings, &after.settings);
    add_list_differences(lines, mover_record(), before.movers, after.movers);
    add_list_differences(lines, object_record(), before.objects, after.objects);
    add_differences(lines, "stage", fight_stage_record(), &before.flat.stage, &after.flat.stage);
    add_list_differences(lines, fighter_record(), before.flat.fighters, after.flat.fighters);
    add_list_differences(lines, sprite_record(), before.flat.sprites, after.flat.sprites);
    add_list_differences(lines, ball_record(), before.flat.balls, after.flat.balls);
    if (before.flat.field != after.flat.field) lines.push_back({"{0}: {1} changed", {"scene", "field"}});
    if (before.hazard != after.hazard) lines.push_back({"Probes, traps or zones changed", {}});
    return lines;
}

} // namespace pushback
