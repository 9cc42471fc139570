#include "core/analysis/export/godot_export.hpp"

#include "core/analysis/export/tscn_writer.hpp"
#include "core/controllers/link/link_messages.hpp"
#include "core/geometry/flights.hpp"
#include "core/simulation/character/intent.hpp"
#include "core/simulation/character/pits.hpp"
#include "core/simulation/crowd.hpp"
#include "core/simulation/hazards/hazard_run.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <set>

namespace pushback {
namespace {

/// Bits of a collision layer, as project.godot names them.
constexpr int godot_level_layer = 1;
constexpr int godot_one_way_layer = 2;
constexpr int godot_mover_layer = 4;

/// A project has one, so the first mover that Godot moves chooses it.
GodotPhysics project_physics(const Scene& scene) {
    const auto first = std::ranges::find(scene.movers, Method::godot,
                                         [](const Mover& mover) { return mover.solver.method; });
    if (first != scene.movers.end()) return first->solver.godot.physics_engine;
    return scene.movers.empty() ? GodotPhysics::godot : scene.movers[0].solver.godot.physics_engine;
}

std::vector<Vec3> triangle_corners(const TriangleMesh& mesh) {
    std::vector<Vec3> corners;
    for (const auto& triangle : mesh.triangles)
        for (const std::uint32_t corner : triangle)
            if (triangle[0] != triangle[1]) corners.push_back(mesh.vertices[corner]);
    return corners;
}

/// The whole input, at each frame where it may change.
std::string recorded_keys(const Mover& mover, double rate) {
    std::set<int> frames;
    for (const InputKey& key : mover.input)
        frames.insert(key.first_frame(rate));
    std::string keys;
    InputCursor cursor;
    for (const int frame : frames) {
        JsonWriter json(true);
        json.begin_object().member("frame", frame);
        write_link_intent(json, cursor.intent(mover.input, frame, rate));
        keys += (keys.empty() ? "\n" : ",\n") + json.end_object().text();
    }
    return "Array[Dictionary]([" + keys + "])";
}

class GodotLevel {
public:
    explicit GodotLevel(const Scene& scene)
        : scene_(scene), colliders_(scene_colliders(scene)), members_(make_members(scene)) {
        tscn_.node("Level", "Node3D", "");
        tscn_.set("metadata/frames", scene.settings.frames);
        tscn_.set("metadata/rate", scene.settings.rate);
        for (std::size_t i = 0; i < scene.objects.size(); ++i)
            add_object(scene.objects[i], colliders_[i]);
        for (std::size_t i = 0; i < scene.movers.size(); ++i)
            add_mover(scene.movers[i], members_[i]);
    }

    std::string text() const { return tscn_.text(); }

private:
    static bool blocks(const Collider& collider, const Filter& filter) {
        return filter.accepts(collider.shape.kind, collider.surface);
    }

    bool blocks_any(const Collider& collider) const {
        if (members_.empty()) return blocks(collider, {});
        return std::ranges::any_of(members_,
                                   [&](const Member& each) { return blocks(collider, each.body.filter); });
    }

    /// Each step of stairs is a body, as it is for method `godot`. Shapes in one body would round otherwise.
    void add_object(const Object& object, const Collider& collider) {
        std::vector<std::string>& paths = body_paths_.emplace_back();
        const std::string parent =
            object.shape.kind == ShapeKind::stairs ? tscn_.node(object.id, "Node3D", ".") : ".";
        for (const PlainShape& plain : plain_shapes(object.shape, object.pose()))
            paths.push_back(add_body(object, collider, plain, parent));
    }

    /// Returns its path.
    std::string add_body(const Object& object, const Collider& collider, const PlainShape& plain,
                         const std::string& parent) {
        const bool dynamic = (collider.surface.attributes & attribute::dynamic) != 0;
        const bool solid = blocks_any(collider);
        std::string path = tscn_.node(plain.step < 0 ? object.id : fmt::format("Step{}", plain.step),
                                      "StaticBody3D", parent, dynamic ? "platforms" : "");
        if (plain.step >= 0) path = parent + "/" + path;
        set_pose({.position = plain.pose.position, .rotation = object.rotation});
        if (object.hidden || object.hazard.absent) tscn_.set("visible", "false");
        tscn_.set("collision_layer", !solid ? 0 : object.one_way ? godot_one_way_layer : godot_level_layer);
        has_one_ways_ = has_one_ways_ || (solid && object.one_way);
        if (dynamic) set_motion(object);
        if (dynamic && plain.step >= 0)
            tscn_.set("arm", tscn_list("PackedFloat64Array", {plain.pose.position - object.position}));
        add_shape(path, plain.shape);
        if (!solid || object.one_way || dynamic)
            tscn_.set("color", !solid           ? "Color(0.75, 0.65, 0.8, 1)"
                               : object.one_way ? "Color(0.45, 0.75, 0.5, 1)"
                                                : "Color(0.9, 0.72, 0.35, 1)");
        return path;
    }

    void set_motion(const Object& object) {
        const Motion& motion = object.motion;
        const Quat start = object.pose().rotation;
        std::vector<Vec3> path{object.position};
        path.insert(path.end(), motion.waypoints.begin(), motion.waypoints.end());
        tscn_.set("process_physics_priority", -2);
        tscn_.set_script("platform");
        tscn_.set("path", tscn_list("PackedFloat64Array", path));
        tscn_.set("speed", motion.speed);
        tscn_.set("repeat", static_cast<int>(motion.repeat));
        if (motion.pause > 0) tscn_.set("pause", motion.pause);
        if (!motion.pauses.empty()) {
            std::string pauses;
            for (const double pause : motion.pauses)
                pauses += (pauses.empty() ? "" : ", ") + number_text(pause);
            tscn_.set("pauses", "PackedFloat64Array(" + pauses + ")");
        }
        if (motion.ease > 0) tscn_.set("ease_time", motion.ease);
        tscn_.set("drift", tscn_list("PackedFloat64Array", {motion.velocity}));
        tscn_.set("spin", tscn_list("PackedFloat64Array", {motion.spin}));
        tscn_.set("start_rotation", tscn_quaternion("PackedFloat64Array", start));
        if (motion.waits) tscn_.set("running", "false");
    }

    void add_mover(const Mover& mover, const Member& member) {
        const std::string name = tscn_.node(mover.id, "CharacterBody3D", ".", "characters");
        set_pose(mover);
        tscn_.set("process_physics_priority", member.seniority);
        tscn_.set("collision_layer", mover.solid ? godot_mover_layer : 0);
        tscn_.set("collision_mask", godot_level_layer | (mover.solid ? godot_mover_layer : 0));
        tscn_.set_script("character");
        for (const auto& [property, value] : godot_properties(mover.solver))
            tscn_.set(property, value);
        for (const auto& [property, value] : link_character_values(mover.character))
            tscn_.set(property, value);
        tscn_.set("gravity", scene_.settings.gravity);
        if (has_one_ways_) tscn_.set("one_way_layers", godot_one_way_layer);
        set_ignored(member.body.filter);
        if (mover.respawns) set_respawning();
        tscn_.set("metadata/id", tscn_string(mover.id));

        add_shape(name, mover.shape);
        tscn_.set("color",
                  &mover == scene_.movers.data() ? "Color(0.95, 0.4, 0.25, 1)" : "Color(0.25, 0.5, 0.9, 1)");
        tscn_.set("squares", "false");
        tscn_.node("Recording", "Node", name);
        tscn_.set("process_physics_priority", -1);
        tscn_.set_script("recording");
        tscn_.set("keys", recorded_keys(mover, scene_.settings.rate));
    }

    void set_ignored(const Filter& filter) {
        std::string paths;
        for (std::size_t i = 0; i < colliders_.size(); ++i)
            if (!blocks(colliders_[i], filter) && blocks_any(colliders_[i]))
                for (const std::string& body : body_paths_[i])
                    paths +=
                        fmt::format("{}NodePath({})", paths.empty() ? "" : ", ", tscn_string("../" + body));
        if (!paths.empty()) tscn_.set("ignores", "Array[NodePath]([" + paths + "])");
    }

    void set_respawning() {
        std::string pits;
        for (const Pit& pit : scene_.pits) {
            // A Transform3D is written row by row.
            const glm::dmat3 rows = glm::transpose(glm::mat3_cast(rotation_from_degrees(pit.rotation)));
            pits += (pits.empty() ? "" : ", ") +
                    tscn_list("Transform3D",
                              {rows[0] * pit.size, rows[1] * pit.size, rows[2] * pit.size, pit.position});
        }
        tscn_.set("respawns", "true");
        tscn_.set("level_bottom", level_bottom(scene_));
        tscn_.set("pits", "Array[Transform3D]([" + pits + "])");
    }

    /// Not as a matrix, so that Godot rounds them as it does for method `godot`.
    void set_pose(const Item& item) {
        tscn_.set("position", tscn_list("Vector3", {item.position}));
        if (item.rotation != Vec3(0))
            tscn_.set("quaternion", tscn_quaternion("Quaternion", item.pose().rotation));
    }

    void add_shape(const std::string& parent, const Shape& shape) {
        const std::string resource = shape_resource(shape);
        tscn_.node("Shape", "CollisionShape3D", parent);
        tscn_.set("shape", resource);
        tscn_.set_script("shown_shape");
        if (shape.kind == ShapeKind::hull)
            tscn_.set("hull_faces",
                      tscn_list("PackedVector3Array", triangle_corners(convex_hull(shape.points))));
    }

    std::string shape_resource(const Shape& shape) {
        const std::string radius = "radius = " + number_text(shape.radius);
        switch (shape.kind) {
        case ShapeKind::sphere:
            return tscn_.resource("SphereShape3D", radius);
        case ShapeKind::capsule:
            return tscn_.resource("CapsuleShape3D", radius + "\nheight = " + number_text(shape.height));
        case ShapeKind::box:
            return tscn_.resource("BoxShape3D", "size = " + tscn_list("Vector3", {shape.size}));
        case ShapeKind::hull:
            return tscn_.resource("ConvexPolygonShape3D",
                                  "points = " + tscn_list("PackedVector3Array", shape.points));
        case ShapeKind::wall:
        case ShapeKind::floor:
        case ShapeKind::mesh:
        case ShapeKind::stairs: // these two come as plain shapes
        case ShapeKind::ramp:
            break;
        }
        return tscn_.resource("ConcavePolygonShape3D",
                              "backface_collision = true\ndata = " +
                                  tscn_list("PackedVector3Array", triangle_corners(link_triangles(shape))));
    }

    const Scene& scene_;
    std::vector<Collider> colliders_;
    std::vector<Member> members_;
    TscnWriter tscn_;
    std::vector<std::vector<std::string>> body_paths_; ///< of each object
    bool has_one_ways_ = false;
};

/// Adds the sentence, with the first few ids of the items that `test` picks, if there are any.
template <class Items, class Test>
void note_export_gap(std::vector<Phrase>& gaps, Phrase sentence, const Items& items, const Test& test) {
    constexpr int most_named = 5;
    std::string ids;
    int count = 0;
    for (const auto& item : items)
        if (test(item) && ++count <= most_named) ids += (count > 1 ? ", " : "") + item.id;
    if (count > most_named) ids += ", ...";
    sentence.values = {ids};
    if (count > 0) gaps.push_back(std::move(sentence));
}

} // namespace

ProjectFiles godot_export(const Scene& scene) {
    if (scene.flat.active()) throw InputError("Only a 3D scene can be exported to Godot, and this one is 2D");
    ProjectFiles files = godot_project(tscn_string(scene.name.empty() ? "Pushback scene" : scene.name),
                                       scene.settings.rate, project_physics(scene));
    files.erase("link.gd");
    files["level.tscn"] = GodotLevel(scene).text();
    return files;
}

std::vector<Phrase> godot_export_gaps(const Scene& scene) {
    std::vector<Phrase> gaps;
    const auto all = [](const auto&) { return true; };
    note_export_gap(gaps, Phrase{"Traps are left out: {0}"}, scene.hazard.traps, all);
    note_export_gap(gaps, Phrase{"Zones are left out: {0}"}, scene.hazard.zones, all);
    note_export_gap(gaps, Phrase{"Probes are left out: {0}"}, scene.hazard.probes, all);
    note_export_gap(gaps, Phrase{"Goals are left out: {0}"}, scene.goals, all);
    note_export_gap(gaps, Phrase{"Nothing switches, starts or carries these objects: {0}"}, scene.objects,
                    [](const Object& object) {
                        const ObjectHazard& hazard = object.hazard;
                        return !hazard.changes.empty() || !hazard.parent.empty() || hazard.absent ||
                               object.motion.waits;
                    });
    note_export_gap(gaps, Phrase{"Godot cannot make a hull of a point or a line: {0}"}, scene.objects,
                    [](const Object& object) {
                        return object.shape.kind == ShapeKind::hull &&
                               convex_hull(object.shape.points).triangles.empty();
                    });
    const std::vector<Mover>& movers = scene.movers;
    note_export_gap(gaps, Phrase{"Sights and attacks are left out: {0}"}, movers, [](const Mover& mover) {
        return !mover.hazard.sights.empty() || !mover.hazard.attacks.empty();
    });
    note_export_gap(gaps, Phrase{"turns_with_ground is left out: {0}"}, movers,
                    [](const Mover& mover) { return mover.turns_with_ground; });
    note_export_gap(gaps, Phrase{"Godot has no bounce, flat foot, corner_forgiveness or response stop: {0}"},
                    movers, [](const Mover& mover) {
                        const SolverSettings& solver = mover.solver;
                        return solver.bounce > 0 || solver.foot == Foot::flat ||
                               solver.corner_forgiveness > 0 || solver.response == Response::stop;
                    });
    note_export_gap(gaps, Phrase{"So far from the origin, Godot's positions are coarser than 1 mm: {0}"},
                    movers, [](const Mover& mover) { return glm::length(mover.position) > 16000; });
    const GodotPhysics physics = project_physics(scene);
    note_export_gap(gaps, Phrase{"A project has one physics_engine, so these do not get their own: {0}"},
                    movers, [&](const Mover& mover) { return mover.solver.godot.physics_engine != physics; });
    note_export_gap(
        gaps, Phrase{"Pushback shows the project's paths only with method godot, which these lack: {0}"},
        movers, [](const Mover& mover) { return mover.solver.method != Method::godot; });
    return gaps;
}

} // namespace pushback
