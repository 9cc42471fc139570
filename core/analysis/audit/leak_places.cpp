#include "core/analysis/audit/leak_places.hpp"

#include "core/world/world_data.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// In widths of the mover.
constexpr double widest_hole = 6;
constexpr double widest_opening = 4;
constexpr double widest_crack = 1.25; ///< more is a doorway

/// The nearest solid beside a place, and the nearest across from that.
std::optional<Opening> opening_at(const AuditLevel& level, const Vec3& position) {
    const World& world = level.start.world();
    const double most = widest_opening * level.width();
    std::vector<std::pair<Contact, Part>> sides;
    for (const Part& part : world.parts_in(grown({position, position}, {most, 0, most}), level.body.solids()))
        if (const Contact side = separate(make_frame({}), position, world.data().piece(part));
            side.distance > 0 && std::abs(side.normal.y) < 0.3)
            sides.emplace_back(side, part);
    std::ranges::sort(sides, {}, [](const auto& side) { return std::tie(side.first.distance, side.second); });
    for (const auto& [side, part] : sides) {
        if (glm::dot(side.normal, sides[0].first.normal) > -0.1) continue;
        const Convex one = world.data().piece(sides[0].second);
        const double width = separate(one, one.center, world.data().piece(part)).distance;
        if (width > level.width() / 2 && width < most)
            return Opening{(side.point + sides[0].first.point) / 2.0, std::min(part, sides[0].second),
                           std::max(part, sides[0].second), width};
    }
    return std::nullopt;
}

bool is_enclosed(const AuditLevel& level, const Vec3& point) {
    constexpr int rays = 16;
    const double far = glm::distance(level.box.min, level.box.max);
    int walls = 0;
    for (int ray = 0; ray < rays; ++ray)
        walls +=
            level.solid_line(level.start.world(), point, turned({far, 0, 0}, 360.0 * ray / rays + 7)) ? 1 : 0;
    return walls >= 12;
}

/// It is barely passed, and has no lintel.
bool is_crack(const AuditLevel& level, const Opening& opening) {
    const World& world = level.start.world();
    const double top = std::min(world.data().piece(opening.one).bounds().max.y,
                                world.data().piece(opening.other).bounds().max.y);
    return opening.width < widest_crack * level.width() &&
           !world.cast_shape(Shape::make_sphere(opening.width / 4), {opening.position},
                             up * std::max(top - opening.position.y - opening.width / 2, 0.0),
                             level.body.solids());
}

void blame(const Opening& opening, Clue& leak) {
    leak.form = LeakForm::gap;
    leak.part = opening.one;
    leak.other = opening.other;
    leak.measure = opening.width;
}

} // namespace

bool is_hole(const AuditLevel& level, const Clue& leak) {
    const Vec3 at(leak.position.x, leak.from.y, leak.position.z);
    const Vec3 down = up * -(level.extent.y + level.width());
    const auto ground_towards = [&](const Vec3& way) {
        for (int i = 1; i <= 2 * widest_hole; ++i)
            if (level.line(level.start.world(), at + way * (i * level.width() / 2), down)) return true;
        return false;
    };
    for (int turn = 0; turn < 8; ++turn)
        if (!ground_towards(turned({1, 0, 0}, 45 * turn))) return false;
    return true;
}

void name_leak(const AuditLevel& level, const Exploration& exploration, Clue& leak) {
    if (leak.form == LeakForm::hole || level.gravity <= 0) return;
    const World& world = level.start.world();
    const Vec3 across = horizontal(leak.position - leak.from);
    const auto wall = level.solid_line(world, leak.from, across);
    if (wall && leak.position.y >= leak.from.y) {
        if (level.solid_line(world, {leak.from.x, leak.measure, leak.from.z}, across)) return;
        leak.form = LeakForm::over;
        leak.part = {wall->collider, wall->contact.triangle};
        return;
    }
    // By the time that it falls, it is a little way past the opening.
    const Vec3 back = across == Vec3(0) ? across : glm::normalize(across) * -level.width();
    for (const double share : {0.0, 0.5, 1.0})
        if (const auto opening =
                opening_at(level, Vec3(leak.position.x, leak.from.y, leak.position.z) + back * share)) {
            return blame(*opening, leak);
        }
    const auto ground = level.line(world, leak.position + back, up * (level.box.min.y - 1 - leak.position.y));
    if (ground) leak.part = {ground->collider, ground->contact.triangle};
    if (leak.part.collider != no_collider) leak.form = LeakForm::edge;
    if (const auto way = way_outside(level, exploration, leak); way && is_crack(level, *way)) {
        blame(*way, leak);
        leak.position = way->position;
    }
}

std::optional<Opening> way_outside(const AuditLevel& level, const Exploration& exploration,
                                   const Clue& leak) {
    const std::vector<AuditPlace>& places = exploration.places();
    if (leak.form != LeakForm::edge || places.empty() || !is_enclosed(level, places[0].state.mover.position))
        return std::nullopt;
    // Back along the route, to the last stretch that began within walls. Legs are nearly straight.
    Vec3 outside = leak.from;
    for (std::uint32_t place = exploration.origin(leak.leg); place != no_place;
         place = places[place].previous) {
        const Vec3& at = places[place].state.mover.position;
        if (!is_enclosed(level, at)) {
            outside = at;
            continue;
        }
        const int samples =
            static_cast<int>(std::min(4 * glm::distance(at, outside) / level.width(), 200.0)) + 1;
        for (int i = samples; i >= 0; --i)
            if (auto opening = opening_at(level, glm::mix(at, outside, static_cast<double>(i) / samples)))
                return opening;
        break;
    }
    return std::nullopt;
}

} // namespace pushback
