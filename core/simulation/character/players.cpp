#include "core/simulation/character/players.hpp"

#include "core/simulation/character/motor.hpp"
#include "core/simulation/character/pits.hpp"
#include "core/simulation/character/posture.hpp"

namespace pushback {
namespace {

/// Copies the list of members the first time that one of them changes.
class MemberEdits {
public:
    explicit MemberEdits(const Players::Run& run) : shared_(run.members) {}

    Member& at(std::size_t mover) {
        if (!own_) shared_ = own_ = std::make_shared<std::vector<Member>>(*shared_);
        return (*own_)[mover];
    }

private:
    std::shared_ptr<const std::vector<Member>>& shared_;
    std::shared_ptr<std::vector<Member>> own_;
};

Shape next_posture(const Players::Run& run, MoverMap& bodies, std::uint32_t index) {
    const std::vector<Member>& members = *run.members;
    const Mover& mover = run.scene.movers[index];
    const Vec3& at = run.frame.movers[index].state.position;
    if (bodies.empty()) place_bodies(bodies, members, run.frame.movers);
    std::vector<Obstacle> others;
    const bool minds_others = members[index].solid && !members[index].only_blocks();
    // Its head rises by less than its whole height.
    for (const std::uint32_t other :
         bodies.near(box_along(at, at, 3 * reach_of(mover.shape) + mover.solver.skin)))
        if (minds_others && other != index && members[other].solid)
            others.push_back(
                {&members[other].body, run.frame.movers[other].state.position, mover_bit | other});
    const MoveRequest request{.obstacles = others};
    Surroundings surroundings;
    const Movers all{run.world, members, run.frame.movers, run.memories, run.traces};
    return change_posture(all.context(index, request, surroundings), mover.shape, mover.character,
                          run.frame.movers[index].character);
}

} // namespace

void Players::ask(const Run& run, std::vector<MoveRequest>& requests) {
    const Settings& settings = run.scene.settings;
    MemberEdits edits(run);
    MoverMap bodies;
    requests.resize(cursors_.size());
    for (std::uint32_t i = 0; i < cursors_.size(); ++i) {
        const Mover& mover = run.scene.movers[i];
        MoverFrame& now = run.frame.movers[i];
        const Intent& intent = cursors_[i].intent(mover.input, run.frame.number - 1, settings.rate);
        if (wants_other_posture(mover.character, intent, now.character))
            if (const Shape shape = next_posture(run, bodies, i); shape != (*run.members)[i].body.shape) {
                edits.at(i).set_shape(shape);
                bodies.place(i, edits.at(i).box_at(now.state.position));
            }
        make_request(mover.character, settings, intent, now.state, now.character, requests[i]);
    }
}

bool Players::has_fallen_out(const Run& run, std::size_t mover) {
    constexpr double any_depth = 1000; // metres. A lift may have gone below where it began
    const Vec3& at = run.frame.movers[mover].state.position;
    if ((bottom_ && at.y > *bottom_) ||
        run.world.cast_line(at, at - up * any_depth, (*run.members)[mover].body.filter))
        return false;
    if (!bottom_) bottom_ = level_bottom(run.scene);
    return at.y <= *bottom_;
}

void Players::respawn(const Run& run, std::span<const Vec3> from) {
    MemberEdits edits(run);
    for (std::size_t i = 0; i < cursors_.size(); ++i) {
        const Mover& mover = run.scene.movers[i];
        if (!mover.respawns) continue;
        if (!pits_) pits_ = std::make_shared<const PitMap>(run.scene.pits);
        MoverFrame& now = run.frame.movers[i];
        const Vec3 at = now.state.position;
        const Pit* pit = pits_->entered(run.scene.pits, from[i], at);
        if (!pit && !has_fallen_out(run, i)) continue;
        run.frame.events.push_back({EventKind::respawn, mover.id, pit ? pit->id : "", "", at});
        Member& member = edits.at(i);
        member.body.rotation = mover.pose().rotation;
        member.set_shape(mover.shape);
        run.memories[i].reset();
        now = {.state = Solver().start(run.world, member.body, run.memories[i], mover.position),
               .character = {.held = now.character.held}};
    }
}

} // namespace pushback
