// The hazard world's limits and rules, which the ranges of single fields cannot state.
#include "core/scene/keys/feature_fields.hpp"
#include "core/text/strings.hpp"
#include "core/world/attribute_names.hpp"
#include "pushback/zones.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace pushback {
namespace {

constexpr int longest_parent_chain = 32;

class HazardCheck {
public:
    HazardCheck(const Scene& scene, Problems& problems) : scene_(scene), problems_(problems) {}

    void run() {
        for (std::size_t index = 0; index < scene_.objects.size(); ++index) {
            check_attributes(index);
            check_object(index);
        }
        for (std::size_t index = 0; index < scene_.movers.size(); ++index)
            check_mover(index);
        for (std::size_t index = 0; index < scene_.hazard.probes.size(); ++index)
            check_probe(index);
        check_traps();
        if (check_groups()) check_zone_joins();
    }

private:
    const Object* object_named(const std::string& id) {
        if (objects_.empty())
            for (const Object& object : scene_.objects)
                objects_.emplace(object.id, &object);
        const auto found = objects_.find(id);
        return found == objects_.end() ? nullptr : found->second;
    }

    static std::string fixed_name_near(const std::string& name) {
        const std::vector<const char*> fixed = offered_attributes();
        return did_you_mean(name, {fixed.begin(), fixed.end()});
    }

    void check_attributes(std::size_t index) {
        const Object& object = scene_.objects[index];
        for (const std::string& name : object.attributes) {
            const auto path = [&] { return item_path("objects", index, "attributes"); };
            if (const AttributeInfo* fixed = find_fixed_attribute(name)) {
                const bool wall = object.shape.kind == ShapeKind::wall;
                if ((wall && fixed->use == AttributeUse::floors) ||
                    (object.shape.kind == ShapeKind::floor && fixed->use == AttributeUse::walls))
                    problems_.warn(path(), fmt::format("{} is meant for {}, and {} is a {}.", name,
                                                       wall ? "floors" : "walls", in_quotes(object.id),
                                                       wall ? "wall" : "floor"));
            } else if (!name.empty() && own_names_.insert(name).second) {
                if (own_names_.size() == max_own_attributes + 1)
                    problems_.error(path(),
                                    fmt::format("{} on {} is one name too many: a scene may have {} "
                                                "attributes of its own.",
                                                in_quotes(name), in_quotes(object.id), max_own_attributes));
                else if (const std::string hint = fixed_name_near(name); !hint.empty())
                    problems_.warn(path(), in_quotes(name) + " is taken as an attribute of your own." + hint);
            }
        }
    }

    void check_rules(const QueryRules& rules, const char* list, std::size_t index) {
        for (const auto& [key, names] :
             {std::pair("ignore", &rules.ignore), std::pair("only", &rules.only),
              std::pair("wall_ignore", &rules.wall_ignore), std::pair("floor_ignore", &rules.floor_ignore)})
            for (const std::string& name : *names)
                if (!find_fixed_attribute(name) && !own_names_.contains(name))
                    problems_.warn(item_path(list, index, key), "no object has the attribute " +
                                                                    in_quotes(name) + "." +
                                                                    fixed_name_near(name));
    }

    void check_action(ObjectAction action, const Object& object, const std::string& path) {
        const std::string id = in_quotes(object.id);
        if (action == ObjectAction::move && (object.motion.moves() || !object.hazard.parent.empty()))
            problems_.error(path,
                            id + " gets its place from a motion or a parent, so it cannot also be moved. "
                                 "Use start and stop, or move the parent.");
        if ((action == ObjectAction::start || action == ObjectAction::stop) && !object.motion.moves())
            problems_.warn(path, id + " has no motion to start or stop.");
    }

    void check_object(std::size_t index) {
        const Object& object = scene_.objects[index];
        for (std::size_t i = 0; i < object.hazard.changes.size(); ++i)
            check_action(object.hazard.changes[i].action, object,
                         item_path("objects", index, item_path("changes", i, "do")));
        if (object.hazard.parent.empty()) return;
        const std::string path = item_path("objects", index, "parent");
        if (object.motion.moves())
            problems_.error(path, in_quotes(object.id) +
                                      " has a motion and a parent. Give the motion to the parent.");
        const Object* above = &object;
        for (int length = 1; (above = object_named(above->hazard.parent)) != nullptr; ++length) {
            if (above != &object && length <= longest_parent_chain) continue;
            problems_.error(path, above == &object
                                      ? in_quotes(object.id) + " is among its own parents. Break the loop."
                                      : fmt::format("{} has more than {} parents above it.",
                                                    in_quotes(object.id), longest_parent_chain));
            return;
        }
    }

    void check_mover(std::size_t index) {
        const MoverHazard& mover = scene_.movers[index].hazard;
        check_rules(mover.rules, "movers", index);
        for (std::size_t i = 0; i < mover.attacks.size(); ++i)
            check_shape(mover.attacks[i].shape, item_path("movers", index, item_path("attacks", i)),
                        problems_);
    }

    void check_probe(std::size_t index) {
        const Probe& probe = scene_.hazard.probes[index];
        check_rules(probe.rules, "probes", index);
        if (probe.kind == ProbeKind::distance && probe.a == probe.b)
            problems_.error(item_path("probes", index, "b"),
                            in_quotes(probe.id) + " needs two different objects or movers in a and b.");
    }

    void check_traps() {
        const std::vector<Trap>& traps = scene_.hazard.traps;
        for (std::size_t index = 0; index < traps.size(); ++index) {
            check_shape(traps[index].shape, item_path("traps", index), problems_);
            for (std::size_t i = 0; i < traps[index].actions.size(); ++i) {
                const TrapAction& action = traps[index].actions[i];
                const std::string path = item_path("traps", index, item_path("actions", i));
                if (const Object* object = object_named(action.object))
                    check_action(action.action, *object, path + ".do");
                else
                    problems_.warn(path, "this action names no object, so it does nothing.");
            }
        }
        if (problems_.first_error()) return;
        if (const std::optional<TrapPile> pile = find_trap_pile(traps)) {
            const int offender = pile->traps[max_traps_over_a_point];
            problems_.error(
                item_path("traps", offender),
                fmt::format("{} is one trap too many over the point ({:.3f}, {:.3f}, {:.3f}): at most "
                            "{} may cover one point.",
                            in_quotes(traps[offender].id), pile->point.x, pile->point.y, pile->point.z,
                            max_traps_over_a_point));
        }
    }

    bool check_groups() {
        const HazardScene& hazard = scene_.hazard;
        if (hazard.groups.size() > max_groups)
            problems_.error(item_path("groups", max_groups),
                            fmt::format("{} is one group too many: a scene may have {}.",
                                        in_quotes(hazard.groups[max_groups].id), max_groups));
        std::unordered_map<int, int> counts;
        for (std::size_t index = 0; index < hazard.zones.size(); ++index) {
            const Zone& zone = hazard.zones[index];
            if (++counts[zone.group] <= max_zones_in_group) continue;
            problems_.error(item_path("zones", index),
                            fmt::format("{} is one zone too many for group {}: a group may have {}.",
                                        in_quotes(zone.id), zone.group, max_zones_in_group));
            return false;
        }
        return true;
    }

    std::string zone_ids(const std::vector<int>& zones) const {
        std::string text;
        for (std::size_t i = 0; i < std::min<std::size_t>(zones.size(), 8); ++i)
            text += (i == 0 ? "" : ", ") + scene_.hazard.zones[zones[i]].id;
        return text;
    }

    void check_zone_joins() {
        const std::vector<Zone>& zones = scene_.hazard.zones;
        const ZoneMap map(zones);
        for (int index = 0; index < static_cast<int>(zones.size()); ++index) {
            const Zone& zone = zones[index];
            const std::string id = in_quotes(zone.id);
            const auto fail = [&](const char* key, const std::string& message) {
                problems_.error(item_path("zones", index, key), message);
            };
            if (std::ranges::count(zone.neighbours, zone.id) > 0) fail("neighbours", id + " names itself.");
            if (std::ranges::count(zone.links, zone.id) > 0) fail("links", id + " names itself.");
            for (const int other : map.neighbours(index))
                if (zones[other].group != zone.group &&
                    std::ranges::count(zone.neighbours, zones[other].id) > 0)
                    fail("neighbours", fmt::format("{} and {} are in different groups. Join them with links.",
                                                   id, in_quotes(zones[other].id)));
            for (const int other : map.links(index))
                if (zones[other].group == zone.group && std::ranges::count(zone.links, zones[other].id) > 0)
                    fail("links", fmt::format("{} and {} are in one group. Join them with neighbours.", id,
                                              in_quotes(zones[other].id)));
            const std::vector<int>& links = map.links(index);
            if (links.size() > max_links)
                fail("links", fmt::format("{} has {} links ({}): a link zone may have {}.", id, links.size(),
                                          zone_ids(links), max_links));
            const std::vector<int>& neighbours = map.neighbours(index);
            const std::size_t most = links.empty() ? max_neighbours : max_link_zone_neighbours;
            if (neighbours.size() > most)
                fail("neighbours",
                     fmt::format("{} has {} neighbours ({}): a {} may have {}.", id, neighbours.size(),
                                 zone_ids(neighbours), links.empty() ? "zone" : "link zone", most));
        }
    }

    const Scene& scene_;
    Problems& problems_;
    std::unordered_map<std::string_view, const Object*> objects_;
    std::set<std::string_view> own_names_;
};

} // namespace

void check_hazard_scene(const Scene& scene, Problems& problems) {
    HazardCheck(scene, problems).run();
}

} // namespace pushback
