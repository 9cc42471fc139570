#include "core/scene/character/timing.hpp"

#include "core/scene/fields/items.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace pushback {

double time_of_frame(int frame, double rate) {
    double units = 1e4;
    while (units < 20 * rate)
        units *= 10;
    return std::floor(frame / rate * units + 1e-6) / units;
}

void sort_input(std::vector<InputKey>& input, double rate) {
    const auto moment = [rate](const InputKey& key) {
        return std::pair(key.first_frame(rate), key.time.value_or(key.frame / rate));
    };
    if (std::ranges::is_sorted(input, {}, moment)) return;
    std::multimap<std::pair<int, double>, InputKey> sorted;
    for (const InputKey& key : input)
        sorted.emplace(moment(key), key);
    std::ranges::copy(sorted | std::views::values, input.begin());
}

void change_rate(Scene& scene, double rate) {
    const double old = std::exchange(scene.settings.rate, rate);
    if (old == rate || scene.flat.active()) return;
    const auto give_times = [old](std::vector<InputKey>& input) {
        for (InputKey& key : input)
            if (!key.time) key.time = time_of_frame(std::exchange(key.frame, 0), old);
    };
    for (Mover& mover : scene.movers) {
        give_times(mover.input);
        for (Take& take : mover.takes)
            give_times(take.input);
    }
    // To the nearest frame. Half-way between two, the earlier is the one on show.
    const auto scale = [&](const Field& field, void* value) {
        for (int i = 0; i < field.components; ++i)
            field.set_number(value, field.clamp(std::ceil(field.number(value, i) * rate / old - 0.5)), i);
    };
    scale(*settings_record().find("frames"), &scene.settings.frames);
    each_value(scene_record(), &scene, [&](const Field& field, void* value) {
        if (field.use == FieldUse::frame) scale(field, value);
    });
}

} // namespace pushback
