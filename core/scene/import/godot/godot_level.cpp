// Makes a level of what Godot reports of a scene.
#include "core/scene/import/godot/godot_copy.hpp"
#include "core/scene/import/godot/godot_shapes.hpp"
#include "core/scene/import/model.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace pushback {
namespace {

struct GodotCollider {
    Object object;
    std::uint32_t layer = 0;
    bool moving = false;
};

struct GodotCharacter {
    Mover mover;
    std::uint32_t mask = 0;
    int likeness = 0; ///< how much it looks like the player's
    std::vector<Object> shapes;
};

double godot_float(const JsonValue& message, std::string_view key) {
    return widened_float(static_cast<float>(godot_member(message, key).number));
}

std::uint32_t godot_bits(const JsonValue& message, std::string_view key) {
    return static_cast<std::uint32_t>(std::clamp(godot_member(message, key).number, 0.0, 4294967295.0));
}

void append_godot_points(std::vector<Vec3>& points, const JsonValue& numbers) {
    const std::vector<JsonValue>& n = numbers.items;
    for (std::size_t i = 0; i + 2 < n.size(); i += 3)
        points.emplace_back(n[i].number, n[i + 1].number, n[i + 2].number);
}

/// The method stays sweep, so that opening the scene does not start Godot.
GodotCharacter character_of_message(const JsonValue& message) {
    const auto flag = [&](const char* key) { return godot_member(message, key).number != 0; };
    const auto degrees = [&](const char* key) {
        return std::round(glm::degrees(godot_member(message, key).number) * 1e3) / 1e3;
    };
    GodotCharacter character{.mask = godot_bits(message, "mask")};
    character.mover.id = godot_member(message, "name").text;
    const bool named = lower_case(character.mover.id).find("player") != std::string::npos;
    character.likeness = (flag("has_camera") ? 2 : 0) + (named ? 1 : 0);
    SolverSettings& solver = character.mover.solver;
    solver.skin = std::clamp(godot_float(message, "safe_margin"), 0.0, 1000.0);
    solver.max_slope = std::clamp(degrees("floor_max_angle"), 0.0, 90.0);
    solver.snap = godot_float(message, "floor_snap_length");
    solver.max_iterations = static_cast<int>(std::clamp(godot_bits(message, "max_slides"), 1U, 10000U));
    solver.step_height = 0;
    solver.godot = {.wall_min_slide_angle = degrees("wall_min_slide_angle"),
                    .floor_constant_speed = flag("floor_constant_speed"),
                    .floor_block_on_wall = flag("floor_block_on_wall"),
                    .floor_stop_on_slope = flag("floor_stop_on_slope"),
                    .slide_on_ceiling = flag("slide_on_ceiling"),
                    .platform_on_leave =
                        static_cast<PlatformOnLeave>(std::min(godot_bits(message, "platform_on_leave"), 2U))};
    return character;
}

/// Each object is grouped under those of its parent nodes that branch.
void group_by_node_path(std::vector<Object>& objects) {
    const auto parents = [](const std::string& path) {
        std::vector<std::string_view> found;
        for (std::size_t end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1))
            found.emplace_back(path.data(), end);
        return found;
    };
    std::map<std::string_view, int> held;
    for (const Object& object : objects)
        for (const std::string_view parent : parents(object.id))
            ++held[parent];
    for (Object& object : objects)
        for (const std::string_view parent : parents(object.id))
            if (held[parent] > 1) object.group = parent;
}

class GodotLevel {
public:
    void hear(const JsonValue& message) {
        const auto text = [&](const char* key) { return godot_member(message, key).text; };
        const std::string type = text("type");
        if (type == "left_out") level_.left_out.push_back({text("name"), text("reason")});
        if (type == "warning") level_.warnings.push_back(text("text"));
        if (type == "character") characters_.push_back(character_of_message(message));
        if (type == "shape")
            shapes_.push_back(
                {text("class"), godot_float(message, "radius"), godot_float(message, "height")});
        if (type == "points" && !shapes_.empty())
            append_godot_points(shapes_.back().points, godot_member(message, "points"));
        if (type == "collider") add_collider(message);
        if (type == "project") {
            level_.settings.gravity = godot_float(message, "gravity");
            level_.settings.rate = std::clamp(godot_float(message, "rate"), 1.0, 1e6);
            physics_ = text("physics_engine") == "Jolt Physics" ? GodotPhysics::jolt : GodotPhysics::godot;
        }
    }

    SourceLevel finish() {
        std::ranges::rotate(characters_,
                            std::ranges::max_element(characters_, {}, &GodotCharacter::likeness));
        std::uint32_t mask = ~0U;
        for (const GodotCharacter& character : characters_)
            if (add_mover(character) && level_.movers.size() == 1) mask = character.mask;
        std::vector<std::string> moving;
        for (GodotCollider& collider : colliders_) {
            if ((collider.layer & mask) == 0) {
                level_.left_out.push_back({collider.object.id, "on no layer that the player collides with"});
                continue;
            }
            if (collider.moving) moving.push_back(collider.object.id);
            level_.objects.push_back(std::move(collider.object));
        }
        group_by_node_path(level_.objects);
        if (!moving.empty())
            level_.warnings.push_back(
                fmt::format("what the game animates or drops stands still here: {}{}", in_quotes(moving[0]),
                            moving.size() > 1 ? fmt::format(" and {} more", moving.size() - 1) : ""));
        if (!level_.movers.empty())
            level_.warnings.emplace_back("a character's speeds, jump and step-up are in its script, which is "
                                         "not run. Set them on the mover");
        return std::move(level_);
    }

private:
    void add_collider(const JsonValue& message) {
        std::vector<Vec3> columns;
        append_godot_points(columns, godot_member(message, "transform"));
        GodotShape& shape =
            shapes_[checked_index(godot_member(message, "shape").number, shapes_.size(), "a shape's")];
        const std::string& role = godot_member(message, "role").text;
        Object object;
        object.id = godot_member(message, "name").text;
        if (columns.size() != 4 ||
            !place_godot_shape(object, shape, {columns[0], columns[1], columns[2]}, columns[3])) {
            level_.left_out.push_back({object.id, "of no size"});
        } else if (role == "character" && !characters_.empty()) {
            characters_.back().shapes.push_back(std::move(object));
        } else {
            colliders_.push_back({std::move(object), godot_bits(message, "layer"), role == "moving"});
        }
    }

    /// A mover has one shape: a sphere, a capsule or a box.
    bool add_mover(const GodotCharacter& character) {
        if (character.shapes.empty()) {
            level_.left_out.push_back({character.mover.id, "without a shape"});
            return false;
        }
        const Object& first = character.shapes.front();
        for (const Object& other : std::span(character.shapes).subspan(1))
            level_.left_out.push_back({other.id, "a character's further shape"});
        Mover& mover = level_.movers.emplace_back(character.mover);
        mover.solver.godot.physics_engine = physics_;
        mover.shape = first.shape;
        mover.position = first.position;
        mover.rotation = first.rotation;
        if (first.shape.kind != ShapeKind::sphere && first.shape.kind != ShapeKind::capsule &&
            first.shape.kind != ShapeKind::box) {
            const Aabb box = bounds(first.shape, {});
            const Vec3 size = glm::max(box.max - box.min, 0.01);
            const double width = std::max(size.x, size.z);
            mover.shape = size.y >= width ? Shape::make_capsule(width / 2, size.y) : Shape::make_box(size);
            mover.position = first.pose().to_world((box.min + box.max) / 2.0);
            level_.warnings.push_back(
                fmt::format("a mover cannot have the shape of {}, so it has a {} of that size",
                            in_quotes(first.id), size.y >= width ? "capsule" : "box"));
        }
        return true;
    }

    SourceLevel level_;
    GodotPhysics physics_ = GodotPhysics::godot;
    std::vector<GodotShape> shapes_;
    std::vector<GodotCollider> colliders_;
    std::vector<GodotCharacter> characters_;
};

} // namespace

SourceLevel read_godot_level(const LevelRequest& request) {
    const std::string name = printable(request.file.string());
    if (read_bytes(request.file).empty()) throw InputError(name + ": the file is empty");
    try {
        GodotLevel level;
        ask_godot_about(request, [&](const JsonValue& message) { level.hear(message); });
        return level.finish();
    } catch (const InputError& error) {
        if (std::string_view(error.what()).starts_with(name)) throw;
        throw InputError(name + ": " + error.what());
    }
}

} // namespace pushback
