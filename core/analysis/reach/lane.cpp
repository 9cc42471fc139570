#include "core/analysis/reach/lane.hpp"

#include "core/analysis/reach/standing.hpp"
#include "core/simulation/character/motor.hpp"
#include "core/simulation/character/pits.hpp"

#include <algorithm>

namespace pushback {
namespace {

constexpr double longest_trial = 10; // seconds, of a run-up or a flight
constexpr int most_take_offs = 8;

} // namespace

double seconds_aloft(const Jumper& jumper) {
    const double gravity = jumper.character.gravity(jumper.settings.gravity);
    return gravity > 0 ? 2 * jumper.character.jump_speed(jumper.settings.gravity) / gravity : 0;
}

double run_up_length(const Jumper& jumper, double speed) {
    const double acceleration = jumper.body.settings.acceleration;
    const double seconds = (acceleration > 0 ? speed / acceleration / 2 : 0) + seconds_aloft(jumper) + 0.1;
    return speed * std::min(seconds, longest_trial / 2);
}

Intent Presses::at(int frame) const {
    const bool holds = frame >= jump && frame < release;
    return {.stick = frame < stop ? stick : glm::dvec2(0),
            .held = static_cast<Buttons>((runs ? run_button : 0) | (holds ? jump_button : 0)),
            .presses_jump = frame == jump};
}

Lane::Lane(const World& world, const Jumper& jumper, const Vec3& edge, const glm::dvec2& stick, bool runs)
    : world_(world), jumper_(jumper), walker_(jumper.body, jumper.character, jumper.settings), edge_(edge),
      way_(glm::normalize(Vec3(stick.x, 0, stick.y))), presses_{.stick = stick, .runs = runs} {
    const Character& character = jumper.character;
    const double speed = glm::length(stick) * (runs ? character.run_speed : character.walk_speed);
    const std::optional<Vec3> start = find_start(run_up_length(jumper, speed));
    if (!start) return;
    presses_.start = *start;
    // Ground that goes on beyond this has been put against the edge.
    const double farthest =
        half_width(jumper.body) + speed * (character.coyote_time + 2 / jumper.settings.rate);
    WalkerState state = walker_.start(world, *start);
    for (int frame = 0; frame < longest_trial * jumper.settings.rate; ++frame) {
        states_.push_back(state);
        const Vec3 before = state.mover.position;
        if (progress(before) <= 0) at_edge_ = frame;
        walker_.step(world, state, presses_.at(frame));
        const double beyond = progress(state.mover.position);
        if (state.mover.position == before || beyond > farthest || (beyond > 0 && !may_jump(state))) break;
    }
}

/// Walks back from the edge, so that walls, steps and the far side of the platform all count.
std::optional<Vec3> Lane::find_start(double length) const {
    Body body = jumper_.body;
    body.settings.acceleration = body.settings.friction = body.settings.bounce = 0;
    Walker scout(body, {}, {});
    WalkerState state = scout.start(world_, standing_position(world_, body, edge_ - way_ * 0.02));
    const Vec3 feeler = -up * (foot_depth(body) + half_width(body));
    constexpr int settling_frames = 10;
    std::optional<Vec3> start;
    for (int frame = 0; frame < longest_trial * Settings().rate; ++frame) {
        const Vec3 at = state.mover.position;
        if (state.mover.ground == Ground::firm && world_.cast_line(at, at + feeler, body.filter)) start = at;
        if (start ? !state.mover.grounded() || -progress(at) >= length : frame > settling_frames) break;
        scout.step(world_, state, {.stick = -glm::dvec2(way_.x, way_.z)});
        if (state.mover.position == at) break;
    }
    return start;
}

bool Lane::may_jump(const WalkerState& state) const {
    return state.mover.grounded() ||
           in_coyote_time(jumper_.character, state.character, jumper_.settings.rate);
}

std::vector<int> Lane::late_take_offs() const {
    std::vector<int> frames;
    const int last = static_cast<int>(states_.size()) - 1;
    const int count = std::min(last - at_edge_, most_take_offs);
    for (int i = count; i >= 0; --i)
        frames.push_back(at_edge_ + (last - at_edge_) * i / std::max(count, 1));
    return frames;
}

std::vector<int> Lane::early_take_offs() const {
    std::vector<int> frames;
    const int span =
        static_cast<int>(std::min<double>(at_edge_, seconds_aloft(jumper_) * jumper_.settings.rate));
    const int count = std::min(span, most_take_offs);
    for (int i = 1; i <= count; ++i)
        frames.push_back(at_edge_ - span * i / count);
    return frames;
}

std::vector<int> Lane::take_offs_peaking_at(double distance) const {
    const double rising = seconds_aloft(jumper_) / 2;
    const auto first_beyond = std::ranges::find_if(states_, [&](const WalkerState& state) {
        return progress(state.mover.position + state.mover.walk * rising) >= distance;
    });
    std::vector<int> frames;
    for (const int offset : {0, -1, 1, 2})
        if (const auto frame = first_beyond - states_.begin() + offset; frame >= 0 && frame < at_edge_)
            frames.push_back(static_cast<int>(frame));
    return frames;
}

Flight Lane::fly(double lowest, int jump, int release, int stop) {
    Flight flight{presses_, std::min(jump, at_edge_)};
    flight.presses.jump = jump;
    flight.presses.release = release;
    flight.presses.stop = stop;
    WalkerState state = states_[static_cast<std::size_t>(flight.first_frame)];
    const Vec3 to_feet = -up * foot_depth(jumper_.body);
    flight.feet.push_back(state.mover.position + to_feet);
    const int leaves = jump == Presses::never ? static_cast<int>(states_.size()) : jump;
    for (int frame = flight.first_frame; frame - leaves < longest_trial * jumper_.settings.rate; ++frame) {
        const Vec3 before = state.mover.position;
        const ColliderId met = walker_.step(world_, state, flight.presses.at(frame)).blocker.collider;
        if (met != no_collider && std::ranges::count(flight.met, met) == 0) flight.met.push_back(met);
        flight.feet.push_back(state.mover.position + to_feet);
        if (pit_entered(jumper_.pits, before, state.mover.position)) break;
        if (frame < leaves) continue;
        if (state.mover.grounded()) flight.landing = state.mover.support;
        if (state.mover.grounded() || (flight.feet.back().y < lowest && state.mover.position.y < before.y))
            break;
    }
    return flight;
}

} // namespace pushback
