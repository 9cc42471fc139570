#include "core/simulation/character/posture.hpp"

#include "core/solver/move.hpp"
#include "core/solver/recording.hpp"

namespace pushback {
namespace {

double height_of(const Shape& shape, const Quat& rotation) {
    return 2 * bounds(shape, {Vec3(0), rotation}).max.y;
}

} // namespace

Shape crouched_shape(const Shape& standing, const Quat& rotation, const Character& character) {
    Shape shape = standing;
    if (character.crouch_height <= 0 || std::abs((rotation * up).y) < 1 - 1e-9) return shape;
    if (shape.kind == ShapeKind::box) shape.size.y = std::min(shape.size.y, character.crouch_height);
    if (shape.kind == ShapeKind::capsule)
        shape.height = std::min(shape.height, std::max(character.crouch_height, 2 * shape.radius));
    return shape;
}

Shape change_posture(const MoveContext& context, const Shape& standing, const Character& character,
                     CharacterState& own) {
    const Body& body = context.body;
    Shape next = own.crouched ? standing : crouched_shape(standing, body.rotation, character);
    const double height = height_of(next, body.rotation);
    const double growth = height - height_of(body.shape, body.rotation);
    Move move(context, thinnest_skin);
    move.near.set_share(0); // nothing has carried the mover yet
    Vec3& position = move.state.position;
    // An upright shape that is raised sweeps out just the room that it needs to stand in.
    if (const std::optional<Hit> hit =
            growth > 0 ? move.try_cast(TrialKind::headroom, position, up * growth) : std::nullopt) {
        move.record([&] {
            return move.about(StepKind::stand_refused, hit->part, hit->contact, growth * hit->time, growth);
        });
        return body.shape;
    }
    own.crouched = !own.crouched;
    const Vec3 before = std::exchange(position, position + up * (growth / 2));
    move.record([&] {
        Step step = move.about(own.crouched ? StepKind::crouch : StepKind::stand, {}, {position}, height);
        step.before = before;
        step.push = position - before;
        sum_pushed(*move.trace, before, step.push, position);
        return step;
    });
    return next;
}

} // namespace pushback
