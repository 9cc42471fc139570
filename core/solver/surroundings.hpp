// The parts of the world near one mover, gathered once and asked many times. What it has seen of them is kept
// for the next step. That only saves time, so any mover may be given any Surroundings.
#pragma once

#include "core/geometry/cast.hpp"
#include "core/solver/sweep/planes.hpp"
#include "core/world/nearby_memo.hpp"
#include "pushback/solver.hpp"

#include <tuple>

namespace pushback {

struct Nearby {
    Nearby(const Part& which, const Convex& convex, bool moves = false)
        : part(which), moving(moves), shape(convex) {}
    Part part;
    bool moving = false; ///< an object that moves in this step
    bool one_way = false;
    bool lasts = false; ///< it is as the world was built, so it holds in later steps
    /// A glance finds a plane that the part is behind, and not the contact.
    enum class Seen : std::uint8_t { never, glanced, measured } seen = Seen::never;
    Vec3 seen_from{0};
    Contact last_seen;     ///< its plane bounds the gap from any other place, which saves most tests
    double not_before = 0; ///< working memory for a cast
    Convex shape;          ///< last, since most casts read only what is above

    /// It is at least this far from a mover that is `at`, once it has been seen.
    double least_gap(const Vec3& at) const {
        return last_seen.distance + glm::dot(last_seen.normal, at - seen_from);
    }
};

struct Hit {
    Part part;
    double time = 0;
    Contact contact;
    double rounding = 0;  ///< the collider's radius, if it is a sphere or a capsule
    bool on_face = false; ///< known to be against a polygon's face, and not its edge
    bool one_way = false;

    Hit() = default;
    Hit(const Nearby& met, double at_time, const Contact& with)
        : part(met.part), time(at_time), contact(with), rounding(met.shape.radius),
          on_face(met.shape.core == Core::polygon &&
                  std::abs(glm::dot(met.shape.local(with.normal), met.shape.normal)) > 1 - 1e-12),
          one_way(met.one_way) {}
};

/// Metres. A mover that is deeper in something than this is inside it, and does not stand on it.
inline constexpr double deepest_touch = 1e-3;

/// Whether no part of a shape stands out of the plane of a contact. Flush neighbours do not.
inline bool lies_behind(const Convex& shape, const Contact& contact) {
    return glm::dot(shape.center - contact.point, contact.normal) + shape.reach(contact.normal) <=
           contact_slack / 2;
}

/// What a cast passes over, besides what the mover's filter hides.
enum class Skip : std::uint8_t { nothing, moving };

class Surroundings {
public:
    void reset(const World& world, const Body& body, const MoveRequest& request, const MoverState& state);
    /// Where the step's ride alone takes the mover. Unless this is called, that has been made already.
    void set_ride(const Vec3& from, const Vec3& to) {
        ride_start_ = from;
        ride_end_ = to;
    }
    /// Sees moving objects as they are at a share of the step, from 0 to 1.
    void set_share(double share);
    double share() const { return share_; }
    void ignore(ColliderId collider);
    /// Lets go of a long list of parts, which every mover of a crowd could not keep.
    void lighten();

    /// The least normal.y of ground.
    double min_rise() const { return min_rise_; }
    /// Metres across for each metre down, on the steepest ground.
    double run_per_drop() const { return run_per_drop_; }
    /// Centred on the origin.
    const Convex& mover() const { return mover_; }
    /// Half the size of the mover's bounds.
    const Vec3& extent() const { return extent_; }
    Aabb bounds_at(const Vec3& at, double margin = 0) const { return grown({at, at}, extent_ + margin); }

    /// The parts that may meet a region, in order. Any other call may move them in memory.
    std::span<Nearby> around(const Aabb& region) {
        // A second gathering means that the first guess was short, and a third would soon follow.
        if (!region_ || !holds(*region_, region)) gather(region_ ? grown(region, Vec3(0.25)) : region);
        return parts_;
    }
    /// As LooseColliders::query.
    template <typename Found>
    void each_loose(const FloatBox& region, const Found& found) {
        memo_.query(world_->loose, region, found);
    }
    /// A mover is known only while it is among the parts that were last gathered.
    Convex piece(const Part& part) const {
        const auto known = std::ranges::find(parts_, part, &Nearby::part);
        return region_ && known != parts_.end() ? known->shape : world_->piece(part, share_);
    }
    /// A one-way part is far away, unless the contact is ground.
    const Contact& contact(Nearby& nearby, const Vec3& at) const {
        static constexpr Contact far{.distance = 1e30};
        const Contact& met = touch(nearby, at);
        return nearby.one_way && !bears(nearby.shape, met, at) ? far : met;
    }
    /// Whether the part is certainly at least `gap` away. Cheap, and may say no when it is.
    bool beyond(const Nearby& nearby, const Vec3& at, double gap) const {
        return nearby.seen != Nearby::Seen::never && nearby.least_gap(at) >= gap;
    }

    /// Calls `visit(nearby, contact)` for each part that is nearer than `gap`.
    template <typename Visit>
    void each_within(const Vec3& at, double gap, const Visit& visit) {
        for (Nearby& nearby : around(bounds_at(at, gap)))
            if (!beyond(nearby, at, gap))
                if (const Contact& met = contact(nearby, at); met.distance < gap) visit(nearby, met);
    }

    /// The first part that the moving mover comes within `margin` of.
    std::optional<Hit> cast(const Vec3& at, const Vec3& move, double margin, Skip skip = Skip::nothing);
    std::optional<Hit> line(const Vec3& from, const Vec3& move, Skip skip = Skip::nothing);
    /// Notes the surfaces that are already closer than `margin`, and returns the least gap up to that.
    /// Casts then let the mover stay as close to whatever is flush with them.
    double note_tight(const Vec3& at, double margin) {
        return note_tight(along(at, Vec3(0), margin), at, margin);
    }
    /// The same, given what around() has just found in a region that holds the mover and that margin.
    double note_tight(std::span<Nearby> parts, const Vec3& at, double margin);

    /// Calls `look`, and then forgets what it gathered. What only a trace asks must change nothing.
    template <typename Look>
    auto aside(const Look& look) {
        auto kept = std::tuple(region_, centres_, gathered_, most_parts_, parts_);
        const auto found = look();
        std::tie(region_, centres_, gathered_, most_parts_, parts_) = std::move(kept);
        return found;
    }

    /// All that was gathered since the reset, and the most parts found at once.
    const Aabb& gathered() const { return gathered_; }
    int most_parts() const { return most_parts_; }

    /// Working memory for the passes.
    std::vector<Plane> planes;
    std::vector<Plane> blockers;

private:
    void gather(const Aabb& region);
    /// around(), for all that the mover covers on a move.
    std::span<Nearby> along(const Vec3& at, const Vec3& move, double margin) {
        const Vec3 to = at + move;
        const Vec3 room = glm::min(glm::min(at, to) - centres_.min, centres_.max - glm::max(at, to));
        if (region_ && std::min(std::min(room.x, room.y), room.z) >= margin) return parts_;
        return around(swept(bounds_at(at, margin), move));
    }
    /// The rest of cast(), once each part has its `not_before`. `soonest` may be null.
    std::optional<Hit> first_hit(const Vec3& at, const Vec3& move, double margin, Skip skip, Nearby* soonest);
    void take_found();
    void add_part(const Part& part);
    double margin_for(const Convex& shape, double margin) const;
    const Contact& touch(Nearby& nearby, const Vec3& at) const;
    /// Sees it from here, as cheaply as it can be.
    void glance(Nearby& nearby, const Vec3& at) const;
    void keep_one_ways_below();
    /// Whether a contact with a one-way part is ground.
    bool bears(const Convex& piece, const Contact& contact, const Vec3& at) const;
    /// A flat foot's hit on what is beyond an edge from the round one, if that comes before `first`.
    void cast_sole(const Vec3& at, const Vec3& move, double margin, Skip skip, std::optional<Hit>& first);

    const WorldData* world_ = nullptr;
    const Body* body_ = nullptr;
    std::span<const Obstacle> obstacles_;
    ColliderId ignored_ = no_collider;
    double share_ = 1;
    Vec3 ride_start_{0};
    Vec3 ride_end_{0};
    bool grounded_ = false;
    bool rising_ = false;
    bool flat_foot_ = false;
    double ground_gap_ = 0; ///< metres from a flat foot to its ground at the reset, if it had any
    /// What `mover_` and `min_rise_` were made from.
    std::optional<std::tuple<ShapeKind, Vec3, Quat, double>> made_from_;
    double min_rise_ = 0;
    double run_per_drop_ = 0;
    Convex mover_;
    Vec3 extent_{0};
    std::optional<Aabb> region_;
    Aabb centres_; ///< the places in which the mover is within `region_`
    Aabb gathered_;
    int most_parts_ = -1;
    std::weak_ptr<const FixedColliders> remembered_; ///< what `memo_` and the lasting parts are of
    NearbyMemo memo_;
    std::vector<Part> found_;
    std::vector<Nearby> parts_;
    std::vector<Nearby> earlier_; ///< working memory for take_found()
    std::vector<Convex> passed_;  ///< the one-way parts that are left out of `parts_`
    std::vector<Contact> tight_;
};

} // namespace pushback
