// The keys of a scene file, but for those that each feature adds.
#include "core/controllers/controllers.hpp"
#include "core/scene/keys/feature_fields.hpp"

#include <algorithm>
#include <limits>

namespace pushback {
namespace {

constexpr std::size_t most_movers = 100000;

void add_editor_flags(Fields& f, Item& item) {
    f.section("Editor");
    f.add("hidden", item.hidden, "Hidden", "Not drawn. It still collides").advanced();
    f.add("locked", item.locked, "Locked", "Cannot be picked or dragged in the views").advanced();
}

void add_mesh_fields(Fields& f, Object& o) {
    const auto from_file = +[](const Object& object) { return !object.source.file.empty(); };
    f.held("vertices", o.shape.mesh, FieldKind::mesh, "Mesh",
           "Corners, and triangles as three corner numbers from 0")
        .when(o.shape.kind, {ShapeKind::mesh})
        .shown_if(+[](const Object& object) { return object.source.file.empty(); });
    f.add("file", o.source.file, "File", "An OBJ, glTF, GLB or FBX file, relative to the scene")
        .file()
        .when(o.shape.kind, {ShapeKind::mesh});
    f.add("scale", o.source.scale, "Scale", "Metres in one unit of the file")
        .positive()
        .read_with_mesh()
        .when(o.shape.kind, {ShapeKind::mesh})
        .shown_if(from_file);
    f.choice("up", o.source.up, {"y", "z", "x"}, "Up axis", "The file's axis that points up")
        .read_with_mesh()
        .when(o.shape.kind, {ShapeKind::mesh})
        .shown_if(from_file);
    f.add("mirrored", o.source.mirrored, "Mirrored", "The model is reflected along its own X")
        .read_with_mesh()
        .when(o.shape.kind, {ShapeKind::mesh})
        .shown_if(from_file);
    f.add("collision_names", o.source.collision_names, "Collision names",
          "Names in the file, such as wall-col or UCX_Wall, choose what collides. Otherwise everything does")
        .read_with_mesh()
        .when(o.shape.kind, {ShapeKind::mesh})
        .shown_if(from_file);
    f.add("part", o.source.part, "Only part",
          "Just the part of this name, about its own origin. Empty for the whole model")
        .read_with_mesh()
        .when(o.shape.kind, {ShapeKind::mesh})
        .shown_if(from_file);
    f.add("leave_out", o.leave_out, "Leave out",
          "Names of parts that do not collide. * stands for any text, and a ! in front puts parts back")
        .count(0, 100000)
        .read_with_mesh()
        .when(o.shape.kind, {ShapeKind::mesh})
        .shown_if(+[](const Object& object) { return !object.leave_out.empty(); });
}

void add_bounds_field(Fields& f, const char* key, std::optional<Range>& range, const char* label,
                      const char* help, const char* unit) {
    constexpr double any = std::numeric_limits<double>::max();
    f.add(key, range, label, help).unit(unit).range(-any, any);
}

} // namespace

const Record& settings_record() {
    static const Record record = describe<Settings>("Settings", [](Fields& f, Settings& s) {
        f.add("frames", s.frames, "Frames", "How many steps the run takes")
            .range(0, most_frames)
            .slider(1, 1200);
        f.add("rate", s.rate, "Rate", "Steps a second").unit("Hz").range(0.001, 1000000).slider(10, 240);
        f.add("gravity", s.gravity, "Gravity", "Downward acceleration")
            .unit("m/s2")
            .range(-1000000, 1000000)
            .slider(0, 40);
        f.choice("culling", s.culling.method, {"tree", "none", "distance", "grid"}, "Culling",
                 "How candidates for the exact tests are found. Every choice gives the same run");
        f.add("cell_size", s.culling.cell_size, "Cell size", "The side of a grid cell")
            .unit("m")
            .range(0.01, 1000000)
            .slider(0.5, 16)
            .shown_if(+[](const Settings& settings) { return settings.culling.method == Culling::grid; });
    });
    return record;
}

const Record& motion_record() {
    static const Record record = describe<Motion>("Motion", [](Fields& f, Motion& m) {
        const auto on_route = +[](const Motion& motion) { return !motion.waypoints.empty(); };
        f.add("velocity", m.velocity, "Velocity", "A steady drift").unit("m/s");
        f.add("spin", m.spin, "Spin", "About world axes through its position").unit("deg/s");
        f.add("waypoints", m.waypoints, "Waypoints", "Positions visited in turn, after its own")
            .unit("m")
            .world_point()
            .count(0, 100000);
        f.add("speed", m.speed, "Speed", "Along the waypoints")
            .unit("m/s")
            .at_least(0)
            .slider(0, 10)
            .shown_if(on_route);
        f.choice("repeat", m.repeat, {"once", "loop", "back_and_forth"}, "Repeat",
                 "What it does at the last waypoint")
            .shown_if(on_route);
        f.add("pause", m.pause, "Pause", "How long it stands at its own position, and at each waypoint")
            .unit("s")
            .range(0, 1000000)
            .slider(0, 5)
            .shown_if(on_route);
        f.add("pauses", m.pauses, "Waypoint pauses",
              "A pause for each waypoint in turn, in place of the common one")
            .unit("s")
            .range(0, 1000000)
            .slider(0, 5)
            .count(0, 100000)
            .shown_if(on_route);
        f.add("ease", m.ease, "Ease",
              "The time to reach its speed from each stop, and to come to rest at the next")
            .unit("s")
            .range(0, 1000000)
            .slider(0, 3)
            .shown_if(on_route);
        f.add("waits", m.waits, "Waits", "Stands still until something starts it")
            .shown_if(+[](const Motion& motion) { return motion.moves() || motion.waits; });
    });
    return record;
}

const Record& mesh_parts_record() {
    static const Record part = describe<MeshPart>("Part", [](Fields& f, MeshPart& it) {
        f.add("name", it.name, "Name", "As in the model").required();
        f.add("first", it.first_triangle, "First triangle", "The part ends where the next begins")
            .at_least(0)
            .required();
        f.add("path", it.path, "Path", "The nodes of the model that lead to it, and its own, joined by /");
    });
    static const Record record = describe<TriangleMesh>("Mesh", [](Fields& f, TriangleMesh& mesh) {
        f.add("parts", mesh.parts, part, "Parts", "Names for runs of the triangles");
    });
    return record;
}

const Record& object_record() {
    static const Record record = describe<Object>("Object", [](Fields& f, Object& o) {
        f.add("id", o.id, "Name", "Unique in the scene").id();
        add_shape_fields(f, o.shape, o.position, o.rotation);
        add_mesh_fields(f, o);
        f.add("attributes", o.attributes, "Attributes", "Names that queries and roles can pass over")
            .offers(offered_attributes())
            .count(0, 1000);
        f.add("one_way", o.one_way, "One way", "Only ground, and only for a mover that comes from above");
        f.add("motion", o.motion, motion_record(), "Motion", "How it moves by itself");
        add_hazard_fields(f, o);
        add_editor_flags(f, o);
        // The key "group" is the hazard world's map number.
        f.add("in_group", o.group, "In group", "The groups that it is in, outermost first, joined by /")
            .advanced();
        f.add("imported", o.imported, "Imported",
              "Its import and its name there. Import again replaces it, unless this is empty")
            .advanced()
            .shown_if(+[](const Object& object) { return !object.imported.empty(); });
    });
    return record;
}

const Record& solver_record() {
    static const Record record = describe<SolverSettings>("Solver", [](Fields& f, SolverSettings& s) {
        Field& method = f.choice("method", s.method, {}, "Method",
                                 "How a move is resolved. Only sweep is safe at any speed");
        for (const Controller* controller : named_controllers())
            method.choices.push_back(controller->info().name.c_str());
        f.add("script", s.script.file, "Script",
              "The Lua file of method script, relative to the file that names it")
            .file();
        f.add("split", s.split, "Split XZ and Y", "Resolve the horizontal move first, then the vertical one");
        f.choice("response", s.response, {"slide", "stop"}, "Response",
                 "Slide along what blocks, or stop at it");
        f.add("skin", s.skin, "Skin", "The gap kept from surfaces. A large one closes narrow doors")
            .unit("m")
            .range(0, 1000)
            .slider(0, 0.1);
        f.add("max_iterations", s.max_iterations, "Max iterations",
              "For each pass. Too few stops a mover short in corners")
            .range(1, 10000)
            .slider(1, 32);
        f.add("max_slope", s.max_slope, "Max slope", "The steepest ground that it can stand on")
            .unit("deg")
            .range(0, 90)
            .slider(0, 90);
        f.add("step_height", s.step_height, "Step height",
              "The tallest step, from the ground to the obstacle's top")
            .unit("m")
            .range(0, 1000000)
            .slider(0, 1);
        f.add("snap", s.snap, "Snap",
              "How far it is pulled down to stay on the ground. 0 lets it fly off crests")
            .unit("m")
            .range(0, 1000000)
            .slider(0, 1);
        f.choice("foot", s.foot, {"round", "flat"}, "Foot",
                 "A flat one keeps a sphere or a capsule at full height until all of it has left an edge");
        f.add("corner_forgiveness", s.corner_forgiveness, "Corner nudge",
              "How far a rising head is moved aside, to pass the rim of a ceiling. 0 is off")
            .unit("m")
            .range(0, 1000)
            .slider(0, 0.5);
        f.add("acceleration", s.acceleration, "Acceleration",
              "Towards the asked velocity. 0 takes it at once")
            .unit("m/s2")
            .at_least(0)
            .slider(0, 100)
            .advanced();
        f.add("friction", s.friction, "Friction",
              "Braking on the ground when nothing is asked. 0 uses the acceleration")
            .unit("m/s2")
            .at_least(0)
            .slider(0, 100)
            .advanced();
        f.add("air_control", s.air_control, "Air control", "The share of steering left in the air")
            .range(0, 1)
            .slider(0, 1)
            .advanced();
        f.add("bounce", s.bounce, "Bounce", "The share of impact speed given back")
            .range(0, 1)
            .slider(0, 1)
            .advanced();
        add_controller_fields(f, s);
    });
    return record;
}

bool mover_ignores(const Mover& mover, const Field& field) {
    if (&field != solver_record().find(field.key)) return false;
    return std::string_view(field.key) == "method" ? mover.controller != nullptr
                                                   : !controller_of(mover).reads(field.key);
}

const Record& mover_record() {
    static const Record record = describe<Mover>("Mover", [](Fields& f, Mover& m) {
        m.shape.kind = ShapeKind::capsule;
        m.shape.radius = 0.3;
        m.shape.height = 1.8;
        f.add("id", m.id, "Name", "Unique in the scene").id();
        f.add("profile", m.profile.file, "Profile",
              "A file that gives its shape, solver and character, relative to the scene")
            .file();
        add_shape_fields(f, m.shape, m.position, m.rotation,
                         {ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box});
        f.add("solid", m.solid, "Solid", "Off lets it pass through other movers");
        f.add("turns_with_ground", m.turns_with_ground, "Follows spin",
              "A platform that spins under it turns it too");
        f.add("respawns", m.respawns, "Respawns",
              "A fall out of the level, or into a pit, puts it back at its start");
        f.add("solver", m.solver, solver_record(), "Solver", "How its moves are resolved");
        add_character_fields(f, m);
        add_hazard_fields(f, m);
        add_editor_flags(f, m);
    });
    return record;
}

const Record& expectation_record() {
    static const Record record = describe<Expectation>("Expectation", [](Fields& f, Expectation& e) {
        const auto counts = +[](const Expectation& it) { return !it.event.empty(); };
        f.add("mover", e.mover, "Mover", "The mover that it is about")
            .refers_to({"movers", "sprites", "balls", "fighters"});
        f.add("probe", e.probe, "Probe", "The probe that it is about")
            .refers_to({"probes", "sprites", "balls", "fighters"});
        f.add("item", e.item, "Item", "Anything else that a frame reports on").refers_to({}).advanced();
        f.span<int>("frames", e.first, "Frames", "The first and last frame at which it must hold")
            .frames()
            .range(0, most_frames)
            .or_single("frame")
            .required();
        add_bounds_field(f, "x", e.x, "X", "The lowest and highest X", "m");
        add_bounds_field(f, "y", e.y, "Y", "The lowest and highest Y", "m");
        add_bounds_field(f, "z", e.z, "Z", "The lowest and highest Z", "m");
        add_bounds_field(f, "speed", e.speed, "Speed", "The lowest and highest horizontal speed", "m/s");
        f.add("drift", e.drift, "Drift", "The furthest it may be from where it was at the first frame")
            .unit("m")
            .at_least(0);
        f.add("grounded", e.grounded, "Grounded", "Whether it stands on ground");
        f.add("clear", e.clear, "Clear", "It is not over 1 mm inside anything, and has crossed nothing");
        f.add("equals", e.equals, "Equals", "Values that its part of the frame's JSON must have").json();
        f.add("within", e.within, "Within", "The tolerance for those numbers")
            .at_least(0)
            .shown_if(+[](const Expectation& it) { return !it.equals.empty(); });
        f.add("event", e.event, "Event", "A kind of event, counted over all the frames together")
            .one_of({"crush", "trap_enter", "trap_stay", "trap_leave", "zone", "sight", "sight_lost", "hit",
                     "push", "sent_home", "respawn"});
        f.add("source", e.source, "Source", "Count only events with this cause").shown_if(counts);
        f.add("count", e.count, "Count", "The fewest and most such events. Without it, at least one")
            .at_least(0)
            .shown_if(counts);
        f.add("note", e.note, "Note", "What it guards, in your own words");
    });
    return record;
}

const Record& scene_record() {
    static const Record record = describe<Scene>("Scene", [](Fields& f, Scene& s) {
        f.add("$schema", s.schema, "Schema", "Where text editors find the JSON Schema")
            .shown_if(+[](const Scene&) { return false; });
        f.add("name", s.name, "Name", "The scene's title");
        f.add("notes", s.notes, "Notes", "What the scene shows").prose();
        f.add("settings", s.settings, settings_record(), "Settings", "The length and rate of the run");
        f.add("objects", s.objects, object_record(), "Objects", "What movers collide with");
        f.add("movers", s.movers, mover_record(), "Movers", "What the solver moves").count(0, most_movers);
        add_hazard_fields(f, s);
        add_2d_fields(f, s);
        add_audit_fields(f, s);
        f.add("expect", s.expect, expectation_record(), "Expectations", "What must hold in the run");
        add_presentation_fields(f, s);
        add_import_fields(f, s);
        add_homework_fields(f, s);
    });
    return record;
}

} // namespace pushback
