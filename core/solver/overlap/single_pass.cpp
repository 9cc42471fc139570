// `single_pass`: each collider is tested once, and pushes at once. A later push can undo an earlier one.
#include "core/solver/overlap/push_back.hpp"

namespace pushback {
namespace {

void push_once_each(Move& move, const Vec3& moved) {
    move.next_iteration();
    std::optional<Part> last_pushed;
    for (bool pushed = true; pushed;) {
        pushed = false;
        // A push changes what is near, so the candidates are asked for again, going on in scene order.
        for (Nearby& candidate : candidates(move)) {
            if (last_pushed && candidate.part <= *last_pushed) continue;
            const std::optional<PushBack> found = push_back(move, candidate, moved);
            if (!found) continue;
            const Vec3 before = move.state.position;
            move.state.position += found->push;
            note_push(move, *found, before);
            last_pushed = found->part;
            pushed = true;
            break;
        }
    }
}

} // namespace

const Controller& single_pass_controller() {
    static const OverlapController controller(
        {"single_pass", {"split", "response", "skin", "max_slope", "bounce"}, Detection::one_overlap_test},
        push_once_each);
    return controller;
}

} // namespace pushback
