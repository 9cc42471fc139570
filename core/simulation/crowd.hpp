// Steps all the movers of a scene together, so that they push each other and never overlap.
#pragma once

#include "core/simulation/mover_map.hpp"
#include "core/simulation/neighbours.hpp"
#include "core/solver/move.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// What stays the same for a mover all through a run, unless it crouches or the ground turns it.
struct Member {
    Body body;
    Convex shape; ///< centred on the origin
    Vec3 extent{0};
    bool solid = true;
    std::uint32_t seniority = 0; ///< its place in the order of ids, which settles every tie

    Member(const Mover& mover, const Filter& filter);
    void set_rotation(const Quat& rotation);
    void set_shape(const Shape& next);
    Aabb box_at(const Vec3& position) const { return grown({position, position}, extent); }
    /// Other movers stop its moves, and no more: there are no shoves, and they do not keep it crouched. So it
    /// is in Godot, whose exported project must give the same run.
    bool only_blocks() const;
};

std::vector<Member> make_members(const Scene& scene);
/// Files each mover by a box that holds its body.
void place_bodies(MoverMap& map, std::span<const Member> members, std::span<const MoverFrame> frames);

/// The movers of one step. Each list is in the scene's order.
struct Movers {
    const World& world;
    std::span<const Member> members;
    std::span<MoverFrame> frames;
    std::span<ControllerMemory> memories;
    std::vector<Trace>* traces;

    MoveContext context(std::uint32_t mover, const MoveRequest& request, Surroundings& surroundings) const {
        return {world,
                members[mover].body,
                request,
                frames[mover].state,
                memories[mover],
                frames[mover].result,
                traces ? &(*traces)[mover] : nullptr,
                surroundings};
    }
};

/// Holds working memory only.
class Crowd {
public:
    /// It gives each request its obstacles.
    void step(const Movers& all, std::span<MoveRequest> requests);

private:
    struct Plan {
        Vec3 wanted{0};
        Vec3 shove{0};
        Part shover;        ///< the one that pushes it hardest
        double hardest = 0; ///< metres of that push
        int wave = 0;       ///< a mover goes after those that it follows
        std::vector<std::uint32_t> neighbours;
        Contact shoved_at;
    };
    /// Two movers that would meet. The normal is level, and points from `b` to `a`.
    struct Meeting {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        Contact contact;
        double room = 0;    ///< metres that they may close in
        double push = 0;    ///< metres that each is held back
        bool apart = false; ///< there may be something between them
    };

    /// Sets up what lasts for the whole run.
    void muster(std::span<const Member> members);
    void find_neighbours(std::span<const Member> members, std::span<const MoverFrame> movers, double fastest);
    void find_meetings(std::span<const Member> members, std::span<const MoverFrame> movers);
    void share_pushes();
    bool drop_walled_meetings(const Movers& all);
    void note_shovers();
    void order_movers(std::span<const Member> members);

    std::vector<Surroundings> surroundings_;
    std::vector<Plan> plans_;
    std::vector<Meeting> meetings_;
    std::vector<std::uint32_t> by_seniority_;
    std::vector<std::uint32_t> solids_;                  ///< in that order
    std::vector<Aabb> reaches_;                          ///< of those
    Neighbours near_;                                    ///< by their places in that list
    std::vector<std::pair<std::uint32_t, Vec3>> riders_; ///< those that objects have moved, and how far
    MoverMap bodies_;
    std::vector<std::uint32_t> order_;
    std::vector<Obstacle> obstacles_;
};

} // namespace pushback
