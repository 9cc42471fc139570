#include "core/analysis/tune/tune.hpp"

#include "core/analysis/expect/expectations.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/scene/character/profiles.hpp"
#include "core/scene/character/timing.hpp"
#include "core/scene/fields/field_path.hpp"
#include "core/scene/fields/items.hpp"
#include "core/scene/format/problems.hpp"
#include "core/system/jobs.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

/// The paths in a scene that an axis stands for. A profile's key is that of each mover which takes it from
/// there.
std::vector<std::string> paths_in(const Scene& scene, const std::string& path) {
    const std::optional<std::string> key = profile_key_of(path);
    if (!key || find_item(scene, "profile")) return {path};
    std::vector<std::string> paths;
    for (const Mover& mover : scene.movers) {
        if (mover.profile.file.empty()) continue;
        const std::string own = mover.id + "." + *key;
        const SharedKey* shared = find_shared_key(*number_at(const_cast<Scene&>(scene), own).field);
        if (shared == nullptr) throw InputError(in_quotes(path) + ": a profile has no such value");
        if (!overrides(mover, *shared)) paths.push_back(own);
    }
    if (paths.empty()) throw InputError(in_quotes(path) + ": no mover takes this value from a profile");
    return paths;
}

/// Empty, with the reason, if the scene has no such number.
std::vector<NumberRef> numbers_at(const Scene& scene, const std::string& path,
                                  std::string* reason = nullptr) {
    try {
        std::vector<NumberRef> numbers;
        for (const std::string& each : paths_in(scene, path))
            numbers.push_back(number_at(const_cast<Scene&>(scene), each));
        return numbers;
    } catch (const InputError& error) {
        if (reason != nullptr) *reason = error.what();
        return {};
    }
}

TuneMap::Axis swept_axis(const std::vector<TuneScene>& scenes, const TuneAxis& axis,
                         std::vector<std::string>& warnings) {
    if (axis.low >= axis.high)
        throw InputError(in_quotes(axis.path) + ": the range must go from a lower number to a higher one");
    if (axis.steps < 2 || axis.steps > most_tune_steps)
        throw InputError(fmt::format("{}: give from 2 to {} steps", in_quotes(axis.path), most_tune_steps));
    const Field* field = nullptr;
    std::string reason;
    for (const TuneScene& each : scenes) {
        if (const std::vector<NumberRef> own = numbers_at(*each.scene, axis.path, &reason); !own.empty()) {
            field = own[0].field;
            refuse_remaking(*field, axis.path);
            Scene trial = *each.scene;
            for (const double end : {axis.low, axis.high})
                set_number(trial, paths_in(*each.scene, axis.path)[0], end);
        } else {
            warnings.push_back(printable(each.name) + ": has no " + in_quotes(axis.path) +
                               ", and is judged without it");
        }
    }
    if (field == nullptr) throw InputError(reason);
    TuneMap::Axis swept{axis.path, field->units};
    for (int i = 0; i < axis.steps; ++i) {
        const double exact = std::lerp(axis.low, axis.high, static_cast<double>(i) / (axis.steps - 1));
        // 0.3, and not 0.30000000000000004: the value that is judged is the one that a user would type.
        const double tidy = field->whole || field->kind == FieldKind::integer ? std::round(exact)
                            : std::abs(exact) < 1e-12 * (axis.high - axis.low)
                                ? 0
                                : parse_number(fmt::format("{:.12g}", exact)).value_or(exact);
        if (swept.values.empty() || tidy != swept.values.back()) swept.values.push_back(tidy);
    }
    return swept;
}

TuneCell judge_cell(const std::vector<TuneScene>& scenes, const TuneMap& map, std::size_t index) {
    TuneCell cell{.slack = std::numeric_limits<double>::infinity()};
    for (const TuneScene& each : scenes) {
        Scene scene = *each.scene;
        apply_tune_cell(scene, map, index);
        const Problems problems = validate_scene(scene);
        if (const Problem* problem = problems.first_error())
            return {0,
                    true,
                    each.name,
                    {"{0}: {1}", {problem->path, problem->message}},
                    std::numeric_limits<double>::infinity()};
        for (Verdict& verdict : judge_scene(scene)) {
            cell.slack = std::min(cell.slack, verdict.margin);
            if (verdict.outcome != Outcome::failed || cell.failures++ > 0) continue;
            cell.scene = each.name;
            cell.reason = std::move(verdict.failure);
        }
    }
    return cell;
}

/// Distances are shares of each axis's range. Nothing is known beyond the edges, so they count as failing.
std::optional<std::size_t> widest_cell(const TuneMap& map) {
    const auto columns = static_cast<std::ptrdiff_t>(map.columns());
    const auto rows = static_cast<std::ptrdiff_t>(map.rows());
    const auto share = [](std::ptrdiff_t cells, std::ptrdiff_t of) {
        return static_cast<double>(cells) / static_cast<double>(of);
    };
    std::vector<double> along_row(map.cells.size());
    for (std::ptrdiff_t i = 0; i < columns * rows; ++i) {
        const auto holds = [&](std::ptrdiff_t by) {
            return i % columns + by >= 0 && i % columns + by < columns && map.cells[i + by].holds();
        };
        std::ptrdiff_t free = 0;
        while (holds(free) && holds(-free))
            ++free;
        along_row[i] = share(free, columns);
    }
    std::optional<std::size_t> best;
    std::array<double, 3> widest{};
    for (std::ptrdiff_t i = 0; i < columns * rows; ++i) {
        if (!map.cells[i].holds()) continue;
        const std::ptrdiff_t row = i / columns;
        const double to_edge = share(std::min(row + 1, rows - row), rows);
        double margin = to_edge;
        for (std::ptrdiff_t other = 0; other < rows; ++other)
            margin = std::min(
                margin, maths::hypot(along_row[other * columns + i % columns], share(other - row, rows)));
        // Along a band many cells tie, and the one nearest its middle is taken.
        const std::array<double, 3> rank{margin, along_row[i] + to_edge, map.cells[i].slack};
        if (best && rank <= widest) continue;
        best = i;
        widest = rank;
    }
    return best;
}

} // namespace

TuneAxis parse_tune_axis(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    std::vector<double> numbers;
    bool sound = equals != std::string_view::npos && equals > 0;
    for (const std::string_view part : split_text(text.substr(equals + 1), ':')) {
        const std::optional<double> number = parse_number(part);
        sound = sound && number;
        numbers.push_back(number.value_or(0));
    }
    if (numbers.size() == 2) numbers.push_back(TuneAxis().steps);
    if (!sound || numbers.size() != 3 || numbers[2] != std::floor(numbers[2]))
        throw InputError(
            in_quotes(text) +
            ": expected PATH=LOW:HIGH or PATH=LOW:HIGH:STEPS, such as hero.solver.step_height=0.1:0.5:21");
    return {std::string(trimmed(text.substr(0, equals))), numbers[0], numbers[1],
            static_cast<int>(std::clamp(numbers[2], 0.0, 1e6))};
}

void apply_tune_cell(Scene& scene, const TuneMap& map, std::size_t cell) {
    // All are found first: a value that has been set counts as its mover's own.
    std::vector<std::vector<NumberRef>> numbers;
    numbers.reserve(map.axes.size());
    for (const TuneMap::Axis& axis : map.axes)
        numbers.push_back(numbers_at(scene, axis.path));
    const double rate = scene.settings.rate;
    for (std::size_t axis = 0; axis < numbers.size(); ++axis)
        for (const NumberRef& number : numbers[axis])
            number.set(map.value(cell, axis));
    change_rate(scene, std::exchange(scene.settings.rate, rate));
}

std::optional<std::string> profile_key_of(const std::string& path) {
    constexpr std::string_view start = "profile.";
    return path.starts_with(start) ? std::optional(path.substr(start.size())) : std::nullopt;
}

std::optional<TuneMap> tune_scenes(const std::vector<TuneScene>& scenes, const std::vector<TuneAxis>& axes,
                                   int threads, const TuneListener& listener) {
    if (axes.empty() || axes.size() > 2) throw InputError("give one or two numbers to vary");
    if (axes.size() == 2 && axes[0].path == axes[1].path)
        throw InputError(in_quotes(axes[0].path) + " is given twice");
    TuneMap map;
    std::vector<TuneScene> judged;
    std::ranges::copy_if(scenes, std::back_inserter(judged),
                         [](const TuneScene& each) { return !each.scene->expect.empty(); });
    if (judged.empty())
        throw InputError("there are no expectations to judge. Add some to the scene's \"expect\" list");
    for (const TuneScene& each : judged)
        map.expectations += static_cast<int>(each.scene->expect.size());
    std::size_t count = 1;
    for (const TuneAxis& axis : axes)
        count *= map.axes.emplace_back(swept_axis(judged, axis, map.warnings)).values.size();

    map.cells.resize(count);
    std::atomic<bool> cancelled = false;
    in_parallel(count, thread_count(threads), [&](std::size_t index, std::size_t thread) {
        if (thread == 0 && !cancelled && listener &&
            !listener(static_cast<double>(index) / static_cast<double>(count)))
            cancelled = true;
        if (!cancelled) map.cells[index] = judge_cell(judged, map, index);
    });
    if (cancelled) return std::nullopt;
    map.best = widest_cell(map);
    return map;
}

Range TuneMap::room(std::size_t cell, std::size_t axis) const {
    const std::size_t stride = axis == 0 ? 1 : columns();
    const std::vector<double>& values = axes[axis].values;
    std::size_t first = cell;
    std::size_t last = cell;
    while (value(first, axis) != values.front() && cells[first - stride].holds())
        first -= stride;
    while (value(last, axis) != values.back() && cells[last + stride].holds())
        last += stride;
    return {value(first, axis), value(last, axis)};
}

std::size_t TuneMap::holding() const {
    return static_cast<std::size_t>(std::ranges::count_if(cells, &TuneCell::holds));
}

} // namespace pushback
