#include "core/flat/rule_comparison.hpp"

namespace pushback {

FlatScene under_other_rules(const FlatScene& scene) {
    FlatScene other{.field = scene.field, .stage = scene.stage, .fighters = scene.fighters};
    other.stage.rules = other_rules(scene.stage.rules);
    return other;
}

RuleDifference compare_rules(const FlatScene& scene, int frames) {
    const FlatScene other = under_other_rules(scene);
    const FlatScene own = under_other_rules(other);
    FlatFrame a = first_flat_frame(own);
    FlatFrame b = first_flat_frame(other);
    const auto ahead = [](const FlatFrame& frame, std::size_t i, std::size_t j) {
        return frame.fighters[i].position.x - frame.fighters[j].position.x;
    };
    RuleDifference difference;
    for (int number = 1; number <= frames && !difference.first_side_swap; ++number) {
        advance_flat_frame(own, a, number);
        advance_flat_frame(other, b, number);
        for (std::size_t i = 0; i < a.fighters.size(); ++i) {
            if (!difference.first_apart && a.fighters[i].position != b.fighters[i].position)
                difference.first_apart = number;
            for (std::size_t j = 0; j < i; ++j)
                if (ahead(a, i, j) * ahead(b, i, j) < 0) difference.first_side_swap = number;
        }
    }
    return difference;
}

} // namespace pushback
