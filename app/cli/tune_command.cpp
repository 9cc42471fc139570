#include "app/cli/scene_input.hpp"
#include "app/cli/search_output.hpp"
#include "app/features/tune/tune_diagram.hpp"
#include "core/scene/character/profiles.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/scene/fields/field_path.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pushback {
namespace {

void print_tune_map(const TuneMap& map) {
    const bool tall = map.axes.size() == 2;
    if (tall) fmt::print("{}\n", printable(map.axes[1].path));
    for (std::size_t row = map.rows(); row-- > 0;) {
        std::string line = tall ? fmt::format("{:>10.6g}  ", map.axes[1].values[row]) : "";
        for (std::size_t i = row * map.columns(); i < (row + 1) * map.columns(); ++i)
            line += map.best == i ? '@' : map.cells[i].holds() ? '#' : map.cells[i].invalid ? '?' : '.';
        fmt::print("{}\n", line);
    }
    fmt::print("{:{}}{} from {} to {}\n\n", "", tall ? 12 : 0, printable(map.axes[0].path),
               number_text(map.axes[0].values.front()), number_text(map.axes[0].values.back()));
    fmt::print("All expectations hold (#) at {} of {} points.\n", map.holding(), map.cells.size());
    if (!map.best) {
        const std::size_t middle = map.cells.size() / 2;
        fmt::print("{}\n", printable(fmt::format("At {}: {}: {}", tune_values_text(map, middle),
                                                 map.cells[middle].scene, map.cells[middle].reason.text())));
        return;
    }
    fmt::print("The widest margin (@):\n");
    for (std::size_t axis = 0; axis < map.axes.size(); ++axis) {
        const Range room = map.room(*map.best, axis);
        fmt::print("  {} = {}, with room from {} to {}\n", printable(map.axes[axis].path),
                   number_text(map.value(*map.best, axis)), number_text(room.low), number_text(room.high));
    }
}

/// The one profile that the scenes' movers use.
std::filesystem::path shared_profile(const std::vector<TuneScene>& scenes,
                                     const std::vector<TuneAxis>& axes) {
    for (const TuneAxis& axis : axes)
        if (!profile_key_of(axis.path))
            throw InputError("--save writes in a profile, so each path must start with \"profile.\", and " +
                             in_quotes(axis.path) + " does not");
    std::set<std::filesystem::path> files;
    for (const TuneScene& each : scenes)
        for (const Mover& mover : each.scene->movers)
            if (!mover.profile.file.empty())
                files.insert(std::filesystem::canonical(
                    named_file(std::filesystem::path(each.name).parent_path(), mover.profile.file)));
    if (files.size() != 1)
        throw InputError(
            fmt::format("--save needs scenes that share one profile, and these use {}", files.size()));
    return *files.begin();
}

void save_suggestion(const TuneMap& map, const std::filesystem::path& file) {
    Profile profile = *load_profile(file);
    for (std::size_t axis = 0; axis < map.axes.size(); ++axis)
        value_in(profile_record(), &profile, profile_key_of(map.axes[axis].path).value())
            .set(map.value(map.best.value(), axis));
    save_profile(profile, file);
    fmt::print(stderr, "Saved {} in {}\n", printable(tune_values_text(map, *map.best)),
               printable(file.string()));
}

class TuneCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "tune";
        options.summary = "Map the values of one or two numbers at which all expectations hold";
        options.footer = "Examples:\n  pushback tune stairs.json -x hero.solver.step_height=0.1:0.5\n"
                         "  pushback tune levels -x hero.solver.step_height=0.1:0.5:41 -y "
                         "hero.radius=0.2:0.5 --png map.png";
        options.add("SCENE", &paths_, "Scene files, and folders of them").required();
        options.add("-x", &across_, "The number to vary, its range, and how many values (21)")
            .value_name("PATH=LOW:HIGH[:STEPS]")
            .required();
        options.add("-y", &upwards_, "A second one").value_name("PATH=LOW:HIGH[:STEPS]");
        options.add("--json", &json_, "Print one JSON object");
        options.add("--csv", &csv_, "Write a row for each point").value_name("FILE");
        options.add("--png", &png_, "Draw the map").value_name("FILE");
        options.add("--save", &save_, "Write the suggested values in the scenes' profile");
        options.add("-j,--jobs", &jobs_, "Threads; 0 uses every core").value_name("N").range(0, 256);
        changes_.declare(options);
    }

    int run() override {
        std::vector<TuneAxis> axes{parse_tune_axis(across_)};
        if (!upwards_.empty()) axes.push_back(parse_tune_axis(upwards_));
        require_png_name(png_);
        if (!png_.empty() &&
            std::filesystem::path(csv_).lexically_normal() == std::filesystem::path(png_).lexically_normal())
            throw InputError("--csv and --png name the same file");
        std::vector<TuneScene> scenes;
        std::vector<std::filesystem::path> inputs;
        for (const std::filesystem::path& file : find_scenes_aloud(paths_)) {
            scenes.push_back({file.string(), std::make_shared<const Scene>(changes_.load_aloud(file))});
            std::ranges::move(scene_inputs(file, *scenes.back().scene), std::back_inserter(inputs));
        }
        guard_output("--csv", csv_, output_kind::tune_table, inputs);
        guard_output("--png", png_, output_kind::png, inputs);
        const std::filesystem::path profile = save_ ? shared_profile(scenes, axes) : "";
        SearchProgress progress;
        const std::optional<TuneMap> map = tune_scenes(scenes, axes, jobs_, [&](double share) {
            return progress.report(fmt::format("{:.0f}% judged", 100 * share));
        });
        if (!map) throw InputError("cancelled");
        print_warnings(map->warnings);
        if (json_)
            fmt::print("{}\n", tune_json(*map));
        else
            print_tune_map(*map);
        if (!csv_.empty()) write_file(csv_, tune_csv(*map));
        if (!png_.empty()) write_png(tune_picture(*map, tune_picture_size(*map), dark_palette()), png_);
        if (save_ && map->best) save_suggestion(*map, profile);
        return map->best ? exit_status::ok : exit_status::found;
    }

private:
    std::vector<std::string> paths_;
    std::string across_;
    std::string upwards_;
    SceneChanges changes_;
    std::string csv_;
    std::string png_;
    bool json_ = false;
    bool save_ = false;
    int jobs_ = 0;
};

} // namespace

std::unique_ptr<Subcommand> make_tune_command() {
    return std::make_unique<TuneCommand>();
}

} // namespace pushback
