// Sweeps one or two numbers of some scenes, and maps where all their expectations hold.
#pragma once

#include "pushback/phrase.hpp"
#include "pushback/scene.hpp"

#include <functional>

namespace pushback {

inline constexpr int most_tune_steps = 201;

struct TuneAxis {
    std::string path; ///< as in core/scene/fields/field_path.hpp, or `profile.` and a key of a mover
    double low = 0;
    double high = 1;
    int steps = 21; ///< values, with both ends
};

/// From "PATH=LOW:HIGH" or "PATH=LOW:HIGH:STEPS". Throws InputError.
TuneAxis parse_tune_axis(std::string_view text);

struct TuneScene {
    std::string name; ///< for messages
    std::shared_ptr<const Scene> scene;
};

struct TuneCell {
    int failures = 0;     ///< expectations, over all the scenes
    bool invalid = false; ///< the values make a scene that could not be loaded
    std::string scene;    ///< the first that fails
    Phrase reason;
    double slack = 0; ///< the least room left to a numeric bound, in that bound's unit

    bool holds() const { return failures == 0 && !invalid; }
};

struct TuneMap {
    /// An axis as it was swept: a whole number gets each value once.
    struct Axis {
        std::string path;
        std::string unit;
        std::vector<double> values;
    };
    std::vector<Axis> axes;
    std::vector<TuneCell> cells; ///< along the first axis, then the second
    int expectations = 0;
    /// The cell that holds and is furthest from any that does not, and from the map's edges.
    std::optional<std::size_t> best;
    std::vector<std::string> warnings;

    std::size_t columns() const { return axes[0].values.size(); }
    std::size_t rows() const { return cells.size() / columns(); }
    double value(std::size_t cell, std::size_t axis) const {
        return axes[axis].values[axis == 0 ? cell % columns() : cell / columns()];
    }
    /// How far one value can go each way from a cell that holds, with all still holding.
    Range room(std::size_t cell, std::size_t axis) const;
    std::size_t holding() const;
};

/// Told the share that is done, on the caller's thread. Returning false cancels.
using TuneListener = std::function<bool(double)>;

/// Nothing if it was cancelled. Throws InputError for a bad axis, and if there is nothing to judge.
std::optional<TuneMap> tune_scenes(const std::vector<TuneScene>& scenes, const std::vector<TuneAxis>& axes,
                                   int threads = 0, const TuneListener& listener = {});

/// Gives a scene a cell's values. A path that it lacks is passed over.
void apply_tune_cell(Scene& scene, const TuneMap& map, std::size_t cell);

/// What follows `profile.` in a path. None if it does not start so.
std::optional<std::string> profile_key_of(const std::string& path);

/// "hero.solver.skin = 0.01, hero.radius = 0.3"
std::string tune_values_text(const TuneMap& map, std::size_t cell);
std::string tune_csv(const TuneMap& map);
std::string tune_json(const TuneMap& map);

} // namespace pushback
