// The link protocol's messages, as docs/engines.md describes them.
#pragma once

#include "core/controllers/world_mirror.hpp"
#include "core/text/json.hpp"
#include "pushback/controller.hpp"

namespace pushback {

inline constexpr int link_version = 1;

/// An engine is given each step of stairs as a box, with an id from here on.
inline constexpr ColliderId first_step_id = 0x40000000;

inline ColliderId link_id(ColliderId collider, int step) {
    return step < 0 ? collider : first_step_id + collider * most_steps + static_cast<ColliderId>(step);
}

inline Part linked_part(ColliderId id) {
    if (id < first_step_id || is_mover(id)) return {id};
    return {(id - first_step_id) / most_steps, static_cast<int>(id % most_steps)};
}

struct LinkHello {
    std::string name;
    std::vector<std::string> settings;
    bool stateless = false;
    bool carries = false;
};

struct LinkContact {
    StepKind kind = StepKind::contact;
    Part part;
    Vec3 point{0};
    Vec3 normal{0};
    std::optional<Vec3> position;
    Vec3 push{0};
    Vec3 remaining{0};
    double depth = 0;
};

struct LinkAnswer {
    Vec3 position{0};
    bool grounded = false;
    std::optional<Vec3> velocity = std::nullopt;
    Part support = {};
    std::optional<Vec3> normal = std::nullopt;
    std::vector<LinkContact> contacts = {};
    std::string memory = {}; ///< JSON; empty for none
};

/// The triangles that an engine is given for a wall, a floor or a mesh. One with no area keeps its place in
/// the list, and has one index three times.
TriangleMesh link_triangles(const Shape& shape);

/// The members of a mover's `character`, by name.
std::vector<std::pair<const char*, double>> link_character_values(const Character& character);
/// The members of a `step` that say what the player does.
void write_link_intent(JsonWriter& json, const Intent& intent);

/// A whole line, or nothing if there are no changes.
std::string level_message(const World& world, std::span<const ColliderChange> changes);

/// These give the members of a message, without braces. `engine` is an object, or empty.
std::string setup_members(const Body& body, const MoveRequest& request, std::string_view engine);
std::string start_members(const LinkAnswer& from);
std::string step_members(const MoveContext& context, const Vec3& wanted);

/// These throw InputError, which says what is wrong with the answer.
LinkHello read_link_hello(const JsonValue& message);
LinkAnswer read_link_answer(const JsonValue& message, const MoveContext& context);
Vec3 read_link_position(const JsonValue& message);

} // namespace pushback
