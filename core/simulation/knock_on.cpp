#include "core/simulation/knock_on.hpp"

#include "core/solver/sweep/sweep.hpp"

namespace pushback {
namespace {

constexpr std::size_t longest_chain = 256;

class Chain {
public:
    explicit Chain(const Riders& riders) : riders_(riders) {}

    /// False if some mover along the chain has no room.
    bool makes_room_for(std::uint32_t pusher) {
        const Member& member = riders_.members[pusher];
        for (std::optional<std::uint32_t> next; (next = first_overlapping(pusher));) {
            if (links_.size() >= longest_chain) return false;
            behind_.push_back({&member.body, position(pusher), mover_bit | pusher});
            const bool made = push(*next) && makes_room_for(*next);
            behind_.pop_back();
            if (!made) return false;
        }
        return true;
    }

    void undo() const {
        for (std::size_t i = links_.size(); i-- > 0;)
            position(links_[i].mover) = links_[i].step.before;
    }

    void record() const {
        for (const Link& link : links_) {
            riders_.movers[link.mover].result.blocker = link.step.part;
            if (riders_.traces) (*riders_.traces)[link.mover].steps.push_back(link.step);
        }
    }

    /// The first mover that was in the way.
    Part first() const { return {mover_bit | links_.front().mover}; }

private:
    struct Link {
        std::uint32_t mover;
        Step step;
    };

    Vec3& position(std::uint32_t mover) const { return riders_.movers[mover].state.position; }

    std::optional<std::uint32_t> first_overlapping(std::uint32_t mover) const {
        const std::span<const Member> members = riders_.members;
        const Aabb box = grown({position(mover), position(mover)}, members[mover].extent);
        std::optional<std::uint32_t> first;
        for (std::uint32_t other = 0; other < members.size(); ++other) {
            if (other == mover || !members[other].solid ||
                !meets(box, grown({position(other), position(other)}, members[other].extent)))
                continue;
            if (first && members[*first].seniority < members[other].seniority) continue;
            if (separate(members[mover].shape, position(mover) - position(other), members[other].shape)
                    .distance < -2 * contact_slack)
                first = other;
        }
        return first;
    }

    bool push(std::uint32_t mover) {
        MoverFrame& frame = riders_.movers[mover];
        const MoveRequest request{.obstacles = behind_};
        Move move(riders_.surroundings, riders_.world, riders_.members[mover].body, frame.state, request,
                  frame.result, nullptr);
        const Vec3 before = position(mover);
        const PushOut outcome = push_out(move, 4 * glm::length(move.near.extent()), fastest_squeeze);
        Step step = move.about(StepKind::shoved, outcome.pusher.part, outcome.contact,
                               glm::distance(before, position(mover)));
        step.pass = Pass::prepare;
        step.iteration = 1;
        step.before = before;
        step.after = position(mover);
        step.push = step.after - before;
        links_.push_back({mover, step});
        return outcome.done && step.after != before;
    }

    const Riders& riders_;
    std::vector<Obstacle> behind_; ///< the movers that the push has come through
    std::vector<Link> links_;
};

} // namespace

void knock_on(const Riders& riders, std::uint32_t rider, const Vec3& shift) {
    Chain chain(riders);
    if (chain.makes_room_for(rider)) return chain.record();
    chain.undo();
    MoverFrame& frame = riders.movers[rider];
    const Vec3 before = frame.state.position;
    const Part pusher = frame.result.blocker;
    const bool pushed = pusher.collider != no_collider && !is_mover(pusher.collider);
    frame.state.position -= pushed ? shift : horizontal(shift);
    if (pushed && !frame.state.crush) frame.state.crush = {pusher.collider, chain.first().collider};
    if (!riders.traces) return;
    (*riders.traces)[rider].steps.push_back({.kind = pushed ? StepKind::crush : StepKind::hit,
                                             .pass = Pass::prepare,
                                             .iteration = 1,
                                             .part = pushed ? pusher : chain.first(),
                                             .other = pushed ? chain.first() : Part{},
                                             .point = before,
                                             .push = frame.state.position - before,
                                             .before = before,
                                             .after = frame.state.position});
}

} // namespace pushback
