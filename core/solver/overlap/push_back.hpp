// What the two overlap methods share: the passes, and how one overlap becomes one push-back.
#pragma once

#include "core/solver/move.hpp"

namespace pushback {

/// The formula that a push-back came from.
enum class PushRule : std::uint8_t { along_normal, level, upright, back_along_move };

struct PushBack {
    Part part;
    Contact contact;
    double depth = 0; ///< skin included
    Vec3 push{0};
    PushRule rule = PushRule::along_normal;
    double closed = 0;   ///< metres by which the pass's move came nearer
    Vec3 moved{0};       ///< that move
    bool slides = false; ///< in the Y pass: off what is too steep, and so not vertical
};

/// Moves with no test and calls `resolve(move, the pass's own move)`, once for each pass.
class OverlapController final : public Controller {
public:
    using Resolve = void (*)(Move&, const Vec3&);

    OverlapController(ControllerInfo info, Resolve resolve)
        : Controller(std::move(info)), resolve_(resolve) {}

    void move(const MoveContext& context, const Vec3& wanted) const override;

private:
    Resolve resolve_;
};

std::span<Nearby> candidates(Move& move);

/// The push-back that this pass takes from a candidate, if it takes one.
std::optional<PushBack> push_back(Move& move, Nearby& candidate, const Vec3& moved);

/// Notes what a push-back means for the mover, and writes it down. `before` is where it was tested.
void note_push(Move& move, const PushBack& found, const Vec3& before);

} // namespace pushback
