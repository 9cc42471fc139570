// Attack boxes against the other teams' hurt boxes.
#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/2d/items.hpp"
#include "core/2d/stages.hpp"

namespace pushback {

void test_attacks(const Scene2d& scene, Frame2d& frame, StepLog2d& log) {
    for (std::size_t i = 0; i < scene.fighters.size(); ++i) {
        const Fighter& attacker = scene.fighters[i];
        const std::vector<Rect2d> attack = placed_boxes(attacker, frame.fighters[i], BoxKind::attack);
        for (std::size_t j = 0; j < scene.fighters.size() && !attack.empty(); ++j) {
            const Fighter& target = scene.fighters[j];
            if (target.team == attacker.team) continue;
            const std::vector<Rect2d> overlaps =
                box_overlaps(attack, placed_boxes(target, frame.fighters[j], BoxKind::hurt));
            const bool hit = !overlaps.empty();
            if (hit && !frame.fighters[j].hit_by) frame.fighters[j].hit_by = fighter_ref(i);
            if (!log) continue;
            const Vec2 at = centre_of(hit ? overlaps[0] : attack[0]);
            log.add({StepKind2d::attack, verdict_of(hit),
                     hit ? Phrase{"{0} hits {1}: an attack box is on a hurt box", {attacker.id, target.id}}
                         : Phrase{"{0} misses {1}: no attack box is on a hurt box", {attacker.id, target.id}},
                     fighter_ref(i), fighter_ref(j), at, at, overlaps});
        }
    }
}

} // namespace pushback
