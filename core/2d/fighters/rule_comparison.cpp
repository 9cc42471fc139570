#include "core/2d/fighters/rule_comparison.hpp"

namespace pushback {

Scene2d under_other_rules(const Scene2d& scene) {
    Scene2d other{.field = scene.field, .stage = scene.stage, .fighters = scene.fighters};
    other.stage.rules = other_rules(scene.stage.rules);
    return other;
}

RuleDifference compare_rules(const Scene2d& scene, int frames) {
    const Scene2d other = under_other_rules(scene);
    const Scene2d own = under_other_rules(other);
    Frame2d a = first_2d_frame(own);
    Frame2d b = first_2d_frame(other);
    const auto ahead = [](const Frame2d& frame, std::size_t i, std::size_t j) {
        return frame.fighters[i].position.x - frame.fighters[j].position.x;
    };
    RuleDifference difference;
    for (int number = 1; number <= frames && !difference.first_side_swap; ++number) {
        advance_2d_frame(own, a, number);
        advance_2d_frame(other, b, number);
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
