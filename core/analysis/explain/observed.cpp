// Why? for someone else's controller: what it reported, and what came of the move.
#include "core/analysis/explain/inquiry.hpp"
#include "core/solver/recording.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

/// Metres. Engines work in floats, and several rest a little inside their margins.
constexpr double observed_depth = 0.005;
/// A move that is off by under this share of itself, and so many metres, is the move that was wanted.
constexpr double straying_share = 0.05;
constexpr double observed_rounding = 1e-4;
constexpr double observed_shake = 0.01; ///< metres in a frame

class Observer {
public:
    explicit Observer(const Inquiry& in) : in_(in) {
        made_ = seen_ = horizontal(state_.position - in.own_start());
        // An engine may carry its character as a part of the move.
        if (std::ranges::count(in.trace.steps, StepKind::carry, &Step::kind) > 0 || !strays()) return;
        ride_ = in.ground_travel();
        made_ -= horizontal(ride_);
    }

    std::optional<Explanation> answer() const {
        if (auto found = trespass()) return found;
        const Step* contact = most_in_the_way();
        if (contact && strays()) return obstacle(*contact);
        for (const Step& step : in_.trace.steps)
            if (reported(step) && step.normal.y < overhanging && in_.trace.wanted.y > 0)
                return at_step(step, hindrance({"{0} reports {1} overhead", {method_, name(step.part)}}));
        if (strays()) return unexplained();
        if (in_.decision.step >= 0) return {};
        if (contact && glm::dot(contact->normal, wanted_) < -contact_slack * glm::length(wanted_))
            return at_step(*contact, remark({"Keeps its speed, though {0} reports a contact with {1}",
                                             {method_, name(contact->part)}}));
        if (ride_ == Vec3(0)) return {};
        return about(state_.support, remark({"Carried {1} m by {0}, which it stands on",
                                             {name(state_.support), metres_text(glm::length(ride_))}}));
    }

private:
    bool strays() const {
        return glm::distance(made_, wanted_) > straying_share * glm::length(wanted_) + observed_rounding;
    }
    /// As seen from its ground, or from the world.
    bool stays() const {
        return in_.asked_speed > 0 &&
               std::min(glm::length(made_), glm::length(seen_)) < stopped_share * glm::length(wanted_);
    }

    std::string name(const Part& part) const {
        const std::string text = in_.name(part);
        return text.empty() ? "?" : text;
    }
    std::vector<std::string> with_speeds(const Part& part) const {
        return {method_, name(part), two_decimals(glm::length(made_) * in_.simulation.scene().settings.rate),
                two_decimals(in_.asked_speed)};
    }
    static bool reported(const Step& step) { return step.pass != Pass::prepare && step.part != Part{}; }
    bool is_steep(const Step& step) const {
        return reported(step) && !walkable(in_.body.settings, step.normal);
    }

    Explanation at_step(const Step& step, Explanation why) const {
        why.step = static_cast<int>(&step - in_.trace.steps.data());
        why.kind = step.kind;
        return about(step.part, why);
    }

    /// Judged from positions, since no controller reports these.
    std::optional<Explanation> trespass() const {
        const World& world = in_.simulation.world();
        const Body& body = in_.body;
        const Vec3& to = state_.position;
        const auto fault = [&](const WorldHit& hit, Phrase sentence) {
            return about({hit.collider, hit.contact.triangle},
                         hindrance(std::move(sentence), Decider::method));
        };
        // A move that slid round a corner has its ends on two sides of it, so only a straight one counts.
        const bool straight =
            std::ranges::none_of(in_.trace.steps, [&](const Step& step) { return is_steep(step); });
        if (const auto hit = world.cast_line(from_, to, body.solids()); straight && hit && hit->time > 0)
            return fault(*hit, {"Passed through {1}: {0} moved it {2} m in one frame",
                                {method_, name({hit->collider, hit->contact.triangle}),
                                 metres_text(glm::distance(from_, to))}});
        for (const WorldHit& hit : world.overlaps(body.shape, {to, body.rotation}, body.solids()))
            if (hit.contact.depth() > observed_depth)
                return fault(hit, {"Left {2} m inside {1} by {0}",
                                   {method_, name({hit.collider, hit.contact.triangle}),
                                    metres_text(hit.contact.depth())}});
        return {};
    }

    /// Of what it cannot stand on, whatever most squarely faces the part of the move that it lost, or else
    /// the whole move.
    const Step* most_in_the_way() const {
        const Vec3 way = strays() ? wanted_ - made_ : wanted_;
        const Step* worst = nullptr;
        for (const Step& step : in_.trace.steps)
            if (is_steep(step) &&
                (!worst || glm::dot(step.normal - worst->normal, way) < -contact_slack * glm::length(way)))
                worst = &step;
        return worst;
    }

    /// Jolt and Rapier can leave a blocked mover going to and fro, which is speed but no way made.
    bool shakes_against(const Step& step) const {
        if (in_.asked_speed == 0 || glm::dot(step.normal, wanted_) >= 0) return false;
        const Vec3 out = glm::normalize(horizontal(step.normal));
        const double inwards = -glm::dot(made_, out);
        return glm::length(made_ + inwards * out) < stopped_share * glm::length(wanted_) &&
               std::abs(inwards) < observed_shake && inwards < glm::length(wanted_) / 2;
    }

    Explanation obstacle(const Step& step) const {
        std::vector<std::string> values = with_speeds(step.part);
        values.push_back(fmt::format("{:.1f}", slope_degrees(step.normal.y)));
        // In the frame that it arrives it makes part of its move, and is not yet stopped.
        if (stays() || shakes_against(step))
            return at_step(step, hindrance({"Stopped at {1}: {0} reports a contact {4}° from level", values},
                                           Decider::any));
        return at_step(
            step,
            remark(
                in_.asked_speed == 0
                    ? Phrase{"Moves at {2} m/s with no input: {0} reports a contact with {1}, {4}° from "
                             "level",
                             values}
                    : Phrase{
                          "Makes {2} of the {3} m/s asked: {0} reports a contact with {1}, {4}° from level",
                          values}));
    }

    /// It has made another move than was wanted, and has met only ground.
    Explanation unexplained() const {
        const Part ground = in_.ground();
        const std::vector<std::string> values = with_speeds(ground);
        const Phrase sentence =
            in_.asked_speed == 0
                ? Phrase{"Moves at {2} m/s with no input, and {0} reports nothing in the way", values}
            : ground != Part{}
                ? Phrase{"Makes {2} of the {3} m/s asked on {1}, and {0} reports nothing in the way", values}
                : Phrase{"Makes {2} of the {3} m/s asked, and {0} reports nothing in the way", values};
        return about(ground, stays() ? hindrance(sentence, Decider::any) : remark(sentence));
    }

    const Inquiry& in_;
    const MoverState& state_ = in_.now.state;
    const std::string& method_ = in_.controller.name;
    Vec3 from_ = in_.start();
    // Metres in this frame.
    Vec3 wanted_ = horizontal(in_.trace.wanted);
    Vec3 seen_{0}; ///< across, from the world
    Vec3 made_{0}; ///< across, without its `ride_`
    Vec3 ride_{0}; ///< that its ground went, if the controller took that as a part of the move
};

} // namespace

std::optional<Explanation> explain_observed(const Inquiry& in) {
    return Observer(in).answer();
}

} // namespace pushback
