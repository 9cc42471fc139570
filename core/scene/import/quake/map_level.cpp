// A map's entities as a level: hulls, in TrenchBroom's layers and groups, and a player.
#include "core/scene/fields/fields.hpp"
#include "core/scene/import/model.hpp"
#include "core/scene/import/quake/brush.hpp"
#include "core/scene/import/start_place.hpp"
#include "core/scene/parts/part_patterns.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr int deepest_map_group = 100;

// Quake's player, in the map's units. Its maps are built to these sizes.
constexpr double quake_radius = 16;
constexpr double quake_height = 56;
constexpr double quake_step = 18;
constexpr double quake_jump = 45;
constexpr double quake_centre = 4; ///< above a player start's origin

Vec3 from_map_axes(const Vec3& point, double scale) {
    return stood_upright(point, UpAxis::z) * scale;
}

/// What a layer or a group hands down.
struct MapPlace {
    std::string group;
    bool hidden = false;
    bool locked = false;
    bool omitted = false;
};

class MapGroups {
public:
    explicit MapGroups(const std::vector<MapEntity>& entities) {
        std::map<std::string, int> uses;
        for (const MapEntity& entity : entities) {
            if (entity.value("classname") == "worldspawn") default_layer_ = layer_place(entity, "");
            if (entity.value("_tb_type").empty()) continue;
            std::string name = entity.value("_tb_name");
            std::ranges::replace(name, '/', '-');
            if (name.empty()) name = "Unnamed";
            // Groups of one name, such as a prefab's copies, stay apart.
            const int use = ++uses[parent_id(entity) + "/" + name];
            names_[&entity] = use == 1 ? name : fmt::format("{} ({})", name, use);
            by_id_.emplace(entity.value("_tb_id"), &entity);
        }
        by_id_.erase("");
    }

    MapPlace place_of(const MapEntity& entity, int depth = 0) const {
        if (entity.value("_tb_type") == "_tb_layer") return layer_place(entity, names_.at(&entity));
        const auto parent = by_id_.find(parent_id(entity));
        MapPlace place = parent == by_id_.end() || depth == deepest_map_group
                             ? default_layer_
                             : place_of(*parent->second, depth + 1);
        if (const auto own = names_.find(&entity); own != names_.end())
            place.group += (place.group.empty() ? "" : "/") + own->second;
        return place;
    }

private:
    static std::string parent_id(const MapEntity& entity) {
        return entity.value(entity.values.contains("_tb_group") ? "_tb_group" : "_tb_layer");
    }

    static MapPlace layer_place(const MapEntity& layer, const std::string& name) {
        return {name, layer.value("_tb_layer_hidden") == "1", layer.value("_tb_layer_locked") == "1",
                layer.value("_tb_layer_omit_from_export") == "1"};
    }

    MapPlace default_layer_;
    std::map<std::string, const MapEntity*> by_id_;
    std::map<const MapEntity*, std::string> names_;
};

/// "func_door:gate". With no name it has a line of the file, which TrenchBroom can select by.
std::string map_name(const MapEntity& entity, std::size_t line) {
    std::string kind = entity.value("_tb_name");
    if (kind.empty()) kind = entity.value("classname");
    std::string name = entity.value("targetname");
    if (name.empty()) name = entity.value("name");
    return (kind.empty() ? "entity" : kind) + ":" + (name.empty() ? std::to_string(line) : name);
}

void add_map_brush(SourceLevel& level, const MapBrush& brush, const std::string& name, const MapPlace& place,
                   double scale) {
    const char* reason =
        !brush.unread.empty() ? "a curved patch or a Doom 3 brush, which is not read" : why_passable(brush);
    std::vector<Vec3> points = reason == nullptr ? brush_corners(brush) : std::vector<Vec3>();
    if (points.empty()) {
        level.left_out.push_back(
            {name, reason != nullptr ? reason : "a broken brush, whose faces enclose nothing"});
        return;
    }
    for (Vec3& point : points)
        point = from_map_axes(point, scale);
    const Aabb box = bounds(Shape::make_hull(points), {});
    Object& object = level.objects.emplace_back();
    object.id = name;
    object.position = without_noise((box.min + box.max) / 2.0);
    for (Vec3& point : points)
        point = without_noise(point - object.position);
    object.shape = Shape::make_hull(distinct_points(std::move(points)));
    object.group = place.group;
    object.hidden = place.hidden;
    object.locked = place.locked;
}

/// Higher is better, and 0 is not a start. One with a name is for arriving from another map.
int start_rank(const MapEntity& entity) {
    const std::string kind = lower_case(entity.value("classname"));
    if (kind == "info_player_start") return entity.value("targetname").empty() ? 3 : 2;
    const bool other = (kind.starts_with("info_player") && kind != "info_player_intermission") ||
                       kind == "player" || kind.ends_with("player_start") || kind.ends_with("player_spawn");
    return other ? 1 : 0;
}

Vec3 entity_origin(const MapEntity& entity, const std::string& file) {
    const std::string text = entity.value("origin");
    std::vector<double> numbers;
    for (const std::string_view word : split_text(text, ' '))
        if (!word.empty()) numbers.push_back(parse_number(word, true).value_or(largest_number));
    if (numbers.empty()) return Vec3(0);
    if (numbers.size() != 3 || std::ranges::any_of(numbers, [](double it) { return std::abs(it) > 1e6; }))
        throw InputError(fmt::format("{}:{}: origin: expected three numbers of at most a million, found {}",
                                     file, entity.line, in_quotes(text)));
    return {numbers[0], numbers[1], numbers[2]};
}

Mover quake_player(double scale) {
    Mover mover = *static_cast<const Mover*>(mover_record().defaults.get());
    mover.id = "hero";
    mover.shape = Shape::make_capsule(quake_radius * scale, quake_height * scale);
    mover.solver.step_height = mover.solver.snap = quake_step * scale;
    mover.solver.max_slope = 45.5;
    mover.character.jump_height = quake_jump * scale;
    return mover;
}

/// A start may hang in the air. In other games than Quake its origin may be at the feet, so it may also rise.
void stand_at_start(Mover& mover, const Vec3& origin, double scale, SourceLevel& level) {
    const World world = world_of_objects(level.objects);
    const double skin = mover.solver.skin;
    // A little smaller, so that a wall which it only touches is no floor.
    const double inset = 0.05 * scale;
    const Shape probe = Shape::make_capsule(mover.shape.radius - inset, mover.shape.height - 2 * inset);
    mover.position = origin + Vec3(0, quake_centre * scale, 0);
    for (int rise = 0; rise <= 32; rise += 2) {
        const Vec3 from = mover.position + Vec3(0, rise * scale, 0);
        if (!world.overlaps(probe, {from}).empty()) continue;
        const Vec3 drop(0, -4096 * scale, 0);
        if (const auto floor = world.cast_shape(probe, {from}, drop))
            mover.position =
                without_noise(from + drop * floor->time +
                              Vec3(0, (skin + inset) / std::max(floor->contact.normal.y, 0.5), 0));
        else
            level.warnings.emplace_back("there is no floor under the player start");
        return;
    }
    level.warnings.emplace_back("the player start is inside a brush");
}

} // namespace

SourceLevel read_map_level(const LevelRequest& request) {
    const std::string file = printable(request.file.string());
    const std::string text = read_text(request.file);
    const auto lines = static_cast<double>(std::ranges::count(text, '\n') + 1);
    const std::vector<MapEntity> entities =
        parse_map(text, file, [&](double share) { request.report(share / 2); });
    const MapGroups groups(entities);
    SourceLevel level;
    const MapEntity* start = nullptr;
    for (const MapEntity& entity : entities) {
        const MapPlace place = groups.place_of(entity);
        const bool holds_nothing = entity.brushes.empty() && (entity.value("classname") == "worldspawn" ||
                                                              entity.value("classname") == "func_group");
        if (holds_nothing) continue;
        if (place.omitted) {
            level.left_out.push_back(
                {map_name(entity, entity.line), "in a layer that is omitted from export"});
        } else if (entity.brushes.empty()) {
            if (start_rank(entity) > (start != nullptr ? start_rank(*start) : 0)) start = &entity;
            if (start_rank(entity) == 0)
                level.left_out.push_back({entity.value("classname"), "a point entity"});
        } else if (const char* reason = why_passable(entity)) {
            level.left_out.push_back({map_name(entity, entity.line), reason});
        } else {
            for (const MapBrush& brush : entity.brushes) {
                add_map_brush(level, brush, map_name(entity, brush.line), place, request.scale);
                request.report(0.5 + 0.5 * static_cast<double>(brush.line) / lines);
            }
        }
    }
    if (level.objects.empty()) return level;
    const auto is_door = [&](const Object& it) {
        return it.id.starts_with("func_door") && !is_left_out(request.options.leave_out, {it.id, 0, ""});
    };
    if (std::ranges::any_of(level.objects, is_door))
        level.warnings.emplace_back(
            "its doors are shut and stay so. To walk or audit past them, leave out \"func_door*\"");
    Mover player = quake_player(request.scale);
    if (start != nullptr) {
        stand_at_start(player, from_map_axes(entity_origin(*start, file), request.scale), request.scale,
                       level);
    } else {
        level.warnings.emplace_back(
            "there is no player start, so the mover starts on the lowest large floor");
        stand_in_level(player, level);
    }
    level.movers.push_back(std::move(player));
    return level;
}

} // namespace pushback
