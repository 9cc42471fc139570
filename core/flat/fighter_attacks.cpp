// Attack boxes against the other teams' hurt boxes.
#include "core/flat/fighter_actions.hpp"
#include "core/flat/flat_items.hpp"
#include "core/flat/flat_stages.hpp"
#include "core/flat/hit_tests.hpp"

namespace pushback {

void test_attacks(const FlatScene& scene, FlatFrame& frame, FlatLog& log) {
    for (std::size_t i = 0; i < scene.fighters.size(); ++i) {
        const Fighter& attacker = scene.fighters[i];
        const std::vector<FlatRect> attack = placed_boxes(attacker, frame.fighters[i], BoxKind::attack);
        for (std::size_t j = 0; j < scene.fighters.size() && !attack.empty(); ++j) {
            const Fighter& target = scene.fighters[j];
            if (target.team == attacker.team) continue;
            const std::vector<FlatRect> overlaps =
                box_overlaps(attack, placed_boxes(target, frame.fighters[j], BoxKind::hurt));
            const bool hit = !overlaps.empty();
            if (hit && !frame.fighters[j].hit_by) frame.fighters[j].hit_by = fighter_ref(i);
            if (!log) continue;
            const Vec2 at = centre_of(hit ? overlaps[0] : attack[0]);
            log.add({FlatStepKind::attack, verdict_of(hit),
                     hit ? Phrase{"{0} hits {1}: an attack box is on a hurt box", {attacker.id, target.id}}
                         : Phrase{"{0} misses {1}: no attack box is on a hurt box", {attacker.id, target.id}},
                     fighter_ref(i), fighter_ref(j), at, at, overlaps});
        }
    }
}

} // namespace pushback
