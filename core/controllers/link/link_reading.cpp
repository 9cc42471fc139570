// Nothing that an adapter says is trusted.
#include "core/controllers/link/link_messages.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Far beyond any run, and small enough to square.
constexpr double largest_link_number = 1e15;

/// An object in an answer. A member that is null counts as left out.
class LinkObject {
public:
    explicit LinkObject(const JsonValue& object) : object_(object) {}

    bool has(std::string_view key) const {
        const JsonValue* value = object_.find(key);
        return value != nullptr && value->type != JsonType::null;
    }

    [[noreturn]] static void refuse(std::string_view key, std::string_view expected) {
        throw InputError(fmt::format("\"{}\" must be {}", key, expected));
    }

    const JsonValue& get(std::string_view key, JsonType type, std::string_view expected) const {
        const JsonValue* value = object_.find(key);
        if (value == nullptr || value->type != type) refuse(key, expected);
        return *value;
    }

    bool flag(std::string_view key) const { return get(key, JsonType::flag, "true or false").number != 0; }
    const std::string& text(std::string_view key) const { return get(key, JsonType::text, "text").text; }

    double number(std::string_view key) const {
        const JsonValue& value = get(key, JsonType::number, "a number");
        if (!sound(value)) refuse(key, "under 1e15");
        return value.number;
    }

    std::uint32_t index(std::string_view key) const {
        const double value = number(key);
        if (value < 0 || value >= no_collider || value != std::floor(value))
            refuse(key, "a whole number that is not negative");
        return static_cast<std::uint32_t>(value);
    }

    Vec3 vector(std::string_view key) const {
        constexpr std::string_view expected = "three finite numbers, under 1e15";
        const std::vector<JsonValue>& items = get(key, JsonType::array, expected).items;
        if (items.size() != 3 || !std::ranges::all_of(items, sound)) refuse(key, expected);
        return {items[0].number, items[1].number, items[2].number};
    }

    std::optional<Vec3> vector_if_any(std::string_view key) const {
        return has(key) ? std::optional(vector(key)) : std::nullopt;
    }

    Vec3 direction(std::string_view key) const {
        const Vec3 value = vector(key);
        if (glm::length(value) < 1e-9) refuse(key, "longer than zero");
        return glm::normalize(value);
    }

    std::span<const JsonValue> list(std::string_view key, JsonType type, std::string_view expected) const {
        if (!has(key)) return {};
        const std::vector<JsonValue>& items = get(key, JsonType::array, expected).items;
        for (const JsonValue& item : items)
            if (item.type != type) refuse(key, expected);
        return items;
    }

    /// Of a collider or a body that this step was told of.
    Part part(std::string_view key, const MoveContext& context) const {
        const ColliderId id = index(key);
        const Part part = linked_part(id);
        if (part.collider < context.world.size() && !context.world.removed(part.collider)) {
            const auto& [shape, pose, surface] = context.world.collider(part.collider);
            const int steps = shape.kind == ShapeKind::stairs ? shape.steps : 0;
            if (part.triangle < steps && context.body.filter.accepts(shape.kind, surface)) return part;
        }
        if (std::ranges::count(context.request.obstacles, id, &Obstacle::id) > 0) return part;
        throw InputError(fmt::format("there is no collider {}", id));
    }

private:
    static bool sound(const JsonValue& value) {
        return value.type == JsonType::number && std::abs(value.number) < largest_link_number;
    }

    const JsonValue& object_;
};

StepKind read_contact_kind(const LinkObject& contact) {
    if (!contact.has("kind")) return StepKind::contact;
    const std::vector<std::string> names{"hit",  "land",    "slope",   "ceiling",
                                         "snap", "step_up", "recover", "carry"};
    constexpr std::array kinds{StepKind::hit,  StepKind::land,    StepKind::slope,   StepKind::ceiling,
                               StepKind::snap, StepKind::step_up, StepKind::recover, StepKind::carry};
    const auto name = std::ranges::find(names, contact.text("kind"));
    if (name == names.end()) LinkObject::refuse("kind", either_of(names));
    const StepKind kind = kinds.at(static_cast<std::size_t>(name - names.begin()));
    // The words for these two tell of a push-back, which must not be made up.
    return (kind == StepKind::hit || kind == StepKind::land) && !contact.has("push") ? StepKind::contact
                                                                                     : kind;
}

LinkContact read_link_contact(const LinkObject& object, const MoveContext& context) {
    LinkContact contact{.kind = read_contact_kind(object),
                        .part = object.part("id", context),
                        .point = object.vector("point"),
                        .normal = object.direction("normal"),
                        .position = object.vector_if_any("position"),
                        .push = object.vector_if_any("push").value_or(Vec3(0)),
                        .remaining = object.vector_if_any("remaining").value_or(Vec3(0)),
                        .depth = object.has("depth") ? object.number("depth") : 0};
    if (!object.has("triangle") || is_mover(contact.part.collider)) return contact;
    const Shape& shape = context.world.collider(contact.part.collider).shape;
    if (shape.kind != ShapeKind::mesh) return contact;
    const std::uint32_t triangle = object.index("triangle");
    if (!shape.mesh || triangle >= shape.mesh->triangles.size())
        throw InputError(fmt::format("collider {} has no triangle {}", contact.part.collider, triangle));
    contact.part.triangle = static_cast<int>(triangle);
    return contact;
}

} // namespace

LinkHello read_link_hello(const JsonValue& message) {
    const LinkObject object(message);
    if (const double version = object.number("version"); version != link_version)
        throw InputError(
            fmt::format("it speaks version {} of the link protocol, and Pushback speaks version {}", version,
                        link_version));
    LinkHello hello;
    if (object.has("name")) hello.name = printable(object.text("name").substr(0, 100));
    for (const JsonValue& key : object.list("settings", JsonType::text, "a list of names"))
        hello.settings.push_back(key.text);
    hello.stateless = object.has("stateless") && object.flag("stateless");
    hello.carries = object.has("carries") && object.flag("carries");
    return hello;
}

Vec3 read_link_position(const JsonValue& message) {
    return LinkObject(message).vector("position");
}

LinkAnswer read_link_answer(const JsonValue& message, const MoveContext& context) {
    const LinkObject object(message);
    LinkAnswer answer{object.vector("position"), object.flag("grounded"), object.vector_if_any("velocity")};
    if (object.has("support")) answer.support = object.part("support", context);
    if (object.has("normal") && answer.grounded) answer.normal = object.direction("normal");
    for (const JsonValue& contact : object.list("contacts", JsonType::object, "a list of objects"))
        answer.contacts.push_back(read_link_contact(LinkObject(contact), context));
    if (object.has("memory")) answer.memory = json_text(*message.find("memory"));
    return answer;
}

} // namespace pushback
