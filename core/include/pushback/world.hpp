// The colliders of a level in one list, and the broad phase over them.
#pragma once

#include "pushback/geometry.hpp"

namespace pushback {

/// Colliders are numbered in the order they were added. A number is never reused.
using ColliderId = std::uint32_t;
inline constexpr ColliderId no_collider = 0xFFFFFFFF;

/// Attribute bits. The low 32 have fixed meanings; the high 32 are for users' own names.
using Attributes = std::uint64_t;

/// The attributes that the world itself acts on. The rest are in queries.hpp.
namespace attribute {
inline constexpr Attributes ricochet_only = 0x4;
inline constexpr Attributes skip = 0x8;
inline constexpr Attributes drone_only = 0x40000;
inline constexpr Attributes dynamic = 0x1000000;
} // namespace attribute

struct Surface {
    Attributes attributes = 0;
    int group = 0; ///< 0 to 30
    int sound = 0;
    bool one_way = false; ///< to a mover it is only ground, and only from above

    bool operator==(const Surface&) const = default;
};

struct Collider {
    Shape shape;
    Pose pose;
    Surface surface;

    bool operator==(const Collider&) const = default;
};

/// Which colliders exist for a query or a mover.
struct Filter {
    /// Any of these hides a collider.
    Attributes ignore = attribute::skip | attribute::ricochet_only | attribute::drone_only;
    Attributes require = 0;   ///< a collider needs all of these
    std::uint32_t groups = 0; ///< a mask of 1 << group; 0 means all
    bool statics = true;
    bool dynamics = true;
    bool walls = true;
    bool floors = true;
    bool others = true; ///< every other kind of shape
    bool one_ways = true;
    /// Four separate choices. Each narrows those above: a fixed wall needs `statics`, `walls` and
    /// `static_walls`.
    bool static_walls = true;
    bool dynamic_walls = true;
    bool static_floors = true;
    bool dynamic_floors = true;
    Attributes wall_ignore = 0;  ///< as `ignore`, for walls alone
    Attributes floor_ignore = 0; ///< as `ignore`, for floors alone

    bool accepts(ShapeKind kind, const Surface& surface) const;
    bool operator==(const Filter&) const = default;
};

/// How candidates are found. Every choice gives the same answers.
enum class Culling : std::uint8_t { tree, none, distance, grid };

struct CullingSettings {
    Culling method = Culling::tree;
    double cell_size = 4; ///< metres, for the grid

    bool operator==(const CullingSettings&) const = default;
};

/// A collider, one triangle of a mesh, or one step of stairs.
struct Part {
    ColliderId collider = no_collider;
    int triangle = -1;

    auto operator<=>(const Part&) const = default;
};

/// What the broad phase did for one region.
struct CullingReport {
    std::vector<Part> candidates; ///< handed to the exact tests, in collider order
    std::vector<Aabb> cells;      ///< the grid cells or tree nodes that were opened
    std::size_t tests = 0;        ///< cheap tests made to choose the candidates
    std::size_t parts = 0;        ///< all that the world holds
};

struct WorldHit {
    ColliderId collider = no_collider;
    double time = 0; ///< the share of the line or move, 0 to 1
    Contact contact;
};

class WorldData;

/// Copies share the static colliders, so a copy costs only the ones that were added, moved or changed.
/// Queries may run on any number of threads while nothing changes the world.
class World {
public:
    World();
    explicit World(std::vector<Collider> colliders, const CullingSettings& culling = {});
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(World other) noexcept;
    ~World();

    std::size_t size() const;
    const Collider& collider(ColliderId id) const;
    bool removed(ColliderId id) const;
    const CullingSettings& culling() const;

    ColliderId add(Collider collider);
    void replace(ColliderId id, Collider collider);
    void remove(ColliderId id);
    void set_surface(ColliderId id, const Surface& surface);
    /// Puts a collider somewhere else without touching anything on the way.
    void place(ColliderId id, const Pose& pose);
    /// Moves a collider during this step, so that it carries and pushes movers. It turns the short way.
    void move(ColliderId id, const Pose& pose);
    /// Forgets the last step's moves. Call it before each step's calls of move().
    void begin_step();

    /// The first surface on a line. A line that starts inside a solid hits it at time 0.
    std::optional<WorldHit> cast_line(const Vec3& from, const Vec3& to, const Filter& filter = {}) const;
    /// The first touch of a moving shape.
    std::optional<WorldHit> cast_shape(const Shape& shape, const Pose& pose, const Vec3& move,
                                       const Filter& filter = {}) const;
    /// Everything that a shape overlaps, in collider order.
    std::vector<WorldHit> overlaps(const Shape& shape, const Pose& pose, const Filter& filter = {}) const;
    /// The parts whose bounds meet a region, in collider order.
    std::vector<Part> parts_in(const Aabb& region, const Filter& filter = {}) const;
    CullingReport explain_culling(const Aabb& region, const Filter& filter = {}) const;

    /// Internal.
    const WorldData& data() const { return *data_; }

private:
    std::unique_ptr<WorldData> data_;
};

} // namespace pushback
