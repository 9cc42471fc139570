#include "app/features/tune/tune_session.hpp"
#include "app/editor/document/scene_files.hpp"
#include "app/features/export/picture_work.hpp"
#include "app/features/tune/tune_diagram.hpp"
#include "core/scene/fields/field_path.hpp"
#include "core/scene/format/scene_search.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {

void TuneSession::choose(const Scene& scene, std::size_t axis, const std::string& path) {
    axes[axis].path = path;
    if (path.empty()) return;
    const NumberRef number = number_at(const_cast<Scene&>(scene), path);
    const double half = number.get() == 0 ? 1 : std::abs(number.get()) / 2;
    axes[axis].low = number.field->clamp(number.get() - half);
    axes[axis].high = number.field->clamp(number.get() + half);
}

void TuneSession::add_folder(const Editor& editor, const std::filesystem::path& folder) {
    std::vector<std::string> passed_over;
    for (const std::filesystem::path& file : find_scenes({folder.string()}, passed_over))
        if (full_path(file) != editor.document.path() && std::ranges::count(other_scenes, file) == 0)
            other_scenes.push_back(file);
}

void TuneSession::start(Editor& editor) {
    std::vector<TuneAxis> swept{axes[0]};
    if (!axes[1].path.empty()) swept.push_back(axes[1]);
    const TuneScene open{document_name(editor.document), editor.document.shared()};
    job.start(
        [open, swept, files = other_scenes](JobControl& control) {
            std::vector<TuneScene> scenes{open};
            for (const std::filesystem::path& file : files)
                scenes.push_back({file.filename().string(), std::make_shared<const Scene>(load_scene(file))});
            return tune_scenes(scenes, swept, 0, [&](double share) { return control.report(share); });
        },
        editor.wake);
}

void TuneSession::update(Editor& editor) {
    editor.attempt([&] {
        std::optional<std::optional<TuneMap>> done = job.take();
        if (!done || !*done) return;
        map = std::move(*done);
        ++map_revision;
        editor.redraw();
    });
    if (!editor.panel_open("tune") || generation_ == editor.document.generation()) return;
    generation_ = editor.document.generation();
    job.cancel();
    map.reset();
    axes = {};
    const Scene& scene = editor.scene();
    if (!scene.movers.empty()) choose(scene, 0, scene.movers[0].id + ".solver.step_height");
}

void TuneSession::load(Editor& editor, std::size_t cell) const {
    editor.edit("Load tuned values", [&](Scene& scene) { apply_tune_cell(scene, *map, cell); });
}

std::optional<std::size_t> TuneSession::current(const Scene& scene) const {
    std::size_t cell = 0;
    try {
        for (std::size_t axis = 0; axis < map->axes.size(); ++axis) {
            const std::vector<double>& values = map->axes[axis].values;
            const auto found = std::ranges::find(values, get_number(scene, map->axes[axis].path));
            if (found == values.end()) return std::nullopt;
            cell += static_cast<std::size_t>(found - values.begin()) * (axis == 0 ? 1 : map->columns());
        }
    } catch (const InputError&) { // its item has been removed or renamed
        return std::nullopt;
    }
    return cell;
}

void TuneSession::export_to(const Editor& editor, const std::filesystem::path& file) const {
    if (!map) return;
    if (lower_case(file.extension().string()) != ".png") return write_file(file, tune_csv(*map));
    const Picture picture = tune_picture(*map, tune_picture_size(*map), editor.palette());
    OffscreenRenderer renderer;
    write_file(file, encode_png(draw_picture(renderer, picture, 2)));
}

} // namespace pushback
