#include "core/simulation/knock_on.hpp"

#include "core/solver/stages.hpp"
#include "core/world/world_data.hpp"

namespace pushback {
namespace {

constexpr std::size_t longest_chain = 256;

class Chain {
public:
    Chain(const Movers& riders, MoverMap& bodies, Surroundings& surroundings)
        : riders_(riders), bodies_(bodies), surroundings_(surroundings) {}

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
        for (std::size_t i = links_.size(); i-- > 0;) {
            position(links_[i].mover) = links_[i].before;
            refile(links_[i].mover);
        }
    }

    /// Slides a mover out past the others, which stay where they are. False if it has no room.
    bool slips_past(std::uint32_t mover) {
        links_.clear();
        const Member& member = riders_.members[mover];
        for (const std::uint32_t other :
             bodies_.near(grown(box_of(mover), Vec3(longest_shove(member.extent)))))
            if (other != mover && riders_.members[other].solid)
                behind_.push_back({&riders_.members[other].body, position(other), mover_bit | other});
        return push(mover);
    }

    void refile(std::uint32_t mover) const { bodies_.place(mover, box_of(mover)); }

    void record() const {
        for (const Link& link : links_) {
            riders_.frames[link.mover].result.blocker = link.result.blocker;
            if (riders_.traces) (*riders_.traces)[link.mover].append(link.trace);
        }
    }

    /// The first mover that was in the way.
    Part first() const { return {mover_bit | links_.front().mover}; }

private:
    /// What a push did to one mover. It is reported only if the whole chain has room.
    struct Link {
        std::uint32_t mover = 0;
        Vec3 before{0};
        MoveResult result;
        Trace trace;
    };

    Vec3& position(std::uint32_t mover) const { return riders_.frames[mover].state.position; }
    Aabb box_of(std::uint32_t mover) const { return riders_.members[mover].box_at(position(mover)); }

    std::optional<std::uint32_t> first_overlapping(std::uint32_t mover) const {
        const std::span<const Member> members = riders_.members;
        const Aabb box = box_of(mover);
        std::optional<std::uint32_t> first;
        for (const std::uint32_t other : bodies_.near(box)) {
            if (other == mover || !members[other].solid || !meets(box, box_of(other))) continue;
            if (first && members[*first].seniority < members[other].seniority) continue;
            if (separate(members[mover].shape, position(mover) - position(other), members[other].shape)
                    .distance < -2 * contact_slack)
                first = other;
        }
        return first;
    }

    bool push(std::uint32_t mover) {
        const Body& body = riders_.members[mover].body;
        Link& link = links_.emplace_back(Link{mover, position(mover)});
        const bool done = controller_of(body).give_way({riders_.world,
                                                        body,
                                                        {.obstacles = behind_},
                                                        riders_.frames[mover].state,
                                                        riders_.memories[mover],
                                                        link.result,
                                                        riders_.traces ? &link.trace : nullptr,
                                                        surroundings_});
        refile(mover);
        return done && position(mover) != link.before;
    }

    const Movers& riders_;
    MoverMap& bodies_;
    Surroundings& surroundings_;
    std::vector<Obstacle> behind_; ///< the movers that the push has come through
    std::vector<Link> links_;
};

} // namespace

void knock_on(const Movers& riders, MoverMap& bodies, Surroundings& surroundings, std::uint32_t rider,
              const Vec3& shift) {
    Chain chain(riders, bodies, surroundings);
    if (chain.makes_room_for(rider)) return chain.record();
    chain.undo();
    const Part first = chain.first();
    MoverFrame& frame = riders.frames[rider];
    const Vec3 before = frame.state.position;
    const Part pusher = frame.result.blocker;
    const bool pushed = pusher.collider != no_collider && !is_mover(pusher.collider);
    if (pushed && chain.slips_past(rider)) return chain.record();
    frame.state.position -= pushed ? shift : horizontal(shift);
    chain.refile(rider);
    // A still wall that it was carried against has not come to where it was, and must not give way.
    const bool crushed = pushed && riders.world.data().moves(pusher.collider);
    if (crushed && !frame.state.crush) frame.state.crush = {pusher.collider, first.collider};
    riders.context(rider, {}, surroundings)
        .record({.kind = crushed ? StepKind::crush : StepKind::hit,
                 .pass = Pass::prepare,
                 .part = crushed ? pusher : first,
                 .other = crushed ? first : Part{},
                 .point = before,
                 .push = frame.state.position - before,
                 .before = before});
}

} // namespace pushback
