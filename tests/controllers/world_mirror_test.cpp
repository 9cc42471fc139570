#include "core/controllers/world_mirror.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

#include <map>

namespace pushback::test {
namespace {

/// An engine that knows only what it is told.
struct MirroredLevel {
    std::map<ColliderId, Collider> colliders;

    void apply(const ColliderChange& change, const World& world) {
        if (change.kind == ColliderChange::Kind::added)
            REQUIRE(colliders.emplace(change.id, world.collider(change.id)).second);
        else if (change.kind == ColliderChange::Kind::removed)
            REQUIRE(colliders.erase(change.id) == 1);
        else
            colliders.at(change.id).pose = world.collider(change.id).pose;
    }

    bool holds(const World& world, const Filter& filter) const {
        std::size_t count = 0;
        for (ColliderId id = 0; id < world.size(); ++id) {
            if (world.removed(id)) continue;
            const Collider& real = world.collider(id);
            if (!filter.accepts(real.shape.kind, real.surface)) continue;
            ++count;
            const auto own = colliders.find(id);
            if (own == colliders.end() || own->second.shape != real.shape || own->second.pose != real.pose)
                return false;
        }
        return count == colliders.size();
    }
};

TEST_CASE("an engine that follows the mirror has the level, through any edits and rewinds", "[mirror]") {
    Dice dice(1);
    const auto collider = [&] {
        return Collider{dice.shape(dice.one_of({ShapeKind::box, ShapeKind::wall})), {dice.within(9)}};
    };
    std::vector<World> past{World({collider(), collider(), collider()}), World({collider(), collider()})};
    World world = past[0];
    Filter filter;
    WorldMirror mirror;
    MirroredLevel engine;
    for (int edit = 0; edit < 1000; ++edit) {
        const auto id = static_cast<ColliderId>(dice.below(static_cast<int>(world.size())));
        const int kind = dice.below(7);
        if (kind == 0) world.add(collider());
        if (kind == 1) filter.walls = !filter.walls;
        if (kind == 2) past.push_back(world);
        if (kind == 3) world = past[dice.below(static_cast<int>(past.size()))];
        if (kind == 4 && !world.removed(id)) world.remove(id);
        if (kind == 5 && !world.removed(id)) world.replace(id, collider());
        if (kind == 6 && !world.removed(id)) world.place(id, {dice.within(9)});
        for (const ColliderChange& change : mirror.follow(world, filter))
            engine.apply(change, world);
        INFO("edit " << edit);
        REQUIRE(engine.holds(world, filter));
        REQUIRE(mirror.follow(world, filter).empty());
    }
}

} // namespace
} // namespace pushback::test
