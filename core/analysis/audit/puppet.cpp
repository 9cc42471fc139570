#include "core/analysis/audit/puppet.hpp"

#include "core/geometry/maths/maths.hpp"
#include "core/simulation/character/posture.hpp"
#include "core/simulation/failure.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace pushback {

BotState state_at(const AuditLevel& level, const Vec3& position) {
    Scene scene = *level.scene;
    scene.movers[0].position = position;
    auto run =
        std::make_shared<const Simulation>(std::make_shared<const Scene>(std::move(scene)), level.start);
    throw_if_failed(run->frame());
    return {walker_state(*run, 0), 0, 0, level.simulated() ? run : nullptr};
}

std::shared_ptr<const World> BotState::world(const AuditLevel& level, std::optional<double> reach) const {
    if (!level.timetables) return {simulation, &(simulation ? *simulation : level.start).world()};
    const std::shared_ptr<Timetable> lent = level.timetables->borrow(*level.scene, level.start.world());
    return {lent, reach ? &lent->near(frame, mover.position, *reach) : &lent->whole(frame)};
}

Vec3 standing_position(const AuditLevel& level, const WalkerState& state) {
    if (!state.character.crouched) return state.mover.position;
    const Shape low = crouched_shape(level.body.shape, level.body.rotation, level.mover().character);
    return state.mover.position + up * (level.extent.y - bounds(low, {Vec3(0), level.body.rotation}).max.y);
}

InputKey key_for(const AuditLevel& level, int frame, const BotMove& move, bool jump) {
    const Gait& gait = level.gait;
    InputKey key{frame};
    Buttons buttons = move.crouches ? crouch_button : 0;
    if (gait.by_stick) {
        const double speed = glm::length(move.velocity);
        const bool runs = speed > level.mover().character.walk_speed * (1 + 1e-9);
        const Vec3 tilt = move.velocity / std::max(runs ? gait.run : gait.speed, speed);
        key.stick = {tilt.x, tilt.z};
        if (runs) buttons |= run_button;
    } else {
        key.velocity = move.velocity;
    }
    if (jump && gait.by_button) buttons |= jump_button;
    if (jump && !gait.by_button) key.jump = gait.jump;
    if (gait.by_stick || gait.by_button) key.buttons = buttons;
    return key;
}

BotMove turn_on_the_spot(const AuditLevel& level, const Vec3& heading, const Vec3& towards) {
    constexpr double least_tilt = 1e-6; // the heading follows any tilt, and this one goes nowhere
    const double rate = level.mover().character.turn_rate;
    if (rate <= 0 || heading == Vec3(0) || towards == Vec3(0)) return {.frames = 0};
    const Vec3 way = glm::normalize(towards);
    const double degrees =
        glm::degrees(maths::acos(std::clamp(glm::dot(glm::normalize(heading), way), -1.0, 1.0)));
    return {way * least_tilt, degrees < 1 ? 0 : level.frames_in(degrees / rate)};
}

bool repeats(const InputKey& key, const InputKey& earlier) {
    return key.jump == 0 && key.velocity == earlier.velocity && key.stick == earlier.stick &&
           key.buttons == earlier.buttons;
}

Rig::Rig(const AuditLevel& audited)
    : level(audited), walker(level.body, level.mover().character, level.scene->settings),
      scene(level.simulated() ? std::make_shared<Scene>(*level.scene) : nullptr),
      timetable(level.timetables ? std::make_shared<Timetable>(*level.scene, level.start.world()) : nullptr) {
}

Puppet::Puppet(Rig& rig, const BotState& from) : rig_(&rig), now_(from), before_(from.mover.position) {
    if (from.simulation) simulation_.emplace(*from.simulation);
    now_.simulation = nullptr;
}

void Puppet::steer(const BotMove& move) {
    const bool waiting = move_.jumps;
    move_ = move;
    move_.jumps = move.jumps || waiting;
}

MoveResult Puppet::step(FrameTrace* trace) {
    const AuditLevel& level = rig_->level;
    // A button that is still down from the last jump must come up first.
    const bool down = (now_.character.held & jump_button) != 0;
    const bool presses = move_.jumps && !down;
    const bool rises = !now_.mover.grounded() && now_.mover.velocity.y > now_.mover.ground_velocity.y;
    const InputKey key = key_for(level, now_.frame, move_, presses || (down && rises && !move_.jumps));
    move_.jumps = move_.jumps && !presses;
    if (keys_.empty() || !repeats(key, keys_.back())) keys_.push_back(key);

    before_ = now_.mover.position;
    const Intent intent{key.stick.value_or(glm::dvec2(0)), key.buttons.value_or(0),
                        presses && level.gait.by_button, key.velocity.value_or(Vec3(0)), key.jump};
    const MoveResult result = simulation_ ? step_simulation(key, trace)
                                          : rig_->walker.step(world_in(now_.frame + 1), now_, intent,
                                                              trace ? trace->movers.data() : nullptr);
    ++now_.frame;
    ++rig_->moves;
    in_pit_ = level.enters_pit(before_, now_.mover.position);
    return result;
}

MoveResult Puppet::step_simulation(const InputKey& key, FrameTrace* trace) {
    // The key before says what was held, so that only a new press jumps.
    rig_->scene->movers[0].input = {{.frame = key.frame - 1, .buttons = now_.character.held}, key};
    simulation_->continue_with(rig_->scene);
    simulation_->step(trace);
    throw_if_failed(simulation_->frame());
    const std::vector<Trap>& traps = rig_->level.scene->hazard.traps;
    for (const Event& event : simulation_->frame().events) {
        const auto trap = std::ranges::find(traps, event.source, &Trap::id);
        if (event.kind == EventKind::trap_enter && trap != traps.end() && !trap->actions.empty())
            now_.phase |= static_cast<std::uint8_t>(1 << (trap - traps.begin()) % 6);
    }
    static_cast<WalkerState&>(now_) = walker_state(*simulation_, 0);
    return simulation_->frame().movers[0].result;
}

const World& Puppet::world_in(int frame) const {
    const AuditLevel& level = rig_->level;
    if (!rig_->timetable) return (simulation_ ? *simulation_ : level.start).world();
    const MoverState& mover = now_.mover;
    const double speed = level.gait.run + glm::length(mover.walk) + glm::length(mover.velocity);
    return rig_->timetable->near(
        frame, mover.position, 3 * level.width() + level.braking_distance(mover) + 3 * speed / level.rate());
}

Pose Puppet::pose_of(ColliderId object) const {
    return rig_->timetable ? rig_->timetable->pose_of(object, now_.frame) : world().collider(object).pose;
}

BotState Puppet::saved() const {
    BotState state = now_;
    if (simulation_) state.simulation = std::make_shared<const Simulation>(*simulation_);
    return state;
}

bool Puppet::can_stop() const {
    const double metres = rig_->level.braking_distance(now_.mover);
    return metres == 0 || rig_->level.gravity <= 0 ||
           rig_->level.ground_ahead(world(), now_.mover.position,
                                    glm::normalize(horizontal(now_.mover.walk)) * metres);
}

double Puppet::distance_to(const Goal& goal, double most) const {
    const Vec3& at = now_.mover.position;
    const double stride = glm::distance(before_, at);
    if (glm::distance(at, goal.position) - goal.radius - glm::length(rig_->level.extent) - stride > most)
        return most;
    const Shape ball = Shape::make_sphere(goal.radius);
    const Quat& rotation = simulation_ ? simulation_->body(0).rotation : body().rotation;
    const double gap = separation(body().shape, {at, rotation}, ball, {goal.position}).distance;
    const bool crossed =
        gap < stride && sweep(body().shape, {before_, rotation}, at - before_, ball, {goal.position});
    return crossed ? 0 : std::max(gap, 0.0);
}

} // namespace pushback
