#include "core/controllers/link/link_messages.hpp"
#include "core/geometry/flights.hpp"
#include "core/geometry/maths/maths.hpp"
#include "core/geometry/triangles.hpp"
#include "core/text/json_writer.hpp"
#include "core/world/world_data.hpp"
#include "pushback/character.hpp"

#include <glm/gtc/quaternion.hpp>

namespace pushback {
namespace {

void write_link_points(JsonWriter& json, std::string_view key, std::span<const Vec3> points) {
    json.key(key).begin_array();
    for (const Vec3& point : points)
        json.value(point);
    json.end_array();
}

void write_link_mesh(JsonWriter& json, const TriangleMesh& mesh) {
    write_link_points(json, "vertices", mesh.vertices);
    json.key("triangles").begin_array();
    for (const auto& [a, b, c] : mesh.triangles)
        json.begin_array().value(a).value(b).value(c).end_array();
    json.end_array();
}

void write_link_shape(JsonWriter& json, const Shape& shape) {
    switch (shape.kind) {
    case ShapeKind::wall:
        return write_link_mesh(json.member("shape", "wall"), link_triangles(shape));
    case ShapeKind::floor:
        return write_link_mesh(json.member("shape", "floor"), link_triangles(shape));
    case ShapeKind::mesh:
        return write_link_mesh(json.member("shape", "mesh"), link_triangles(shape));
    case ShapeKind::hull:
        return write_link_points(json.member("shape", "hull"), "points", shape.points);
    case ShapeKind::sphere:
        json.member("shape", "sphere").member("radius", shape.radius);
        return;
    case ShapeKind::capsule:
        json.member("shape", "capsule").member("radius", shape.radius).member("height", shape.height);
        return;
    case ShapeKind::box:
        json.member("shape", "box").member("size", shape.size);
        return;
    case ShapeKind::stairs: // these two come as plain shapes
    case ShapeKind::ramp:
        return;
    }
}

void write_link_rotation(JsonWriter& json, const Quat& turn) {
    json.key("rotation").begin_array().value(turn.x).value(turn.y).value(turn.z).value(turn.w).end_array();
}

void write_link_pose(JsonWriter& json, const Pose& pose) {
    write_link_rotation(json.member("position", pose.position), pose.rotation);
}

/// A list that is left out when `write` takes none of the items.
template <class Items, class Write>
void write_link_list(JsonWriter& json, std::string_view key, const Items& items, const Write& write) {
    JsonWriter list;
    for (const auto& item : items)
        write(list, item);
    if (!list.text().empty()) json.key(key).begin_array().raw(list.text()).end_array();
}

void write_link_motion(JsonWriter& json, ColliderId id, const Pose& before, const Pose& now, double dt) {
    json.begin_object().member("id", id).member("velocity", (now.position - before.position) / dt);
    const Quat turn = now.rotation * glm::conjugate(before.rotation);
    const Vec3 axis = Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0 : 1.0);
    if (const double sine = glm::length(axis); sine > 0 && now.rotation != before.rotation)
        json.member("spin", axis / sine * (2 * maths::atan2(sine, std::abs(turn.w)) / dt));
    json.end_object();
}

/// As plain_shape's, without a copy of a floor's or a hull's points.
Pose linked_pose(const Shape& shape, const Pose& pose, int step) {
    return step < 0 ? pose : plain_shape(shape, pose, step).pose;
}

void write_link_motions(JsonWriter& json, const LooseEntry& entry, double dt) {
    const auto& [shape, pose, surface] = entry.collider;
    if (shape.kind != ShapeKind::stairs) return write_link_motion(json, entry.id, entry.previous, pose, dt);
    for (const PlainShape& box : plain_shapes(shape, pose))
        write_link_motion(json, link_id(entry.id, box.step), linked_pose(shape, entry.previous, box.step),
                          box.pose, dt);
}

} // namespace

std::vector<std::pair<const char*, double>> link_character_values(const Character& character) {
    return {{"walk_speed", character.walk_speed},         {"run_speed", character.run_speed},
            {"crouch_speed", character.crouch_speed},     {"jump_height", character.jump_height},
            {"time_to_apex", character.time_to_apex},     {"fall_multiplier", character.fall_multiplier},
            {"max_fall_speed", character.max_fall_speed}, {"jump_cut", character.jump_cut},
            {"coyote_time", character.coyote_time},       {"jump_buffer", character.jump_buffer},
            {"crouch_height", character.crouch_height},   {"turn_rate", character.turn_rate}};
}

void write_link_intent(JsonWriter& json, const Intent& intent) {
    using Named = std::pair<Buttons, const char*>;
    constexpr std::array buttons{Named{jump_button, "jump"}, Named{run_button, "run"},
                                 Named{crouch_button, "crouch"}};
    if (intent.stick != glm::dvec2(0))
        json.key("stick").begin_array().value(intent.stick.x).value(intent.stick.y).end_array();
    write_link_list(json, "buttons", buttons, [&](JsonWriter& list, const Named& button) {
        if ((intent.held & button.first) != 0) list.value(button.second);
    });
    if (intent.presses_jump) json.member("presses_jump", true);
    if (intent.velocity != Vec3(0)) json.member("velocity", intent.velocity);
    if (intent.jump != 0) json.member("jump", intent.jump);
}

TriangleMesh link_triangles(const Shape& shape) {
    TriangleMesh mesh = shape_triangles(shape, 0);
    for (auto& [a, b, c] : mesh.triangles)
        if (!has_area(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c])) b = c = a;
    return mesh;
}

std::string level_message(const World& world, std::span<const ColliderChange> changes) {
    using Kind = ColliderChange::Kind;
    if (changes.empty()) return {};
    JsonWriter json;
    json.begin_object().member("type", "level");
    write_link_list(json, "remove", changes, [&](JsonWriter& list, const ColliderChange& change) {
        if (change.kind == Kind::removed) list.value(link_id(change.id, change.step));
    });
    write_link_list(json, "add", changes, [&](JsonWriter& list, const ColliderChange& change) {
        if (change.kind != Kind::added) return;
        const Collider& collider = world.collider(change.id);
        const PlainShape plain = plain_shape(collider.shape, collider.pose, change.step);
        write_link_shape(list.begin_object().member("id", link_id(change.id, change.step)), plain.shape);
        write_link_pose(list, plain.pose);
        if (collider.surface.one_way) list.member("one_way", true);
        if ((collider.surface.attributes & attribute::dynamic) != 0) list.member("dynamic", true);
        list.end_object();
    });
    write_link_list(json, "place", changes, [&](JsonWriter& list, const ColliderChange& change) {
        if (change.kind != Kind::placed) return;
        const Collider& collider = world.collider(change.id);
        write_link_pose(list.begin_object().member("id", link_id(change.id, change.step)),
                        linked_pose(collider.shape, collider.pose, change.step));
        list.end_object();
    });
    return json.end_object().text() + '\n';
}

std::string setup_members(const Body& body, const MoveRequest& request, std::string_view engine) {
    const SolverSettings& solver = body.settings;
    const Character character = request.character ? *request.character : Character();
    JsonWriter json;
    write_link_shape(json, body.shape);
    write_link_rotation(json, body.rotation);
    json.member("dt", request.dt).member("gravity", request.gravity);
    json.key("solver")
        .begin_object()
        .member("skin", solver.skin)
        .member("max_slope", solver.max_slope)
        .member("step_height", solver.step_height)
        .member("snap", solver.snap)
        .member("max_iterations", solver.max_iterations)
        .member("split", solver.split)
        .member("response", solver.response == Response::slide ? "slide" : "stop")
        .member("foot", solver.foot == Foot::round ? "round" : "flat")
        .member("acceleration", solver.acceleration)
        .member("friction", solver.friction)
        .member("air_control", solver.air_control)
        .member("bounce", solver.bounce)
        .member("corner_forgiveness", solver.corner_forgiveness)
        .end_object();
    json.key("character").begin_object();
    for (const auto& [name, value] : link_character_values(character))
        json.member(name, value);
    json.end_object();
    if (!engine.empty()) json.key("engine").raw(engine);
    return json.text();
}

std::string start_members(const LinkAnswer& from) {
    JsonWriter json;
    json.member("position", from.position);
    if (from.grounded) json.member("grounded", true);
    if (!from.memory.empty()) json.key("memory").raw(from.memory);
    return json.text();
}

std::string step_members(const MoveContext& context, const Vec3& wanted) {
    const MoveRequest& request = context.request;
    JsonWriter json;
    json.member("position", context.state.position);
    if (context.state.grounded()) json.member("grounded", true);
    json.member("wanted", wanted);
    write_link_list(json, "bodies", request.obstacles, [](JsonWriter& list, const Obstacle& other) {
        write_link_shape(list.begin_object().member("id", other.id), other.body->shape);
        write_link_pose(list, {other.position, other.body->rotation});
        list.end_object();
    });
    write_link_list(json, "moving", context.world.data().loose.by_id(),
                    [&](JsonWriter& list, const LooseEntry* entry) {
                        if (entry->moving && WorldData::takes(*entry, context.body.filter))
                            write_link_motions(list, *entry, request.dt);
                    });
    write_link_intent(json, request.intent ? *request.intent
                                           : Intent{.velocity = request.velocity, .jump = request.jump});
    return json.text();
}

} // namespace pushback
