// `iterate`: test everything at one position, apply the sum of the push-backs, and repeat until none pushes.
#include "core/solver/overlap/push_back.hpp"
#include "core/solver/recording.hpp"

namespace pushback {
namespace {

/// The push-backs found at one position.
struct Pushes {
    int count = 0;
    Vec3 sum{0};
    Vec3 largest{0}; ///< of those that are not slides
    Part first;
    Part last;
    std::optional<PushBack> bearer; ///< the ground that lifts it most

    void add(const PushBack& found, bool is_ground) {
        if (is_ground && (!bearer || found.push.y > bearer->push.y - no_move)) bearer = found;
        if (count++ == 0) first = found.part;
        last = found.part;
        sum += found.push;
        if (!found.slides && length_squared(found.push) > length_squared(largest)) largest = found.push;
    }
};

void push_until_clear(Move& move, const Vec3& moved) {
    const auto pushes_back = [&](Nearby& candidate) { return push_back(move, candidate, moved).has_value(); };
    while (std::ranges::any_of(candidates(move), pushes_back) && move.next_iteration()) {
        const Vec3 before = move.state.position;
        Pushes pushes;
        for (Nearby& candidate : candidates(move)) {
            if (const std::optional<PushBack> found = push_back(move, candidate, moved)) {
                pushes.add(*found, move.walkable(found->contact.normal));
                note_push(move, *found, before);
            }
        }
        if (pushes.bearer && move.state.grounded())
            move.stand_on(pushes.bearer->part, pushes.bearer->contact);
        // Two flush blocks would lift twice, and two stops would back up twice: there, take the largest.
        const bool one_way = move.pass == Pass::y || move.settings.response == Response::stop;
        const Vec3 push = one_way && pushes.largest != Vec3(0) ? pushes.largest : pushes.sum;
        const bool wedged = pushes.count > 1 && glm::length(push) < contact_slack / 2;
        move.state.position += push;
        move.record([&] {
            sum_pushed(*move.trace, before, push, move.state.position);
            return wedged ? Step{.kind = StepKind::wedged,
                                 .part = pushes.first,
                                 .other = pushes.last,
                                 .point = before,
                                 .before = before}
                          : Step{.kind = StepKind::apply, .push = push, .before = before};
        });
        move.result.wedged |= wedged;
        if (wedged) return;
    }
}

} // namespace

const Controller& iterate_controller() {
    static const OverlapController controller(
        {"iterate",
         {"split", "response", "skin", "max_iterations", "max_slope", "bounce"},
         Detection::overlap_tests},
        push_until_clear);
    return controller;
}

} // namespace pushback
