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

Shape next_posture(const Players::Run& run, std::uint32_t index) {
    const std::vector<Member>& members = *run.members;
    std::vector<Obstacle> others;
    const bool minds_others = members[index].solid && !members[index].only_blocks();
    for (std::uint32_t other = 0; other < members.size() && minds_others; ++other)
        if (other != index && members[other].solid)
            others.push_back(
                {&members[other].body, run.frame.movers[other].state.position, mover_bit | other});
    const MoveRequest request{.obstacles = others};
    Surroundings surroundings;
    const Movers all{run.world, members, run.frame.movers, run.memories, run.traces};
    const Mover& mover = run.scene.movers[index];
    return change_posture(all.context(index, request, surroundings), mover.shape, mover.character,
                          run.frame.movers[index].character);
}

} // namespace

void Players::ask(const Run& run, std::vector<MoveRequest>& requests) {
    const Settings& settings = run.scene.settings;
    MemberEdits edits(run);
    requests.resize(cursors_.size());
    for (std::uint32_t i = 0; i < cursors_.size(); ++i) {
        const Mover& mover = run.scene.movers[i];
        MoverFrame& now = run.frame.movers[i];
        const Intent& intent = cursors_[i].intent(mover.input, run.frame.number - 1, settings.rate);
        if (wants_other_posture(mover.character, intent, now.character))
            if (const Shape shape = next_posture(run, i); shape != (*run.members)[i].body.shape)
                edits.at(i).set_shape(shape);
        requests[i] = make_request(mover.character, settings, intent, now.state, now.character);
    }
}

void Players::respawn(const Run& run, std::span<const Vec3> from) {
    constexpr double any_depth = 1000; // metres. A lift may have gone below where it began
    MemberEdits edits(run);
    for (std::size_t i = 0; i < cursors_.size(); ++i) {
        const Mover& mover = run.scene.movers[i];
        if (!mover.respawns) continue;
        if (!bottom_) bottom_ = level_bottom(run.scene);
        MoverFrame& now = run.frame.movers[i];
        const Vec3 at = now.state.position;
        const Pit* pit = pit_entered(run.scene.pits, from[i], at);
        if (!pit &&
            (at.y > *bottom_ || run.world.cast_line(at, at - up * any_depth, (*run.members)[i].body.filter)))
            continue;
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
