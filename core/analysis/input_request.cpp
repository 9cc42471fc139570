#include "core/analysis/input_request.hpp"

#include <algorithm>

namespace pushback {

MoveRequest request_at(const Scene& scene, std::size_t mover, int frame) {
    MoveRequest request{.dt = 1 / scene.settings.rate, .gravity = scene.settings.gravity};
    const std::vector<InputKey>& keys = scene.movers[mover].input;
    auto key = std::ranges::upper_bound(keys, frame, {}, &InputKey::frame);
    for (auto same = key; same != keys.begin() && (--same)->frame == frame;)
        request.jump = std::max(request.jump, same->jump);
    while (key != keys.begin()) {
        if ((--key)->velocity) {
            request.velocity = *key->velocity;
            break;
        }
    }
    return request;
}

} // namespace pushback
