#include "core/analysis/explain/jump_verdict.hpp"

#include "core/analysis/words/step_words.hpp"
#include "core/controllers/link/linked_controller.hpp"
#include "core/simulation/character/motor.hpp"
#include "core/simulation/character/walker.hpp"
#include "core/simulation/motion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

namespace pushback {
namespace {

/// Seconds. A press further than this from the ground was not meant for it.
constexpr double longest_miss = 0.5;
/// Seconds. Nobody would ship a longer coyote time or buffer.
constexpr double longest_window = 0.3;
/// A flight is followed for this many seconds, steps, and metres below its start.
constexpr double longest_flight = 5;
constexpr double most_flight_steps = 5000;
constexpr double deepest_fall = 10;
/// Metres by which another landing must be higher to be a better one.
constexpr double notably_higher = 0.05;
/// Places tried along a shift, before the least is looked for between two of them.
constexpr int shifts_tried = 32;

struct TriedJump {
    bool jumped = false;
    bool blocked = false; ///< something took most of its speed across
    bool cut = false;
    int steps = 0;
    Vec3 asked{0}; ///< metres, in all
    double rise = 0;
    MoverState end; ///< not grounded if it never landed

    double level() const { return end.grounded() ? end.footing : -HUGE_VAL; }
};

/// Replays one mover's step after `before` and the flight that follows, with its input, and with the objects
/// moving as they did. Other movers are left out.
class Flights {
public:
    Flights(const Simulation& before, std::size_t mover) : before_(before), index_(mover) {
        const Scene& scene = before.scene();
        if (!scene.hazard.traps.empty() || std::ranges::any_of(scene.objects, changes_by_itself))
            ahead_.emplace(before);
    }

    const Mover& mover() const { return before_.scene().movers[index_]; }
    double rate() const { return before_.scene().settings.rate; }

    /// None if something is in the way of the `shift`, which is made after the first step.
    std::optional<TriedJump> fly(const Mover& as, const Vec3& shift = Vec3(0)) {
        const Settings& settings = before_.scene().settings;
        Body body = before_.body(index_);
        body.shape = as.shape;
        Walker walker(body, as.character, settings);
        WalkerState state = walker_state(before_, index_);
        Vec3& at = state.mover.position;
        const double start = at.y;
        InputCursor cursor;
        TriedJump flight;
        while (flight.steps < std::min(longest_flight * settings.rate, most_flight_steps) &&
               at.y > start - deepest_fall) {
            const World& world = world_after(flight.steps);
            const Vec3 from = at;
            const bool could_cut = state.character.may_cut && state.mover.velocity.y > 0;
            const MoveResult result = walker.step(
                world, state, cursor.intent(as.input, before_.frame().number + flight.steps, settings.rate));
            const Vec3 asked = horizontal(state.character.asked) / settings.rate;
            flight.asked += asked;
            flight.rise = std::max(flight.rise, at.y - start);
            flight.cut = flight.cut || (could_cut && !state.character.may_cut);
            flight.blocked = flight.blocked || (result.blocker != Part{} &&
                                                glm::dot(at - from, asked) < length_squared(asked) / 2);
            if (flight.steps++ == 0) {
                flight.jumped = state.character.in_jump == 0;
                if (shift != Vec3(0) &&
                    world.cast_shape(walker.body(state).shape, {at, body.rotation}, shift, body.solids()))
                    return {};
                at += shift;
            }
            if (state.mover.grounded()) break;
        }
        flight.end = state.mover;
        return flight;
    }

private:
    const World& world_after(std::size_t step) {
        if (!ahead_) return before_.world();
        while (worlds_.size() <= step) {
            ahead_->step();
            worlds_.push_back(ahead_->world());
        }
        return worlds_[step];
    }

    const Simulation& before_;
    std::size_t index_;
    std::optional<Simulation> ahead_; ///< only where objects move
    std::deque<World> worlds_;
};

struct Miss {
    double metres = 0;
    MoverState landing;
    double above = 0; ///< the level that a flight must end over to count as this landing
};

/// The least shift of a whole flight along `way`, to a millimetre, at which its landing leaps higher.
/// A landing that only creeps up, as on a ramp or a lift, is no other place.
std::optional<Miss> least_shift(Flights& flights, const TriedJump& real, const Vec3& way, double most) {
    struct Tried {
        double metres = 0;
        TriedJump flight;
    };
    const auto fly = [&](double metres) {
        return Tried{metres, flights.fly(flights.mover(), way * metres).value_or(real)};
    };
    const auto above = [&](const Tried& low) {
        // A step later, a lift is that much higher.
        const TriedJump& flight = low.flight.level() > real.level() ? low.flight : real;
        return flight.level() + notably_higher + std::abs(flight.end.ground_velocity.y) / flights.rate();
    };
    Tried last{0, real};
    for (int tried = 1; tried <= shifts_tried; ++tried) {
        Tried low = std::exchange(last, fly(most * tried / shifts_tried));
        Tried high = last;
        while (high.flight.level() > above(low)) {
            if (high.metres - low.metres <= 0.001) return Miss{high.metres, high.flight.end, above(low)};
            const Tried middle = fly((low.metres + high.metres) / 2);
            const double level = middle.flight.level();
            (level > above(low) && 2 * level > low.flight.level() + high.flight.level() ? high : low) =
                middle;
        }
    }
    return {};
}

/// The first of the jump's settings that gets it there, within twice what it is.
std::optional<Remedy> jump_remedy(Flights& flights, const TriedJump& real, const Miss& miss,
                                  std::optional<std::size_t> key) {
    const Mover& mover = flights.mover();
    const Character& character = mover.character;
    const auto flown = [&](const Remedy& remedy) {
        Mover changed = mover;
        remedy.apply(changed);
        return *flights.fly(changed);
    };
    const auto arrives = [&](const TriedJump& flight) {
        return flight.level() > miss.above && flight.end.support.collider == miss.landing.support.collider;
    };
    std::vector<std::pair<Decider, RemedyRange>> settings;
    if (key) {
        const double speed = mover.input[*key].jump;
        settings.push_back({Decider::jump, {"jump", speed, 2 * speed, 100}});
    } else {
        if (real.cut) settings.push_back({Decider::jump_cut, {"jump_cut", character.jump_cut, 1, 100}});
        settings.push_back(
            {Decider::jump_height, {"jump_height", character.jump_height, 2 * character.jump_height, 100}});
        if (character.time_to_apex > 0)
            settings.push_back({Decider::time_to_apex,
                                {"time_to_apex", character.time_to_apex, 2 * character.time_to_apex, 100}});
    }
    for (const auto& [decider, range] : settings) {
        // In small steps first: far more than enough may miss again.
        for (int tried = 1; tried <= shifts_tried; ++tried) {
            RemedyRange near = range;
            near.end =
                std::ceil(std::lerp(range.value, range.end, 1.0 * tried / shifts_tried) * range.units) /
                range.units;
            const Remedy remedy{.decider = decider, .value = near.end, .key = key.value_or(0)};
            if (arrives(flown(remedy)))
                return least_change(remedy, near, [&](const Remedy& less) { return arrives(flown(less)); });
        }
    }
    return {};
}

/// The input key whose `jump` a mover takes in the step after `before`, unless a button asked for it.
std::optional<std::size_t> jump_key(const Simulation& before, std::size_t mover) {
    const Scene& scene = before.scene();
    const int frame = before.frame().number;
    const Intent intent = intent_at(scene, mover, frame);
    const CharacterState& own = before.frame().movers[mover].character;
    const bool pressed = intent.presses_jump || intent.jump > 0;
    const double speed = pressed ? intent.jump : own.waiting_jump;
    const std::vector<InputKey>& input = scene.movers[mover].input;
    const auto key = std::ranges::find_if(input, [&](const InputKey& each) {
        return speed > 0 && each.jump == speed &&
               each.first_frame(scene.settings.rate) == (pressed ? frame : frame - 1 - own.waiting);
    });
    return key != input.end() ? std::optional<std::size_t>(key - input.begin()) : std::nullopt;
}

std::optional<JumpVerdict> judge_flight(const Simulation& before, std::size_t mover, Flights& flights,
                                        const TriedJump& real) {
    const Scene& scene = before.scene();
    const SolverSettings& solver = flights.mover().solver;
    const double start = before.frame().movers[mover].state.footing;
    const bool failed = real.blocked || real.level() < start - std::max(solver.snap, solver.step_height);
    // A jump that nothing stops may still have been meant for a one-way platform overhead.
    if (!failed && std::ranges::none_of(scene.objects, &Object::one_way)) return {};
    const double length =
        glm::length(horizontal(real.end.position - before.frame().movers[mover].state.position));
    std::optional<Miss> miss;
    if (failed && real.asked != Vec3(0))
        miss = least_shift(flights, real, glm::normalize(real.asked), std::max(length, 1.0));
    const bool is_short = miss.has_value();
    if (!miss) miss = least_shift(flights, real, up, std::max(real.rise, 0.5));
    if (!miss || (!failed && !before.world().collider(miss->landing.support.collider).surface.one_way))
        return {};

    const Part& target = miss->landing.support;
    const std::vector<std::string> values{part_name(scene, target),
                                          two_decimals(std::ceil(miss->metres * 100) / 100)};
    JumpVerdict verdict{{.sentence = is_short ? Phrase{"The jump is {1} m short of {0}", values}
                                              : Phrase{"The jump is {1} m too low for {0}", values},
                         .kind = StepKind::jump,
                         .part = target,
                         .cause = collider_name(scene, target.collider),
                         .measure = miss->metres,
                         .hindered = true},
                        jump_remedy(flights, real, *miss, jump_key(before, mover))};
    verdict.why.decider = verdict.remedy ? verdict.remedy->decider : Decider::jump_height;
    return verdict;
}

JumpVerdict mistimed(bool late, int frames, double window, double rate) {
    const std::vector<std::string> values{std::to_string(frames), fmt::format("{:.3f}", frames / rate),
                                          fmt::format("{:.3f}", window)};
    const Decider decider = late ? Decider::coyote_time : Decider::jump_buffer;
    const Phrase sentence =
        late
            ? (frames == 1
                   ? Phrase{"No jump: it was pressed 1 frame late, which is {1} s, and coyote_time is {2}",
                            values}
                   : Phrase{"No jump: it was pressed {0} frames late, which is {1} s, and coyote_time is {2}",
                            values})
            : (frames == 1
                   ? Phrase{"No jump: it was pressed 1 frame early, which is {1} s, and jump_buffer is {2}",
                            values}
                   : Phrase{
                         "No jump: it was pressed {0} frames early, which is {1} s, and jump_buffer is {2}",
                         values});
    return {{.sentence = sentence,
             .kind = StepKind::jump_refused,
             .measure = 1.0 * frames,
             .decider = decider,
             .hindered = true},
            least_change({decider},
                         {late ? "coyote_time" : "jump_buffer", window, std::max(window, longest_window)},
                         [&](const Remedy& tried) { return within_window(frames, tried.value, rate); })};
}

std::optional<JumpVerdict> judge_press(const Simulation& before, std::size_t mover, const TriedJump& real) {
    const Character& character = before.scene().movers[mover].character;
    const double rate = before.scene().settings.rate;
    const int off_ground = before.frame().movers[mover].character.off_ground;
    const int late = off_ground >= 0 ? off_ground + 1 : -1;
    const int early = real.end.grounded() ? real.steps : -1;
    if (within_window(early, character.jump_buffer, rate))
        return JumpVerdict{{.sentence = {"The press waits {0} s for the ground: jump_buffer is {1}",
                                         {fmt::format("{:.3f}", early / rate),
                                          fmt::format("{:.3f}", character.jump_buffer)}},
                            .kind = StepKind::jump_refused}};
    const bool was_early = within_window(early, longest_miss, rate);
    if (within_window(late, longest_miss, rate) && (!was_early || late <= early))
        return mistimed(true, late, character.coyote_time, rate);
    if (was_early) return mistimed(false, early, character.jump_buffer, rate);
    return {};
}

} // namespace

std::optional<JumpVerdict> judge_jump(const Simulation& before, std::size_t mover) {
    if (!controller_of(before.body(mover)).info().copyable || too_slow_to_replay(before.memory(mover)))
        return {};
    Flights flights(before, mover);
    const TriedJump real = *flights.fly(flights.mover());
    return real.jumped ? judge_flight(before, mover, flights, real) : judge_press(before, mover, real);
}

const JumpVerdict* JumpVerdicts::about(const Frame& frame, std::size_t mover, const Explanation& own,
                                       const std::function<std::optional<JumpVerdict>(int)>& judge) {
    if (mover >= frame.movers.size()) return nullptr;
    const CharacterState& state = frame.movers[mover].character;
    const std::array steps_ago{state.in_jump, state.waiting};
    const JumpVerdict* found = nullptr;
    for (std::size_t i = 0; i < judged_.size(); ++i) {
        if (steps_ago[i] < 0) continue;
        Judged& judged = judged_[i];
        if (const int from = frame.number - 1 - steps_ago[i]; from != judged.from)
            judged = {from, judge(from)};
        if (found == nullptr && judged.verdict) found = &*judged.verdict;
    }
    const bool overhead = own.kind == StepKind::ceiling || own.kind == StepKind::nudge;
    const bool graver =
        overhead || is_fault(own.kind) || own.decider == Decider::method || is_mover(own.part.collider);
    return graver ? nullptr : found;
}

} // namespace pushback
