#include "core/analysis/explain/observed.hpp"

#include "core/analysis/explain/deciding_step.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/geometry/convex.hpp"
#include "core/solver/recording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

/// Metres. Engines work in floats, and several rest a little inside their margins.
constexpr double observed_depth = 0.005;
/// The share of the speed asked under which a mover is held back.
constexpr double slowed_share = 0.95;
constexpr double observed_shake = 0.01; ///< metres in a frame

class Observer {
public:
    Observer(const Simulation& simulation, const Trace& trace, std::size_t mover)
        : simulation_(simulation), trace_(trace), body_(simulation.body(mover)),
          now_(simulation.frame().movers[mover]), method_(controller_of(body_).info().name),
          asked_(horizontal(now_.character.asked)) {}

    std::optional<Explanation> answer() const {
        if (auto found = trespass()) return found;
        if (const Step* step = most_in_the_way()) return obstacle(*step);
        for (const Step& step : trace_.steps)
            if (reported(step) && step.normal.y < -0.5)
                return about(step, {"{0} reports {1} overhead", {method_, name(step.part)}}, true);
        // With acceleration the character itself asks for less.
        const double share = now_.speed / std::max(glm::length(asked_), 1e-9);
        if (asked_ == Vec3(0) || share >= slowed_share || body_.settings.acceleration > 0 ||
            !now_.state.grounded())
            return {};
        const bool stopped = share < stopped_share;
        return Explanation{
            .sentence = {"Makes {2} of the {3} m/s asked on {1}, and {0} reports nothing in the way",
                         with_speeds(now_.state.support)},
            .part = now_.state.support,
            .decider = stopped ? Decider::any : Decider::none,
            .hindered = stopped};
    }

private:
    std::string name(const Part& part) const {
        const std::string text = part_name(simulation_.scene(), part);
        return text.empty() ? "?" : text;
    }
    std::vector<std::string> with_speeds(const Part& part) const {
        return {method_, name(part), two_decimals(now_.speed), two_decimals(glm::length(asked_))};
    }
    static bool reported(const Step& step) { return step.pass != Pass::prepare && step.part != Part{}; }

    Explanation about(const Step& step, Phrase sentence, bool hindered) const {
        return {.sentence = std::move(sentence),
                .step = static_cast<int>(&step - trace_.steps.data()),
                .kind = step.kind,
                .part = step.part,
                .hindered = hindered};
    }

    /// Judged from positions, since no controller reports these.
    std::optional<Explanation> trespass() const {
        const World& world = simulation_.world();
        const Vec3& to = now_.state.position;
        const Vec3 from = trace_.steps.empty() ? to : trace_.steps.front().before;
        const auto fault = [&](const WorldHit& hit, Phrase sentence) {
            return Explanation{.sentence = std::move(sentence),
                               .part = {hit.collider, hit.contact.triangle},
                               .decider = Decider::method,
                               .hindered = true};
        };
        // A move that slid round a corner has its ends on two sides of it, so only a straight one counts.
        const bool straight = std::ranges::none_of(trace_.steps, [&](const Step& step) {
            return reported(step) && !walkable(body_.settings, step.normal);
        });
        if (const auto hit = world.cast_line(from, to, body_.solids()); straight && hit && hit->time > 0)
            return fault(*hit, {"Passed through {1}: {0} moved it {2} m in one frame",
                                {method_, name({hit->collider, hit->contact.triangle}),
                                 metres_text(glm::distance(from, to))}});
        for (const WorldHit& hit : world.overlaps(body_.shape, {to, body_.rotation}, body_.solids()))
            if (hit.contact.depth() > observed_depth)
                return fault(hit, {"Left {2} m inside {1} by {0}",
                                   {method_, name({hit.collider, hit.contact.triangle}),
                                    metres_text(hit.contact.depth())}});
        return {};
    }

    /// Of what it cannot stand on, whatever faces the move most squarely.
    const Step* most_in_the_way() const {
        const Step* worst = nullptr;
        for (const Step& step : trace_.steps)
            if (reported(step) && !walkable(body_.settings, step.normal) &&
                glm::dot(step.normal, asked_) <
                    (worst != nullptr ? glm::dot(worst->normal, asked_) : 0) - 1e-6)
                worst = &step;
        return worst;
    }

    /// Jolt and Rapier can leave a blocked mover going to and fro, which is speed but no way made.
    bool shakes_against(const Step& step, double share) const {
        const Vec3 out = glm::normalize(horizontal(step.normal));
        const Vec3 made = horizontal(now_.state.position - trace_.steps.front().before);
        const double inwards = -glm::dot(made, out);
        const double sideways = glm::length(made + inwards * out) * simulation_.scene().settings.rate;
        return sideways < stopped_share * glm::length(asked_) &&
               (inwards < 0 || (inwards < observed_shake && share < 0.5));
    }

    Explanation obstacle(const Step& step) const {
        std::vector<std::string> values = with_speeds(step.part);
        values.push_back(fmt::format("{:.1f}", slope_degrees(step.normal.y)));
        const double share = now_.speed / glm::length(asked_);
        // In the frame that it arrives it makes part of its move, and is not yet stopped.
        const bool stopped = share < stopped_share || shakes_against(step, share);
        Explanation why = about(
            step,
            stopped ? Phrase{"Stopped at {1}: {0} reports a contact {4}° from level", values}
            : share < slowed_share
                ? Phrase{"Makes {2} of the {3} m/s asked: {0} reports a contact with {1}, {4}° from level",
                         values}
                : Phrase{"Keeps its speed, though {0} reports a contact with {1}", values},
            stopped);
        if (stopped) why.decider = Decider::any;
        return why;
    }

    const Simulation& simulation_;
    const Trace& trace_;
    const Body& body_;
    const MoverFrame& now_;
    const std::string& method_;
    Vec3 asked_; ///< m/s, level
};

} // namespace

std::optional<Explanation> explain_observed(const Simulation& simulation, const Trace& trace,
                                            std::size_t mover) {
    return Observer(simulation, trace, mover).answer();
}

} // namespace pushback
