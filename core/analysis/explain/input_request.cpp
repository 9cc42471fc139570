#include "core/analysis/explain/input_request.hpp"

#include <algorithm>
#include <iterator>

namespace pushback {

MoveRequest request_at(const Scene& scene, std::size_t mover, int frame) {
    MoveRequest request{.dt = 1 / scene.settings.rate, .gravity = scene.settings.gravity};
    const std::vector<InputKey>& keys = scene.movers[mover].input;
    const auto end = std::ranges::upper_bound(keys, frame, {}, &InputKey::frame);
    const auto latest = std::make_reverse_iterator(end);
    for (auto key = latest; key != keys.rend() && key->frame == frame; ++key)
        request.jump = std::max(request.jump, key->jump);
    const auto held =
        std::find_if(latest, keys.rend(), [](const InputKey& key) { return key.velocity.has_value(); });
    if (held != keys.rend()) request.velocity = *held->velocity;
    return request;
}

} // namespace pushback
