#include "core/world/attribute_names.hpp"

#include <algorithm>

namespace pushback {

std::span<const AttributeInfo> fixed_attributes() {
    using namespace attribute;
    using enum AttributeUse;
    static constexpr AttributeInfo table[] = {
        {"ricochet_only", ricochet_only, 0, anywhere,
         "Exists only for shots, and for queries that ask for it."},
        {"skip", skip, 0, anywhere, "A dynamic surface that starts switched off."},
        {"no_player", no_player, 0, anywhere, "Players pass through."},
        {"no_enemy", no_enemy, 0, anywhere, "Enemies pass through."},
        {"no_bullet", no_bullet, 0, anywhere, "Bullets pass through."},
        {"no_missile", no_missile, 0, anywhere, "Missiles pass through."},
        {"no_charge", no_charge, 0, anywhere, "A charge cannot be stuck on it."},
        {"no_ricochet", no_ricochet, 0, anywhere, "A shot ends here."},
        {"no_wall_hug", no_wall_hug, means_no_wall_hug, walls, "A character cannot flatten against it."},
        {"no_mine", no_mine, means_no_mine, floors, "A mine cannot be laid on it."},
        {"no_radar", no_radar, means_no_radar, walls, "Left off the radar."},
        {"no_blood", no_blood, means_no_blood, floors, "Takes no blood stains."},
        {"no_bullet_hole", no_bullet_hole, 0, anywhere, "Takes no bullet holes."},
        {"no_spray", no_spray, 0, anywhere, "Takes no spray."},
        {"foot_ik", foot_ik, 0, floors, "Feet are fitted to it."},
        {"stairs", stairs, 0, floors, "Walked as stairs."},
        {"no_enemy_sight", no_enemy_sight, 0, anywhere, "Sight passes through."},
        {"no_knock_sound", no_knock_sound, means_no_knock_sound, walls, "Makes no sound when knocked on."},
        {"no_debris", no_debris, means_no_debris, floors, "Debris falls through."},
        {"drone_only", drone_only, 0, anywhere, "Exists only for drones, and for queries that ask for it."},
        {"no_peek_block", no_peek_block, 0, walls, "Does not stop a peek round a corner."},
        {"dynamic", dynamic, 0, anywhere, "Can change during a run. Set by itself on whatever does."},
    };
    return table;
}

const AttributeInfo* find_fixed_attribute(std::string_view name) {
    const auto table = fixed_attributes();
    const auto found =
        std::ranges::find_if(table, [&](const AttributeInfo& info) { return info.name == name; });
    return found == table.end() ? nullptr : &*found;
}

Attributes fixed_bits(Attributes attributes) {
    return attributes & (attribute::dynamic * 2 - 1);
}

Filter role_filter(Role role) {
    Filter filter;
    switch (role) {
    case Role::none:
        break;
    case Role::player:
        filter.ignore |= attribute::no_player;
        break;
    case Role::enemy:
        filter.ignore |= attribute::no_enemy;
        break;
    case Role::bullet:
        filter.ignore |= attribute::no_bullet;
        break;
    case Role::missile:
        filter.ignore |= attribute::no_missile;
        break;
    case Role::sight:
        filter.ignore |= attribute::no_enemy_sight | attribute::carried;
        break;
    case Role::debris:
        filter.ignore |= attribute::means_no_debris;
        break;
    case Role::drone:
        filter.ignore &= ~attribute::drone_only;
        break;
    }
    return filter;
}

Attributes AttributeNames::learn(const std::vector<std::string>& names) {
    Attributes bits = 0;
    for (const std::string& name : names) {
        if (const AttributeInfo* fixed = find_fixed_attribute(name)) {
            bits |= fixed->bit | fixed->meaning;
            continue;
        }
        if (!name.empty() && key(name) == 0 && own_.size() < max_own_attributes) own_.push_back(name);
        bits |= key(name);
    }
    return bits;
}

Attributes AttributeNames::key(std::string_view name) const {
    if (const AttributeInfo* fixed = find_fixed_attribute(name)) return fixed->key();
    const auto found = std::ranges::find(own_, name);
    return found == own_.end() ? 0 : Attributes{1} << (32 + (found - own_.begin()));
}

std::vector<std::string> AttributeNames::names(Attributes attributes) const {
    std::vector<std::string> found;
    for (const AttributeInfo& fixed : fixed_attributes())
        if ((attributes & fixed.key()) != 0) found.emplace_back(fixed.name);
    for (std::size_t i = 0; i < own_.size(); ++i)
        if ((attributes >> (32 + i) & 1) != 0) found.push_back(own_[i]);
    return found;
}

Filter AttributeNames::filter(const QueryRules& rules) const {
    constexpr Attributes on_no_surface = 0x1;
    Filter filter = role_filter(rules.role);
    for (const std::string& name : rules.include)
        filter.ignore &= ~key(name);
    for (const std::string& name : rules.only) {
        if (name.empty()) continue;
        filter.require |= key(name) != 0 ? key(name) : on_no_surface;
        filter.ignore &= ~key(name);
    }
    for (const std::string& name : rules.ignore)
        filter.ignore |= key(name);
    filter.ignore |= attribute::skip;
    for (const int group : rules.groups)
        filter.groups |= 1U << (group & 31);
    filter.statics = rules.statics;
    filter.dynamics = rules.dynamics;
    filter.walls = rules.walls;
    filter.floors = rules.floors;
    filter.others = rules.others;
    filter.static_walls = rules.static_walls;
    filter.dynamic_walls = rules.dynamic_walls;
    filter.static_floors = rules.static_floors;
    filter.dynamic_floors = rules.dynamic_floors;
    for (const std::string& name : rules.wall_ignore)
        filter.wall_ignore |= key(name);
    for (const std::string& name : rules.floor_ignore)
        filter.floor_ignore |= key(name);
    return filter;
}

} // namespace pushback
