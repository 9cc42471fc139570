// The hazard world's keys in a scene.
#include "core/scene/keys/feature_fields.hpp"
#include "core/world/attribute_names.hpp"
#include "pushback/zones.hpp"

namespace pushback {
namespace {

constexpr std::initializer_list<const char*> role_keys{"none",    "player", "enemy",  "bullet",
                                                       "missile", "sight",  "debris", "drone"};
constexpr std::initializer_list<const char*> object_action_keys{"switch_on", "switch_off", "toggle", "start",
                                                                "stop",      "add",        "remove", "move"};
constexpr double longest_reach = 1e7; // metres

Field& add_group_number(Fields& f, int& group) {
    return f.add("group", group, "Group", "The number of the map that it belongs to")
        .range(0, max_groups - 1);
}

void add_editing_flags(Fields& f, bool& hidden, bool& locked) {
    f.section("Editor");
    f.add("hidden", hidden, "Hidden", "Not drawn; it still works").advanced();
    f.add("locked", locked, "Locked", "Not picked or dragged in the editor").advanced();
}

Field& add_parent(Fields& f, std::string& parent) {
    return f.add("parent", parent, "Parent", "An object or a mover that carries it from where both start")
        .refers_to({"objects", "movers"});
}

/// `limit` is given each field, to say when it applies.
void add_query_rules(Fields& f, QueryRules& rules, const std::function<void(Field&)>& limit) {
    limit(f.choice("role", rules.role, role_keys, "Role", "Picks the surfaces that do not exist for it"));
    limit(f.add("ignore", rules.ignore, "Ignore", "Attributes to pass over").offers(offered_attributes()));
    limit(f.add("wall_ignore", rules.wall_ignore, "Ignore on walls", "Attributes to pass over on walls alone")
              .offers(offered_attributes())
              .advanced());
    limit(f.add("floor_ignore", rules.floor_ignore, "Ignore on floors",
                "Attributes to pass over on floors alone")
              .offers(offered_attributes())
              .advanced());
    limit(f.add("include", rules.include, "Include", "Surfaces that exist only for those that ask for them")
              .one_of({"ricochet_only", "drone_only"})
              .advanced());
    limit(f.add("only", rules.only, "Only", "Attributes that a surface must have")
              .offers(offered_attributes())
              .advanced());
    limit(f.add("groups", rules.groups, "Groups", "The numbers of the maps that it meets; none means all")
              .range(0, max_groups - 1)
              .advanced());
    limit(f.add("static", rules.statics, "Static", "Meets surfaces that never change").advanced());
    limit(f.add("dynamic", rules.dynamics, "Dynamic", "Meets surfaces that move or are switched").advanced());
    limit(f.add("walls", rules.walls, "Walls", "Meets walls").advanced());
    limit(f.add("floors", rules.floors, "Floors", "Meets floors").advanced());
    limit(f.add("static_walls", rules.static_walls, "Static walls", "Meets walls that never change")
              .advanced());
    limit(
        f.add("dynamic_walls", rules.dynamic_walls, "Dynamic walls", "Meets walls that move or are switched")
            .advanced());
    limit(f.add("static_floors", rules.static_floors, "Static floors", "Meets floors that never change")
              .advanced());
    limit(f.add("dynamic_floors", rules.dynamic_floors, "Dynamic floors",
                "Meets floors that move or are switched")
              .advanced());
    limit(f.add("others", rules.others, "Other shapes", "Meets spheres, capsules, boxes, hulls and meshes")
              .advanced());
}

void declare_probe(Fields& f, Probe& probe) {
    using enum ProbeKind;
    f.add("id", probe.id, "Name", "Unique in the scene").id();
    f.choice("kind", probe.kind, {"near_walls", "line", "level", "shot", "distance", "culling", "route"},
             "Kind", "What it asks")
        .required();
    f.add("position", probe.position, "Position", "The point that it asks about")
        .unit("m")
        .world_point()
        .when(probe.kind, {near_walls, level, culling});
    f.add("from", probe.from, "From", "Where it starts")
        .unit("m")
        .world_point()
        .required()
        .when(probe.kind, {line, shot, route});
    f.add("to", probe.to, "To", "Where it ends. A shot flies towards it, as far in all as it is away")
        .unit("m")
        .world_point()
        .required()
        .when(probe.kind, {line, shot, route});
    f.add("radius", probe.radius, "Radius", "How far it looks")
        .unit("m")
        .range(0, longest_reach)
        .positive()
        .slider(0.1, 10)
        .when(probe.kind, {near_walls, culling});
    f.add("keep_off", probe.keep_off, "Keep off", "The reaction leaves the point this far from both walls")
        .unit("m")
        .range(0, longest_reach)
        .slider(0, 2)
        .when(probe.kind, {near_walls});
    f.add("bounces", probe.bounces, "Bounces", "The most ricochets")
        .range(0, 1000)
        .slider(0, 12)
        .when(probe.kind, {shot});
    f.add("a", probe.a, "Shape A", "An object or a mover")
        .refers_to({"objects", "movers"})
        .required()
        .when(probe.kind, {distance});
    f.add("b", probe.b, "Shape B", "Another object or mover")
        .refers_to({"objects", "movers"})
        .required()
        .when(probe.kind, {distance});
    f.add("move", probe.move, "Planned move", "Finds where A would first touch B on this move")
        .unit("m")
        .when(probe.kind, {distance});
    f.add("box_frame", probe.box_frame, "Box frame", "When B is a box, also draws the test in B's own frame")
        .when(probe.kind, {distance});
    add_parent(f, probe.parent).when(probe.kind, {near_walls, line, level, shot, culling, route});
    f.section("What it meets");
    add_query_rules(f, probe.rules,
                    [&](Field& field) { field.when(probe.kind, {near_walls, line, level, shot, culling}); });
    add_editing_flags(f, probe.hidden, probe.locked);
}

void add_object_action(Fields& f, ObjectAction& action) {
    f.choice("do", action, object_action_keys, "Do",
             "Switch it, start or stop its motion, add or remove it, or put it elsewhere")
        .required();
}

void add_move_by(Fields& f, const ObjectAction& action, Vec3& by) {
    f.add("by", by, "By", "How far it is moved, touching nothing on the way")
        .unit("m")
        .when(action, {ObjectAction::move});
}

void declare_trap_action(Fields& f, TrapAction& action) {
    f.choice("on", action.when, {"enter", "stay", "leave"}, "On", "When it is done");
    add_object_action(f, action.action);
    f.add("object", action.object, "Object", "What it is done to").refers_to({"objects"});
    add_move_by(f, action.action, action.by);
}

void declare_trap(Fields& f, Trap& trap) {
    static const Record action = describe<TrapAction>("Action", declare_trap_action);
    f.add("id", trap.id, "Name", "Unique in the scene").id();
    add_shape_fields(f, trap.shape, trap.position, trap.rotation,
                     {ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box});
    f.section("Trap");
    f.choice("watches", trap.watches, role_keys, "Watches",
             "The roles that spring it; none means every mover");
    f.add("once", trap.once, "Once", "Each action is taken only the first time");
    add_group_number(f, trap.group).advanced();
    add_parent(f, trap.parent).advanced();
    f.add("actions", trap.actions, action, "Actions", "What it does, in the step after it is sprung");
    add_editing_flags(f, trap.hidden, trap.locked);
}

void declare_zone(Fields& f, Zone& zone) {
    f.add("id", zone.id, "Name", "Unique in the scene").id();
    add_group_number(f, zone.group);
    f.add("position", zone.position, "Position", "The middle of its ground").unit("m").world_point();
    f.add("width", zone.width, "Width", "Along X").unit("m").positive();
    f.add("depth", zone.depth, "Depth", "Along Z").unit("m").positive();
    f.add("height", zone.height, "Height",
          "It holds a mover whose centre is at most this far above its ground")
        .unit("m")
        .positive();
    f.add("neighbours", zone.neighbours, "Neighbours", "Zones of its group; naming one joins both ways")
        .refers_to({"zones"});
    f.add("links", zone.links, "Links", "The zone of another group that it joins, both ways")
        .refers_to({"zones"});
    add_editing_flags(f, zone.hidden, zone.locked);
}

void declare_sight(Fields& f, Sight& sight) {
    f.add("range", sight.range, "Range", "How far it sees")
        .unit("m")
        .range(0, longest_reach)
        .positive()
        .slider(1, 30);
    f.add("angle", sight.angle, "Angle", "From one side of the cone to the other")
        .unit("deg")
        .range(0, 360)
        .positive()
        .slider(10, 360);
    f.add("eye", sight.eye, "Eye", "From the mover's centre, with +Z ahead").unit("m");
    f.choice("watches", sight.watches, role_keys, "Watches", "The roles that it looks for; none means all");
}

void declare_attack(Fields& f, Attack& attack) {
    f.add("name", attack.id, "Name", "Shown beside it");
    add_shape_fields(f, attack.shape, attack.position, attack.rotation,
                     {ShapeKind::sphere, ShapeKind::capsule});
    f.add("thrust", attack.thrust, "Thrust", "How far it travels while it is active, with +Z ahead")
        .unit("m");
    f.span<int>("frames", attack.first, "Frames", "The first and last in which it is active")
        .at_least(0)
        .frames()
        .required();
    f.add("swept", attack.swept, "Swept",
          "Off, it is tested only at each frame's instant, and can skip a target");
    f.choice("hits", attack.hits, role_keys, "Hits", "The roles that it can hit; none means all");
}

void declare_hazard_view(Fields& f, HazardView& view) {
    std::vector<const char*> colourings{"attributes", "group", "sound"};
    for (const char* name : offered_attributes())
        colourings.push_back(name);
    f.add("colour_by", view.colour_by, "Colour by", "One attribute, or attributes, group or sound")
        .offers(colourings);
    f.choice("role", view.role, role_keys, "As role", "Shows the level as this role meets it");
}

} // namespace

std::vector<const char*> offered_attributes() {
    std::vector<const char*> names;
    for (const AttributeInfo& info : fixed_attributes())
        names.push_back(info.name);
    return names;
}

void add_hazard_fields(Fields& f, Scene& scene) {
    static const Record probe = describe<Probe>("Probe", declare_probe);
    static const Record trap = describe<Trap>("Trap", declare_trap);
    static const Record zone = describe<Zone>("Zone", declare_zone);
    static const Record view = describe<HazardView>("Show", declare_hazard_view);
    static const Record group = describe<MapGroup>("Group", [](Fields& fields, MapGroup& map) {
        fields.add("id", map.id, "Name", "Names the group whose number is its place in this list").id();
    });
    HazardScene& hazard = scene.hazard;
    f.add("groups", hazard.groups, group, "Groups", "Names for the maps, from number 0");
    f.add("zones", hazard.zones, zone, "Zones", "Regions of ground in which movers are tracked");
    f.add("traps", hazard.traps, trap, "Traps", "Volumes that report movers and do not block them")
        .count(0, 10000);
    f.add("probes", hazard.probes, probe, "Probes", "Queries that are answered each frame").count(0, 100000);
    f.add("show", hazard.view, view, "Show", "How the level is coloured; it changes nothing in a run");
}

void add_hazard_fields(Fields& f, Object& object) {
    static const Record change = describe<ObjectChange>("Change", [](Fields& fields, ObjectChange& one) {
        fields.add("frame", one.frame, "Frame", "The first that shows the change")
            .at_least(0)
            .frames()
            .required();
        add_object_action(fields, one.action);
        add_move_by(fields, one.action, one.by);
    });
    ObjectHazard& hazard = object.hazard;
    f.section("Hazard world");
    add_group_number(f, hazard.group);
    f.add("sound", hazard.sound, "Sound", "A number that is reported with its contacts").range(0, 65535);
    f.add("solid", hazard.solid, "Solid", "Off, it is a model that is only drawn");
    f.add("absent", hazard.absent, "Absent", "Not in the world until a trap or a change adds it");
    add_parent(f, hazard.parent);
    f.add("changes", hazard.changes, change, "Changes", "What happens to it at set frames");
}

void add_hazard_fields(Fields& f, Mover& mover) {
    static const Record sight = describe<Sight>("Sight", declare_sight);
    static const Record attack = describe<Attack>("Attack", declare_attack);
    MoverHazard& hazard = mover.hazard;
    f.section("What it meets");
    add_query_rules(f, hazard.rules, [](Field&) {});
    f.section("Sight and attack");
    f.add("facing", hazard.facing, "Facing", "In frame 0: 0 is +Z and 90 is +X")
        .unit("deg")
        .range(-360, 360)
        .slider(-180, 180);
    f.add("turn", hazard.turn, "Turn", "How fast it turns while it is not facing its walk")
        .unit("deg/s")
        .range(-1e5, 1e5)
        .slider(-180, 180);
    f.add("faces_walk", hazard.faces_walk, "Faces its walk", "It faces the way that it is asked to walk");
    f.add("sights", hazard.sights, sight, "Sights", "Cones in which it sees other movers").count(0, 16);
    f.add("attacks", hazard.attacks, attack, "Attacks", "Volumes that hit other movers").count(0, 1000);
}

} // namespace pushback
